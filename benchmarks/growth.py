"""Time and peak memory when a job is ten times as large. Neither should grow faster than it."""

import tempfile
import time
from pathlib import Path

from benchmarks.measuring import line, peak_megabytes

_TEAMS = [f"points:threshold={threshold}" for threshold in range(36, 52)]
_SWEEP = ("sweep", "points", "--vary")


def _jobs(folder: Path) -> dict[str, tuple[tuple[object, ...], tuple[object, ...]]]:
    """The words of a command at its usual size, and at ten times that."""
    fifty = (*_SWEEP, "threshold=21..70", "--deals")
    five = ("tournament", *_TEAMS[:5], "--deals")
    keeping = ("simulate", "--keep-deals", "--out")
    return {
        "a sweep of 50 points, 100k and 1M deals": ((*fifty, "100k"), (*fifty, "1M")),
        "a sweep of 100k deals, 50 and 500 points": (
            (*fifty, "100k"),
            (*fifty, "100k", "--vary", "jack=21..30"),
        ),
        "a tournament of 5 teams, 200k and 2M deals": ((*five, "200k"), (*five, "2M")),
        "a tournament of 200k deals, 10 and 105 pairs": (
            (*five, "200k"),
            ("tournament", *_TEAMS[:15], "--deals", "200k"),
        ),
        "keeping 500k and 5M deals": (
            (*keeping, folder / "small", "--deals", "500k"),
            (*keeping, folder / "large", "--deals", "5M"),
        ),
    }


def _measured(words: tuple[object, ...]) -> tuple[float, float]:
    began = time.perf_counter()
    megabytes = peak_megabytes(*words, "--seed", 1, "--workers", 1)
    return time.perf_counter() - began, megabytes


def main() -> None:
    _measured((*_SWEEP, "threshold=40,41", "--deals", 1000))  # to compile
    with tempfile.TemporaryDirectory() as folder:
        for what, sizes in _jobs(Path(folder)).items():
            (short, small), (long, large) = map(_measured, sizes)
            times = f"{long / short:.1f}× the time ({short:.1f} s, {long:.1f} s)"
            line(what, f"{times}, {large / small:.2f}× the memory ({small:.0f} MB, {large:.0f} MB)")
