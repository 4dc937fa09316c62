"""Timings drift on a shared machine, so each is a ratio to a peer that runs in turn with it."""

import os
import platform
import statistics
import subprocess
import sys
import time
from collections.abc import Callable

import llvmlite.binding as llvm
import numpy as np
from numpy.typing import ArrayLike

COMMAND = [sys.executable, "-m", "belote_sim"]


def machine() -> str:
    features = llvm.get_host_cpu_features()
    if features.get("avx512f"):
        vectors = "AVX-512"
    elif features.get("avx2"):
        vectors = "AVX2"
    else:
        vectors = "no AVX2"
    cpu = llvm.get_host_cpu_name()
    return f"{cpu}, {vectors}, {os.cpu_count()} cores, Python {platform.python_version()}"


def seconds(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def in_turn(
    first: Callable[[], object], second: Callable[[], object], rounds: int = 7
) -> tuple[float, float, float]:
    """The median seconds of each after a warm-up, and the median of the first over the second."""
    first(), second()
    times = [(seconds(first), seconds(second)) for _ in range(rounds)]
    ones, others = zip(*times, strict=True)
    ratio = statistics.median(one / other for one, other in times)
    return statistics.median(ones), statistics.median(others), ratio


def quietly(*words: object, **environment: str) -> None:
    subprocess.run(
        list(map(str, words)), check=True, capture_output=True, env=os.environ | environment
    )


def peak_megabytes(*words: object) -> float:
    """The peak memory of a command. A small process starts it, since a child inherits the peak."""
    starter = (
        "import resource, subprocess, sys;"
        "subprocess.run(sys.argv[1:], check=True, capture_output=True);"
        "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    )
    peak = subprocess.check_output([sys.executable, "-c", starter, *COMMAND, *map(str, words)])
    return int(peak) / (1e6 if sys.platform == "darwin" else 1e3)


def mean_of(values: ArrayLike) -> str:
    """The mean of a large sample, with its 95 % interval."""
    sample = np.asarray(values, float)
    return f"{sample.mean():+.3f} ± {1.96 * sample.std(ddof=1) / len(sample) ** 0.5:.3f}"


def line(what: str, figure: str) -> None:
    print(f"  {what:<52} {figure}", flush=True)
