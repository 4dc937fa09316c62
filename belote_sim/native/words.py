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
from typing import Any, TypeVar

import numpy as np

FULL = 0xFFFF_FFFF

T = TypeVar("T", int, bool)


def where(condition: Any, then: T, otherwise: T) -> T:
    """`then if condition else otherwise`. A word is true unless it is zero."""
    if isinstance(condition, int):
        return then if condition else otherwise
    if isinstance(condition, np.ndarray | np.generic):
        chosen: Any = np.where(condition, then, otherwise)
        return chosen
    return condition.select(then, otherwise)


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
    """The highest set bit alone, or 0. AVX2 cannot count leading zeros, so this smears."""
    for shift in (1, 2, 4, 8, 16):
        word = word | word >> shift
    return word ^ word >> 1


def nth_bit(word: int, n: int) -> int:
    """The set bit that has `n` set bits below it, or 0: a binary search on partial counts."""
    in_2 = word - (word >> 1 & 0x5555_5555)
    in_4 = (in_2 & 0x3333_3333) + (in_2 >> 2 & 0x3333_3333)
    in_8 = (in_4 + (in_4 >> 4)) & 0x0F0F_0F0F
    in_16 = in_8 + (in_8 >> 8)
    place = 0
    for width, counts in ((16, in_16), (8, in_8), (4, in_4), (2, in_2), (1, word)):
        below = counts >> place & (2 * width - 1)
        further = n >= below
        n = n - where(further, below, 0)
        place = place | where(further, width, 0)
    return where(n, 0, word & 1 << place)
