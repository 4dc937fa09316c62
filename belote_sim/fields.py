"""JSON objects whose keys are declared, typed attributes. They are real dictionaries still."""

import inspect
from collections.abc import Callable, Mapping
from functools import cache
from types import NoneType, UnionType
from typing import (
    TYPE_CHECKING,
    Any,
    ClassVar,
    Self,
    TypeVar,
    dataclass_transform,
    get_args,
    get_origin,
    get_type_hints,
)

from belote_sim.errors import unknown

JsonObject = dict[str, Any]
T = TypeVar("T")


def take_defaults(kind: type) -> dict[str, object]:
    """Remove the defaults from a class's body, where they would hide the values of its keys."""
    declared = [name for name in inspect.get_annotations(kind) if name in vars(kind)]
    defaults = {name: vars(kind)[name] for name in declared}
    for name in declared:
        delattr(kind, name)
    return defaults


class Named(dict[str, T]):
    """An object whose keys are not known beforehand, such as a strategy's parameters."""

    def __getattr__(self, name: str) -> T:
        if name not in self:
            raise AttributeError(str(unknown("field", name, self)))
        return self[name]

    def __dir__(self) -> list[str]:
        return list(self)


@dataclass_transform(kw_only_default=True, eq_default=False, frozen_default=True)
class Fields(JsonObject):
    """A subclass declares its keys as a dataclass does.

    A key with a default may be missing. It then reads as that default.
    """

    _defaults: ClassVar[dict[str, object]] = {}

    def __init_subclass__(cls) -> None:
        cls._defaults = cls._defaults | take_defaults(cls)

    @classmethod
    def from_json(cls, content: Mapping[str, object]) -> Self:
        hints, fields = hints_of(cls), cls()
        for key, value in content.items():
            fields[key] = decoded(value, hints.get(key))
        return fields

    if not TYPE_CHECKING:  # so that a type checker knows the declared keys alone

        def __getattr__(self, name):
            if name in self:
                return self[name]
            if name in self._defaults:
                return self._defaults[name]
            raise AttributeError(str(unknown("field", name, self)))

    def __dir__(self) -> list[str]:
        return list(self)


hints_of: Callable[[type], dict[str, object]] = cache(get_type_hints)


def decoded(value: object, hint: object = None) -> object:
    """A JSON value as the type that was declared for it. Other objects become `Named`."""
    if isinstance(hint, UnionType):
        hint = next(option for option in get_args(hint) if option is not NoneType)
    item_hint = get_args(hint)[0] if get_origin(hint) in (list, Named) else None
    if isinstance(value, list):
        return [decoded(item, item_hint) for item in value]
    if not isinstance(value, dict):
        return value
    if isinstance(hint, type) and issubclass(hint, Fields):
        return hint.from_json(value)
    return Named({key: decoded(item, item_hint) for key, item in value.items()})


_NESTED = dict, list


def plain(content: Mapping[str, object]) -> JsonObject:
    """A copy that is made of built-in dictionaries and lists."""

    return {key: _copied(own) if isinstance(own, _NESTED) else own for key, own in content.items()}


def _copied(value: object) -> object:
    if isinstance(value, dict):
        return plain(value)
    return [_copied(item) for item in value] if isinstance(value, list) else value
