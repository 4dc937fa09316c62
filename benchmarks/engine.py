"""Whole deals (shuffle, auction, play, scoring, tallies) against colver's random play-outs."""

from collections.abc import Callable
from functools import partial
from itertools import product

import belote_sim
from benchmarks.measuring import in_turn, line, peak_megabytes
from reference.dealing import SAMPLE, records
from reference.peers import colver_deal

DEALS = 2_000_000


def simulate(
    a: str, b: str | None = None, deals: int = DEALS, workers: int = 1, rules: str = "classic"
) -> Callable[[], object]:
    return partial(
        belote_sim.simulate,
        a,
        b or a,
        deals=deals,
        workers=workers,
        rules=rules,
        seed=1,
        load=SAMPLE,
    )


def main() -> None:
    games = [colver_deal(record) for record in records("always", "always", deals=100)]

    def roll_out() -> None:
        for game in games:
            game.rollout(DEALS // 4 // len(games))

    alike = [(team, team) for team in ("always+random", "always+heuristic", "points+heuristic")]
    pairs = [*alike, ("points+heuristic", "folk+greedy")]
    rows = [(rules, *pair) for rules in ("classic", "contree") for pair in pairs]
    for rules, a, b in [*rows, ("coinche", *alike[2])]:
        theirs, ours, ratio = in_turn(roll_out, simulate(a, b, rules=rules))
        rates = f"{DEALS / ours / 1e6:.2f} M deals/s against {DEALS / 4 / theirs / 1e6:.2f} M"
        line(f"{rules}: {a}, {b}", f"{4 * ratio:.1f}× colver ({rates})")
    ratio = in_turn(simulate("always+heuristic"), simulate("always+thrifty"))[2]
    line("the sample plug-in thrifty", f"{ratio:.2f}× heuristic's rate")
    alone, both = (simulate("points", deals=5 * DEALS, workers=count) for count in (1, 2))
    line("two workers", f"{in_turn(alone, both, 5)[2]:.2f}× one")
    for rules, deals in product(("classic", "contree"), ("10M", "100M")):
        peak = peak_megabytes("simulate", "--deals", deals, "--rules", rules)
        line(f"peak memory, {rules}, {deals} deals", f"{peak:.0f} MB")
