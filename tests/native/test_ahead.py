import sys
import time
from functools import partial

import psutil
import pytest

from belote_sim.native import ahead, cache, notices, vectors
from belote_sim.native.ahead import compiling_ahead


def compile_routine(key):
    return cache.routine(key, "a test", lambda: vectors.compile_routine(lambda *_: None))


def build_slowly(started, seconds):
    started.touch()
    time.sleep(seconds)
    return vectors.compile_routine(lambda *_: None)


def compile_slowly(started, seconds):
    return cache.routine("slow", "a test", partial(build_slowly, started, seconds))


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


@pytest.mark.parametrize(
    ("seconds", "longest_wait", "is_built_here"), [(1, 120, False), (600, 0.1, True)]
)
def test_the_routine_that_it_is_working_on_is_waited_for_but_not_for_ever(
    tmp_path, monkeypatch, seconds, longest_wait, is_built_here
):
    monkeypatch.setattr(ahead, "_LONGEST_WAIT", longest_wait)
    there, here = tmp_path / "there", tmp_path / "here"
    with compiling_ahead(partial(compile_slowly, there, seconds)):
        compile_routine("first")
        while not (there.exists() and ahead._helpers[0]._working_on):
            if len(list(tmp_path.iterdir())) > 2:
                break  # it is done already
            time.sleep(0.01)
        assert compile_slowly(here, 0).call(None) == 0
    assert here.exists() == is_built_here


def test_a_run_that_compiles_nothing_starts_no_process():
    compile_routine("first")
    before = children()
    with compiling_ahead(partial(time.sleep, 600)):
        compile_routine("first")
        assert children() == before


def test_a_second_process_that_does_nothing_is_not_waited_for_and_ends_with_the_run():
    before = children()
    with compiling_ahead(partial(time.sleep, 600)):
        compile_routine("first"), compile_routine("later")
        assert len(children() - before) == 1
    assert children() == before


def test_a_python_that_cannot_be_started_again_compiles_alone(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "executable", str(tmp_path / "absent"))
    with compiling_ahead(partial(compile_routine, "later")):
        assert compile_routine("first").call(None) == 0
