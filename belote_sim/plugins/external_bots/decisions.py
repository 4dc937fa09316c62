"""The decisions of a batch, each as the JSON object that a bot is sent.

They are made from a `Batch` alone, so they hold only what the seats may know. Each key is written
for all of them at once, as text: Python lists for `json` would take twice as long.
"""

import json
from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

from belote_sim.game import bits
from belote_sim.game.scoring import TRICKS
from belote_sim.notation.cards import write_card
from belote_sim.views.batch import Batch, Flags, Integers

Column = Sequence[str | int]  # the JSON of one key, for every decision
Indices = NDArray[np.integer]

CARDS = tuple(map(write_card, bits.CARDS))
BIDS = (*bits.SUIT_LETTERS, "pass")

_SEATS = range(4)
_DRAWS = 1 << 31
_NUMBERS = ("seat", "dealer", "position", "round", "passes", "our_score", "their_score", "held")
_NUMBERS_OF_PLAY = (
    *("taker", "trick_number", "our_points", "their_points", "our_tricks", "their_tricks"),
    *("our_declarations", "their_declarations"),
)


class _Spelling:
    """Writes the values that indices stand for."""

    def __init__(self, values: Sequence[object]) -> None:
        texts = [json.dumps(value) for value in values]
        self._texts, self._width = np.array(texts, object), max(map(len, texts)) + 1
        self._items = np.array([f"{text},".rjust(self._width) for text in texts], np.bytes_)

    def each(self, indices: Indices) -> Column:
        return self._texts[indices].tolist()

    def lists(self, indices: Indices, wanted: Flags) -> Column:
        """A list for each row of `wanted`, of the indices in the places that it marks."""
        chosen = np.broadcast_to(indices, wanted.shape)[wanted]
        text = self._items.take(chosen).tobytes().decode()
        ends = (self._width * wanted.sum(axis=1).cumsum()).tolist()
        return [f"[{text[start:end][:-1]}]" for start, end in zip([0, *ends], ends, strict=False)]

    def sets(self, flags: Flags) -> Column:
        return self.lists(np.arange(flags.shape[1]), flags)


_CARD, _BID, _TRUTH = _Spelling(CARDS), _Spelling(BIDS), _Spelling([False, True])
_SEAT, _SEAT_OR_NOBODY = _Spelling(_SEATS), _Spelling([*_SEATS, None])


def _for_each(cards_of: Callable[[Integers], Flags], arguments: range) -> Flags:
    """A method of a batch for all these arguments in one call, which broadcasting allows."""
    return cards_of(np.reshape(arguments, (-1, 1, 1))).reshape(len(arguments), -1, len(CARDS))


def _by_seat(cards_of: Callable[[Integers], Flags]) -> Column:
    columns = map(_CARD.sets, _for_each(cards_of, _SEATS))
    return list(map("[{},{},{},{}]".format, *columns))


def _which(sets: Flags) -> NDArray[np.int8]:
    """For each card, the index of the one set that has it, or 0."""
    return np.sum(sets * np.arange(len(sets), dtype=np.int8)[:, None, None], axis=0, dtype=np.int8)


def _order_of_play(batch: Batch) -> dict[str, Column]:
    """A card's turn follows from its trick, from who played it, and from who led."""
    by_trick = _for_each(batch.played_in, range(1, TRICKS + 1))
    tricks, seats = _which(by_trick), _which(_for_each(batch.played_by, _SEATS))
    leaders = np.zeros((len(batch), TRICKS), np.int8)
    decision, lead = batch.leads.nonzero()
    leaders[decision, tricks[decision, lead]] = seats[decision, lead]
    turns = 4 * tricks + (seats - np.take_along_axis(leaders, tricks, axis=1)) % 4
    cards = np.where(batch.played, turns, len(CARDS)).argsort(kind="stable")

    turn, gathered = np.arange(len(CARDS)), 4 * (batch.trick_number[:, None] - 1)
    is_past = turn < gathered + batch.trick_size[:, None]
    return {
        "play": _CARD.lists(cards, is_past),
        "played_by": _SEAT.lists(np.take_along_axis(seats, cards, axis=1), is_past),
        "trick": _CARD.lists(cards, is_past & (turn >= gathered)),
    }


def _of_play(batch: Batch) -> dict[str, Column]:
    return {
        "legal": _CARD.sets(batch.legal),
        "winning": _CARD.sets(batch.winning),
        "masters": _CARD.sets(batch.masters),
        "trump_suit": _BID.each(batch.trump_suit),
        **_order_of_play(batch),
        "winner": _SEAT_OR_NOBODY.each(batch.winner),
        "partner_is_winning": _TRUTH.each(batch.partner_is_winning.astype(np.intp)),
        "belote": _SEAT_OR_NOBODY.each(batch.belote),
        "may_hold": _by_seat(batch.may_hold),
        "declared_by": _by_seat(batch.declared_by),
        **{name: getattr(batch, name).tolist() for name in _NUMBERS_OF_PLAY},
    }


def written_decisions(batch: Batch, are_bids: bool) -> list[str]:
    columns = {
        "hand": _CARD.sets(batch.hand),
        "face_up": _CARD.each(batch.face_up),
        **({"legal": _BID.sets(batch.legal)} if are_bids else _of_play(batch)),
        **{name: getattr(batch, name).tolist() for name in _NUMBERS},
        "random": batch.random(_DRAWS).tolist(),
    }
    template = "{" + ",".join(f'"{key}":%s' for key in columns) + "}"
    return [template % values for values in zip(*columns.values(), strict=True)]
