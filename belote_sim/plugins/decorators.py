"""`@bidder` and `@player`, which check a function or a class and make it a strategy."""

import inspect
import sys
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from types import FunctionType
from typing import TypedDict, Unpack, overload

import numpy as np
from numpy.typing import ArrayLike

from belote_sim.errors import StrategyError, unknown
from belote_sim.game.auctions import AUCTIONS
from belote_sim.game.face_up import FACE_UP
from belote_sim.plugins.arrays import DeclaredArray
from belote_sim.plugins.definition import (
    METHODS,
    Definition,
    Function,
    Parameter,
    Role,
    Strategy,
    parameters_of,
)

Arrays = Mapping[str, ArrayLike]
Paths = str | Path | Sequence[str | Path]


class Form(TypedDict, total=False):
    """What `@bidder(...)` and `@player(...)` take."""

    name: str  # in place of the function's
    auction: str  # the one that it knows: by default face_up for a bidder, and any for a player
    contracts: str  # "all" if it knows no trump and all trump
    compile: bool  # False runs it as ordinary Python
    arrays: Arrays  # read-only arguments, by name
    scratch: Arrays  # writable arguments, which start as declared at every call
    ranges: Mapping[str, tuple[float, float]]  # the least and the most that a parameter may be
    batch: bool | int  # one call gets a `Batch` of decisions, at most so many, and returns indices
    setup: Function  # run once a run; its result is the argument `model`
    files: Paths  # files or folders that it reads where Python cannot see it
    repeatable: bool  # False if it does not answer from its view alone
    check_bounds: bool  # False trades the check of array indices for speed
    sees_all_cards: bool  # a player that is given an `OpenView`, and is marked in every output


def _check_form(role: Role, where: str, function: Function, options: Form) -> None:
    method = METHODS[role]
    if inspect.isclass(function):
        if not callable(getattr(function, method, None)):
            raise StrategyError(f"{where} is a class, so it needs a method {method}(self, view).")
        if options.get("batch"):
            raise StrategyError(f"{where}: a batch strategy is a function, not a class.")
    elif not function.__code__.co_argcount:
        raise StrategyError(f"{where} must take a view as its first argument.")
    parameters = parameters_of(function)
    if any(p.kind not in (p.POSITIONAL_OR_KEYWORD, p.KEYWORD_ONLY) for p in parameters.values()):
        raise StrategyError(f"{where} must take named parameters, without *args or **kwargs.")
    if not isinstance(most := options.get("batch") or 0, int | np.integer) or most < 0:
        raise StrategyError(f"{where}: batch is True, or the most decisions that one call may get.")
    if options.get("sees_all_cards") and role == "bidder":
        raise StrategyError("Only a player may see all cards.")
    if options.get("auction", FACE_UP.name) not in AUCTIONS:
        raise StrategyError(f"{where}: {unknown('auction', options['auction'], AUCTIONS)}")
    if options.get("contracts", "all") not in (known := ("suits", "all")):
        raise StrategyError(f"{where}: {unknown('contracts', options['contracts'], known)}")
    for declared in _supplied(options):
        if declared not in parameters:
            raise StrategyError(f"{where} is given {declared}, but has no argument of that name.")


def _supplied(options: Form) -> list[str]:
    """The arguments that are not parameters."""
    model = ["model"] if options.get("setup") else []
    return [*(options.get("arrays") or ()), *(options.get("scratch") or ()), *model]


def _second_role(role: Role, first: Strategy, options: Form) -> Strategy:
    """For a class that has both decorators."""
    _check_form(role, f"The {role} {first.name}", first.definition.function, options)
    if options.keys() - {"auction"}:
        raise StrategyError(f"Give {first.name}'s options to the decorator next to the class.")
    definition = replace(first.definition, auction=_auction(role, options), other_role=first)
    return replace(first, role=role, definition=definition)


def _auction(role: Role, options: Form) -> str | None:
    return options.get("auction", FACE_UP.name if role == "bidder" else None)


