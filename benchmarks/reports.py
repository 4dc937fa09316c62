"""The cost of a report against the size of its run, and the memory of kept deals."""

import tempfile
from functools import partial
from pathlib import Path

from benchmarks.measuring import COMMAND, in_turn, line, peak_megabytes, quietly


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        small, large, kept = (Path(name, folder) for folder in ("1M", "100M", "kept"))
        for folder in (small, large):
            quietly(*COMMAND, "simulate", "--deals", folder.name, "--out", folder)
        first, second = (partial(quietly, *COMMAND, "report", run) for run in (large, small))
        took, _, ratio = in_turn(first, second, 3)
        size = (large / "report.html").stat().st_size / 1e6
        line("report of 100M deals", f"{ratio:.2f}× that of 1M ({took:.1f} s, {size:.2f} MB)")
        peak = peak_megabytes("simulate", "--deals", "20M", "--keep-deals", "--out", kept)
        disk = sum(file.stat().st_size for file in (kept / "deals.parquet").iterdir()) / 20e6
        line("peak memory, 20M kept deals", f"{peak:.0f} MB ({disk:.0f} bytes a deal on disk)")
