"""A Dask cluster on this machine."""

import json
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple


class Started(NamedTuple):
    address: str
    scheduler: subprocess.Popen[bytes]
    workers: list[subprocess.Popen[bytes]]


@contextmanager
def local_cluster(folder: Path, workers: int) -> Iterator[Started]:
    """A real scheduler and worker processes, on loopback alone."""
    from distributed import Client

    processes, file = [], folder / "scheduler.json"

    def start(*words: object) -> None:
        local = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
        command = [sys.executable, "-m", "dask", *map(str, words), *local]
        processes.append(subprocess.Popen(command, cwd=folder, stderr=subprocess.DEVNULL))

    try:
        start("scheduler", "--port", 0, "--scheduler-file", file)
        while not (file.exists() and file.read_text().strip().endswith("}")):
            assert processes[0].poll() is None
            time.sleep(0.05)
        address = json.loads(file.read_text())["address"]
        for _ in range(workers):
            start("worker", address, "--nthreads", 1, "--no-nanny")
        if workers:
            with Client(address) as client:
                client.wait_for_workers(workers, timeout=60)
        yield Started(address, processes[0], processes[1:])
    finally:
        for process in processes:
            process.kill()
            process.wait()
