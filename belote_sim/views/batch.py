"""Many decisions at once, as NumPy arrays."""

import inspect
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from belote_sim.game import bits
from belote_sim.game.rules import PackedRules
from belote_sim.native.words import where
from belote_sim.views.cards import Card, Cards, Suit
from belote_sim.views.seats import BidView

BID_OPTIONS = 5  # the four suits, and then a pass


def as_flags(words: Any, count: int = 32) -> NDArray[np.bool_]:
    """The low bits of each word, as a row."""
    octets = np.ascontiguousarray(words, "<u4").view(np.uint8)
    return np.unpackbits(octets, bitorder="little").reshape(-1, 32)[:, :count].view(np.bool_)


def options_of(view: Any) -> int:
    """The legal answers to a view, a bit for each public index. Branch-free."""
    if not isinstance(view, BidView):
        return bits.in_public_order(view._legal)
    suits = (where(view.may_take(Suit(suit)), 1 << i, 0) for i, suit in enumerate(bits.SUIT_CARDS))
    return sum(suits) | 1 << 4


class Batch:
    """The views of `len(batch)` real decisions. It has a view's attributes and methods.

    A set of cards is `bool[n, 32]`, a card or a suit is its index, and a number or a truth is an
    array of `n`. A bidder's `legal` is `bool[n, 5]`: ♠ ♥ ♦ ♣, pass.
    """

    def __init__(self, kind: type, words: NDArray[np.uint32], options: NDArray[np.uint32]) -> None:
        self._kind, self._words, self._options = kind, words, options

    def __len__(self) -> int:
        return len(self._options)

    @cached_property
    def _view(self) -> Any:
        return self._kind(*self._words.astype(np.int64))

    @cached_property
    def legal(self) -> NDArray[np.bool_]:
        return as_flags(self._options, BID_OPTIONS if self._kind is BidView else 32)

    def __dir__(self) -> list[str]:
        return sorted({"legal", *(name for name in dir(self._kind) if not name.startswith("_"))})

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_") or not hasattr(self._kind, name):
            raise AttributeError(f"A batch has no {name!r}. It has: {', '.join(dir(self))}.")
        value = getattr(self._view, name)
        if inspect.ismethod(value):
            return lambda *given, **named: _as_array(value(*map(_as_words, given), **named))
        return _as_array(value)


def _as_words(argument: Any) -> Any:
    if isinstance(argument, np.ndarray) and argument.ndim == 2:  # sets of cards
        return Cards(argument @ np.array(bits.CARDS), 0)
    return argument


def _as_array(value: Any) -> Any:
    if isinstance(value, Cards):
        return as_flags(bits.in_public_order(value._cards))
    if isinstance(value, PackedRules):  # the same for all
        return PackedRules(*(int(np.ravel(word)[0]) for word in (value._settings, value._target)))
    return value.index if isinstance(value, Card | Suit) else np.array(value)
