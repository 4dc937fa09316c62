"""This checkout against another release, in short alternating pairs on one thread.

Each release keeps one warm process, which times the calls that it is sent. A figure is the median
over the pairs of the other release's time divided by this one's, so above 1 is faster.
"""

import argparse
import io
import json
import os
import statistics
import subprocess
import sys
import tarfile
import tempfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from typing import NamedTuple

from benchmarks.measuring import COMMAND, line, machine, seconds
from reference.exactness import full_deals

LAST_RELEASE = "47ed19f"  # 0.2.0
CHECKOUT = Path(__file__).parents[1]

_SHORT_RUN = ["simulate", "--deals", "1000"]
_POSITION = ["--hand", "KS QS 9S KD TD 9D 7C", "--play", "KH QH AH 7H AD 8D 7D"]
_CONTRACT = ["--dealer", "W", "--taker", "N", "--trumps", "H", "--face-up", "TH"]
_REVIEWED = CHECKOUT / "benchmarks" / "reviewed"
_FIRST_RUNS = {
    "advise": ["advise", "--hand", "JH 8H AS 7D 8C", "--face-up", "7H"],
    "suggest": ["suggest", *_POSITION, *_CONTRACT],
    "review, a trick": ["review", str(_REVIEWED / "trick.json")],
    "review, a whole deal": ["review", str(_REVIEWED / "deal.json")],
    "simulate": _SHORT_RUN,
}

_WORKER = """
import json, sys, time
import belote_sim
for request in sys.stdin:
    name, arguments, options, clock = json.loads(request)
    function, now = getattr(belote_sim, name), getattr(time, clock)
    began = now()
    function(*arguments, workers=1, **options)
    print(now() - began, flush=True)
"""


class Call(NamedTuple):
    """A function of the public API, and what to give it."""

    name: str
    arguments: list[object]
    options: dict[str, object]


class Release:
    """A checkout, with a folder to run in and to keep its compiled code."""

    def __init__(self, source: Path, folder: Path, worker: subprocess.Popen[str]) -> None:
        self._source, self._folder, self._worker = source, folder, worker

    def time_call(self, call: Call, clock: str) -> float:
        assert self._worker.stdin and self._worker.stdout
        print(json.dumps([*call, clock]), file=self._worker.stdin, flush=True)
        if not (answer := self._worker.stdout.readline()):
            sys.exit(f"`{call.name}` failed in {self._source}.")
        return float(answer)

    def time_command(self, words: list[str], cold: bool = False) -> float:
        """From the command line. A cold one finds nothing compiled."""
        with tempfile.TemporaryDirectory() as empty:
            run = partial(
                subprocess.run,
                [*COMMAND, *words],
                cwd=self._folder,
                env=_environment(self._source, Path(empty) if cold else self._folder),
                capture_output=True,
                check=True,
            )
            return seconds(run)


def _environment(source: Path, cache: Path) -> dict[str, str]:
    inherited = {key: text for key, text in os.environ.items() if key != "PYTHONDONTWRITEBYTECODE"}
    # The rest of the path can give the other release a library that this one has dropped.
    path = os.pathsep.join(filter(None, [str(source), os.environ.get("PYTHONPATH")]))
    own = {"PYTHONPATH": path, "BELOTE_SIM_CACHE": str(cache), "OPENBLAS_NUM_THREADS": "1"}
    return inherited | own


@contextmanager
def _started(source: Path, folder: Path) -> Iterator[Release]:
    folder.mkdir(parents=True, exist_ok=True)
    with subprocess.Popen(
        [sys.executable, "-c", _WORKER],
        cwd=folder,
        env=_environment(source.resolve(), folder.resolve()),
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    ) as worker:
        yield Release(source.resolve(), folder.resolve(), worker)


def _exported(commit: str, folder: Path) -> Path:
    archive = subprocess.check_output(["git", "archive", commit], cwd=CHECKOUT)
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(folder, filter="data")
    return folder


def _calls() -> dict[str, Call]:
    line_ups = [
        ("always+random", "always+random"),
        ("points+heuristic", "points+heuristic"),
        ("points+heuristic", "folk+greedy"),
    ]
    calls = {
        f"{a}, {b}": Call("simulate", [a, b], {"deals": 1_000_000, "seed": 1}) for a, b in line_ups
    }
    thresholds = {"vary": "threshold=21..70", "deals": 100_000, "seed": 1}
    return calls | {
        "expert+learned on both sides": Call(
            "simulate", ["expert+learned"] * 2, {"deals": 600_000, "seed": 1}
        ),
        "compare points folk": Call("compare", ["points", "folk"], {"deals": 400_000, "seed": 1}),
        "match points folk": Call("match", ["points", "folk"], {"matches": 100_000, "seed": 1}),
        "sweep of 50 thresholds": Call("sweep", ["points"], thresholds),
        "solve 40 full deals": Call("solve", [full_deals(40)], {}),
        "solve every card of 120": Call("solve", [full_deals(120)], {"all_cards": True}),
    }


def _report(
    what: str, time: Callable[[Release], float], theirs: Release, ours: Release, pairs: int
) -> None:
    times: dict[Release, list[float]] = {theirs: [], ours: []}
    for pair in range(pairs):
        for release in (ours, theirs) if pair % 2 else (theirs, ours):
            times[release].append(time(release))
    ratios = sorted(old / new for old, new in zip(times[theirs], times[ours], strict=True))
    old, new = (statistics.median(each) for each in times.values())
    middle_half = f"{ratios[pairs // 4]:.2f} to {ratios[-1 - pairs // 4]:.2f}"
    line(what, f"{statistics.median(ratios):.2f}× ({middle_half}; {new:.3f} s against {old:.3f} s)")


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("python -m benchmarks.release", description=__doc__)
    parser.add_argument("--against", type=Path, help="a checkout of the other release")
    parser.add_argument("--release", default=LAST_RELEASE, help="or else its commit")
    parser.add_argument("--pairs", type=int, default=15)
    parser.add_argument("--only", default="", help="the lines whose title has this text")
    parser.add_argument("--cold", action="store_true", help="only first runs, with an empty cache")
    parser.add_argument("--cpu-time", action="store_true", help="for calls on a busy machine")
    parser.add_argument("--keep", type=Path, help="a folder that keeps the compiled code")
    return parser


def main(words: tuple[str, ...] = ()) -> None:
    options = _parser().parse_args(words)
    clock = "process_time" if options.cpu_time else "perf_counter"
    timers: dict[str, Callable[[Release], float]] = {
        what: partial(Release.time_call, call=call, clock=clock) for what, call in _calls().items()
    }
    timers["warm start-up of simulate"] = partial(Release.time_command, words=_SHORT_RUN)
    if options.cold:
        timers = {
            f"the first run of {what}": partial(
                Release.time_command, words=[*words, "--seed", "1"], cold=True
            )
            for what, words in _FIRST_RUNS.items()
        }
    with ExitStack() as stack:
        scratch = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        other = options.against or _exported(options.release, scratch / "source")
        if not (other / "belote_sim").is_dir():
            sys.exit(f"{other} is not a checkout of belote-sim.")
        folder = options.keep or scratch
        theirs = stack.enter_context(_started(other, folder / "theirs"))
        ours = stack.enter_context(_started(CHECKOUT, folder / "ours"))
        print("  The median speed-up (the middle half of the pairs; the median times)")
        for what, time in timers.items():
            if options.only in what:
                time(theirs), time(ours)  # to compile, and to warm up
                _report(what, time, theirs, ours, options.pairs)


if __name__ == "__main__":
    print(machine())
    main(tuple(sys.argv[1:]))
