"""The `@bidder` and `@player` decorators, and the strategies that they make."""

from __future__ import annotations

import inspect
import os
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from types import FunctionType
from typing import Any, Literal, TypedDict, Unpack, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from belote_sim.errors import InputError, StrategyError, unknown
from belote_sim.notation.spelling import join_settings, parse_value, parse_whole
from belote_sim.strategy.setup import set_up

Role = Literal["bidder", "player"]
Arrays = Mapping[str, ArrayLike]
Function = Callable[..., Any]


@dataclass(frozen=True, eq=False, repr=False)
class Strategy:
    """A bidder or a player, with a value for each of its parameters.

    Calling it with a view runs its function, so that one strategy can build on another.
    """

    name: str
    role: Role
    params: dict[str, Any]
    _function: Function
    _compiled: bool
    _defaults: dict[str, Any]
    _arrays: dict[str, NDArray[Any]] = field(default_factory=dict)
    _scratch: dict[str, NDArray[Any]] = field(default_factory=dict)
    _checks_bounds: bool = True
    _sees_all_cards: bool = False
    _batch: bool = False
    _setup: Function | None = None
    _other_role: Strategy | None = None  # of a class that both bids and plays
    _plugin: Any = None  # the `Plugin` that it was loaded from, if any

    def using(self, /, **params: Any) -> Strategy:
        """The same strategy with other values for some parameters."""
        return replace(self, params=self.params | dict(map(self._checked, params.items())))

    def _checked(self, setting: tuple[str, Any]) -> tuple[str, Any]:
        spellings = {name.lower(): name for name in self._defaults}
        name = setting[0] if setting[0] in self._defaults else spellings.get(setting[0].lower())
        if name is None:
            raise unknown(f"parameter of the {self.role} {self.name}", setting[0], self._defaults)
        kind, what = type(self._defaults[name]), f"The parameter {name} of {self.name}"
        if issubclass(kind, Path):
            if not os.path.isfile(path := Path(str(setting[1])).expanduser()):  # noqa: PTH113
                raise InputError(f"{what} must name a file, and there is none at {path}.")
            return name, path
        if kind is int and self._compiled:
            return name, parse_whole(setting[1], what, -(2**31), 2**31 - 1)
        return name, parse_value(setting[1], kind, what)

    @property
    def _definition(self) -> int:
        """Equal for the strategies that came from one use of a decorator."""
        return id(self._defaults)

    @property
    def _setting(self) -> tuple[Any, ...]:
        """Equal for the strategies that must answer alike."""
        return self._definition, *self.params.values()

    @property
    def _changed(self) -> dict[str, Any]:
        return {k: v for k, v in self.params.items() if v != self._defaults[k]}

    @property
    def _has_memory(self) -> bool:
        return inspect.isclass(self._function)

    @property
    def _summary(self) -> str:
        return " ".join((inspect.getdoc(self._function) or "").split("\n\n")[0].split())

    @property
    def _arguments(self) -> dict[str, Any]:
        """What follows the view in a call, in order. Scratch space is fresh."""
        given = self.params | self._arrays | {k: v.copy() for k, v in self._scratch.items()}
        if self._setup:
            given["model"] = set_up(self._setup, self.params)
        return {name: given[name] for name in _parameters(self._function)}

    @property
    def _files(self) -> list[Path]:
        """Those that its parameters name."""
        return [value for value in self.params.values() if isinstance(value, Path)]

    @property
    def _source_file(self) -> str:
        code = getattr(self._function, "__code__", None)
        return code.co_filename if code else str(getattr(self._plugin, "path", "Python"))

    @property
    def py_func(self) -> Function:
        """The undecorated function, under the name that Numba's decorators give it."""
        return self._function

    def __call__(self, view: Any, /, *arguments: Any, **named: Any) -> Any:
        if self._has_memory or self._batch:
            raise StrategyError(
                f"{self.name} is not a function of one view, so it cannot be called."
            )
        rest = dict(list(self._arguments.items())[len(arguments) :])
        return self._function(view, *arguments, **rest | named)

    def __str__(self) -> str:
        return join_settings(self.name, self._changed)

    def __repr__(self) -> str:
        return f"<{self.role} {self}>"


class Options(TypedDict, total=False):
    """What `@bidder(...)` and `@player(...)` take."""

    name: str  # in place of the function's
    compile: bool  # False runs it as ordinary Python
    arrays: Arrays  # read-only arguments, by name
    scratch: Arrays  # writable arguments, which start as declared at every call
    batch: bool  # one call gets a `Batch` of decisions as NumPy arrays, and returns indices
    setup: Function  # run once a process; its result is the argument `model`
    check_bounds: bool  # False trades the check of array indices for speed
    sees_all_cards: bool  # a player that is given an `OpenView`, and is marked in every output


@cache
def _parameters(function: Any) -> dict[str, inspect.Parameter]:
    """Those of a class, or those after a function's view."""
    parameters = inspect.signature(function, follow_wrapped=False).parameters
    return dict(list(parameters.items())[not inspect.isclass(function) :])


