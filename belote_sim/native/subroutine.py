"""A large function of the product that strategies call, compiled once for all of them."""

from collections.abc import Callable, Sequence
from functools import cached_property, update_wrapper
from inspect import signature
from typing import Generic, ParamSpec, TypeVar, get_type_hints

import numpy as np

from belote_sim.native import cache
from belote_sim.native.frames import RAISED, Argument, ArrayKind, Kind, pack
from belote_sim.native.reach import Reach
from belote_sim.native.values import CompiledApart, CompiledOnly, Value, fields_of, words_of

P = ParamSpec("P")
R = TypeVar("R")


def is_value(argument: object) -> bool:
    return isinstance(argument, type) and issubclass(argument, Value)


def frame_kind(argument: Argument) -> Kind:
    """A `Value` is passed as the address of its words."""
    if isinstance(argument, type) and issubclass(argument, Value):
        return ArrayKind("uint32", (len(fields_of(argument)),))
    return argument


class Subroutine(CompiledApart, CompiledOnly[R], Generic[P, R]):
    """As a `Kernel`, but it also takes and gives `Value`s, and compiled code can call it too.

    Its frame has the arguments, and then, if it gives a `Value`, the place for that.
    """

    def __init__(self, function: Callable[P, R], title: str) -> None:
        super().__init__(self._build_caller)
        update_wrapper(self, function)
        self._function, self._title = function, title
        self.name = f"{function.__module__}.{function.__name__}"

    @cached_property
    def _hints(self) -> tuple[list[Argument], type]:
        hints = get_type_hints(self._function, include_extras=True)
        result = hints.pop("return")
        return [getattr(hint, "__metadata__", [hint])[0] for hint in hints.values()], result

    @cached_property
    def _kinds(self) -> Sequence[Kind]:
        arguments, result = self._hints
        in_frame = [*arguments, result] if is_value(result) else arguments
        return [frame_kind(each) for each in in_frame]

    @property
    def interface(self) -> object:
        return self._hints, list(signature(self._function).parameters)

    @cached_property
    def routine(self) -> cache.Routine:
        key = repr((self.name, self._kinds, Reach(self._function).digest))
        return cache.routine(key, self._title, self._build)

    def _build(self) -> cache.MachineCode:
        from belote_sim.native.calls import compile_subroutine

        return compile_subroutine(self._function, *self._hints, self._kinds)

    def _build_caller(self) -> object:
        from belote_sim.native.calls import caller_of

        return caller_of(self.name, signature(self._function), *self._hints)

    def __call__(self, *given: object, **named: object) -> R:
        arguments, result = self._hints
        values = signature(self._function).bind(*given, **named).args if named else given
        passed = [_as_passed(*pair) for pair in zip(arguments, values, strict=True)]
        words = np.zeros(len(fields_of(result)) if issubclass(result, Value) else 0, np.uint32)
        frame = pack(self._kinds, [*passed, words] if is_value(result) else passed)
        status = self.routine.call(frame.ctypes.data)
        if status == RAISED:
            raise ValueError(f"An array given to {self._function.__name__} has the wrong size.")
        return result(*words.tolist()) if is_value(result) else status


def _as_passed(argument: Argument, given: object) -> object:
    if not (isinstance(argument, type) and issubclass(argument, Value)):
        return given
    if not isinstance(given, argument):
        raise TypeError(f"expected a {argument.__name__}, not {type(given).__name__}")
    return np.array(words_of(given)[: len(fields_of(argument))], np.uint32)


def subroutine(title: str) -> Callable[[Callable[P, R]], Callable[P, R]]:
    """Make a `Subroutine`; `title` names it in the notice that it is being compiled."""
    return lambda function: Subroutine(function, title)
