"""A strategy: what a decorator made of a function, and a value for each of its parameters."""

from __future__ import annotations

import inspect
import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Any, Literal, overload

import numpy as np

from belote_sim.errors import InputError, StrategyError, quoted, unknown
from belote_sim.notation.spelling import join_settings, parse_value, parse_whole
from belote_sim.plugins.arrays import Array, DeclaredArray
from belote_sim.plugins.calling import supply, with_arguments_supplied
from belote_sim.plugins.dialect.identity import as_python
from belote_sim.plugins.dialect.sources import line_of
from belote_sim.plugins.dialect.wording import source_line
from belote_sim.plugins.observing import Opened
from belote_sim.plugins.setup import set_up
from belote_sim.views.answers import (
    Answer,
    answer_by_batch,
    indices_by_view,
    indices_in_parts,
    is_of_play,
)
from belote_sim.views.auction import AuctionView
from belote_sim.views.batch import Batch, Integers
from belote_sim.views.bidding import BidView
from belote_sim.views.bids import Bid
from belote_sim.views.cards import Card, Suit
from belote_sim.views.playing import PlayView
from belote_sim.views.seats import View

Role = Literal["bidder", "player"]
ROLES: tuple[Role, Role] = ("bidder", "player")
METHODS = {"bidder": "bid", "player": "play"}  # of a class

Function = Callable[..., Any]
Parameter = bool | int | float | str | Path


@dataclass(frozen=True, eq=False)
class Definition:
    """One use of `@bidder` or `@player`. All the strategies that come from it share it.

    Not public: it is for the rest of the product.
    """

    function: Function
    compiled: bool
    defaults: dict[str, Parameter]
    declared: dict[str, DeclaredArray] = field(default_factory=dict)
    scratch: dict[str, Array] = field(default_factory=dict)
    ranges: dict[str, tuple[float, float]] = field(default_factory=dict)
    auction: str | None = None  # the only one that it knows; a bidder always has one
    all_contracts: bool = False  # it knows no trump and all trump
    checks_bounds: bool = True
    sees_all_cards: bool = False
    batch: bool | int = False  # a number is the most decisions in one call
    setup: Function | None = None
    files: tuple[Path, ...] = ()  # that it reads in a way that cannot be seen
    repeatable: bool = True
    other_role: Strategy | None = None  # of a class that both bids and plays
    original: Definition | None = None  # the one that this was made from, with other arrays

    @property
    def arrays(self) -> dict[str, Array]:
        """The declared ones, as they are now."""
        return {name: array.now() for name, array in self.declared.items()}

    @property
    def has_memory(self) -> bool:
        return inspect.isclass(self.function)

    @property
    def summary(self) -> str:
        """The first paragraph of its docstring."""
        return " ".join((inspect.getdoc(self.function) or "").split("\n\n")[0].split())


