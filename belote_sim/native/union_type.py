"""Numba's type for a variable that is one kind of thing here and another there.

`view.winning and view.we_took` is a set of cards or a bool. Nothing can be done with both but to
test them, so their truth is all that is kept. Any other use finds no compiled form.
"""

import operator
from collections.abc import Iterable, Sequence

from llvmlite import ir
from numba import types
from numba.core.base import BaseContext
from numba.core.datamodel.models import BooleanModel
from numba.core.imputils import lower_cast
from numba.core.typeconv import Conversion
from numba.core.typing import Context, Signature
from numba.core.typing.templates import AbstractTemplate, infer_global
from numba.extending import lower_builtin, register_model


class EitherType(types.Type):
    def __init__(self, kinds: Iterable[types.Type]) -> None:
        self.kinds = sorted({types.unliteral(kind) for kind in kinds}, key=str)
        super().__init__(f"Either({', '.join(map(str, self.kinds))})")

    def unify(self, typing: Context, other: types.Type) -> "EitherType | None":
        if isinstance(other, EitherType):
            return EitherType([*self.kinds, *other.kinds])
        return either_of(*self.kinds, other)

    def can_convert_from(self, typing: Context, other: types.Type) -> Conversion | None:
        return Conversion.safe if self.unify(typing, other) == self else None


def either_of(*kinds: types.Type) -> EitherType | None:
    """None if one of them has no truth, or may be None, which Numba unifies in its own way."""

    def has_truth(kind: types.Type) -> bool:
        is_a_value = hasattr(getattr(kind, "cls", object), "__bool__")
        return is_a_value or isinstance(kind, types.Boolean | types.Number | types.List)

    return EitherType(kinds) if all(map(has_truth, kinds)) else None


register_model(EitherType)(BooleanModel)


@lower_cast(types.Any, EitherType)
def _keep_the_truth(
    context: BaseContext, builder: ir.IRBuilder, given: types.Type, _: EitherType, value: ir.Value
) -> ir.Value:
    plain = types.unliteral(given)
    return context.is_true(builder, plain, context.cast(builder, value, given, plain))


class _Test(AbstractTemplate):
    def generic(self, given: Sequence[types.Type], named: object) -> Signature | None:
        is_either = len(given) == 1 and isinstance(given[0], EitherType)
        return types.boolean(*given) if is_either else None


for _test in (bool, operator.truth, operator.not_):
    infer_global(_test)(_Test)
for _test in (bool, operator.truth):
    lower_builtin(_test, EitherType)(lambda context, builder, call, values: values[0])
lower_builtin(operator.not_, EitherType)(
    lambda context, builder, call, values: builder.not_(values[0])
)
