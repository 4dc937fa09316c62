"""Lists, sets and dicts that nothing changes, as constants of compiled code."""

import operator
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np
from llvmlite import ir
from numba import typeof, types
from numba.core import cgutils
from numba.core.base import BaseContext
from numba.core.datamodel import DataModelManager
from numba.core.imputils import lower_constant
from numba.core.typing import Signature
from numba.extending import (
    lower_builtin,
    make_attribute_wrapper,
    models,
    overload,
    overload_method,
    register_model,
    typeof_impl,
)
from numpy.typing import NDArray

_MOST_IN_A_TUPLE = 64  # a look-up in a tuple is compiled as a branch for each item

Items = tuple[object, ...] | NDArray[np.generic]
Compiled = Callable[..., object] | None  # what Numba compiles for a call, if the types fit


@dataclass(frozen=True)
class ConstantDict:
    """A look-up goes through the keys in order."""

    all_keys: Sequence[object]
    all_values: Items


def frozen(value: object) -> object:
    """A list or a set as a tuple, or as an array if it holds many numbers. Likewise within it."""
    if type(value) is dict:
        return ConstantDict(tuple(map(frozen, value)), _items(value.values()))
    if type(value) is list:
        return _items(value)
    if isinstance(value, set | frozenset) or type(value) is tuple:
        return tuple(map(frozen, value))
    return value


def _items(given: Iterable[object]) -> Items:
    """Whole numbers among floats become floats, since an index may pick any of them."""
    items = list(given)
    try:
        numbers = np.array(items) if _are_numbers(items) else None
    except ValueError:  # its rows differ in length
        numbers = None
    if numbers is None or numbers.dtype.kind not in "bif":
        return tuple(map(frozen, items))
    return numbers if numbers.size > _MOST_IN_A_TUPLE else _as_tuples(numbers.tolist())


def _are_numbers(items: list[object]) -> bool:
    return all(
        _are_numbers(item) if type(item) is list else isinstance(item, int | float | np.number)
        for item in items
    )


def _as_tuples(items: list[object]) -> tuple[object, ...]:
    return tuple(_as_tuples(item) if isinstance(item, list) else item for item in items)


class ConstantDictType(types.IterableType):
    def __init__(self, keys: types.Type, values: types.Type) -> None:
        self.keys, self.values = keys, values
        super().__init__(f"ConstantDict({keys}, {values})")

    @property
    def iterator_type(self) -> types.Type:
        return self.keys.iterator_type


@register_model(ConstantDictType)
class _Model(models.StructModel):
    def __init__(self, manager: DataModelManager, kind: ConstantDictType) -> None:
        super().__init__(manager, kind, [("all_keys", kind.keys), ("all_values", kind.values)])


for _part in ("all_keys", "all_values"):
    make_attribute_wrapper(ConstantDictType, _part, _part)


@typeof_impl.register(ConstantDict)
def _typeof(table: ConstantDict, context: object) -> ConstantDictType:
    values = typeof(table.all_values)
    if isinstance(values, types.Array):
        values = values.copy(readonly=True)
    return ConstantDictType(typeof(table.all_keys), values)


@lower_constant(ConstantDictType)
def _constant(
    context: BaseContext, builder: ir.IRBuilder, kind: ConstantDictType, table: ConstantDict
) -> ir.Value:
    keys = context.get_constant_generic(builder, kind.keys, table.all_keys)
    values = context.get_constant_generic(builder, kind.values, table.all_values)
    return cgutils.make_anonymous_struct(builder, [keys, values])


@lower_builtin("getiter", ConstantDictType)
def _iterate(
    context: BaseContext, builder: ir.IRBuilder, call: Signature, values: Sequence[ir.Value]
) -> ir.Value:
    over_keys = context.get_function("getiter", call.return_type(call.args[0].keys))
    return over_keys(builder, [builder.extract_value(values[0], 0)])


_function = partial(overload, jit_options={"forceinline": True}, strict=False)
_method = partial(
    overload_method, ConstantDictType, jit_options={"forceinline": True}, strict=False
)

# Numba calls each of these with types, and compiles the function that it gives.


@_function(operator.getitem)
def _look_up(table: types.Type, key: types.Type) -> Compiled:
    if isinstance(table, ConstantDictType):
        return lambda table, key: table.all_values[table.all_keys.index(key)]
    if isinstance(table, types.UniTuple) and isinstance(key, types.Boolean):
        return lambda table, key: table[int(key)]  # as in `WORTH[card.is_trump]`
    return None


@_function(operator.contains)
def _has(table: types.Type, key: types.Type) -> Compiled:
    is_a_dict = isinstance(table, ConstantDictType)
    return (lambda table, key: key in table.all_keys) if is_a_dict else None


@_function(len)
def _length(table: types.Type) -> Compiled:
    return (lambda table: len(table.all_keys)) if isinstance(table, ConstantDictType) else None


@_method("get")
def _get(table: types.Type, key: types.Type, default: object = None) -> Compiled:
    def get(table: ConstantDict, key: object, default: object = None) -> object:
        for at, own in enumerate(table.all_keys):
            if own == key:
                return table.all_values[at]
        return default

    return get


@_method("keys")
def _keys(table: types.Type) -> Compiled:
    return lambda table: table.all_keys


@_method("values")
def _values(table: types.Type) -> Compiled:
    return lambda table: table.all_values


@_method("items")
def _pairs(table: types.Type) -> Compiled:
    return lambda table: [(key, table.all_values[at]) for at, key in enumerate(table.all_keys)]
