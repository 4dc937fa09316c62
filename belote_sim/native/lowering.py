"""Teaches Numba the `Value` classes, by tracing their Python methods into the caller's code.

Tracing skips Numba's pipeline for each small method, and keeps the arithmetic at 32 bits where
Numba would widen it to 64 and halve the SIMD lanes.
"""

import inspect
import operator
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache, partial
from typing import Any, Self, get_args, get_type_hints

from llvmlite import ir
from numba import types
from numba.core import cgutils, errors
from numba.core.base import BaseContext
from numba.core.compiler import CompileResult
from numba.core.datamodel import DataModelManager
from numba.core.imputils import (
    RefType,
    _IternextResult,
    iternext_impl,
    lower_cast,
    lower_constant,
    lower_getattr_generic,
)
from numba.core.registry import cpu_target
from numba.core.typeconv import Conversion
from numba.core.typing import Context, Signature
from numba.core.typing.templates import (
    AbstractTemplate,
    AttributeTemplate,
    infer_getattr,
    infer_global,
    signature,
)
from numba.extending import lower_builtin, models, register_model, typeof_impl

from belote_sim.native.instructions import Lowering
from belote_sim.native.tracing import WIDE, WORD, Flag, Traced, Word, emitted
from belote_sim.native.union_type import either_of
from belote_sim.native.values import Constructible, Value, fields_of, words_of
from belote_sim.native.words import FULL, no

# An annotated, branch-free function. It is given traced words where it declares `int`.
Traceable = Callable[..., Any]


class ValueType(types.Hashable):
    """Numba's type for one subclass of `Value`."""

    def __init__(self, cls: type[Value]) -> None:
        self.cls = cls
        super().__init__(cls.__name__)

    def stands_for(self, other: types.Type) -> bool:
        return isinstance(other, ValueType) and other.cls in self.cls.__stands_for__

    def can_convert_from(self, typing: Context, other: types.Type) -> Conversion | None:
        return Conversion.safe if self.stands_for(other) else None

    def unify(self, typing: Context, other: types.Type) -> types.Type | None:
        if isinstance(other, ValueType) and other.stands_for(self):
            return other
        return self if self.stands_for(other) else either_of(self, other)


class IterableValueType(ValueType, types.IterableType):
    """Numba's type for a `values.IterableValue`."""

    @property
    def iterator_type(self) -> "ValueIteratorType":
        return ValueIteratorType(self)


class ValueIteratorType(types.SimpleIteratorType):
    """A pointer to what is left of an iterable value."""

    def __init__(self, source: ValueType) -> None:
        self.source = source
        item, _ = get_args(_hints(_first_and_rest(source.cls))["return"])
        super().__init__(f"iter({source})", numba_type(item))


@register_model(ValueType)
@register_model(IterableValueType)
class _ValueModel(models.PrimitiveModel):
    def __init__(self, manager: DataModelManager, kind: ValueType) -> None:
        super().__init__(manager, kind, ir.LiteralStructType([WORD] * len(fields_of(kind.cls))))


@register_model(ValueIteratorType)
class _IteratorModel(models.PrimitiveModel):
    def __init__(self, manager: DataModelManager, kind: ValueIteratorType) -> None:
        super().__init__(manager, kind, manager[kind.source].get_value_type().as_pointer())


@cache
def _hints(function: Traceable | None) -> dict[str, type]:
    return get_type_hints(function)


def _first_and_rest(cls: type) -> Traceable | None:
    return getattr(cls, "__first_and_rest__", None)


def numba_type(hint: type) -> types.Type:
    """The Numba type of an annotation."""
    if hint in (int, bool):
        return types.int64 if hint is int else types.boolean
    return IterableValueType(hint) if _first_and_rest(hint) else ValueType(hint)


def to_traced(builder: ir.IRBuilder, kind: types.Type, value: ir.Value) -> Value | Flag | Word:
    """A Numba value as traced code takes it."""
    if isinstance(kind, ValueType):
        fields = range(len(fields_of(kind.cls)))
        return kind.cls.__from_words__(
            *(Word.once_used(builder, partial(builder.extract_value, value, i)) for i in fields)
        )
    if isinstance(kind, types.Boolean):
        return Flag(builder, value)
    return Word(builder, builder.trunc(value, WORD))


