"""Finished deals in full: as records, and as the columns of a table."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from belote_sim.engine.block import Lane
from belote_sim.game import bits, pack, scoring
from belote_sim.native.words import count_bits
from belote_sim.notation import cards as notation
from belote_sim.notation.records import Record, record_of
from belote_sim.notation.replay import by_team
from belote_sim.notation.rules import Rules
from belote_sim.notation.seats import Seating
from belote_sim.views.batch import Flags, as_flags

if TYPE_CHECKING:
    import pyarrow as pa

Numbers = dict[str, NDArray[np.int64]]


def joined(parts: list[Lane], order: NDArray[np.intp]) -> Lane:
    """Several arrays of deals as one, in the given order."""
    rows = zip(*(part.flat() for part in parts), strict=True)
    return Lane.from_flat([np.concatenate(row)[order] for row in rows])


def records(deals: Lane, rules: Rules, numbers: Numbers) -> Iterator[Record]:
    """A record for each deal, with its numbers and score."""
    for index, words in enumerate(np.stack(deals.flat(), axis=1)):
        deal = Lane.from_flat(words.tolist())
        notes = {name: int(column[index]) for name, column in numbers.items()}
        yield record_of(deal, rules, **notes, score=by_team(deal.score))


def arrow_table(deals: Any, numbers: Numbers, seating: Seating) -> pa.Table:
    """A row for each deal. The manual's page on results documents the columns."""
    import pyarrow as pa

    passed = ~deals.contract.is_taken

    def of_contract(values: ArrayLike) -> pa.Array:
        return pa.array(np.asarray(values, np.int16), mask=passed)

    def named(indices: ArrayLike, names: Sequence[str], missing: Flags | None = None) -> pa.Array:
        codes = pa.array(np.asarray(indices).astype(np.int8) % len(names), mask=missing)
        return pa.DictionaryArray.from_arrays(codes, list(names))

    columns = dict(numbers) | {"dealer": named(deals.dealer, seating.names)}
    for letter, seat in seating.by_name(range(4)).items():
        five = pack.cards_at(deals.pack, (seat - deals.forehand) & 3)
        columns[f"five_{letter.lower()}"] = cards_as_text(five, 5)
        columns[f"hand_{letter.lower()}"] = cards_as_text(deals.dealt_to(seat), 8, passed)
    taker = deals.dealt_to(deals.taker)
    seen = pack.cards_at(deals.pack, deals.contract.position) | deals.face_up
    columns |= {
        "face_up": named(bits.card_index(deals.face_up), _CARD_NAMES),
        "taker": named(deals.taker, seating.names, passed),
        "position": of_contract((deals.contract.position) + 1),
        "round": of_contract(deals.contract.in_second_round + 1),
        "trumps": named(bits.suit_index(deals.trumps), bits.SUIT_LETTERS, passed),
    }
    for prefix, cards in (("bid", seen), ("taker", taker)):
        trumps = cards & deals.trumps
        columns |= {
            f"{prefix}_trumps": of_contract(count_bits(trumps)),
            f"{prefix}_jack": of_contract(count_bits(trumps & bits.JACKS)),
            f"{prefix}_nine": of_contract(count_bits(trumps & bits.NINES)),
            f"{prefix}_side_aces": of_contract(count_bits(cards & ~trumps & bits.ACES)),
        }
    ns, ew = deals.score
    figures = {
        "points_ns": deals.points[0],
        "points_ew": deals.points[1],
        "tricks_ns": deals.ns_tricks,
        "tricks_ew": deals.tricks_done - deals.ns_tricks,
        "declared_ns": deals.declared[0],
        "declared_ew": deals.declared[1],
        "score_ns": ns,
        "score_ew": ew,
        "held": deals.held,
        "margin": ns - ew,
    }
    columns |= {
        "belote": named(deals.belote, seating.names, deals.belote >= 4),
        "outcome": named(deals.outcome, scoring.OUTCOMES),
        "made": of_contract(deals.outcome == scoring.MADE),
        "taker_points": of_contract(deals.taker_first(deals.points)[0]),
    }
    # 32 bits, so that squaring a score in pandas does not overflow.
    return pa.table(columns | {name: column.astype(np.int32) for name, column in figures.items()})


_CARD_NAMES = [notation.write_card(card) for card in bits.CARDS]


def cards_as_text(hands: ArrayLike, size: int, missing: Flags | None = None) -> pa.Array:
    """Hands of `size` cards as an Arrow array of `JH 9H ...`, without a Python string each."""
    import pyarrow as pa

    held = notation.sorted_cards(bits.PACK)
    flags = as_flags(hands if missing is None else np.where(missing, sum(held[:size]), hands))
    order = flags[:, [card.bit_length() - 1 for card in held]]
    names = np.array([list(f"{notation.write_card(card)} ".encode()) for card in held], np.uint8)
    letters = names.take(np.flatnonzero(order) & 31, axis=0).reshape(-1, 3 * size)[:, :-1]
    starts = np.arange(len(flags) + 1, dtype=np.int32) * letters.shape[1]
    valid = None if missing is None else pa.py_buffer(np.packbits(~missing, bitorder="little"))
    text = pa.py_buffer(np.ascontiguousarray(letters))
    return pa.StringArray.from_buffers(len(flags), pa.py_buffer(starts), text, valid)
