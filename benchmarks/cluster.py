"""What saving and Dask cost, against the same run on threads; and the memory of a long run."""

import statistics
import tempfile
import time
from functools import partial
from pathlib import Path
from unittest.mock import patch

import belote_sim
from belote_sim.runs.storage.folder import RunFolder
from benchmarks.measuring import in_turn, line, peak_megabytes, seconds
from reference.cluster import local_cluster


def main() -> None:
    import psutil
    from distributed import Client

    run = partial(belote_sim.simulate, deals="25M", seed=1, workers=2)
    with tempfile.TemporaryDirectory() as folder:
        # A result's own timing ends before its report is drawn, which is a fixed cost.
        saved = partial(run, out=folder, overwrite=True)
        run()
        ratios = [saved().timing.seconds / run().timing.seconds for _ in range(15)]
        low, middle, high = (100 * (ratio - 1) for ratio in statistics.quantiles(ratios))
        quartiles = f"quartiles {low:+.1f}, {high:+.1f}"
        line("saving as it goes", f"{middle:+.1f} % of the time ({quartiles})")
        save, spent = RunFolder.save_if_due, []

        def timed_save(run_folder: RunFolder) -> None:
            spent.append(seconds(partial(save, run_folder)))

        with patch.object(RunFolder, "save_if_due", timed_save):
            took = saved().timing.seconds
        line("the time inside those saves", f"{100 * sum(spent) / took:.1f} %")
    with tempfile.TemporaryDirectory() as folder, local_cluster(Path(folder), 2) as started:
        with Client(started.address) as client:
            remote = partial(run, scheduler=client)
            line("two Dask workers", f"{100 * in_turn(run, remote)[2]:.0f} % of two threads")
            scheduler = psutil.Process(started.scheduler.pid)
            before = sum(scheduler.cpu_times()[:2]), time.thread_time()
            with patch.object(client, "submit", wraps=client.submit) as submit:
                remote()
            tasks = submit.call_count
            costs = sum(scheduler.cpu_times()[:2]) - before[0], time.thread_time() - before[1]
        there, here = (1000 * cost / tasks for cost in costs)
        line("a task", f"{there:.1f} ms on the scheduler, {here:.1f} ms in the run")
    peaks = (
        f"{peak_megabytes('simulate', 'always+greedy', 'always+greedy', '--deals', n):.0f} MB"
        for n in ("10M", "1G")
    )
    line("peak memory, 10M and 1G deals", " and ".join(peaks))
