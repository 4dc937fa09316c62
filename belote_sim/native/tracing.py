"""Words and conditions that emit LLVM instructions when Python operates on them.

Each holds one value, or a SIMD vector of them. The two do not mix, but a constant goes with either.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache
from typing import Any, Self, TypeVar

from llvmlite import ir

from belote_sim.native.words import FULL

BIT, WORD, WIDE = ir.IntType(1), ir.IntType(32), ir.IntType(64)
ENTRY_TYPE = ir.FunctionType(WIDE, [WIDE.as_pointer()])  # of every routine: it takes a frame
LANE_LOOP = "belote_sim.lanes"  # marks the loops that are meant to vectorise
_SIGN, _EXPONENT = 0x8000_0000, 0x7F80_0000  # of a 32-bit float

T = TypeVar("T", bound="Traced")


def emitted(value: Traced | int) -> ir.Value:
    """The LLVM value of a traced or constant word or condition."""
    if isinstance(value, Traced):
        return value.value
    return BIT(int(value)) if isinstance(value, bool) else WORD(value & FULL)


@lru_cache(maxsize=4096, typed=True)
def _in_every_place(constant: int, count: int) -> ir.Value:
    """Remembered, since llvmlite is slow to make a constant vector and to write it out."""
    value = emitted(constant)
    return ir.Constant(ir.VectorType(value.type, count), [value] * count)


def _operator(instruction: str, reflected: bool = False) -> Callable[[T, Traced | int], T]:
    def apply(self: T, other: Traced | int) -> T:
        operands = (self.like(other), self.value) if reflected else (self.value, self.like(other))
        return type(self)(self.builder, getattr(self.builder, instruction)(*operands))

    return apply


def _comparison(symbol: str) -> Callable[[Traced, Traced | int], Flag]:
    def compare(self: Traced, other: Traced | int) -> Flag:
        return Flag(self.builder, self.builder.icmp_unsigned(symbol, self.value, self.like(other)))

    return compare


_differs = _comparison("!=")


class Traced:
    """A value that exists only once the compiled code runs."""

    _block: ir.Block
    _emit: Callable[[], ir.Value]

    def __init__(self, builder: ir.IRBuilder, value: ir.Value) -> None:
        self.builder = builder
        self.value = value

    @classmethod
    def once_used(cls, builder: ir.IRBuilder, emit: Callable[[], ir.Value]) -> Self:
        """One whose instructions `emit` writes, into the present block, only if it is used."""
        traced = cls.__new__(cls)
        traced.builder, traced._block, traced._emit = builder, builder.block, emit
        return traced

    @cached_property
    def value(self) -> ir.Value:
        if self.builder.block is self._block:
            return self._emit()
        with self.builder.goto_block(self._block):
            return self._emit()

    def __bool__(self) -> bool:
        raise TypeError("traced code cannot branch: use `where`")

    def like(self, other: Traced | int) -> ir.Value:
        """The LLVM value of another word or condition, as a vector if this is one."""
        if isinstance(other, Traced) or not isinstance(self.value.type, ir.VectorType):
            return emitted(other)
        return _in_every_place(other, self.value.type.count)

    def _shaped(self, element: ir.Type) -> ir.Type:
        own = self.value.type
        return ir.VectorType(element, own.count) if isinstance(own, ir.VectorType) else element

    __and__ = __rand__ = _operator("and_")
    __or__ = __ror__ = _operator("or_")
    __xor__ = __rxor__ = _operator("xor")
    # `object` promises a `bool` from these two, which no traced comparison can give.
    __eq__: Any = _comparison("==")
    __ne__: Any = _differs


class Flag(Traced):
    """A traced condition."""

    def select(self, then: Traced | int, otherwise: Traced | int) -> Traced:
        value = self.builder.select(self.value, self.like(then), self.like(otherwise))
        return (Flag if value.type == self.value.type else Word)(self.builder, value)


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
        kind = self.value.type
        suffix = f"v{kind.count}i32" if isinstance(kind, ir.VectorType) else "i32"
        name, signature = f"llvm.ctpop.{suffix}", ir.FunctionType(kind, [kind])
        count = self.builder.module.declare_intrinsic(name, fnty=signature)
        return Word(self.builder, self.builder.call(count, [self.value]))

    def highest_bit(self) -> Word:
        """AVX2 cannot count leading zeros, but a float's exponent says the same. Rounding cannot
        carry into it once the bit below the highest is cleared."""
        builder, floats, words = self.builder, self._shaped(ir.FloatType()), self.value.type
        nearly = builder.sitofp((self & ~(self >> 1)).value, floats)
        power = Word(builder, builder.bitcast(nearly, words)) & _EXPONENT
        below_the_sign = Word(builder, builder.fptosi(builder.bitcast(power.value, floats), words))
        return Word(builder, (self >= _SIGN).select(_SIGN, below_the_sign).value)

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
        builder, wide = self.builder, self._shaped(WIDE)
        product = builder.mul(builder.zext(self.value, wide), builder.zext(self.like(other), wide))
        shifted = builder.lshr(product, builder.zext(self.like(32), wide))
        return Word(builder, builder.trunc(shifted, self.value.type)), self * other
