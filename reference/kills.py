"""Kills a run at random moments and resumes it, and holds it to an unbroken one."""

import random
import subprocess
import sys
import time
from pathlib import Path

import belote_sim

RUNS = [
    ["simulate", "--deals", "800k", "--keep-deals"],
    ["sweep", "points", "--vary", "threshold=36..52:4", "--deals", "300k", "--rules", "ffb"],
    ["match", "--matches", "100k", "--keep-deals"],
    ["compare", "points", "folk+greedy", "--deals", "2M"],
]
# The real command, saving more often, so that more kills land in the middle of a save.
EAGER = (
    "from belote_sim.runs.storage import folder; from belote_sim.commands.cli import main;"
    "folder._SECONDS_BETWEEN_SAVES, folder._MOST_TIME_SAVING = 0.1, 0.5; main()"
)


def kill_and_resume(words: list[str], folder: Path, most: int, seed: int) -> int:
    """How many kills it took, at most `most`, before the run ended as an unbroken one does."""
    chance, kills = random.Random(seed), 0

    def start(name: str) -> subprocess.Popen[bytes]:
        command = [sys.executable, "-c", EAGER, *words, "--seed", "1", "--out", str(folder / name)]
        return subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)

    if not (folder / "whole").exists():
        assert start("whole").wait() == 0
    whole = belote_sim.load(folder / "whole")
    while (process := start(f"broken {seed}")) and kills < most:
        while not (folder / f"broken {seed}/run.json").exists():
            assert process.poll() is None
            time.sleep(0.01)
        try:
            start_up = 0.6 if kills else 0  # a resumed run has its manifest from the start
            process.wait(chance.uniform(0, start_up + 0.7 * whole.timing.seconds))
            break
        except subprocess.TimeoutExpired:
            process.kill()
            process.wait()
            kills += 1
    assert process.wait() == 0
    broken = belote_sim.load(folder / f"broken {seed}")
    assert broken == whole
    assert "--keep-deals" not in words or broken.kept_deals.equals(whole.kept_deals)
    return kills
