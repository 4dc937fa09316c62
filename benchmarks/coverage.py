"""How often the 95 % intervals hold the value of a very long run."""

from benchmarks.measuring import line
from reference.coverage import CHECKS, EQUILIBRIUM, HEADLINES, REPEATS, Check, false_verdicts, hits

SEEDS, FEWER_SEEDS = 2000, 400


def show(check: Check, seeds: int, long_run: str = "30M") -> None:
    for name, count in hits(check, seeds, long_run).items():
        line(f"{check.name}: {name}", f"{100 * count / seeds:.1f} %")


def main() -> None:
    for check in CHECKS:
        show(check, SEEDS)
    show(EQUILIBRIUM, FEWER_SEEDS)
    for check in REPEATS:
        show(check, FEWER_SEEDS, long_run="1M")
    wrong = false_verdicts(SEEDS, "100k")
    line("false verdicts between equal teams, cap 100k", f"{100 * wrong / SEEDS:.1f} %")
    for name, claims in HEADLINES.items():
        wrong = sum(map(claims, range(FEWER_SEEDS)))
        line(f"false headlines between equal teams: {name}", f"{100 * wrong / FEWER_SEEDS:.1f} %")
