"""Marks for what compiled code may use. Importing this does not import Numba."""

from collections.abc import Callable
from typing import Any, ParamSpec, TypeVar

P = ParamSpec("P")
R = TypeVar("R")


class Value:
    """A few words with methods, which behave alike in Python and in compiled code.

    A subclass is a dataclass with slots, all of them words. Its public properties and methods and
    its operators are annotated and branch-free (see `words`), since they are compiled by tracing.
    """

    __slots__ = ()


def words_of(value: Any) -> list[int]:
    """The fields of a value, in the order of its constructor."""
    return [getattr(value, name) for name in value.__match_args__]


class Intrinsic:
    """A function that only compiled code can call. `build` makes its Numba form when needed."""

    def __init__(self, build: Callable[[], Any]) -> None:
        self.build = build

    def __call__(self, *arguments: Any) -> Any:
        raise TypeError("only compiled code can call an intrinsic")


def traced(function: Callable[P, R]) -> Callable[P, R]:
    """Let kernels call an annotated, branch-free function of words, as 32-bit code."""

    def build() -> Any:
        from belote_sim.native.lowering import traced_intrinsic

        return traced_intrinsic(function)

    function.__dict__["intrinsic"] = Intrinsic(build)
    return function


def inlined(function: Callable[P, R]) -> Callable[P, R]:
    """Have a kernel's helper copied into each caller, where its constant arguments fold."""
    function.__dict__["jit_options"] = {"forceinline": True}
    return function