@dataclass(frozen=True, eq=False, repr=False)
class Strategy:
    """A bidder or a player, with a value for each of its parameters.

    `name`, `role`, `params` and `using` are public. So is calling it with a view, from plain or
    compiled code: its parameters and arrays are supplied, and one strategy can build on another.
    In plain code, one of any form answers a view, and gives an index for each decision of a
    `Batch`. A class makes a new instance for each view.
    """

    name: str
    """What a team calls it."""
    role: Role
    """`"bidder"` or `"player"`."""
    params: dict[str, Parameter]
    """The value of each parameter, also of those at their defaults."""
    definition: Definition
    plugin: Plugin | None = None  # the one that it was loaded from

    def using(self, /, **params: object) -> Strategy:
        """The same strategy with other values for some parameters, or with other `arrays`."""
        arrays = {name: params.pop(name) for name in self.definition.declared if name in params}
        changes = dict(checked_parameter(self, name, value) for name, value in params.items())
        definition = _with_arrays(self, arrays) if arrays else self.definition
        return replace(self, params=self.params | changes, definition=definition)

    @property
    def py_func(self) -> Function:
        """The undecorated function, under the name that Numba's decorators give it."""
        return self.definition.function

    @property
    def called_from_compiled_code(self) -> Function:
        """What the linker compiles in this strategy's place, with its arrays as they are now."""
        definition = self.definition
        if definition.has_memory or definition.batch or definition.setup:
            return definition.function
        if not (definition.declared or definition.scratch or changed_parameters(self)):
            return definition.function
        arrays = {name: array.for_machine_code() for name, array in definition.declared.items()}
        supply(self._with_arguments_supplied, {**self.params, **arrays, **definition.scratch})
        return self._with_arguments_supplied

    @cached_property
    def _with_arguments_supplied(self) -> Function:
        function = self.definition.function
        return with_arguments_supplied(function, parameters_of(function), self.definition.scratch)

    @overload
    def __call__(self, view: BidView, /, *arguments: object, **named: object) -> Suit: ...

    @overload
    def __call__(self, view: AuctionView, /, *arguments: object, **named: object) -> Bid | Suit: ...
    @overload
    def __call__(self, view: PlayView, /, *arguments: object, **named: object) -> Card: ...

    @overload
    def __call__(self, view: View, /, *arguments: object, **named: object) -> Card | Suit | Bid: ...

    @overload
    def __call__(self, view: Batch, /, *arguments: object, **named: object) -> Integers: ...

    def __call__(
        self, view: View | Batch, /, *arguments: object, **named: object
    ) -> Answer | Integers:
        if not isinstance(view, View | Batch):
            raise InputError(f"{self.name} is called with a view or a batch, not {quoted(view)}.")
        if self.definition.batch:
            return self._call_in_batches(view, arguments, named)
        if isinstance(view, Batch):
            return indices_by_view(lambda each: self(each, *arguments, **named), view)
        function, rest = as_python(self.definition.function), self._rest(arguments, named)
        if self.definition.has_memory:
            method = METHODS["player" if is_of_play(view) else "bidder"]
            return getattr(function(*arguments, **rest), method)(view)
        return function(view, *arguments, **rest)

    def _rest(self, arguments: Sequence[object], named: dict[str, object]) -> dict[str, object]:
        return dict(list(arguments_of(self).items())[len(arguments) :]) | named

    def _call_in_batches(
        self, view: View | Batch, arguments: Sequence[object], named: dict[str, object]
    ) -> Answer | Integers:
        def decide(batch: Batch) -> Integers:
            function = as_python(self.definition.function)
            return np.asarray(function(batch, *arguments, **self._rest(arguments, named)))

        if not isinstance(view, Batch):
            return answer_by_batch(decide, view)
        most = self.definition.batch
        return decide(view) if most is True else indices_in_parts(decide, view, most)

    def __mro_entries__(self, bases: object) -> tuple[Function]:
        """A class that derives from a decorated class derives from the class itself."""
        if not self.definition.has_memory:
            raise StrategyError(f"{self.name} is a function, and has no subclass. Call it instead.")
        return (self.definition.function,)

    if not TYPE_CHECKING:  # so that a checker knows the attributes above, and no others

        def __getattr__(self, name):
            """A decorated class keeps its members, as in `Base.play(self, view)`."""
            if name[0] != "_" and name != "definition" and self.definition.has_memory:
                return getattr(self.definition.function, name)
            return object.__getattribute__(self, name)

    def __str__(self) -> str:
        return join_settings(self.name, changed_parameters(self))

    def __repr__(self) -> str:
        return f"<{self.role} {self}>"


@dataclass(eq=False)
class Plugin:
    """One `--load`: its strategies, and the source of every file of its own that ran to load it."""

    label: str
    path: Path
    folder: Path  # where its imports are looked for
    strategies: list[Strategy] = field(default_factory=list)
    sources: dict[Path, bytes] = field(default_factory=dict)
    opened: Opened = field(default_factory=dict)  # those, and all else that it was seen to read
    imported: list[ModuleType] = field(default_factory=list)  # the user's, from elsewhere
    _contents: dict[Path, bytes] = field(default_factory=dict)

    def read(self, file: Path) -> bytes:
        """Each file is read once, so that the helper that runs is the one that was hashed."""
        if file not in self._contents:
            self._contents[file] = file.read_bytes()
        return self._contents[file]

    @property
    def spelled(self) -> str:
        """As `--load` takes it."""
        return f"{self.label}={self.path}" if self.label else str(self.path)


