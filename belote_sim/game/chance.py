"""Counter-based random numbers: a deal's cards depend on the seed and its number alone."""

from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from belote_sim.native.words import FULL, multiply

Whole = TypeVar("Whole", int, NDArray[np.int64])  # one number, or an array of them

# A series is a run of deals with a purpose of its own. The k-th deals of matches are MATCH + k.
MAIN, FRESH, RESAMPLING, TRAINING = range(4)
MATCH = 16

_SHUFFLE, _STRATEGIES = range(2)
_GOLDEN = 0x9E37_79B9


def philox(counter: list[int], key: list[int]) -> list[int]:
    """Philox4x32-10 (Salmon, Moraes, Dror and Shaw, 2011): four words from a counter and a key."""
    (a, b, c, d), (key_low, key_high) = counter, key
    for _ in range(10):
        a_high, a_low = multiply(a, 0xD251_1F53)
        c_high, c_low = multiply(c, 0xCD9E_8D57)
        a, b, c, d = c_high ^ b ^ key_low, c_low, a_high ^ d ^ key_high, a_low
        key_low, key_high = (key_low + _GOLDEN) & FULL, (key_high + 0xBB67_AE85) & FULL
    return [a, b, c, d]


def shuffle_draws(seed: list[int], series: int, number: list[int], draw: int) -> list[int]:
    """Four words for shuffling a deal."""
    return philox([*number, 2 * series + _SHUFFLE, draw], seed)


def seat_streams(seed: list[int], series: int, number: list[int]) -> list[int]:
    """A word for each seat, from which its strategy draws. They tell nothing of the cards."""
    return philox([*number, 2 * series + _STRATEGIES, 0], seed)


def split(number: Whole) -> list[Whole]:
    """A 64-bit seed or deal number as two words, the low one first."""
    return [number & FULL, number >> 32]


def resampling_draw(seed: int, index: int) -> int:
    """A word for the statistics, which no deal shares."""
    return shuffle_draws(split(seed), RESAMPLING, split(index), 0)[0]


def stream_draw(stream: int, step: int) -> int:
    """The word of a stream for a turn or a salt, by MurmurHash3's finaliser."""
    word = (stream + (step + 1) * _GOLDEN) & FULL
    word = (word ^ word >> 16) * 0x85EB_CA6B & FULL
    word = (word ^ word >> 13) * 0xC2B2_AE35 & FULL
    return word ^ word >> 16


def below(word: int, limit: int) -> int:
    """A random word as a number from 0 to `limit - 1`. Each chance is right to within 2⁻³²."""
    return multiply(word, limit)[0]
