"""A command is declared once, as a request. Its function and its command line are made from that.

`--help` imports every request, so neither this module nor they may import anything heavy.
"""

from __future__ import annotations

import inspect
from collections.abc import Callable
from pathlib import Path
from typing import Any, ClassVar, Generic, NamedTuple, ParamSpec, Self, TypeVar, dataclass_transform

from belote_sim.runs.storage.standard_output import is_standard_output, reserved_output

P = ParamSpec("P")
Answer = TypeVar("Answer", covariant=True)

REQUIRED = inspect.Parameter.empty


class ExitStatus(Exception):
    """Ends a command that has printed its answer, with a status other than 0."""

    def __init__(self, status: int) -> None:
        super().__init__(status)
        self.status = status


class Kind(NamedTuple):
    """What an option holds.

    `metavar` stands for it in `--help`. `accepts` is the type that an experiment may give, and
    `wanted` says that in words. One that `repeats` may be given several times. One that `reads` or
    `writes` names a file, or `-` for standard input or output. One that `names_rules` may name a
    file of them.
    """

    metavar: str
    accepts: Any = object
    wanted: str = ""
    repeats: bool = False
    reads: bool = False
    writes: bool = False
    names_rules: bool = False


FLAG = Kind("")


def _truth(value: object, name: str) -> bool:
    """Text is read for its meaning, or `overwrite="false"` would overwrite."""
    if not isinstance(value, str):
        return bool(value)
    from belote_sim.notation.spelling import parse_value

    return parse_value(value, bool, name)


class Option:
    """One parameter of a command. Its request fills in the name, the type and the place."""

    name: str
    annotation: str
    by_position: bool  # in Python

    def __init__(
        self,
        description: str,
        kind: Kind | str,
        default: object,
        *,
        is_argument: bool = False,
        on_command_line: bool = True,
        in_experiments: bool = True,
    ) -> None:
        self.description, self.default = description, default
        self.kind = Kind(kind) if isinstance(kind, str) else kind
        self.is_argument = is_argument
        self.on_command_line, self.in_experiments = on_command_line, in_experiments

    @property
    def is_required(self) -> bool:
        return self.default is REQUIRED

    @property
    def takes_the_rest(self) -> bool:
        """Whether it gathers any number of arguments."""
        return self.is_argument and self.kind.repeats

    def parameter(self) -> inspect.Parameter:
        make = inspect.Parameter
        if self.takes_the_rest:
            return make(self.name, make.VAR_POSITIONAL, annotation=self.annotation)
        place = make.POSITIONAL_OR_KEYWORD if self.by_position else make.KEYWORD_ONLY
        return make(self.name, place, default=self.default, annotation=self.annotation)


def option(
    description: str,
    kind: Kind | str,
    *,
    default: object = REQUIRED,
    on_command_line: bool = True,
    in_experiments: bool = True,
) -> Any:
    """Declares `--name VALUE`. A `kind` that is only text is the metavar."""
    return Option(
        description, kind, default, on_command_line=on_command_line, in_experiments=in_experiments
    )


def argument(description: str, kind: Kind | str, *, default: object = REQUIRED) -> Any:
    """Declares a value that the command line takes by position, and an experiment in `teams`."""
    return Option(description, kind, default, is_argument=True)


@dataclass_transform(field_specifiers=(option, argument), frozen_default=True, eq_default=False)
class HasOptions:
    """Declares options as a frozen dataclass declares fields, but is quicker to import.

    Those after `_: KW_ONLY` are keywords in Python. A subclass has its bases' after its own.
    """

    options: ClassVar[dict[str, Option]] = {}
    note_on_chosen_deals: ClassVar[str] = ""

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        own, by_position = {}, True
        for name, annotation in inspect.get_annotations(cls).items():
            by_position = by_position and name != "_"
            if isinstance(declared := vars(cls).get(name), Option):
                declared.name, declared.annotation = name, annotation
                declared.by_position = by_position
                own[name] = declared
        for base in cls.__bases__:
            for name, inherited in getattr(base, "options", {}).items():
                own.setdefault(name, inherited)
        cls.options = own


