"""`==`, `is` and truth, where Numba's differ from Python's.

Numba takes "a card or None" for a card, and raises if it is None. It says that two things of unlike
types are never the same, even if one is a card and the other may be. So once the types are known,
such tests are replaced.
"""

import operator
from collections.abc import Callable, Sequence

from llvmlite.ir import IRBuilder, Value
from numba import types
from numba.core import cgutils, ir
from numba.core.base import BaseContext
from numba.core.compiler import StateDict
from numba.core.compiler_machinery import FunctionPass, register_pass
from numba.core.typing import Context, Signature
from numba.core.typing.templates import AbstractTemplate, infer_global
from numba.extending import intrinsic, overload_method

from belote_sim.native.instructions import Lowering
from belote_sim.native.lowering import ValueType, numba_type, traced_intrinsic
from belote_sim.native.union_type import EitherType
from belote_sim.plugins.dialect.wording import NO_TEXT, Refusal, only_its_truth
from belote_sim.views.bids import Bid
from belote_sim.views.cards import SUIT_IS_NO_SET, Card, Cards, Suit
from belote_sim.views.words import word_of

_IS_NEGATED = {operator.eq: False, operator.is_: False, operator.ne: True, operator.is_not: True}
_SUIT, _CARD, _CARDS, _BID = map(numba_type, (Suit, Card, Cards, Bid))


class _AgainstNone(AbstractTemplate):
    def generic(self, given: Sequence[types.Type], named: object) -> Signature | None:
        return types.boolean(*given) if types.none in given else None


class _TruthOfNone(AbstractTemplate):
    def generic(self, given: Sequence[types.Type], named: object) -> Signature | None:
        return types.boolean(*given) if any(map(_may_be_none, given)) else None


infer_global(operator.eq)(_AgainstNone)
infer_global(operator.ne)(_AgainstNone)
infer_global(operator.truth)(_TruthOfNone)
infer_global(operator.not_)(_TruthOfNone)


@overload_method(ValueType, "__hash__", strict=False)
def _hash(value: ValueType) -> Callable[[Card], int] | None:
    """So that cards and suits can be the keys of a dict, or in a set."""
    word = traced_intrinsic(word_of)
    return (lambda value: word(value)) if value in (_SUIT, _CARD, _CARDS, _BID) else None


def without_none(kind: types.Type) -> types.Type:
    return kind.type if isinstance(kind, types.Optional) else kind


def _may_be_none(kind: types.Type) -> bool:
    return isinstance(kind, types.Optional | types.NoneType)


def _applied(
    context: BaseContext,
    builder: IRBuilder,
    test: object,
    kinds: Sequence[types.Type],
    values: Sequence[Value],
) -> Value:
    """Numba's own test, of things that are not None."""
    typing = context.typing_context
    function = typing.resolve_value_type(test)
    call = function.get_call_type(typing, tuple(map(without_none, kinds)), {})
    given = zip(values, kinds, call.args, strict=True)
    arguments = [context.cast(builder, value, kind, wanted) for value, kind, wanted in given]
    return context.get_function(function, call)(builder, arguments)


def _is_there(context: BaseContext, builder: IRBuilder, kind: types.Type, value: Value) -> Value:
    if isinstance(kind, types.Optional):
        return cgutils.as_bool_bit(builder, context.make_helper(builder, kind, value).valid)
    return cgutils.false_bit if kind == types.none else cgutils.true_bit


def _lowering(test: object, is_negated: bool) -> Lowering:
    """Of `bool` or of a comparison. None is false, and equals only None."""

    def lower(
        context: BaseContext, builder: IRBuilder, call: Signature, values: Sequence[Value]
    ) -> Value:
        given = zip(call.args, values, strict=True)
        there = [_is_there(context, builder, kind, value) for kind, value in given]
        neither = builder.not_(builder.or_(there[0], there[-1]))
        result = cgutils.alloca_once_value(builder, cgutils.false_bit if test is bool else neither)
        if types.none not in call.args:
            with builder.if_then(builder.and_(there[0], there[-1])):
                builder.store(_applied(context, builder, test, call.args, values), result)
        return builder.not_(builder.load(result)) if is_negated else builder.load(result)

    return lower