def from_traced(builder: ir.IRBuilder, kind: types.Type, result: Value | Traced | int) -> ir.Value:
    """What traced code gave, as a Numba value."""
    if isinstance(result, Value):
        return cgutils.make_anonymous_struct(builder, [emitted(w) for w in words_of(result)])
    return emitted(result) if kind == types.boolean else builder.zext(emitted(result), WIDE)


def _accepted(hint: type, given: types.Type) -> types.Type | None:
    """The type that an argument is passed as, or None if it does not fit the annotation."""
    if isinstance(given, types.Optional):  # the call then raises if it is None, as Python's does
        return _accepted(hint, given.type)
    if isinstance(given, ValueType):
        return given if issubclass(given.cls, hint) else None
    if hint in (int, bool) and isinstance(given, types.Integer | types.Boolean):
        return numba_type(hint)
    return None


def _signature(
    function: Traceable, given: Sequence[types.Type], named: dict[str, types.Type]
) -> Signature:
    """Check a call against the function's annotations, keywords and defaults."""
    hints, python = _hints(function), inspect.signature(function)
    try:
        bound = python.bind(*given, **named).arguments
    except TypeError as error:
        raise errors.TypingError(f"{function.__qualname__}(): {error}") from None
    kinds = []
    for name, parameter in python.parameters.items():
        hint = hints.get(name, object)
        kinds.append(_accepted(hint, bound[name]) if name in bound else numba_type(hint))
        if kinds[-1] is None:
            raise errors.TypingError(
                f"{function.__qualname__}(): `{parameter.name}` cannot be {bound[name]}"
            )
    returned: object = hints["return"]
    result = given[0] if returned is Self else numba_type(hints["return"])
    return signature(result, *kinds).replace(pysig=python)


def _tracer(function: Traceable) -> Lowering:
    def lower(
        context: BaseContext, builder: ir.IRBuilder, call: Signature, values: Sequence[ir.Value]
    ) -> ir.Value:
        arguments = [to_traced(builder, k, v) for k, v in zip(call.args, values, strict=True)]
        return from_traced(builder, call.return_type, function(*arguments))

    return lower


@cache
def _template(function: Traceable, bound: bool) -> type[AbstractTemplate]:
    class Template(AbstractTemplate):
        key = function

        def generic(
            self, given: Sequence[types.Type], named: dict[str, types.Type]
        ) -> Signature | None:
            if not bound:
                return _signature(function, given, named)
            return _signature(function, (self.this, *given), named).as_method()

    lower_builtin(function, types.VarArg(types.Any))(_tracer(function))
    cpu_target.target_context.refresh()
    return Template


@cache
def traced_intrinsic(function: Traceable) -> Traceable:
    """Register a branch-free function with Numba, and return what compiled code should call."""
    cpu_target.typing_context.insert_global(function, types.Function(_template(function, False)))
    return function


@typeof_impl.register(Value)
def _typeof(value: Value, context: object) -> types.Type:
    return numba_type(type(value))


@lower_cast(ValueType, ValueType)
def _with_the_same_words(
    context: BaseContext, builder: ir.IRBuilder, given: ValueType, _: ValueType, value: ir.Value
) -> ir.Value:
    return value


class _ClassType(types.Function):
    """Numba's type for a `Constructible` class itself."""

    def __init__(self, cls: Constructible) -> None:
        self.cls = cls
        super().__init__(_template(cls.__make__, bound=False))  # type: ignore[attr-defined]


register_model(_ClassType)(models.OpaqueModel)
typeof_impl.register(Constructible)(lambda cls, context: _ClassType(cls))
lower_getattr_generic(_ClassType)(lambda context, *_: context.get_dummy_value())


@infer_getattr
class _StaticMethods(AttributeTemplate):
    key = _ClassType

    def generic_resolve(self, kind: _ClassType, name: str) -> types.Type | None:
        member = None if name.startswith("_") else vars(kind.cls).get(name)
        is_static = isinstance(member, staticmethod)
        return types.Function(_template(getattr(kind.cls, name), False)) if is_static else None


@lower_constant(ValueType)
def _constant(
    context: BaseContext, builder: ir.IRBuilder, kind: ValueType, value: Value
) -> ir.Value:
    return from_traced(builder, kind, value)


