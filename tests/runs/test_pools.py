import multiprocessing
import pickle
import subprocess
import time
from contextlib import suppress
from functools import partial

import psutil
import pytest

import belote_sim
from belote_sim.notation.rules import parse_rules
from tests.support import COMMAND, cli, interrupted_once, write
from tests.support.bots import version


def test_a_process_that_dies_ends_the_run_with_a_message(tmp_path):
    source = "import os, belote_sim\n@belote_sim.player(compile=False)\ndef dies(v): os._exit(3)"
    done = cli(
        "simulate", "dies", "--load", write(tmp_path / "dies.py", source), "--workers", 2, status=1
    )
    assert "A worker process died" in done.stderr


SLOW = """
    import os, time
    from pathlib import Path
    from belote_sim import player

    @player(compile=False)
    def slow(view):
        Path(__file__).with_name(f"{os.getpid()}.pid").touch()
        time.sleep(60)
"""


def test_workers_do_not_outlive_a_killed_parent(tmp_path):
    words = ("simulate", "slow", "--load", write(tmp_path / "slow.py", SLOW), "--workers", "2")
    with subprocess.Popen([*COMMAND, *words], stderr=subprocess.DEVNULL) as parent:
        while not (files := list(tmp_path.glob("*.pid"))):
            assert parent.poll() is None
            time.sleep(0.05)
        worker = psutil.Process(int(files[0].stem))
        parent.kill()
    deadline = time.monotonic() + 20
    with suppress(psutil.NoSuchProcess):
        while worker.status() != psutil.STATUS_ZOMBIE:
            assert time.monotonic() < deadline
            time.sleep(0.05)


def test_a_python_bot_plays_on_threads_inside_a_pool_of_processes(tmp_path):
    play = partial(belote_sim.simulate, "bot", load=version(tmp_path), deals=20, seed=1)
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        assert pool.apply(play, kwds={"workers": 2}) == play(workers=1)


def test_ctrl_c_answers_at_once_however_slow_the_player(tmp_path):
    slow = "search:tricks=8,worlds=10000"  # its first card alone would take minutes
    assert (
        "Stopped" in interrupted_once(tmp_path / "run.json", "simulate", slow, "--out", tmp_path)[1]
    )


@pytest.mark.parametrize("preset", ["classic", "contree"])
def test_rules_reach_a_worker_with_the_very_same_auction(preset):
    rules = parse_rules(preset)
    auction = rules.auction
    assert pickle.loads(pickle.dumps(rules)).auction is auction
