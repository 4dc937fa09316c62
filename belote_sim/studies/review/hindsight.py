"""What a card cost with open cards, and what spared a mistake that cost nothing."""

import math
from typing import NamedTuple

from belote_sim.game import bits
from belote_sim.game.deal import Deal
from belote_sim.notation.cards import write_card
from belote_sim.studies.review.result import Escape
from belote_sim.studies.shared.advice.card_choice import CardRanking
from belote_sim.studies.shared.advice.card_jobs import RealPlay
from belote_sim.views.cards import Card
from belote_sim.views.open import OpenView, open_view
from belote_sim.views.words import word_of
from belote_sim.views.worlds import solve_world

_SURE = 4  # standard errors, for the place of one among many cards to explain something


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


def escape_of(truth: OpenView, ranking: CardRanking, played: Card) -> Escape | None:
    """Of the unseen cards whose true place at least halves the loss, the one that explains most."""
    job, usual_loss = ranking.job, ranking.lead_in_points(ranking.best, played)
    if not isinstance(job, RealPlay) or usual_loss.mean <= 0:
        return None
    by_holder, names = ranking.tally["by_holder"], job.rules.seating.names
    better, worse = (1 + job.tried.index(job.stands_for[card]) for card in (ranking.best, played))
    worlds, losses = by_holder[0].tolist(), (by_holder[better] - by_holder[worse]).tolist()
    escape, most_spared = None, 0.0
    for other, seat in enumerate((truth.left, truth.partner, truth.right)):
        for card in map(word_of, truth.hand_of(seat)):
            at = other * len(bits.CARDS) + card.bit_length() - 1
            spared = usual_loss.mean * worlds[at] - losses[at]
            by_luck = _SURE * usual_loss.error * math.sqrt(ranking.worlds * worlds[at])
            if spared > max(most_spared, losses[at], by_luck):
                escape, most_spared = Escape(card=write_card(card), seat=names[seat]), spared
    return escape
