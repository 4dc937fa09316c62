"""Words and conditions that emit LLVM instructions when Python operates on them."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from llvmlite import ir

from belote_sim.native.words import FULL

BIT, WORD, WIDE = ir.IntType(1), ir.IntType(32), ir.IntType(64)
ENTRY_TYPE = ir.FunctionType(WIDE, [WIDE.as_pointer()])  # of every routine: it takes a frame
LANE_LOOP = "belote_sim.lanes"  # marks the loops that are meant to vectorise

T = TypeVar("T", bound="Traced")


def emitted(value: Traced | int) -> ir.Value:
    """The LLVM value of a traced or constant word or condition."""
    if isinstance(value, Traced):
        return value.value
    return BIT(int(value)) if isinstance(value, bool) else WORD(value & FULL)


def _operator(instruction: str, reflected: bool = False) -> Callable[[T, Traced | int], T]:
    def apply(self: T, other: Traced | int) -> T:
        operands = (emitted(other), self.value) if reflected else (self.value, emitted(other))
        return type(self)(self.builder, getattr(self.builder, instruction)(*operands))

    return apply


def _comparison(symbol: str) -> Callable[[Traced, Traced | int], Flag]:
    def compare(self: Traced, other: Traced | int) -> Flag:
        return Flag(self.builder, self.builder.icmp_unsigned(symbol, self.value, emitted(other)))

    return compare


_differs = _comparison("!=")


class Traced:
    """A value that exists only once the compiled code runs."""

    def __init__(self, builder: ir.IRBuilder, value: ir.Value) -> None:
        self.builder = builder
        self.value = value

    def __bool__(self) -> bool:
        raise TypeError("traced code cannot branch: use `where`")

    __and__ = __rand__ = _operator("and_")
    __or__ = __ror__ = _operator("or_")
    __xor__ = __rxor__ = _operator("xor")
    # `object` promises a `bool` from these two, which no traced comparison can give.
    __eq__: Any = _comparison("==")
    __ne__: Any = _differs


class Flag(Traced):
    """A traced condition."""

    def select(self, then: Traced | int, otherwise: Traced | int) -> Traced:
        value = self.builder.select(self.value, emitted(then), emitted(otherwise))
        return (Flag if value.type == BIT else Word)(self.builder, value)


class Word(Traced):
    """A traced unsigned 32-bit integer."""

    __add__ = __radd__ = _operator("add")
    __mul__ = __rmul__ = _operator("mul")
    __sub__, __rsub__ = _operator("sub"), _operator("sub", reflected=True)
    __lshift__, __rlshift__ = _operator("shl"), _operator("shl", reflected=True)
    __rshift__, __rrshift__ = _operator("lshr"), _operator("lshr", reflected=True)
    __floordiv__ = _operator("udiv")
    __lt__, __le__ = _comparison("<"), _comparison("<=")
    __gt__, __ge__ = _comparison(">"), _comparison(">=")

    def __neg__(self) -> Word:
        return Word(self.builder, self.builder.neg(self.value))

    def __invert__(self) -> Word:
        return Word(self.builder, self.builder.not_(self.value))

    def select(self, then: Traced | int, otherwise: Traced | int) -> Traced:
        return _differs(self, 0).select(then, otherwise)

    def count_bits(self) -> Word:
        return Word(self.builder, self.builder.ctpop(self.value))

    def call(self, symbol: str, words: Sequence[Traced | int]) -> tuple[Word, Word]:
        """Call the routine of this name with a frame of words, for the two words of its result."""
        builder, module = self.builder, self.builder.module
        routine = module.globals.get(symbol) or ir.Function(module, ENTRY_TYPE, symbol)
        with builder.goto_entry_block():
            frame = builder.alloca(WIDE, len(words))
        for slot, word in enumerate(words):
            builder.store(builder.zext(emitted(word), WIDE), builder.gep(frame, [WIDE(slot)]))
        result = builder.call(routine, [frame])
        low, high = (builder.trunc(builder.lshr(result, WIDE(shift)), WORD) for shift in (0, 32))
        return Word(builder, low), Word(builder, high)

    def multiply(self, other: Traced | int) -> tuple[Word, Word]:
        builder = self.builder
        product = builder.mul(builder.zext(self.value, WIDE), builder.zext(emitted(other), WIDE))
        high = builder.trunc(builder.lshr(product, WIDE(32)), WORD)
        return Word(builder, high), self * other
