"""One answer to a view, and its index in an answer to a batch."""

from collections.abc import Callable

import numpy as np

from belote_sim.errors import StrategyError, quoted
from belote_sim.game import bits, calls, denominations
from belote_sim.views.auction import AuctionView
from belote_sim.views.batch import Batch, Integers
from belote_sim.views.bids import Bid, bid_of, call_of
from belote_sim.views.cards import Card, Suit
from belote_sim.views.playing import PlayView
from belote_sim.views.seats import View

Answer = Card | Suit | Bid


def _every_answer(view: View) -> list[Answer]:
    if isinstance(view, PlayView):
        return [Card(card, view._trumps) for card in bits.CARDS]
    if isinstance(view, AuctionView):
        return [*map(bid_of, calls.under(view.rules))]
    return [*map(Suit, denominations.by_index_under(view.rules))]


def answer_by_batch(decide: Callable[[Batch], Integers], view: View) -> Answer:
    indices, answers = decide(Batch.of([view])), _every_answer(view)
    if (
        indices.shape != (1,)
        or indices.dtype.kind not in "iu"
        or indices[0] not in range(len(answers))
    ):
        raise StrategyError(
            f"A batch of one needs one index from 0 to {len(answers) - 1}, not {quoted(indices)}."
        )
    return answers[indices[0]]


def indices_by_view(decide: Callable[[View], object], batch: Batch) -> Integers:
    def index(view: View) -> int:
        answer = decide(view)
        if isinstance(view, AuctionView) and isinstance(answer, Suit | Bid):
            return calls.index_of(call_of(answer))
        if isinstance(answer, Card if isinstance(view, PlayView) else Suit):
            return answer.index
        raise StrategyError(f"{quoted(answer)} is no answer to {view}.")

    return np.fromiter(map(index, batch._each_view()), np.int64, len(batch))


def indices_in_parts(decide: Callable[[Batch], object], batch: Batch, most: int) -> Integers:
    """For a strategy that takes at most so many decisions at once."""
    parts = (slice(start, start + most) for start in range(0, len(batch), most))
    batches = (Batch(batch._kind, batch._words[:, part], batch._options[part]) for part in parts)
    return np.hstack([np.zeros(0, np.int64), *map(np.asarray, map(decide, batches))])


def is_of_play(seen: View | Batch) -> bool:
    return issubclass(seen._kind if isinstance(seen, Batch) else type(seen), PlayView)