class Request(HasOptions, Generic[Answer]):
    """What a user asks for. A subclass's docstring is the command's help.

    Values are kept as they were given, which from the command line is as text. Only a flag is
    read at once, as a bool.
    """

    topic: ClassVar[str | None] = None
    """Its heading in `--help`. Without one, it is only a function."""
    json_help: ClassVar[str | None] = "Print JSON."
    """Without one, it has no `--json`."""
    note_on_method: ClassVar[str] = ""
    """How its figures are found, for the end of its report."""

    def __init__(self, *values: object, **named: object) -> None:
        try:
            given = self.signature().bind(*values, **named)
        except TypeError as error:
            raise TypeError(f"{self.function_name()}(): {error}") from None
        given.apply_defaults()
        for name, value in given.arguments.items():
            vars(self)[name] = _truth(value, name) if self.options[name].kind is FLAG else value

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError(f"A request does not change. Use changed({name}=...) for another.")

    @classmethod
    def from_values(cls, values: dict[str, object]) -> Self:
        """A request from values by name. An option that takes the rest is given as a list."""
        named = dict(values)
        for each in cls.options.values():
            if each.takes_the_rest:
                rest = named.pop(each.name, ())
                assert isinstance(rest, list | tuple)
                return cls(*rest, **named)
        return cls(**named)

    def changed(self, **values: object) -> Self:
        return self.from_values({name: getattr(self, name) for name in self.options} | values)

    def output_files(self) -> list[str]:
        """The files that it is asked to write, with `-` for standard output."""
        given = (getattr(self, name) for name, each in self.options.items() if each.kind.writes)
        return [
            "-" if is_standard_output(name) else str(name) for name in given if name is not None
        ]

    def input_files(self) -> list[Path]:
        """The files that its options name for it to read."""
        from belote_sim.notation.rules import rules_file

        files = []
        for name, each in self.options.items():
            given = getattr(self, name)
            if each.kind.reads and isinstance(given, str | Path):
                files.append(Path(given))
            elif each.kind.names_rules:
                named = map(rules_file, given if isinstance(given, list | tuple) else [given])
                files += [Path(file.name) for file in named if file]
        return files

    @classmethod
    def function_name(cls) -> str:
        """The public function has the name of the request's module."""
        return cls.__module__.rpartition(".")[2]

    @classmethod
    def command_name(cls) -> str:
        return cls.function_name().replace("_", "-")

    @classmethod
    def description(cls) -> str:
        return inspect.cleandoc(cls.__doc__ or "")

    @classmethod
    def signature(cls) -> inspect.Signature:
        return inspect.Signature([each.parameter() for each in cls.options.values()])

    def answer(self) -> Answer:
        """What the function gives."""
        raise NotImplementedError

    def print_answer(self, as_json: bool) -> None:
        """What the command does."""
        raise NotImplementedError

    def answer_to_print(self) -> Answer:
        """Whatever a strategy prints while the answer is found goes to standard error."""
        with reserved_output():
            return self.answer()


def function_of(request: Callable[P, Request[Answer]]) -> Callable[P, Answer]:
    """The public function of a request: it takes the same parameters, and explains each."""

    def function(*values: P.args, **named: P.kwargs) -> Answer:
        asked = request(*values, **named)
        return asked.answer_to_print() if "-" in asked.output_files() else asked.answer()

    assert isinstance(request, type) and issubclass(request, Request)
    function.__name__ = function.__qualname__ = request.function_name()
    function.__module__ = request.__module__
    explained = [f"    {each.name}: {each.description}" for each in request.options.values()]
    function.__doc__ = "\n".join([request.description(), "", "Args:", *explained])
    vars(function)["__signature__"] = request.signature()
    return function
