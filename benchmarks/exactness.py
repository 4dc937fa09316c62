"""The solver against brute force under each play option, and against colver on full deals."""

from belote_sim.fields import JsonObject
from benchmarks.measuring import line
from reference import exactness


def _check(what: str, endings: list[JsonObject]) -> None:
    line(what, f"{exactness.against_brute_force(endings)} of {len(endings):,} endings differ")


def main() -> None:
    for named, rules in exactness.NO_SUIT_OPTIONS:
        _check(f"{named}, {rules}", exactness.endings_in(named, rules, 2000))
        _check("the same, from five tricks", exactness.endings_in(named, rules, 200, tricks=5))
    for rules in exactness.PLAY_OPTIONS:
        _check(rules, exactness.endings(rules, 2000))
    line("colver, card by card", f"{exactness.against_colver(500)} of 500 full deals differ")
