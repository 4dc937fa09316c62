"""Arithmetic on the items of narrow arrays, such as `int8` and `float32`.

NumPy keeps such a number narrow when it meets one of Python's own, and Numba widens it to 64 bits.
Numba's types stay as they are here. Wherever it is sure what a value would be in Python, it is cut
down to that.
"""

import operator
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache
from itertools import product

import numpy as np
from llvmlite.ir import IRBuilder, Value
from numba import from_dtype, types
from numba.core import ir
from numba.core.base import BaseContext
from numba.core.compiler import StateDict
from numba.core.compiler_machinery import FunctionPass, register_pass
from numba.core.ir_utils import build_definitions
from numba.core.typing import Context, Signature
from numba.extending import intrinsic
from numba.np.numpy_support import as_dtype

from belote_sim.native.instructions import Lowering
from belote_sim.native.lowering import ValueType

Kinds = frozenset[type]  # the classes that a variable may have in Python

_UNKNOWN: Kinds = frozenset({object})
_PLAIN = {types.Boolean: bool, types.Integer: int, types.Float: float}
_GIVE_PLAIN_NUMBERS = (int, float, bool, len)


def _is_narrow(kind: types.Type | None) -> bool:
    return isinstance(kind, types.Integer | types.Float) and kind.bitwidth < 64


def _plain(kind: types.Type) -> Kinds:
    found = (cls for numbas, cls in _PLAIN.items() if isinstance(kind, numbas))
    return frozenset({next(found, object)})


def _results(operation: Callable[..., object], *operands: Kinds) -> Kinds:
    """NumPy itself is asked."""
    found = set()
    for classes in product(*operands):
        result: type = object
        with suppress(TypeError):
            result = type(operation(*(cls(1) for cls in classes)))
        found.add(result)
    return frozenset(found)


def _only_narrow(kinds: Kinds) -> types.Type | None:
    if len(kinds) == 1 and issubclass(cls := next(iter(kinds)), np.number):
        kind = from_dtype(np.dtype(cls))
        return kind if _is_narrow(kind) else None
    return None


@cache
def _cut_to(narrow: types.Type) -> Callable[..., object]:
    def cut(typing: Context, wide: types.Type) -> tuple[Signature, Lowering]:
        def lower(
            context: BaseContext, builder: IRBuilder, call: Signature, values: Sequence[Value]
        ) -> Value:
            short = context.cast(builder, values[0], wide, narrow)
            return context.cast(builder, short, narrow, wide)

        return wide(wide), lower

    return intrinsic(cut)


@intrinsic
def widened(typing: Context, number: types.Type) -> tuple[Signature, Lowering]:
    """Goes round `int` and `float`, which in Numba leave a narrow number narrow."""
    wide = types.float64 if isinstance(number, types.Float) else types.int64

    def lower(
        context: BaseContext, builder: IRBuilder, call: Signature, values: Sequence[Value]
    ) -> Value:
        return context.cast(builder, values[0], number, call.return_type)

    return (wide if _is_narrow(number) else number)(number), lower


def _operands(value: object) -> list[ir.Var]:
    if isinstance(value, ir.Expr) and value.op in ("binop", "inplace_binop"):
        return [value.lhs, value.rhs]
    return [value.value] if isinstance(value, ir.Expr) and value.op == "unary" else []


