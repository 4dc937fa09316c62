"""How quick and precise the default `advise` is, and whether `suggest` predicts what happens."""

from functools import partial
from itertools import product

import belote_sim
from belote_sim import AdviseResult
from belote_sim.stats.estimate import bounded, margin
from belote_sim.studies.shared.advice.options import REFERENCE_TEAM
from benchmarks.measuring import in_turn, line
from reference.first_lead import FACE_UP, HAND, margin_after
from reference.predictions import PHASES, ROLES, NamedTable, prediction_errors

SEED = 424244
# For each role: first leads, and positions in the middle and in the ending.
POSITIONS = {
    ("classic", REFERENCE_TEAM): (100, 3000, 1200),
    ("classic", "points+heuristic"): (60, 800, 400),
    ("contree", REFERENCE_TEAM): (20, 200, 400),
}
QUESTIONS = {
    "the first turn": ("AS 8S 8D 7D 7C", "JH", 1, 1),
    "the last turn": ("JH 8H AS 7D 8C", "7S", 4, 2),
    "a turn that rarely comes": ("AS 8S 8D 7D 7C", "JH", 4, 1),
}


def widest_interval(advice: AdviseResult) -> float:
    """The largest ± among the gains of the takes."""
    gains = filter(None, (bounded(take.gain) for take in advice.options if take.gain))
    return max(high - value for value, _, high in gains)


def first_leads() -> None:
    position = partial(belote_sim.suggest, hand=HAND, dealer="W", trumps="H", face_up=FACE_UP)
    for taker in "SE":
        best = position(taker=taker, seed=SEED).cards[0]
        real = margin_after(best.card, taker, 5000, SEED)
        line(f"a first lead when {taker} took", f"{margin(best.margin)}, really {margin(real)}")


def predictions() -> None:
    for (rules, team), counts in POSITIONS.items():
        table = NamedTable(team, SEED, rules)
        for (phase, count), role in product(zip(PHASES, counts, strict=True), ROLES):
            error = margin(prediction_errors(table, phase, role, count))
            line(
                f"suggest, {rules}, among {team}: {phase}, {role}",
                f"off by {error} at {count:,} positions",
            )


def main() -> None:
    teams = REFERENCE_TEAM, REFERENCE_TEAM
    simulate = partial(belote_sim.simulate, *teams, deals="120k", seed=1, workers=2)
    for name, question in QUESTIONS.items():
        advise = partial(belote_sim.advise, *question, seed=1, workers=2)
        widest = widest_interval(advise())
        took, _, ratio = in_turn(advise, simulate, 3)
        line(f"advise at {name}", f"± {widest:.1f} in {took:.1f} s, {ratio:.1f}× a simulate")
    predictions()
    first_leads()
