"""How much a deal is worth under some rules, roughly."""

from typing import NamedTuple

from belote_sim.game.rules import PackedRules
from belote_sim.game.scoring import DEAL_POINTS
from belote_sim.notation.rules import Rules


class Stakes(NamedTuple):
    """`swing` is a large but ordinary margin, and so the `surprise` of a sample of margins.
    `score` is what a team scores on a deal, which only sizes runs of matches."""

    swing: int
    score: int


_FACE_UP = Stakes(swing=DEAL_POINTS, score=70)
# The swing of Contrée is a doubled contract of 100 or so.
_BID_ALONE = Stakes(swing=200, score=60)
_POINTS_AND_BID = Stakes(swing=500, score=150)


def stakes_of(rules: Rules) -> Stakes:
    return stakes_under(rules.packed)


def stakes_under(rules: PackedRules) -> Stakes:
    if not rules.is_contree:
        return _FACE_UP
    return _BID_ALONE if rules.only_the_bid_scores else _POINTS_AND_BID
