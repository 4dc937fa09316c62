"""Finished deals in full: as records, and as the columns of a table."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike, NDArray

from belote_sim.engine.block import Lane
from belote_sim.engine.columns import DealColumn, deal_columns, passed
from belote_sim.game import bits
from belote_sim.game.face_up import FACE_UP
from belote_sim.notation import cards as notation
from belote_sim.notation.records import Record, record_of
from belote_sim.notation.replay import by_team
from belote_sim.notation.rules import Rules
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


def arrow_table(deals: Lane, numbers: Numbers, rules: Rules) -> pa.Table:
    """A row for each deal. The manual's page on results documents the columns."""
    import pyarrow as pa

    others = {name: _as_arrow(column, deals) for name, column in deal_columns(rules).items()}
    columns = dict(numbers) | {"dealer": others.pop("dealer")}
    for letter, seat in rules.seating.by_name(range(4)).items():
        first, hand = deals.first_cards(seat), f"hand_{letter.lower()}"
        if rules.auction is FACE_UP:
            columns[f"five_{letter.lower()}"] = cards_as_text(first, 5)
            columns[hand] = cards_as_text(deals.dealt_to(seat), 8, passed(deals))
        else:
            columns[hand] = cards_as_text(first, 8)
    return pa.table(columns | others)


def _as_arrow(column: DealColumn, deals: Lane) -> pa.Array:
    import pyarrow as pa

    values, missing = np.asarray(column.read(deals)), column.missing(deals)
    if names := column.names:
        codes = pa.array(values.astype(np.int8) % len(names), mask=missing)
        return pa.DictionaryArray.from_arrays(codes, list(names))
    # What every deal has gets 32 bits, so that squaring a score in pandas does not overflow.
    return pa.array(values.astype(np.int32 if missing is None else np.int16), mask=missing)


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