class _Origins:
    """What each variable of a function would be in Python."""

    def __init__(self, state: StateDict) -> None:
        self._types = state.typemap
        self._is_the_strategy = getattr(state.func_id.func, "is_the_strategy", False)
        self._kinds: dict[str, Kinds] = {}
        blocks = state.func_ir.blocks.values()
        statements = [each for block in blocks for each in block.find_insts(ir.Assign)]
        self._made_by = {each.target.name: each.value for each in statements}
        before = None
        while before != self._kinds:
            before = dict(self._kinds)
            for each in statements:
                found = self._of_value(each.value, self._types[each.target.name])
                self._kinds[each.target.name] = self.of(each.target) | found

    def of(self, variable: object) -> Kinds:
        return self._kinds.get(getattr(variable, "name", ""), frozenset())

    def _of_value(self, value: object, kind: types.Type) -> Kinds:
        if not isinstance(kind, types.Number | types.Boolean):
            return _UNKNOWN
        if isinstance(value, ir.Var):
            return self.of(value)
        if isinstance(value, ir.Const | ir.Global | ir.FreeVar):
            return frozenset({type(value.value)})
        if isinstance(value, ir.Expr) and value.op == "phi":
            return frozenset().union(*map(self.of, value.incoming_values))
        if isinstance(value, ir.Expr) and (operands := _operands(value)):
            return _results(value.fn, *map(self.of, operands))
        if self._is_pythons_own(value):
            return _plain(kind)
        return frozenset({as_dtype(kind).type}) if _is_narrow(kind) else _UNKNOWN

    def _is_widened(self, called: ir.Var) -> bool:
        return getattr(self._made_by.get(called.name), "value", None) is widened

    def _is_pythons_own(self, value: object) -> bool:
        """A parameter, a fact of a view or a card, a count from `range`, or what `int` gives."""
        if not isinstance(value, ir.Expr):
            return isinstance(value, ir.Arg) and self._is_the_strategy
        if value.op == "getattr":
            return isinstance(self._types[value.value.name], ValueType)
        if value.op == "pair_first":
            iterator = self._made_by[value.value.name].value
            return isinstance(self._types[iterator.name], types.RangeIteratorType)
        called = self._types[value.func.name] if value.op == "call" else None
        is_a_method = isinstance(getattr(called, "this", None), ValueType)
        is_widened = called is not None and self._is_widened(value.func)
        return (
            is_a_method or is_widened or getattr(called, "typing_key", None) in _GIVE_PLAIN_NUMBERS
        )


@register_pass(mutates_CFG=False, analysis_only=False)
class KeepNarrow(FunctionPass):
    _name = "belote_sim_keep_narrow"

    def __init__(self) -> None:
        super().__init__()

    def run_pass(self, state: StateDict) -> bool:
        # A `numba.njit` helper widens its numbers when Python calls it too.
        is_jitted = getattr(state.func_id.func, "is_jitted", False)
        if is_jitted or not any(map(_is_narrow, state.typemap.values())):
            return False
        origins = _Origins(state)
        for block in state.func_ir.blocks.values():
            block.body = [
                new for old in block.body for new in self._mended(state, origins, old, block.scope)
            ]
        state.func_ir._definitions = build_definitions(state.func_ir.blocks)
        return True

    def _mended(
        self, state: StateDict, origins: _Origins, statement: ir.Stmt, scope: ir.Scope
    ) -> list[ir.Stmt]:
        if not isinstance(statement, ir.Assign) or not (operands := _operands(statement.value)):
            return [statement]
        place, operation, before, after = statement.loc, statement.value, [], []

        def spare(like: ir.Var) -> ir.Var:
            variable = scope.make_temp(place)
            state.typemap[variable.name] = state.typemap[like.name]
            return variable

        def cutting(wide: ir.Var, narrow: types.Type, target: ir.Var) -> ir.Assign:
            cut = ir.Expr.unary(operator.pos, wide, place)
            cut.fn = _cut_to(narrow)
            state.typingctx.refresh()  # the intrinsic may be new
            function = state.typingctx.resolve_value_type(cut.fn)
            given = (state.typemap[wide.name],)
            state.calltypes[cut] = function.get_call_type(state.typingctx, given, {})
            return ir.Assign(cut, target, place)

        # A float of Python's is rounded before it meets a `float32`, in a comparison too.
        kinds = list(map(origins.of, operands))
        if len(operands) == 2 and _only_narrow(_results(operator.add, *kinds)) == types.float32:
            for side, operand in zip(("lhs", "rhs"), operands, strict=True):
                if state.typemap[operand.name] == types.float64:
                    setattr(operation, side, spare(operand))
                    before.append(cutting(operand, types.float32, getattr(operation, side)))
        if narrow := _only_narrow(_results(operation.fn, *kinds)):
            target, statement.target = statement.target, spare(statement.target)
            after.append(cutting(statement.target, narrow, target))
        return [*before, statement, *after]