@infer_getattr
class _Attributes(AttributeTemplate):
    key = ValueType

    def generic_resolve(self, kind: ValueType, name: str) -> types.Type | None:
        member = None if name.startswith("_") else inspect.getattr_static(kind.cls, name, None)
        if isinstance(member, property):
            hint = _hints(member.fget)["return"]
            return None if get_args(hint) else numba_type(hint)  # a list is for Python alone
        if inspect.ismemberdescriptor(member):  # one of its words
            return numba_type(int)
        if inspect.isfunction(member):
            return types.BoundFunction(_template(member, bound=True), kind)
        return None


_properties_read: list[set[tuple[type[Value], str]]] = [set()]  # for each compilation under way


@contextmanager
def noting_properties() -> Iterator[set[tuple[type[Value], str]]]:
    """The class and name of each property that the code compiled meanwhile reads. Hold the lock."""
    _properties_read.append(set())
    try:
        yield _properties_read[-1]
    finally:
        _properties_read.pop()


@lower_getattr_generic(ValueType)
def _property(
    context: BaseContext, builder: ir.IRBuilder, kind: ValueType, value: ir.Value, name: str
) -> ir.Value:
    _properties_read[-1].add((kind.cls, name))
    result = getattr(to_traced(builder, kind, value), name)
    return from_traced(builder, _Attributes(None).generic_resolve(kind, name), result)


def _register_operator(
    function: Callable[..., object], method: str, operands: int, negated: bool = False
) -> None:
    class Template(AbstractTemplate):
        def generic(
            self, given: Sequence[types.Type], named: dict[str, types.Type]
        ) -> Signature | None:
            if len(given) == operands and isinstance(given[0], ValueType):
                member = getattr(given[0].cls, method, None)
                if inspect.isfunction(member):
                    return _signature(member, given, named)
            return None

    def apply(first: Value, *rest: Value) -> object:
        result = getattr(first, method)(*rest)
        return no(result) if negated else result

    infer_global(function)(Template)
    lower_builtin(function, *[ValueType] * operands)(_tracer(apply))


for _name in ("and", "or", "sub"):
    for _spelling in (f"__{_name}__", f"__i{_name}__"):
        _register_operator(getattr(operator, _spelling), f"__{_name}__", 2)
_register_operator(operator.contains, "__contains__", 2)
_register_operator(operator.eq, "__eq__", 2)
_register_operator(operator.ne, "__eq__", 2, negated=True)
_register_operator(len, "__len__", 1)
_register_operator(bool, "__bool__", 1)
_register_operator(operator.truth, "__bool__", 1)
_register_operator(operator.not_, "__bool__", 1, negated=True)


@lower_builtin("getiter", IterableValueType)
def _iterate(
    context: BaseContext, builder: ir.IRBuilder, call: Signature, values: Sequence[ir.Value]
) -> ir.Value:
    return cgutils.alloca_once_value(builder, values[0])


@lower_builtin("iternext", ValueIteratorType)
@iternext_impl(RefType.UNTRACKED)
def _next(
    context: BaseContext,
    builder: ir.IRBuilder,
    call: Signature,
    values: Sequence[ir.Value],
    result: _IternextResult,
) -> None:
    (kind,), (pointer,) = call.args, values
    left = to_traced(builder, kind.source, builder.load(pointer))
    first_and_rest = _first_and_rest(kind.source.cls)
    assert first_and_rest
    item, rest = first_and_rest(left)
    builder.store(from_traced(builder, kind.source, rest), pointer)
    result.set_valid(emitted(kind.source.cls.__bool__(left)))
    result.yield_(from_traced(builder, kind.yield_type, item))


def call_for_word(
    context: BaseContext,
    builder: ir.IRBuilder,
    function: CompileResult,
    arguments: Sequence[ir.Value],
) -> ir.Value:
    """Call a compiled function for the first word of its value: `FULL` if it raises or gives None.

    The failure is data, not an exit from the caller's loop, which can therefore still vectorise.
    """
    call = function.signature
    context.add_linking_libs([function.library])
    status, value = context.call_internal_no_propagate(builder, function.fndesc, call, arguments)
    failed = builder.or_(status.is_error, status.is_none)
    return builder.select(failed, WORD(FULL), builder.extract_value(value, 0))
