"""The decisions of a batch, each as the JSON object that a bot is sent.

They are made from a `Batch` alone, so they hold only what the seats may know. Each key is written
for all of them at once, as text: Python lists for `json` would take twice as long.
"""

import json
from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

from belote_sim.game import bits, calls, denominations
from belote_sim.game.contree import CONTREE
from belote_sim.game.face_up import FACE_UP
from belote_sim.game.ladder import Ladder
from belote_sim.notation.calls import write_call
from belote_sim.notation.cards import write_card
from belote_sim.views.auction import AuctionView, LadderView
from belote_sim.views.batch import Batch, Flags, Integers, for_each, which_has
from belote_sim.views.playing import PlayView
from belote_sim.views.words import ladder_of, view_of

Column = Sequence[str | int]  # the JSON of one key, for every decision
Indices = NDArray[np.integer]

CARDS = tuple(map(write_card, bits.CARDS))
BIDS = tuple(write_call(call, FACE_UP) for call in denominations.BY_INDEX)
CALLS = tuple(write_call(call, CONTREE) for call in calls.CALLS)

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
_CALL, _CALL_OR_NONE = _Spelling(CALLS), _Spelling([None, *CALLS[1:]])


def _by_seat(cards_of: Callable[[Integers], Flags]) -> Column:
    columns = map(_CARD.sets, for_each(cards_of, _SEATS))
    return list(map("[{},{},{},{}]".format, *columns))


def _order_of_play(batch: Batch) -> dict[str, Column]:
    cards, seats = batch.play % len(CARDS), which_has(batch.played_by, _SEATS)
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
        **({"announced": _CARD.sets(batch.announced)} if batch.rules.has_all_contracts else {}),
        "may_hold": _by_seat(batch.may_hold),
        "declared_by": _by_seat(batch.declared_by),
        **{name: getattr(batch, name).tolist() for name in _NUMBERS_OF_PLAY},
    }


def _calls(view: LadderView) -> Column:
    """`Ladder.calls` for all the decisions at once."""
    ladder, seat = ladder_of(view), (view.dealer + 1) & 3
    so_far = Ladder(*(0 * word for word in ladder))
    counts = np.array(view.passes)
    made, turn = np.zeros((len(counts), CONTREE.most_calls), np.intp), 0  # passes, until told
    while (has_more := np.not_equal(so_far, ladder).any(axis=0)).any():
        call = ladder.call_after(so_far, seat)
        made[:, turn], counts = calls.index_of(call), counts + has_more
        so_far, seat, turn = so_far.after(seat, call), (seat + 1) & 3, turn + 1
    return _CALL.lists(made, np.arange(CONTREE.most_calls) < counts[:, None])


def _of_contree(batch: Batch, view: LadderView) -> dict[str, Column]:
    heard = {
        "calls": _calls(view),
        "level": batch.level.tolist(),
        "is_doubled": _TRUTH.each(batch.is_doubled.astype(np.intp)),
    }
    if not isinstance(view, AuctionView):
        return heard | {"is_redoubled": _TRUTH.each(batch.is_redoubled.astype(np.intp))}
    pass_last = np.roll([*map(calls.index_of, CONTREE.every_call(batch.rules))], -1)
    return heard | {
        "standing": _CALL_OR_NONE.each(batch.standing),
        "holder": _SEAT_OR_NOBODY.each(batch.holder),
        "legal": _CALL.lists(pass_last, batch.legal[:, pass_last]),
    }


def written_decisions(batch: Batch) -> list[str]:
    view = view_of(batch)
    if isinstance(view, LadderView) and batch.rules.is_contree:
        of_the_auction = _of_contree(batch, view)
    else:
        of_the_auction = {"face_up": _CARD.each(batch.face_up)}
        if not isinstance(view, PlayView):
            takes = np.roll([*map(denominations.index_of, FACE_UP.every_call(batch.rules))], -1)
            of_the_auction["legal"] = _BID.lists(takes, batch.legal[:, takes])
    columns = {
        "hand": _CARD.sets(batch.hand),
        **of_the_auction,
        **(_of_play(batch) if isinstance(view, PlayView) else {}),
        **{name: getattr(batch, name).tolist() for name in _NUMBERS},
        "random": batch.random(_DRAWS).tolist(),
    }
    template = "{" + ",".join(f'"{key}":%s' for key in columns) + "}"
    return [template % values for values in zip(*columns.values(), strict=True)]
