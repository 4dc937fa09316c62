"""The ladders of players and of bidders, on seeds that no tuning used."""

import belote_sim
from belote_sim.stats.estimate import margin
from benchmarks.measuring import line

SEED = 424242
STEPS = [
    ("learned", "heuristic", "200k"),
    ("search", "learned", "6k"),
    ("search", "heuristic", "3k"),
    ("oracle", "search", "500"),
    ("table", "tuned", "4M"),
    ("table", "points", "4M"),
    ("table", "folk", "1M"),
]


def main() -> None:
    for a, b, deals in STEPS:
        result = belote_sim.compare(a, b, deals=deals, seed=SEED, top=0)
        line(f"{a} against {b}, {deals} deals", margin(result.margin))
    best = belote_sim.sweep(
        "points", vary="threshold=30..60", against="tuned", deals="2M", seed=SEED
    ).best
    line(f"the best threshold against tuned, {best.params.threshold}", margin(best.margin))
    reply = belote_sim.best_reply("tuned", deals="2M", seed=SEED)
    line("a new best reply against tuned", margin(reply.margin))
