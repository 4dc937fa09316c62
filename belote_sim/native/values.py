"""Marks for what compiled code may use. Importing this does not import Numba."""

from collections.abc import Callable
from functools import update_wrapper
from types import FunctionType
from typing import ClassVar, Generic, ParamSpec, Protocol, Self, TypeVar

import numpy as np

P = ParamSpec("P")
R = TypeVar("R")


class Value:
    """A few words with methods, which behave alike in Python and in compiled code.

    A subclass is a dataclass with slots, all of them words. Its public properties and methods and
    its operators are annotated and branch-free (see `words`), since they are compiled by tracing.
    """

    __slots__ = ()
    __stands_for__: ClassVar[tuple[type, ...]] = ()
    """Other values with the same words, which compiled code takes for this one where they meet."""

    @classmethod
    def __from_words__(cls, *words: object) -> Self:
        return cls(*words)


class Constructible(type):
    """The metaclass of a `Value` that compiled code may make. Its `__make__` and its public static
    methods are branch-free and annotated, and the first is what calling the class does."""

    def __call__(cls, *arguments: object, **named: object) -> object:
        return vars(cls)["__make__"](*arguments, **named)


class Unique(type):
    """The metaclass of a `Value` that Python makes only once for the same words, so that `is`
    means what it does in compiled code. Its first word says which it is, and 0 stands for none:
    there is one such value, whatever its other words."""

    def __call__(cls, *words: int) -> object:
        try:
            return _unique_values[cls, words]
        except (KeyError, TypeError):  # traced words and arrays have no hash
            if not all(isinstance(word, int | np.integer) for word in words):
                return super().__call__(*words)
        own = tuple(int(word) if words[0] else 0 for word in words)
        value = _unique_values.setdefault((cls, own), super().__call__(*own))
        return _unique_values.setdefault((cls, words), value)


_unique_values: dict[tuple[type, tuple[int, ...]], object] = {}


class IterableValue(Protocol):
    """A `Value` that compiled code can loop over."""

    def __bool__(self) -> bool:
        """Whether it has an item."""

    def __first_and_rest__(self) -> tuple[Value, Self]:
        """Its first item, and a value that holds the others."""


def fields_of(cls: type[Value]) -> tuple[str, ...]:
    """The names of a value's words, which the dataclass decorator lists."""
    return cls.__dict__["__match_args__"]


def words_of(value: Value) -> list[int]:
    """The fields of a value, in the order of its constructor."""
    return [getattr(value, name) for name in fields_of(type(value))]


class Pointer(Protocol):
    """The address of some integers, which compiled code indexes without any check."""

    def __getitem__(self, index: int, /) -> int: ...

    def __setitem__(self, index: int, value: int, /) -> None: ...


class CompiledOnly(Generic[R]):
    """A function that only compiled code can call. `build` makes its Numba form when needed."""

    def __init__(self, build: Callable[[], object]) -> None:
        self.build = build

    def __call__(self, *arguments: object) -> R:
        raise TypeError("only compiled code can call an intrinsic")


class Intrinsic(CompiledOnly[int]):
    """One that gives an integer, or nothing."""


class CompiledApart:
    """Code that its callers know by name and interface, so that they outlast a change within it."""

    name: str

    @property
    def interface(self) -> object:
        """All that is compiled into a caller: what it passes, and what it is given back."""
        raise NotImplementedError


def traced(function: Callable[P, R]) -> Callable[P, R]:
    """Let kernels call an annotated, branch-free function of words, as 32-bit code."""
    assert isinstance(function, FunctionType)
    # A copy bears the mark, or importing one module would change the keys of another's kernels.
    copy = FunctionType(
        function.__code__, function.__globals__, None, function.__defaults__, function.__closure__
    )
    update_wrapper(copy, function)
    copy.__kwdefaults__ = function.__kwdefaults__
    copy.__dict__["is_traced"] = True
    return copy


def is_traced(function: FunctionType) -> bool:
    return "is_traced" in function.__dict__


def inlined(function: Callable[P, R]) -> Callable[P, R]:
    """Have a kernel's helper copied into each caller, where its constant arguments fold."""
    function.__dict__["jit_options"] = {"forceinline": True}
    return function


def spliced(function: Callable[P, R]) -> Callable[P, R]:
    """Have a helper become part of its caller before either is typed, so that it may call that
    caller back. Functions that call each other and stay apart cannot be cached."""
    function.__dict__["jit_options"] = {"inline": "always"}
    return function


def jit_options_of(function: FunctionType) -> dict[str, object]:
    """The options for Numba that a function's marks ask for."""
    return function.__dict__.get("jit_options", {})
