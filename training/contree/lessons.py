"""What several calls would have earned at each turn of some auctions, each of them played on."""

from typing import NamedTuple

import numpy as np

from belote_sim import AuctionView
from belote_sim.engine.block import Lane
from belote_sim.engine.table import LineUp, Table
from belote_sim.game.calls import CALLS, LEVELS, SUIT_CALLS
from belote_sim.game.contree import CONTREE
from belote_sim.game.deal import Deal
from belote_sim.native.values import words_of
from belote_sim.native.words import as_one
from belote_sim.network.call_layout import OTHER_CALLS
from belote_sim.notation.rules import Rules
from belote_sim.views.auction import auction_view
from training.contree.model import Floats, Model, Seen
from training.contree.outcomes import Ints, Outcomes

CONTRACT = ("taker", "trumps", "level", "doubling")
_AUCTION = ("turn", "passes", "standing", "holder", "spoken")
_BIDS_TRIED = 4  # besides the pass, and a double or a redouble
_CAPOT_TRIED_FROM = 130
_CURIOSITY = 25  # a bid that seems so many points worse is e times less likely to be tried
_PLAIN_LEAD = 70  # where the best call seems to lead by so much, only some turns are worth a lesson
_SHARE_OF_PLAIN = 0.25


class Lesson(NamedTuple):
    seen: Seen
    margins: Floats  # by decision and call
    importance: Floats


def _turns(rules: Rules, dealt: Deal, end: Lane) -> tuple[Ints, Deal]:
    """Every turn of some finished auctions: the index of its deal, and its state."""
    deal, indices, rows = dealt, [], []
    CONTREE.open(deal)
    for turn in range(int(np.max(end.spoken))):
        (live,) = np.nonzero(np.greater(end.spoken, turn))
        words = np.broadcast_arrays(*(getattr(deal, name) for name in _AUCTION), *deal.ladder)
        indices.append(live)
        rows.append(np.array(words)[:, live])
        CONTREE.take(deal, CONTREE.call_made(deal, end))
    at, columns = np.concatenate(indices), list(np.hstack(rows))
    state = _only(Deal(words_of(rules.packed), dealt.dealer, pack=dealt.pack), at)
    vars(state).update(zip(_AUCTION, columns, strict=False), ladder=columns[len(_AUCTION) :])
    return at, state


def _only(deal: Deal, chosen: Ints) -> Deal:
    def some(word: object) -> object:
        if isinstance(word, list):
            return list(map(some, word))
        return word[chosen] if isinstance(word, np.ndarray) else word

    fewer = Deal()
    vars(fewer).update({name: some(word) for name, word in vars(deal).items()})
    return fewer


def lesson(
    model: Model,
    outcomes: Outcomes,
    rules: Rules,
    tables: tuple[LineUp, LineUp],
    seats: tuple[int, ...],
    deals: int,
    chance: np.random.Generator,
) -> Lesson:
    """From the turns of these seats. The first table bids the deals, and the second bids on."""
    table, chosen = (
        Table(int(chance.integers(2**32)), []),
        chance.integers(len(outcomes), size=deals),
    )
    dealt = outcomes.deals(chosen)
    spoken, *ladder = table.play(rules, [tables[0]], dealt, ["spoken", "ladder"])[0].astype(
        np.int64
    )
    start = Deal(
        dealer=as_one(dealt.dealers), pack=list(outcomes.packs[:, chosen].astype(np.int64))
    )
    at, state = _turns(rules, start, Lane(spoken=spoken, ladder=ladder))
    (own,) = np.nonzero(np.isin(state.turn, seats))
    at, state = at[own], _only(state, own)

    view: AuctionView = auction_view(state)
    seen = Seen.of(view, rules.has_all_contracts)
    values = np.where(seen.allowed, model.values(seen), -np.inf)
    runner_up, best = np.sort(values, axis=1)[:, -2:].T
    is_wanted = (best - runner_up < _PLAIN_LEAD) | (chance.random(len(best)) < _SHARE_OF_PLAIN)
    (kept,) = np.nonzero(is_wanted & np.isfinite(runner_up))
    seen, values, best = seen.only(kept), values[kept], best[kept]

    tried = seen.allowed.copy()
    keys = values[:, OTHER_CALLS:] + _CURIOSITY * chance.gumbel(size=values[:, OTHER_CALLS:].shape)
    tried[:, OTHER_CALLS:] &= keys >= np.sort(keys, axis=1)[:, -_BIDS_TRIED, None]
    if rules.has_all_contracts:  # they start as an average suit, so would seldom come up
        rows, own = np.arange(len(keys)), keys[:, len(SUIT_CALLS) - OTHER_CALLS :].argmax(axis=1)
        tried[rows, len(SUIT_CALLS) + own] = seen.allowed[rows, len(SUIT_CALLS) + own]
    # A capot pays so rarely that it would be forgotten, so it is tried beside every high bid.
    suit, rung = np.divmod(values[:, OTHER_CALLS:].argmax(axis=1), len(LEVELS))
    (high,) = np.nonzero(rung >= LEVELS.index(_CAPOT_TRIED_FROM))
    capots = OTHER_CALLS + (suit[high] + 1) * len(LEVELS) - 1
    tried[high, capots] = seen.allowed[high, capots]
    decision, call = np.nonzero(tried)
    turn, numbers = _only(state, kept[decision]), chosen[at[kept[decision]]]
    going_on = outcomes.deals(numbers).after_calls(turn, np.take(CALLS, call))
    contracts = table.play(rules, [tables[1]], going_on, CONTRACT)[0]

    margins = np.zeros(tried.shape, np.float32)
    margins[tried] = outcomes.ns_margins(rules, numbers, contracts) * np.where(turn.turn & 1, -1, 1)
    # The network is small, so it is to know best the calls that it may really make.
    importance = np.where(tried, 1 / (1 + (best[:, None] - values) / 100) ** 2, 0)
    return Lesson(seen, margins, importance.astype(np.float32))
