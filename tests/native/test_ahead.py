import sys
import time
from functools import partial

import psutil
import pytest

from belote_sim.native import cache, notices, vectors
from belote_sim.native.ahead import compiling_ahead


def compile_routine(key):
    return cache.routine(key, "a test", lambda: vectors.compile_routine(lambda *_: None))


def children():
    return set(psutil.Process().children())


@pytest.fixture(autouse=True)
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("BELOTE_SIM_CACHE", str(tmp_path))
    monkeypatch.setattr(cache, "_loaded", {})


def test_what_the_second_process_compiled_is_not_compiled_again(tmp_path):
    before = children()
    with compiling_ahead(partial(compile_routine, "later")):
        compile_routine("first")
        (helper,) = children() - before
        helper.wait(120)
        compiled = notices.compilations()
        assert compile_routine("later").call(None) == 0
    assert notices.compilations() == compiled
    assert len(list(tmp_path.iterdir())) == 2


def test_a_run_that_compiles_nothing_starts_no_process():
    compile_routine("first")
    before = children()
    with compiling_ahead(partial(time.sleep, 600)):
        compile_routine("first")
        assert children() == before


def test_a_second_process_that_is_stuck_is_not_waited_for_and_ends_with_the_run():
    before = children()
    with compiling_ahead(partial(time.sleep, 600)):
        compile_routine("first"), compile_routine("later")
        assert len(children() - before) == 1
    assert children() == before


def test_a_python_that_cannot_be_started_again_compiles_alone(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "executable", str(tmp_path / "absent"))
    with compiling_ahead(partial(compile_routine, "later")):
        assert compile_routine("first").call(None) == 0