def _check_form(role: Role, where: str, function: Any, options: Options) -> None:
    method = {"bidder": "bid", "player": "play"}[role]
    if inspect.isclass(function):
        if not callable(getattr(function, method, None)):
            raise StrategyError(f"{where} is a class, so it needs a method {method}(self, view).")
        if options.get("batch"):
            raise StrategyError(f"{where}: a batch strategy is a function, not a class.")
    elif not function.__code__.co_argcount:
        raise StrategyError(f"{where} must take a view as its first argument.")
    parameters = _parameters(function)
    if any(p.kind not in (p.POSITIONAL_OR_KEYWORD, p.KEYWORD_ONLY) for p in parameters.values()):
        raise StrategyError(f"{where} must take named parameters, without *args or **kwargs.")
    if options.get("sees_all_cards") and role == "bidder":
        raise StrategyError("Only a player may see all cards.")
    for declared in _supplied(options):
        if declared not in parameters:
            raise StrategyError(f"{where} is given {declared}, but has no argument of that name.")


def _supplied(options: Options) -> list[str]:
    """The arguments that are not parameters."""
    model = ["model"] if options.get("setup") else []
    return [*(options.get("arrays") or ()), *(options.get("scratch") or ()), *model]


def _define(role: Role, function: Any, options: Options) -> Strategy:
    if isinstance(function, Strategy) and function._has_memory and function.role != role:
        _check_form(role, f"The {role} {function.name}", function._function, options)
        if options:
            raise StrategyError(
                f"Give {function.name}'s options to the decorator next to the class."
            )
        return replace(
            function, role=role, _defaults=dict(function._defaults), _other_role=function
        )
    if type(function) is not FunctionType and not issubclass(type(function), type):
        raise StrategyError(f"@{role} goes on a plain function or a class, not on {function!r}.")
    name = (options.get("name") or function.__name__).lower()
    where = f"The {role} {name}"
    _check_form(role, where, function, options)
    is_python = inspect.isclass(function) or options.get("batch") or options.get("setup")
    compiled = options.get("compile", not is_python)
    if compiled and is_python:
        raise StrategyError(f"{where} cannot be compiled: it is a class, or has batch or setup.")
    defaults = {
        key: _default(where, parameter, compiled)
        for key, parameter in _parameters(function).items()
        if key not in _supplied(options)
    }
    return Strategy(
        name,
        role,
        defaults,
        function,
        compiled,
        defaults,
        _arrays={k: _array(where, k, v) for k, v in (options.get("arrays") or {}).items()},
        _scratch={k: _array(where, k, v) for k, v in (options.get("scratch") or {}).items()},
        _checks_bounds=options.get("check_bounds", True),
        _sees_all_cards=options.get("sees_all_cards", False),
        _batch=options.get("batch", False),
        _setup=options.get("setup"),
    )


def _default(where: str, parameter: inspect.Parameter, compiled: bool) -> Any:
    default = parameter.default
    if isinstance(default, np.generic):
        default = default.item()
    if parameter.annotation in (float, "float") and type(default) is int:
        return float(default)
    if parameter.annotation in (Path, "Path") and isinstance(default, str):
        default = Path(default)
    if compiled and type(default) is int and not -(2**31) <= default < 2**31:
        raise StrategyError(f"{where}: the parameter {parameter.name} must fit 32 bits.")
    if type(default) in (int, float, bool) or (isinstance(default, str | Path) and not compiled):
        return default
    raise StrategyError(
        f"{where} needs an int, float or bool default for its parameter {parameter.name}. "
        "Text or a Path needs compile=False, and arrays are declared with arrays= or scratch=."
    )


def _array(where: str, name: str, content: ArrayLike) -> NDArray[Any]:
    array = np.array(content, order="C", ndmin=1)
    if array.dtype.kind not in "biuf":
        raise StrategyError(f"{where}: the array {name} must hold numbers, not {array.dtype}.")
    array = array.astype(array.dtype.newbyteorder("="))
    array.flags.writeable = False
    return array


class _Decorator:
    """Makes a function of a view into a strategy, bare or with `Options`."""

    def __init__(self, role: Role) -> None:
        self._role = role

    @overload
    def __call__(self, function: Function, /) -> Strategy: ...

    @overload
    def __call__(self, /, **options: Unpack[Options]) -> Callable[[Function], Strategy]: ...

    def __call__(self, function: Function | None = None, /, **options: Unpack[Options]) -> Any:
        for option in options:
            if option not in Options.__annotations__:
                error = unknown(f"option of @{self._role}", option, Options.__annotations__)
                raise StrategyError(str(error))

        def decorate(function: Function) -> Strategy:
            return _define(self._role, function, options)

        return decorate if function is None else decorate(function)


bidder = _Decorator("bidder")
player = _Decorator("player")