def _define(role: Role, function: Function, options: Form) -> Strategy:
    if isinstance(function, Strategy) and function.definition.has_memory and function.role != role:
        return _second_role(role, function, options)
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
        for key, parameter in parameters_of(function).items()
        if key not in _supplied(options)
    }
    definition = Definition(
        function,
        compiled,
        defaults,
        declared=_arrays(where, options.get("arrays")),
        scratch={k: v.now().copy() for k, v in _arrays(where, options.get("scratch")).items()},
        auction=_auction(role, options),
        all_contracts=options.get("contracts") == "all",
        ranges=_ranges(where, options.get("ranges") or {}, defaults),
        checks_bounds=options.get("check_bounds", True),
        sees_all_cards=options.get("sees_all_cards", False),
        batch=options.get("batch", False),
        setup=options.get("setup"),
        files=_files(where, function, options.get("files", ())),
        repeatable=options.get("repeatable", True),
    )
    return Strategy(name, role, dict(defaults), definition)


def _default(where: str, parameter: inspect.Parameter, compiled: bool) -> Parameter:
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


def _ranges(
    where: str, given: Mapping[str, tuple[float, float]], defaults: Mapping[str, Parameter]
) -> dict[str, tuple[float, float]]:
    for name, limits in given.items():
        match limits, defaults.get(name):
            case [int() | float() as low, int() | float() as high], int() | float() as default:
                if low <= default <= high:
                    continue
        raise StrategyError(
            f"{where}: ranges[{name!r}] must be (least, most), around the default of a parameter "
            "that is a number."
        )
    return dict(given)


def _files(where: str, function: Function, given: object) -> tuple[Path, ...]:
    """A relative path starts at the file that defines the strategy, if one does."""
    paths = given if isinstance(given, list | tuple) else [given]
    if not all(isinstance(path, str | Path) for path in paths):
        raise StrategyError(f"{where}: files is a path, or a list of paths.")
    source = getattr(sys.modules.get(function.__module__), "__file__", None)
    folder = Path(source).parent if source else Path()
    return tuple(folder / Path(str(path)).expanduser() for path in paths)


def _arrays(where: str, given: Arrays | None) -> dict[str, DeclaredArray]:
    arrays = {}
    for name, content in (given or {}).items():
        try:
            arrays[name] = DeclaredArray(content)
        except ValueError as error:
            raise StrategyError(f"{where}: the array {name} {error}.") from None
    return arrays


class _Decorator:
    """Makes a function of a view into a strategy, bare or with `Form`."""

    def __init__(self, role: Role) -> None:
        self._role = role

    @overload
    def __call__(self, function: Function, /) -> Strategy: ...

    @overload
    def __call__(self, /, **options: Unpack[Form]) -> Callable[[Function], Strategy]: ...

    def __call__(
        self, function: Function | None = None, /, **options: Unpack[Form]
    ) -> Strategy | Callable[[Function], Strategy]:
        for option in options:
            if option not in Form.__annotations__:
                error = unknown(f"option of @{self._role}", option, Form.__annotations__)
                raise StrategyError(str(error))

        def decorate(function: Function) -> Strategy:
            return _define(self._role, function, options)

        return decorate if function is None else decorate(function)


bidder = _Decorator("bidder")
"""A decorator. It makes a `Strategy` of a function that takes a `BidView` and returns a suit or
`PASS`, or of a class with a method `bid`. It takes the options of `player`, but for
`sees_all_cards`."""
player = _Decorator("player")
"""A decorator. It makes a `Strategy` of a function that takes a `PlayView` and returns a card, or
of a class with a method `play`. Further arguments with defaults become the strategy's parameters.

Write `@player`, or `@player(...)` with these options:

- `name`: what to call it, in place of the function's name.
- `auction`: the only auction that it knows. Without it a bidder knows `face_up`, and a player any.
- `contracts="all"`: it knows no trump and all trump, so it may sit under the rule `contracts=all`.
- `compile=False`: run it as ordinary Python.
- `batch=True`: give it many decisions at once, as a `Batch`. It returns an index for each.
  A number in place of `True` is the most that one call may get.
- `arrays`: NumPy arrays by name, each passed as a read-only argument. The next run sees a change
  in place, and `using` swaps one.
- `scratch`: the same, but writable. Each starts as declared at every call.
- `ranges`: for a parameter by name, the least and the most that it may be set to.
- `setup`: a function that runs once a run, in each process. Its result is the argument `model`.
- `files`: paths of files or folders that it reads where Python cannot see it, as through a C
  library. They start at the file that defines it.
- `repeatable=False`: it does not answer from its view alone, so a seed does not repeat its results.
- `check_bounds=False`: do not check array indices, for speed.
- `sees_all_cards=True`: give it an `OpenView` of the true deal. Every output says so.
"""
