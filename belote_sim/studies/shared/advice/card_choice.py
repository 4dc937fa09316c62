"""Ranks the legal cards from what one seat knows, over sampled worlds."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from belote_sim.engine.deals import Deals, Numbers
from belote_sim.engine.keys import SCORE, margins
from belote_sim.engine.table import LineUp, Table
from belote_sim.errors import unknown
from belote_sim.game import chance, scoring
from belote_sim.game.deal import Deal
from belote_sim.notation.rules import Rules
from belote_sim.plugins.teams import Partners
from belote_sim.runs.job import Tally
from belote_sim.stats.estimate import Estimate
from belote_sim.stats.samples import Paired, Sample
from belote_sim.studies.shared.advice.batches import Batches
from belote_sim.views.batch import as_flags
from belote_sim.views.cards import Card
from belote_sim.views.open import deal_in
from belote_sim.views.playing import PlayView
from belote_sim.views.words import word_of
from belote_sim.views.worlds import Solution, sample_world, solve_world, world_of_hands

METHODS = REAL, OPEN = ("real", "open")
_SMALL_SURPRISE = scoring.DEAL_POINTS // 4  # for the gap between two cards, which is often nothing


def parse_method(method: object) -> str:
    if (name := str(method).strip().lower()) not in METHODS:
        raise unknown("method", method, METHODS)
    return name


class Endings(NamedTuple):
    """How the deal ends for the seat's team: a row for each legal card, a column for each world."""

    score: NDArray[np.int64]  # the margin
    points: NDArray[np.int64]  # the margin of trick points
    made: NDArray[np.bool_]

    def tally(self, batches: Batches) -> Tally:
        margins = batches.totals(np.vstack([self.score, self.points]))
        made = batches.totals(self.made)
        return {"products": Paired.tally(list(margins)), "made": Paired.tally(list(made))}


@dataclass(frozen=True)
class RealPlay:
    """Likely worlds, played out by `players` in all four seats, each seeing only its own cards.

    Its tally also has `by_holder`: for each other seat and card, in how many worlds that seat held
    it, and then the sum of each legal card's margins in those worlds.
    """

    batches: Batches
    rules: Rules
    players: Partners
    chunk_limit: int = 32

    def tally(self, table: Table, view: PlayView, salts: Numbers) -> Tally:
        hands = self.batches.hands(view, salts)
        endings = self._played_out(table, view, hands)
        held = np.hstack([as_flags(hand) for hand in hands]).astype(float)
        sums = np.vstack([np.ones(len(held)), endings.score]) @ held
        return endings.tally(self.batches) | {"by_holder": sums.astype(np.int64)}

    def _played_out(self, table: Table, view: PlayView, hands: NDArray[np.int64]) -> Endings:
        cards, worlds = [word_of(card) for card in view.legal], np.arange(hands.shape[1])
        deal = deal_in(world_of_hands(view, hands[0], hands[1], 0))
        deals = Deals.in_play(chance.MAIN, worlds, deal).only(np.tile(worlds, len(cards)))
        tried = deals.with_next_cards(np.repeat(cards, len(worlds)))
        line_up = LineUp(players=(self.players, self.players))
        (played,) = table.play(self.rules, [line_up], tried, ["score_key", "points"])
        keys, ns, ew = played.astype(np.int64).reshape(3, len(cards), len(worlds))
        side = -1 if view.seat & 1 else 1
        made = SCORE.field(keys, "outcome") == scoring.MADE
        return Endings(side * margins(keys).astype(np.int64), side * (ns - ew), made)


@dataclass(frozen=True)
class OpenCards:
    """Uniform worlds, one a batch, solved with open cards."""

    batches: Batches
    chunk_limit: int = 256

    def tally(self, table: Table, view: PlayView, salts: Numbers) -> Tally:
        worlds = []
        for salt in salts.tolist():
            world = sample_world(view, salt)
            deal, end = deal_in(world), solve_world(world)
            worlds.append([_solved_ending(deal, end, card) for card in view.legal])
        score, points, made = np.transpose(worlds)
        return Endings(score, points, made != 0).tally(self.batches)


def _solved_ending(deal: Deal, end: Solution, card: Card) -> tuple[int, int, bool]:
    ours, theirs = end.our_points(card), end.their_points(card)
    points = [theirs, ours] if deal.turn & 1 else [ours, theirs]
    belotes = [scoring.BELOTE if deal.belote_team == team else 0 for team in (0, 1)]
    sides = map(scoring.Winnings, *map(deal.taker_first, (points, belotes, deal.declared)))
    score = scoring.score_contract(deal.rules, deal.contract, *sides)
    made = score.outcome == scoring.MADE
    return end.our_score(card) - end.their_score(card), ours - theirs, made


Valuing = RealPlay | OpenCards


def valuing_by(method: str, worlds: int, rules: Rules, players: Partners) -> Valuing:
    if method == OPEN:
        return OpenCards(Batches(worlds))
    return RealPlay(Batches.covering(worlds), rules, players)


class Ranking:
    """The legal cards of a view, the best first: by the score, and then by the trick points."""

    def __init__(self, view: PlayView, tally: Tally, batches: Batches) -> None:
        self._paired = Paired(tally["products"], scoring.DEAL_POINTS)
        self._made, self._batches = Paired(tally["made"], 1), batches
        self._at = {card: index for index, card in enumerate(view.legal)}
        self.worlds = self._paired.of(0).size * batches.size
        self.cards = sorted(self._at, key=self._worth, reverse=True)

    def _worth(self, card: Card) -> tuple[int, int]:
        trick_points = self._paired.of(len(self._at) + self._at[card])
        return self.margin(card).total, trick_points.total

    def margin(self, card: Card) -> Sample:
        return self._batches.by_world(self._paired.of(self._at[card]))

    def loss(self, card: Card) -> Sample:
        """Against the best card, world by world."""
        gap = self._paired.gap(self._at[self.cards[0]], self._at[card], _SMALL_SURPRISE)
        return self._batches.by_world(gap)

    def made_rate(self, card: Card) -> Estimate:
        return self._batches.share(self._made.of(self._at[card]))
