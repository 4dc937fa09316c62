"""Runs that are killed at random moments and resumed, against unbroken ones."""

import tempfile
from pathlib import Path

from benchmarks.measuring import line
from reference.kills import RUNS, kill_and_resume

KILLS = 50


def main() -> None:
    kills = runs = 0
    with tempfile.TemporaryDirectory() as folder:
        while kills < KILLS:
            words = RUNS[runs % len(RUNS)]
            kills += kill_and_resume(words, Path(folder, words[0]), 7, runs)
            runs += 1
    line("equal to unbroken runs", f"all {runs} runs, over {kills} kills")
