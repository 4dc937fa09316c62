"""`tune` from bad values for six card weights of `points`, against the shipped ones."""

import belote_sim
from belote_sim.bidders import points
from belote_sim.render.text import settings
from belote_sim.stats.estimate import margin
from benchmarks.measuring import line

BAD_STARTS = [
    {"jack": 10, "nine": 10, "ace": 10, "ten": 10, "trump": 10, "side_ace": 10},
    {"jack": 5, "nine": 8, "ace": 35, "ten": 30, "trump": 0, "side_ace": 25},
    {"jack": 40, "nine": 40, "ace": 0, "ten": 0, "trump": 30, "side_ace": 0},
]
FIRST_SEED = 101  # the optimiser's settings were chosen on seeds below 10
JUDGING_SEED = 9001  # no tuning has it


def main() -> None:
    for seed, start in enumerate(BAD_STARTS, FIRST_SEED):
        team = points.using(**start)
        vary = dict.fromkeys(start, (0, 40))
        tuned = belote_sim.tune(team, vary=vary, deals="60M", seed=seed, workers=1)
        judged = belote_sim.compare(tuned.best.team, "points", deals="4M", seed=JUDGING_SEED)
        line(f"from {settings(start)}", margin(tuned.start.margin))
        found = f"{margin(judged.margin)} in {tuned.timing.seconds:.0f} s; the target is -0.15"
        line(f"to   {settings(tuned.best.params)}", found)
