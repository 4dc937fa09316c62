"""Judges the cards of a deal: on what each player knew, and with open cards what they cost."""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from belote_sim.engine.deals import Numbers
from belote_sim.engine.table import Table
from belote_sim.game import bits
from belote_sim.game.deal import Deal
from belote_sim.game.scoring import TRICKS
from belote_sim.notation.cards import write_card
from belote_sim.notation.positions import Position
from belote_sim.notation.replay import seat_to_move
from belote_sim.runs.job import Chunk, Tally
from belote_sim.stats.estimate import estimate, surely_above
from belote_sim.stats.samples import Sample
from belote_sim.studies.review.mistakes import is_mistake
from belote_sim.studies.review.result import BAD_LUCK, FORCED, MISTAKE, SOUND, Escape, JudgedCard
from belote_sim.studies.shared.advice.card_choice import Ranking, RealPlay, Valuing
from belote_sim.studies.shared.advice.position import view_in
from belote_sim.views.cards import Card
from belote_sim.views.open import OpenView, open_view
from belote_sim.views.words import word_of
from belote_sim.views.worlds import solve_world

_PACK = len(bits.CARDS)
# Of each item of a turn's tally, with eight legal cards.
_SHAPES = {
    "products": (1 + 2 * TRICKS, 1 + 2 * TRICKS),
    "made": (1 + TRICKS, 1 + TRICKS),
    "by_holder": (1 + TRICKS, 3 * _PACK),
}
_SURE = 4  # standard errors, for the place of one among many cards to explain something


@dataclass
class CardsJob:
    """Number n is batch `n % count` of turn `n // count`. It plays only the seats in `judged`."""

    position: Position
    judged: tuple[int, ...]
    valuing: Valuing

    @property
    def chunk_limit(self) -> int:
        return self.valuing.chunk_limit

    def play(self, table: Table, numbers: Numbers) -> Chunk:
        tally = {name: np.zeros((_PACK, *shape), np.int64) for name, shape in _SHAPES.items()}
        turns, salts = np.divmod(numbers, self.valuing.batches.count)
        for turn in np.unique(turns).tolist():
            view = view_in(self.position.after(turn), table.seed)
            is_wanted = len(view.legal) > 1 or isinstance(self.valuing, RealPlay)
            if view.seat in self.judged and is_wanted:
                for name, own in self.valuing.tally(table, view, salts[turns == turn]).items():
                    tally[name][turn, : len(own), : own.shape[1]] = own
        return Chunk(tally)


class Hindsight(NamedTuple):
    """The best card with open cards, and what the one played lost against it."""

    best: Card
    cost: int
    score_cost: int


def in_hindsight(deal: Deal, played: Card) -> Hindsight:
    world = open_view(deal)
    end = solve_world(world)

    def score_margin(card: Card) -> int:
        return end.our_score(card) - end.their_score(card)

    def worth(card: Card) -> tuple[int, int]:
        return end.our_points(card) - end.their_points(card), score_margin(card)

    best = max([played, *world.legal], key=worth)
    points_missed = end.our_points(best) - end.our_points(played)
    points_given = end.their_points(played) - end.their_points(best)
    cost = max(points_missed, points_given)
    return Hindsight(best, cost, score_margin(best) - score_margin(played))


@dataclass
class CardJudge:
    """A mistake is a card that was clearly worse on what its player knew, whatever it cost. Bad
    luck is a card that cost points with the hands as they were, but was not."""

    job: CardsJob
    tally: Tally
    seed: int
    is_open: bool  # whether the position's hands are all true

    def judge(self) -> list[JudgedCard]:
        position = self.job.position
        seats = position.opening.players_of(position.play)[:-1]
        return [self._judge(turn) for turn, seat in enumerate(seats) if seat in self.job.judged]

    def _judge(self, turn: int) -> JudgedCard:
        position, valuing = self.job.position, self.job.valuing
        deal, tally = position.after(turn), {name: self.tally[name][turn] for name in _SHAPES}
        view, played = view_in(deal, self.seed), Card(position.play[turn], deal.trumps)
        hindsight = in_hindsight(deal, played) if self.is_open else None
        ranking = Ranking(view, tally, valuing.batches)
        chosen, loss = played, estimate(None)
        verdict = BAD_LUCK if hindsight and hindsight.best != played else SOUND
        if len(view.legal) == 1:
            verdict = FORCED
        elif ranking.worlds:
            chosen, loss = ranking.cards[0], ranking.loss(played).estimate()
            if isinstance(valuing, RealPlay):
                is_sure = is_mistake(ranking.loss(played), len(view.legal) - 1)
            else:
                is_sure = surely_above(loss, 0)
            verdict = MISTAKE if is_sure else verdict
        judged = JudgedCard(
            trick=turn // 4 + 1,
            seat=seat_to_move(deal),
            card=write_card(word_of(played)),
            cost=hindsight.cost if hindsight else None,
            score_cost=hindsight.score_cost if hindsight else None,
            best=write_card(word_of(hindsight.best)) if hindsight else None,
            search=write_card(word_of(chosen)),
            expected_loss=loss,
            verdict=verdict,
        )
        if ranking.worlds:
            judged["made_rate"] = ranking.made_rate(played)
            judged["search_made_rate"] = ranking.made_rate(chosen)
        if verdict == MISTAKE and judged.cost == 0:
            usual, names = ranking.loss(played), position.opening.seat_names
            if escape := _escape(open_view(deal), tally["by_holder"], played, chosen, usual, names):
                judged["escape"] = escape
        return judged


def _escape(
    truth: OpenView,
    by_holder: NDArray[np.int64],
    played: Card,
    better: Card,
    usual_loss: Sample,
    names: str,
) -> Escape | None:
    """Of the unseen cards whose true place at least halves the loss, the one that explains most."""
    legal = list(truth.legal)
    worlds, all_worlds = by_holder[0].tolist(), usual_loss.size * usual_loss.per
    losses = (by_holder[1 + legal.index(better)] - by_holder[1 + legal.index(played)]).tolist()
    escape, most_spared = None, 0.0
    for other, seat in enumerate((truth.left, truth.partner, truth.right)):
        for card in map(word_of, truth.hand_of(seat)):
            at = other * _PACK + card.bit_length() - 1
            spared = usual_loss.mean * worlds[at] - losses[at]
            by_luck = _SURE * usual_loss.error * math.sqrt(all_worlds * worlds[at])
            if spared > max(most_spared, losses[at], by_luck):
                escape, most_spared = Escape(card=write_card(card), seat=names[seat]), spared
    return escape
