"""Commands from start to end, against `python -c "import numba"`."""

import sys
import tempfile
from functools import partial

from benchmarks.measuring import COMMAND, in_turn, line, quietly, seconds


def main() -> None:
    peer = partial(quietly, sys.executable, "-c", "import numba")
    for words in (["simulate", "--deals", "1000"], ["--help"]):
        ours, _, ratio = in_turn(partial(quietly, *COMMAND, *words), peer)
        line(" ".join(words), f"{ratio:.2f}× ({ours:.2f} s)")
    with tempfile.TemporaryDirectory() as empty:
        cold = partial(quietly, *COMMAND, "simulate", "--deals", 1000, BELOTE_SIM_CACHE=empty)
        line("the first run, compiling", f"{seconds(cold):.0f} s")
