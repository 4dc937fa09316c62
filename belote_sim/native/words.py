"""Branch-free arithmetic on unsigned 32-bit words.

A function written with these helpers and the integer operators, with no `if` on its arguments,
runs unchanged on three kinds of value:

- Python integers, for one deal;
- NumPy `int64` arrays, for a table of deals;
- `tracing.Word`, which emits LLVM instructions in place of computing.

That is how a rule is written once. Only traced words wrap at 32 bits, so mask with `FULL` whatever
may overflow or go negative. Conditions combine with `&`, `|` and `no`.

Such functions are annotated with `int` and `bool`. This module and `lowering` are the seam where
the other two kinds pass for those.
"""

from collections.abc import Sequence
from typing import Any, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

FULL = 0xFFFF_FFFF
_EACH_BYTE = 0x0101_0101

T = TypeVar("T", int, bool)


def where(condition: Any, then: T, otherwise: T) -> T:
    """`then if condition else otherwise`. A word is true unless it is zero."""
    if isinstance(condition, int):
        return then if condition else otherwise
    if isinstance(condition, np.ndarray | np.generic):
        chosen: Any = np.where(condition, then, otherwise)
        return chosen
    return condition.select(then, otherwise)


def as_one(words: NDArray[np.integer]) -> int:
    """An array, for a branch-free function that is annotated with `int`."""
    return cast(int, words)


def no(condition: bool) -> bool:
    """`not condition`."""
    return condition ^ True


def either(first: int, second: int) -> int:
    """`first or second`."""
    return where(first, first, second)


def one_of_four(index: int, words: Sequence[int]) -> int:
    """`words[index]`."""
    odd = index & 1
    return where(index & 2, where(odd, words[3], words[2]), where(odd, words[1], words[0]))


def count_bits(word: Any) -> int:
    """How many bits are set."""
    if isinstance(word, int):
        return word.bit_count()
    if isinstance(word, np.ndarray | np.generic):
        counts: Any = np.bitwise_count(word).astype(np.int64)
        return counts
    return word.count_bits()


def multiply(first: Any, second: Any) -> tuple[int, int]:
    """The high and low words of the 64-bit product."""
    for word, other in ((first, second), (second, first)):
        if hasattr(word, "multiply"):
            return word.multiply(other)
    product = first * second  # an array wraps at 64 bits, which spares both words
    return (product >> 32) & FULL, product & FULL


def lowest_bit(word: int) -> int:
    """The lowest set bit alone, or 0."""
    return word & -word


def highest_bit(word: int) -> int:
    """The highest set bit alone, or 0."""
    if hasattr(word, "highest_bit"):
        return word.highest_bit()
    for shift in (1, 2, 4, 8, 16):
        word = word | word >> shift
    return word ^ word >> 1


def _running_counts(word: int) -> tuple[int, int]:
    """The set bits in each four bits; and in each byte, those up to the end of that byte."""
    # Not by subtracting: LLVM would know the total for a count of bits, and count them again.
    in_2 = (word & 0x5555_5555) + (word >> 1 & 0x5555_5555)
    in_4 = (in_2 & 0x3333_3333) + (in_2 >> 2 & 0x3333_3333)
    return in_4, ((in_4 + (in_4 >> 4)) & 0x0F0F_0F0F) * _EACH_BYTE & FULL


def _bit_above(word: int, n: int) -> int:
    """`nth_bit`, if there is one or the word is 0. It finds the byte, the half, and the bit."""
    in_4, running = _running_counts(word)
    is_past = ((n * _EACH_BYTE | 0x8080_8080) - running) >> 7 & 0x0001_0101  # a bit for each byte
    place = (is_past * (8 * _EACH_BYTE) & FULL) >> 24
    n = n - (running << 8 >> place & 0xFF)
    in_low_half = in_4 >> place & 0xF
    is_high = n >= in_low_half
    place, n = place + where(is_high, 4, 0), n - where(is_high, in_low_half, 0)
    rest = word >> place << place
    for passed in range(3):
        rest = rest & rest - where(n & 3 > passed, 1, 0)
    return lowest_bit(rest)


def nth_bit(word: int, n: int) -> int:
    """The set bit that has `n` set bits below it, or 0."""
    return where(n < _running_counts(word)[1] >> 24, _bit_above(word, n), 0)


def drawn_bit(word: int, draw: int) -> int:
    """The set bit that a random word chooses, the lowest for 0; or 0 if there is none."""
    return _bit_above(word, multiply(draw, _running_counts(word)[1] >> 24)[0])
