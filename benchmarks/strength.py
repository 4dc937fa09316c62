"""`learned` and `search` against the first release's network, on a seed that no tuning used."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from time import process_time

import belote_sim
from belote_sim.stats.estimate import margin
from benchmarks.measuring import in_turn, line

SEED = 424242
OLD = f"old={Path(__file__).parents[1] / 'tests/released/0.1.0/old_network/learned.py'}"
LADDER = [
    ("learned", "old.learned", "classic", "1M"),
    ("learned with heuristic", "old.learned with heuristic", "classic", "200k"),
    ("learned", "old.learned", "casual", "200k"),
    ("learned", "old.learned", "ffb:declarations=true", "200k"),
    ("learned", "heuristic", "classic", "200k"),
    ("old.learned", "heuristic", "classic", "200k"),
    ("search", "heuristic", "classic", "4k"),
    ("oracle", "search", "classic", "200"),
]
CURVE = [("search:worlds=16", "4k"), ("search:worlds=64", "4k"), ("search", "6k")]

compare = partial(belote_sim.compare, seed=SEED, top=0, load=OLD)


def simulate(*teams: str, deals: int) -> Callable[[], object]:
    return partial(belote_sim.simulate, *teams, deals=deals, seed=1, workers=1, load=OLD)


def ladder() -> None:
    for a, b, rules, deals in LADDER:
        result = compare(a, b, rules=rules, deals=deals)
        line(f"{a} against {b}, {rules}, {deals}", margin(result.margin))


def curve() -> None:
    for player, deals in CURVE:
        simulate(player, "old.learned", deals=1)()
        began = process_time()
        result = compare(player, "old.learned", deals=deals)
        rate = 2 * result.deals / (process_time() - began)
        line(f"{player} against old.learned, {deals}", f"{margin(result.margin)}, {rate:.0f}/s")


def speed() -> None:
    """A short run shows the fixed cost that both pay, and a long one the play itself."""
    for deals in (30_000, 300_000):
        old, new = (simulate(player, player, deals=deals) for player in ("old.learned", "learned"))
        _, took, ratio = in_turn(old, new, 15)
        figures = f"{deals / took:,.0f} deals/s, {ratio:.2f}× old.learned"
        line(f"learned on both sides, {deals:,} deals", figures)


def main() -> None:
    speed()
    ladder()
    curve()
