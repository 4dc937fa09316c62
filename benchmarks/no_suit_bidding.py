"""What naming no trump and all trump earns, on mirrored deals of a seed that no tuning used."""

import numpy as np

import belote_sim
from belote_sim import Strategy, bidders, players
from belote_sim.stats.estimate import margin
from benchmarks.measuring import line
from training.contree.model import Model
from training.contree.recipe import Recipe

SEED = 5150
SUITS_ONLY = "expert:no_suit=false+learned"
DUELS = [  # a team, its rival, and the opponents of both if they do not meet
    ("expert+learned", SUITS_ONLY, None),
    ("expert+learned", SUITS_ONLY, "points+learned"),
    ("expert+learned", "points+learned", None),
    ("points+learned", "points:top=0,second=0+learned", None),
]


def _trained_for_suits() -> Strategy:
    """Contrée's network for suits, which makes nothing of the other bids but their level."""
    model = Model.trained(np.array(bidders.contree_expert.definition.arrays["weights"], np.int32))
    return Recipe().learner(model).using(no_suit=False)


def main(deals: str = "300k") -> None:
    for rules in ("classic:contracts=all", "contree:contracts=all"):
        for a, b, against in DUELS:
            result = belote_sim.compare(a, b, against=against, rules=rules, deals=deals, seed=SEED)
            met = f", both against {against}" if against else ""
            line(f"{rules}: {a} over {b}{met}", margin(result.margin))
    teams = "expert+learned", (_trained_for_suits(), players.learned)
    result = belote_sim.compare(*teams, rules=rules, deals=deals, seed=SEED)
    line(f"{rules}: expert+learned over its network for suits", margin(result.margin))
