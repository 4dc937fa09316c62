"""The solver against brute force under each play option, and against colver on full deals."""

from benchmarks.measuring import line
from reference.exactness import PLAY_OPTIONS, against_brute_force, against_colver


def main() -> None:
    for rules in PLAY_OPTIONS:
        line(rules, f"{against_brute_force(rules, 2000)} of 2,000 endings differ")
    line("colver, card by card", f"{against_colver(500)} of 500 full deals differ")
