"""Finds the commands: each module or package in `belote_sim/studies` is one, but for `shared`."""

import pkgutil
from importlib import import_module
from importlib.util import find_spec
from types import ModuleType
from typing import TypeVar

from belote_sim.commands.request import Request

T = TypeVar("T")

_PACKAGE = "belote_sim.studies"
_ELSEWHERE = {"play": "belote_sim.web.play"}  # it uses the other commands, and so stands above them


def command_names() -> list[str]:
    """The name of every command, found without importing any of them."""
    modules = pkgutil.iter_modules(import_module(_PACKAGE).__path__)
    studies = [module.name.replace("_", "-") for module in modules if module.name != "shared"]
    return sorted([*studies, *_ELSEWHERE])


def module_of(command: str, *inner: str) -> ModuleType:
    """A command's own module, or one in its package."""
    own = _ELSEWHERE.get(command) or f"{_PACKAGE}.{command.replace('-', '_')}"
    return import_module(".".join([own, *inner]))


def has_module(command: str, inner: str) -> bool:
    return find_spec(f"{module_of(command).__name__}.{inner}") is not None


def subclass_in(module: ModuleType, base: type[T]) -> type[T]:
    """The one subclass that a module defines, apart from those that it imports."""
    classes = [value for value in vars(module).values() if isinstance(value, type)]
    (own,) = (
        kind for kind in classes if issubclass(kind, base) and kind.__module__ == module.__name__
    )
    return own


def request_of(command: str) -> type[Request[object]]:
    return subclass_in(module_of(command), Request)


def requests() -> dict[str, type[Request[object]]]:
    return {name: request_of(name) for name in command_names()}