def _replacement(test: object, is_negated: bool) -> Callable[..., object]:
    def of_one(typing: Context, only: types.Type) -> tuple[Signature, Lowering]:
        return types.boolean(only), _lowering(test, is_negated)

    def of_two(typing: Context, left: types.Type, right: types.Type) -> tuple[Signature, Lowering]:
        return types.boolean(left, right), _lowering(test, is_negated)

    return intrinsic(of_one if test is bool else of_two)


_REPLACEMENTS = {
    (test, is_negated): _replacement(test, is_negated)
    for test in (bool, operator.eq, operator.is_)
    for is_negated in (False, True)
}


def _complaint(test: object, left: types.Type, right: types.Type) -> str | None:
    kinds = {without_none(left), without_none(right)}
    if kinds == {_SUIT, _CARDS}:
        return SUIT_IS_NO_SET
    if test is not operator.is_ or types.none in kinds:
        return None
    if kinds == {_CARDS}:
        return "In Python, `is` tells two equal sets of cards apart. Write `==`."
    if _BID in kinds:
        return "In Python, `is` tells two equal calls apart. Write `==`."
    for kind in kinds:
        if isinstance(kind, EitherType):
            return only_its_truth(str(kind))
    return None


def _refuse_cards_as_text(state: StateDict, value: object) -> None:
    """Numba would give the name of the type."""
    if not isinstance(value, ir.Expr) or value.op != "call" or not value.args:
        return
    called, given = state.typemap[value.func.name], state.typemap[value.args[0].name]
    makes_text = getattr(called, "typing_key", None) in (str, repr)
    if makes_text and isinstance(without_none(given), ValueType):
        raise Refusal(NO_TEXT, value.loc.filename, value.loc.line)


@register_pass(mutates_CFG=False, analysis_only=False)
class CompareAsPython(FunctionPass):
    _name = "belote_sim_compare_as_python"

    def __init__(self) -> None:
        super().__init__()

    def run_pass(self, state: StateDict) -> bool:
        for block in state.func_ir.blocks.values():
            for statement in block.find_insts(ir.Assign):
                _refuse_cards_as_text(state, statement.value)
                is_a_test = state.typemap[statement.target.name] == types.boolean
                if is_a_test and isinstance(statement.value, ir.Expr):
                    self._mend(state, statement)
        return True

    def _mend(self, state: StateDict, statement: ir.Assign) -> None:
        old = statement.value
        test: object
        if old.op == "binop" and old.fn in _IS_NEGATED:
            operands, is_negated = [old.lhs, old.rhs], _IS_NEGATED[old.fn]
            test = operator.is_ if old.fn in (operator.is_, operator.is_not) else operator.eq
        elif old.op == "unary" and old.fn is operator.not_:
            operands, is_negated, test = [old.value], True, bool
        elif old.op == "call" and getattr(state.typemap[old.func.name], "typing_key", 0) is bool:
            operands, is_negated, test = old.args, False, bool
        else:
            return
        kinds = tuple(state.typemap[operand.name] for operand in operands)
        if len(kinds) == 2 and (complaint := _complaint(test, *kinds)):
            raise Refusal(complaint, old.loc.filename, old.loc.line)
        if any(map(_may_be_none, kinds)):
            new = ir.Expr.unary if test is bool else ir.Expr.binop
            statement.value = new(operator.not_ if test is bool else test, *operands, old.loc)
            statement.value.fn = _REPLACEMENTS[test, is_negated]
            function = state.typingctx.resolve_value_type(statement.value.fn)
            state.calltypes[statement.value] = function.get_call_type(state.typingctx, kinds, {})
