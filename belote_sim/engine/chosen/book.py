"""A fixed book of deals: the cards of some records."""

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from itertools import chain, islice
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from belote_sim.errors import InputError, quoted
from belote_sim.game import starts
from belote_sim.game.auction import Auction
from belote_sim.notation.reading import each_record
from belote_sim.notation.records import parse_record, tidy_fields
from belote_sim.notation.rules import Rules

MOST_DEALS = 1_000_000

_WORDS = 5  # a deal's dealer, and the planes of its pack


@dataclass(frozen=True, eq=False)
class Book:
    """`words` has a column for each deal."""

    file: str
    words: NDArray[np.uint32]

    def __len__(self) -> int:
        return self.words.shape[1]

    @property
    def digest(self) -> str:
        return hashlib.sha256(self.words.astype("<u4").tobytes()).hexdigest()


def _words_of(auction: Auction, value: object, usual: Rules) -> list[int]:
    """None for the second play of a comparison's deal, which has the cards of the first."""
    fields = tidy_fields(value, (), ())
    if fields.get("swapped"):
        return []
    record = parse_record(fields | {"bids": [], "play": ""}, usual)
    if (own := record.rules.auction) is not auction:
        raise InputError(f"This is a deal of {own.title}, and the rules are {auction.title}'s.")
    deal = starts.dealt(usual.packed, record.dealer, record.hands, record.face_up, record.stock)
    return [deal.dealer, *deal.pack]


def read_book(file: object, rules: Rules) -> Book:
    if not isinstance(file, str | Path):
        raise InputError(f"deals_from names a file of records, not {quoted(file)}.")
    records = each_record(file, rules.as_given, partial(_words_of, rules.auction))
    flat: Iterator[int] = chain.from_iterable(words for _, words in records)
    words = np.fromiter(islice(flat, _WORDS * (MOST_DEALS + 1)), np.uint32).reshape(-1, _WORDS)
    if not 1 <= len(words) <= MOST_DEALS:
        raise InputError(f"A book has from 1 to {MOST_DEALS:,} deals, and {file} has not.")
    return Book(str(file), words.T.copy())
