"""How often the 95 % intervals hold the value of a very long run, over 2,000 seeds."""

from benchmarks.measuring import line
from reference.coverage import CHECKS, false_verdicts, hits

SEEDS = 2000


def main() -> None:
    for check in CHECKS:
        for name, count in hits(check, SEEDS, "30M").items():
            line(f"{check.name}: {name}", f"{100 * count / SEEDS:.1f} %")
    wrong = false_verdicts(SEEDS, "100k")
    line("false verdicts between equal teams, cap 100k", f"{100 * wrong / SEEDS:.1f} %")