def _with_arrays(strategy: Strategy, arrays: dict[str, object]) -> Definition:
    definition, declared = strategy.definition, {}
    for name, given in arrays.items():
        what, shape = f"The array {name} of {strategy.name}", definition.arrays[name].shape
        try:
            declared[name] = DeclaredArray(given)
        except ValueError as error:
            raise InputError(f"{what} {error}.") from None
        if not definition.checks_bounds and declared[name].now().shape != shape:
            raise InputError(f"{what} must keep the shape {shape}, since no index is checked.")
    return replace(
        definition,
        declared=definition.declared | declared,
        other_role=definition.other_role and definition.other_role.using(**arrays),
        original=definition.original or definition,
    )


Setting = tuple[Definition, tuple[Parameter, ...]]


def setting_of(strategy: Strategy) -> Setting:
    """Equal for the strategies that must answer alike."""
    return strategy.definition, tuple(strategy.params.values())


def changed_parameters(strategy: Strategy) -> dict[str, Parameter]:
    defaults = strategy.definition.defaults
    changed = (
        name for name, value in strategy.params.items() if not _is_same(value, defaults[name])
    )
    return {name: strategy.params[name] for name in changed}


def _is_same(value: object, other: object) -> bool:
    return value == other or repr(value) == repr(other)  # not a number is not equal to itself


def checked_parameter(strategy: Strategy, given: str, value: object) -> tuple[str, Parameter]:
    """A parameter's name as its function spells it, and its value, which may be given as text."""
    defaults = strategy.definition.defaults
    spellings = {name.lower(): name for name in defaults}
    name = given if given in defaults else spellings.get(given.lower())
    if name is None:
        raise unknown(f"parameter of the {strategy.role} {strategy.name}", given, defaults)
    default, what = defaults[name], f"The parameter {name} of {strategy.name}"
    if isinstance(default, Path):
        refuse_a_folder(strategy, name, path := Path(str(value)).expanduser())
        if not os.path.isfile(path):  # noqa: PTH113
            raise InputError(f"{what} must name a file, and there is none at {path}.")
        return name, path
    if isinstance(default, float) and _is_same(value, default):  # which may be infinite
        return name, default
    parsed = parse_value(value, type(default), what)
    if limits := strategy.definition.ranges.get(name):
        low, high = limits
        if not (isinstance(parsed, int | float) and low <= parsed <= high):
            raise InputError(f"{what} must be from {low:,} to {high:,}, not {quoted(value)}.")
    if type(default) is int and strategy.definition.compiled:
        return name, parse_whole(value, what, -(2**31), 2**31 - 1)
    return name, parsed


def refuse_a_folder(strategy: Strategy, parameter: str, path: Path) -> None:
    if os.path.isdir(path):  # noqa: PTH112  (it never raises)
        function = strategy.definition.function
        code = (function.__init__ if inspect.isclass(function) else function).__code__
        line = source_line(code.co_filename, line_of(code, parameter))
        raise InputError(
            f"The parameter {parameter} of {strategy.name} is a Path, which names one file, and "
            f"{path} is a folder.{line}\nMake it text, as in `{parameter}: str = {str(path)!r}`, "
            f"and write `Path({parameter})` where it is used. The files that it opens there still "
            "count as its own."
        )


def arguments_of(strategy: Strategy) -> dict[str, object]:
    """What follows the view in a call, in order. Scratch space is fresh."""
    definition = strategy.definition
    given: dict[str, object] = {**strategy.params, **definition.arrays}
    given |= {name: array.copy() for name, array in definition.scratch.items()}
    if definition.setup:
        given["model"] = set_up(definition.setup, strategy.params).model
    return {name: given[name] for name in parameters_of(definition.function)}


def files_of(strategy: Strategy) -> list[Path]:
    """The files that its parameters name."""
    return [value for value in strategy.params.values() if isinstance(value, Path)]


@cache
def parameters_of(function: Function) -> dict[str, inspect.Parameter]:
    """The parameters of a class, or those that follow a function's view."""
    parameters = list(inspect.signature(function, follow_wrapped=False).parameters.items())
    return dict(parameters if inspect.isclass(function) else parameters[1:])
