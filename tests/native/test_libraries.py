import numpy as np

from belote_sim import player
from belote_sim.engine.compiling import routine_of
from belote_sim.native import cache
from belote_sim.native.compiler import compile_kernel
from belote_sim.native.frames import pack
from belote_sim.native.notices import compilations
from belote_sim.native.subroutine import subroutine

LARGE = np.asfortranarray(np.arange(300_000).reshape(-1, 3) * 7)
HUGE = np.arange(5_000_000) * 3


def is_even(number):
    return 1 if number == 0 else is_odd(number - 1)


def is_odd(number):
    return 0 if number == 0 else is_even(number - 1)


def in_the_large(row):
    return LARGE[row, 1]


def look_up(index):
    return HUGE[index]


@subroutine("a subroutine that nothing calls")
def never_called(number: int) -> int:
    return "this does not compile" + number


@subroutine("a test's key")
def distance_from_five(number: int) -> int:
    return abs(number - 5)


def answers(code, numbers):
    routine, frames = cache.Routine(code), [pack([int], [number]) for number in numbers]
    return [routine.call(frame.ctypes.data) for frame in frames]


def test_functions_that_call_each_other_make_code_that_can_be_kept():
    code = compile_kernel(is_even, [int])
    assert answers(code, range(5)) == [1, 0, 1, 0, 1]
    assert code.owner is None


def test_a_large_array_is_kept_with_the_code_that_reads_it(tmp_path, monkeypatch):
    def loaded():
        return cache.routine("large", "a test", lambda: compile_kernel(in_the_large, [int]))

    monkeypatch.setenv("BELOTE_SIM_CACHE", str(tmp_path))
    monkeypatch.setattr(cache, "_loaded", {})
    monkeypatch.setattr(cache, "_arrays", {})
    loaded()
    compiled = compilations()
    for array in cache._arrays.values():
        array[:] = 0
    cache._loaded.clear(), cache._arrays.clear()
    frame = pack([int], [99_999])
    assert loaded().call(frame.ctypes.data) == LARGE[99_999, 1]
    assert compilations() == compiled


def test_code_with_the_address_of_a_huge_array_is_not_kept(tmp_path, monkeypatch):
    monkeypatch.setenv("BELOTE_SIM_CACHE", str(tmp_path))
    routine = cache.routine(str(tmp_path), "a test", lambda: compile_kernel(look_up, [int]))
    frame = pack([int], [999_999])
    assert routine.call(frame.ctypes.data) == 2_999_997
    assert not list(tmp_path.iterdir())


def test_a_subroutine_is_not_compiled_for_a_call_that_cannot_happen():
    def doubled(number):
        return never_called(number) if number & 1 > 1 else 2 * number

    assert answers(compile_kernel(doubled, [int]), [3, 4]) == [6, 8]


def test_numbas_own_code_can_call_a_helper_that_calls_a_subroutine():
    def key(number):
        return distance_from_five(number)

    def nearest(number):
        return sorted([number, 2 * number, 3 * number], key=key)[0]

    assert answers(compile_kernel(nearest, [int], _nrt=True), [1, 3, 6]) == [3, 6, 6]


def test_a_strategy_that_hands_an_array_to_a_helper_is_vectorised():
    def entry(table, view):
        return table[view.trick_size]

    def by_the_table(view, table):
        return view.legal.lowest() if entry(table, view) else view.legal.highest()

    assert routine_of(player(arrays={"table": np.arange(4)})(by_the_table)).vectorised
