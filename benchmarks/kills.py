"""Runs that are killed at random moments, against unbroken ones."""

import logging
import os
import random
import signal
import tempfile
import time
from collections import Counter
from functools import partial
from pathlib import Path

from benchmarks.measuring import line, seconds
from reference.changes import CHANGES, Trial, cheap_and_eager, state_of

KILLS = 1000


def was_killed(trial: Trial, delay: float) -> bool:
    """A forked child has everything imported and compiled, so its whole life is the change."""
    folder = trial.fresh()
    child = os.fork()
    if not child:
        try:
            trial.change.make(folder)
            os._exit(0)
        finally:
            os._exit(1)
    time.sleep(delay)
    os.kill(child, signal.SIGKILL)
    status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    assert status in (0, -signal.SIGKILL)
    return status != 0


def main() -> None:
    logging.getLogger("belote_sim").setLevel(logging.ERROR)  # many runs are only shown again
    chance, found = random.Random(1), Counter[str]()
    with tempfile.TemporaryDirectory() as home, cheap_and_eager():
        trials = [Trial(change, Path(home, name)) for name, change in CHANGES.items()]
        longest = {each: seconds(partial(each.change.make, each.fresh())) for each in trials}
        while found.total() < KILLS:
            trial = trials[found.total() % len(trials)]
            if was_killed(trial, chance.uniform(0, longest[trial])):
                found["new" if state_of(trial.folder) != trial.before else "old"] += 1
                trial.check(trial.folder)
                longest[trial] *= 1.03  # it grows until one child in four outruns its kill
            else:
                longest[trial] *= 0.91
    line("opened whole, and went on", f"after all {found.total():,} kills")
    line("as the old state, and as the new", f"{found['old']:,} and {found['new']:,}")
