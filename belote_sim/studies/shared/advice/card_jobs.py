"""Values the legal cards over many worlds, by either method. `card_choice` reads the tallies."""

from dataclasses import dataclass
from functools import cached_property, partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from belote_sim.beliefs.candidates import Words
from belote_sim.beliefs.history import History
from belote_sim.engine.deals import Deals, Numbers
from belote_sim.engine.table import Table
from belote_sim.errors import unknown
from belote_sim.game import bits, chance, scoring
from belote_sim.game.deal import Deal
from belote_sim.game.equals import equal_to
from belote_sim.native.words import as_one, lowest_bit
from belote_sim.notation.rules import Rules
from belote_sim.runs.job import Chunk, Tally
from belote_sim.stats.samples import Paired
from belote_sim.studies.shared.advice.at_score import matches_won_after
from belote_sim.studies.shared.advice.batches import tally_of_batches, tally_of_pool
from belote_sim.studies.shared.advice.causes import Causes
from belote_sim.studies.shared.advice.company import Company, asking
from belote_sim.studies.shared.advice.play_outs import play_out
from belote_sim.studies.shared.advice.sure_cards import can_lose
from belote_sim.views.batch import as_flags
from belote_sim.views.cards import Card
from belote_sim.views.open import deal_in
from belote_sim.views.playing import PlayView
from belote_sim.views.words import word_of
from belote_sim.views.worlds import Solution, sample_world, solve_world, stream_of

METHODS = REAL, OPEN = ("real", "open")
_CAPOT = scoring.DEAL_POINTS + scoring.CAPOT_BONUS


def parse_method(method: object) -> str:
    if (name := str(method).strip().lower()) not in METHODS:
        raise unknown("method", method, METHODS)
    return name


def cheapest_equals(views: list[PlayView]) -> dict[Card, Card]:
    """For each card that is legal in every version, the lowest of those that are equal to it."""
    legal, rivals, trumps = bits.PACK, 0, word_of(views[0].trump_suit)
    for view in views:
        legal, rivals = legal & word_of(view.legal), rivals | word_of(view.unseen | view.best)
    return {
        card: Card(lowest_bit(legal & equal_to(word_of(card), rivals, trumps)), trumps)
        for card in views[0].legal
        if word_of(card) & legal
    }


class Endings(NamedTuple):
    """How the deal ends for the seat's team: a row for each card tried, a column for each world."""

    score: Words  # the margin
    points: Words  # the margin of trick points
    made: NDArray[np.bool_]

    def tally(self) -> Tally:
        events = self.made, self.points == _CAPOT, self.points == -_CAPOT
        return {
            "products": Paired.tally([*self.score, *self.points]),
            "outcomes": np.sum(events, axis=2, dtype=np.int64),
        }


@dataclass(frozen=True)
class CardsJob:
    """Of equal cards, only the cheapest is tried."""

    views: list[PlayView]  # the versions of what the seat has seen: see `History`

    @property
    def view(self) -> PlayView:
        return self.views[0]

    @cached_property
    def stands_for(self) -> dict[Card, Card]:
        return cheapest_equals(self.views)

    @cached_property
    def tried(self) -> list[Card]:
        return list(dict.fromkeys(self.stands_for.values()))


@dataclass(frozen=True)
class RealPlay(CardsJob):
    """Each number is a batch of `size` likely worlds, in which the `company` plays on.

    Its tally also has `by_holder`: for each other seat and card, in how many worlds that seat held
    it, and then the sum of each tried card's margins in those worlds.
    """

    rules: Rules
    company: Company
    size: int
    at_score: bool = False
    chunk_limit: int = 1

    @cached_property
    def history(self) -> History:
        return History(self.views)

    @property
    def causes(self) -> Causes:
        return Causes(self.view, list(map(word_of, self.tried)))

    def play(self, table: Table, numbers: Numbers) -> Chunk:
        return tally_of_batches(partial(self._batch, table), numbers)

    def _batch(self, table: Table, number: int) -> Tally:
        seat, reader = self.history.seat, self.company.reader(self.history, self.rules)
        likely = reader.likely(asking(table, self.rules), self.size, stream_of(self.view, number))
        numbers, start = number * self.size + np.arange(self.size), deal_in(likely.worlds)
        start.streams = chance.seat_streams(
            chance.split(table.seed), chance.MAIN, chance.split(as_one(numbers))
        )
        duel = self.company.duel(self.rules, seat)
        deals = Deals.in_play(chance.MAIN, numbers, start)
        outs = play_out(table, duel, start, deals, list(map(word_of, self.tried)))
        margins, made = outs.lead_in(outs.end.score), np.asarray(outs.end.outcome == scoring.MADE)
        held = np.hstack([as_flags(hand) for hand in likely.hands]).astype(float)
        tally = {
            **Endings(margins, outs.lead_in(outs.end.points), made).tally(),
            **tally_of_pool(self.history, likely),
            **self.causes.tally(outs),
            "can_lose": can_lose(likely.worlds, self.tried, margins).astype(np.int64),
            "by_holder": (np.vstack([np.ones(self.size), margins]) @ held).astype(np.int64),
        }
        if self.at_score:
            wins = matches_won_after(table, duel, deals, outs.end) ^ bool(seat & 1)
            tally["wins"] = Paired.tally(list(wins))
        return tally


@dataclass(frozen=True)
class OpenCards(CardsJob):
    """Each number is a uniform world, which is solved with open cards."""

    chunk_limit: int = 256

    def play(self, table: Table, numbers: Numbers) -> Chunk:
        worlds = []
        for salt in numbers.tolist():
            world = sample_world(self.view, salt)
            deal, end = deal_in(world), solve_world(world)
            worlds.append([_solved_ending(deal, end, card) for card in self.tried])
        score, points, made = np.transpose(worlds)
        return Chunk(Endings(score, points, made != 0).tally())


def _solved_ending(deal: Deal, end: Solution, card: Card) -> tuple[int, int, bool]:
    ours, theirs = end.our_points(card), end.their_points(card)
    points = [theirs, ours] if deal.turn & 1 else [ours, theirs]
    belotes = deal.belote_points
    sides = map(scoring.Winnings, *map(deal.taker_first, (points, belotes, deal.declared)))
    score = scoring.score_contract(deal.rules, deal.contract, *sides)
    made = score.outcome == scoring.MADE
    return end.our_score(card) - end.their_score(card), ours - theirs, made
