"""Matches against `simulate`, and a sweep against one `compare`, on one thread."""

from functools import partial

import belote_sim
from benchmarks.measuring import in_turn, line


def main() -> None:
    match = partial(belote_sim.match, matches="300k", seed=1, workers=1)
    simulate = partial(belote_sim.simulate, deals=match().deals, seed=1, workers=1)
    line("match", f"{100 * in_turn(simulate, match)[2]:.0f} % of simulate's deals a second")
    cut = partial(match, rules="classic:shuffle=cut")
    _, _, ratio = in_turn(match, cut)
    line("matches with shuffle=cut", f"{100 * ratio:.0f} % of shuffled ones' speed")
    with_them = partial(simulate, rules="classic:declarations=true")
    line("declarations on", f"{100 * (in_turn(with_them, simulate)[2] - 1):+.0f} % of the time")
    for deals in ("200k", "1M"):
        sweep = partial(
            belote_sim.sweep, "points", vary="threshold=21..70", deals=deals, seed=1, workers=1
        )
        compare = partial(
            belote_sim.compare, "points:threshold=40", "points", deals=deals, seed=1, workers=1
        )
        ours, _, ratio = in_turn(sweep, compare, 5)
        line(f"a sweep of 50 thresholds, {deals} deals", f"{ratio:.1f}× one compare ({ours:.1f} s)")
