"""The `@bidder` and `@player` decorators, and the strategies that they make."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal, TypedDict, Unpack, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from belote_sim.errors import InputError, StrategyError, unknown
from belote_sim.game.spelling import join_settings, parse_value, parse_whole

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

    def using(self, /, **params: Any) -> Strategy:
        """The same strategy with other values for some parameters."""
        return replace(self, params=self.params | dict(map(self._checked, params.items())))

    def _checked(self, setting: tuple[str, Any]) -> tuple[str, Any]:
        spellings = {name.lower(): name for name in self._defaults}
        name = setting[0] if setting[0] in self._defaults else spellings.get(setting[0].lower())
        if name is None:
            raise unknown(f"parameter of the {self.role} {self.name}", setting[0], self._defaults)
        kind, what = type(self._defaults[name]), f"The parameter {name} of {self.name}"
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
    def _summary(self) -> str:
        return " ".join((inspect.getdoc(self._function) or "").split("\n\n")[0].split())

    @property
    def _arguments(self) -> dict[str, Any]:
        """What follows the view in a call, in order. Scratch space is fresh."""
        given = self.params | self._arrays | {k: v.copy() for k, v in self._scratch.items()}
        code = self._function.__code__
        return {name: given[name] for name in code.co_varnames[1 : len(given) + 1]}

    @property
    def py_func(self) -> Function:
        """The undecorated function, under the name that Numba's decorators give it."""
        return self._function

    def __call__(self, view: Any, /, *arguments: Any, **named: Any) -> Any:
        rest = dict(list(self._arguments.items())[len(arguments) :])
        return self._function(view, *arguments, **rest | named)

    def __str__(self) -> str:
        changed = {k: v for k, v in self.params.items() if v != self._defaults[k]}
        return join_settings(self.name, changed)

    def __repr__(self) -> str:
        return f"<{self.role} {self}>"


class Options(TypedDict, total=False):
    """What `@bidder(...)` and `@player(...)` take."""

    name: str  # in place of the function's
    compile: bool  # False runs it as ordinary Python
    arrays: Arrays  # read-only arguments, by name
    scratch: Arrays  # writable arguments, which start as declared at every call
    check_bounds: bool  # False trades the check of array indices for speed
    sees_all_cards: bool  # a player that is given an `OpenView`, and is marked in every output


def _define(role: Role, function: Any, options: Options) -> Strategy:
    compiled, sees_all = options.get("compile", True), options.get("sees_all_cards", False)
    arrays, scratch = options.get("arrays") or {}, options.get("scratch") or {}
    if sees_all and role == "bidder":
        raise StrategyError("Only a player may see all cards.")
    if not inspect.isfunction(function):
        raise StrategyError(f"@{role} goes on a plain function, not on {function!r}.")
    name = (options.get("name") or function.__name__).lower()
    where = f"The {role} {name}"
    parameters = list(inspect.signature(function, follow_wrapped=False).parameters.values())
    named = all(p.kind in (p.POSITIONAL_OR_KEYWORD, p.KEYWORD_ONLY) for p in parameters[1:])
    if not named or not function.__code__.co_argcount:
        raise StrategyError(f"{where} must take a view and then named parameters, without *args.")
    for declared in (*arrays, *scratch):
        if declared not in [parameter.name for parameter in parameters[1:]]:
            raise StrategyError(f"{where} declares the array {declared}, but has no such argument.")
    defaults = {
        parameter.name: _default(where, parameter, compiled)
        for parameter in parameters[1:]
        if parameter.name not in (*arrays, *scratch)
    }
    frozen = [{key: _array(where, key, v) for key, v in d.items()} for d in (arrays, scratch)]
    strategy = Strategy(name, role, defaults, function, compiled, defaults, frozen[0], frozen[1])
    strategy = replace(
        strategy, _checks_bounds=options.get("check_bounds", True), _sees_all_cards=sees_all
    )
    try:
        return strategy.using(**defaults)
    except InputError as error:
        raise StrategyError(str(error)) from None


def _default(where: str, parameter: inspect.Parameter, compiled: bool) -> Any:
    default = parameter.default
    if isinstance(default, np.generic):
        default = default.item()
    if parameter.annotation in (float, "float") and type(default) is int:
        return float(default)
    if type(default) in (int, float, bool) or (type(default) is str and not compiled):
        return default
    raise StrategyError(
        f"{where} needs an int, float or bool default for its parameter {parameter.name}. "
        "Text needs compile=False, and arrays are declared with arrays= or scratch=."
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
