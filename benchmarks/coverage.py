"""How often the 95 % intervals hold the value of a very long run."""

from benchmarks.measuring import line
from reference.coverage import CHECKS, EQUILIBRIUM, Check, false_verdicts, hits

SEEDS, SEEDS_OF_AN_EQUILIBRIUM = 2000, 400


def show(check: Check, seeds: int) -> None:
    for name, count in hits(check, seeds, "30M").items():
        line(f"{check.name}: {name}", f"{100 * count / seeds:.1f} %")


def main() -> None:
    for check in CHECKS:
        show(check, SEEDS)
    show(EQUILIBRIUM, SEEDS_OF_AN_EQUILIBRIUM)
    wrong = false_verdicts(SEEDS, "100k")
    line("false verdicts between equal teams, cap 100k", f"{100 * wrong / SEEDS:.1f} %")
