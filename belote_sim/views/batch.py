"""Many decisions at once, as NumPy arrays."""

import inspect
from collections.abc import Callable, Iterator, Sequence
from functools import cache, cached_property, partial
from itertools import starmap
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from belote_sim.errors import InputError
from belote_sim.game import bits, calls, denominations
from belote_sim.game.rules import PackedRules
from belote_sim.game.scoring import TRICKS
from belote_sim.native.values import words_of
from belote_sim.native.words import where
from belote_sim.views.auction import AuctionView
from belote_sim.views.bidding import BidView
from belote_sim.views.bids import Bid
from belote_sim.views.cards import Card, Cards, Suit
from belote_sim.views.open import OpenView
from belote_sim.views.playing import PlayView
from belote_sim.views.seats import View

_AT_ONCE = 1024  # views made from a batch, which as Python objects are large
_OF_SINGLE_VIEWS = {"of", "only", "after", "seen", "is_over", "score_of", "points_of"}

Flags = NDArray[np.bool_]
Integers = NDArray[np.int64]


def as_flags(words: ArrayLike, count: int = 32) -> Flags:
    """The low bits of each word, as a row."""
    octets = np.ascontiguousarray(words, "<u4").view(np.uint8)
    return np.unpackbits(octets, bitorder="little").reshape(-1, 32)[:, :count].view(np.bool_)


@cache
def _public_halves() -> NDArray[np.uint32]:
    """Each low half of a set of cards in the public order, and each high half."""
    halves: Any = np.arange(1 << 16)
    return np.array([bits.in_public_order(halves << shift) for shift in (0, 16)], np.uint32)


def card_flags(cards: Any) -> Flags:
    """Sets of cards, each as a row by public index. Two look-ups spare NumPy sixty operations."""
    low, high = _public_halves()
    return as_flags(low.take(cards & 0xFFFF) | high.take(cards >> 16 & 0xFFFF))


def options_of(view: View) -> int:
    """The legal answers to a view, a bit for each public index. Branch-free.

    Contrée has more calls than a word has bits, so a batch works those out when it is asked.
    """
    if isinstance(view, AuctionView):
        return 0
    if isinstance(view, PlayView):
        return bits.in_public_order(view._legal)
    assert isinstance(view, BidView)
    allowed = (view.may_take(Suit(named)) | (named == 0) for named in denominations.BY_INDEX)
    return sum(where(is_allowed, 1 << index, 0) for index, is_allowed in enumerate(allowed))


def for_each(cards_of: Callable[[Integers], Flags], arguments: range) -> Flags:
    """A method of a batch for all these arguments in one call, which broadcasting allows."""
    cards = cards_of(np.reshape(arguments, (-1, 1, 1)))
    return cards.reshape(len(arguments), -1, len(bits.CARDS))


def which_has(cards_of: Callable[[Integers], Flags], arguments: range) -> NDArray[np.int8]:
    """For each card, the place of the one argument whose set has it, or 0."""
    places = np.arange(len(arguments), dtype=np.int8)[:, None, None]
    return np.sum(for_each(cards_of, arguments) * places, axis=0, dtype=np.int8)


def _names_in_a_batch(kind: type[View]) -> list[str]:
    public = {name for name in dir(kind) if not name.startswith("_")}
    return sorted((public | {"legal"}) - _OF_SINGLE_VIEWS)


_KINDS: tuple[type[View], ...] = (AuctionView, BidView, PlayView, OpenView)
_NAMES = {kind: _names_in_a_batch(kind) for kind in _KINDS}


class Batch:
    """The views of `len(batch)` real decisions. It has a view's attributes and methods.

    A set of cards is `bool[n, 32]`, a card or a suit is its index, and a number or a truth is an
    array of `n`. A bidder's `legal` is `bool[n, 5]`: ♠ ♥ ♦ ♣, pass. In Contrée it is `bool[n, 43]`,
    and a call is its `Bid.index`. Under `contracts=all` they have 7 and 63 columns. `calls` is a
    list for each decision. `play` is `int[n, 32]`, with 32 where no card has been played yet.
    """

    # Of both roles.
    hand: Flags
    unseen: Flags
    face_up: Integers
    seat: Integers
    partner: Integers
    left: Integers
    right: Integers
    dealer: Integers
    position: Integers
    round: Integers
    passes: Integers
    our_score: Integers
    their_score: Integers
    held: Integers
    rules: PackedRules
    random: Callable[..., Integers]
    pick: Callable[..., Integers]
    # Of face-up bidders.
    may_take: Callable[[Suit], Flags]

    # Of Contrée's bidders.
    standing: Integers
    holder: Integers
    may_call: Callable[[Bid | Suit], Flags]

    # Of those, and of players.
    level: Integers
    is_doubled: Flags
    first_bid_of: Callable[[ArrayLike], Integers]
    last_bid_of: Callable[[ArrayLike], Integers]
    levels_bid: Callable[[ArrayLike, Suit], Integers]
    # Of players.
    winning: Flags
    trumps: Flags
    trump_suit: Integers
    taker: Integers
    is_redoubled: Flags
    we_took: Flags
    belote: Integers
    announced: Flags
    is_leading: Flags
    trick: Flags
    trick_size: Integers
    trick_number: Integers
    led: Integers
    best: Integers
    winner: Integers
    partner_is_winning: Flags
    played: Flags
    leads: Flags
    masters: Flags
    our_points: Integers
    their_points: Integers
    our_tricks: Integers
    their_tricks: Integers
    our_declarations: Integers
    their_declarations: Integers
    played_by: Callable[[ArrayLike], Flags]
    played_in: Callable[[ArrayLike], Flags]
    declared_by: Callable[[ArrayLike], Flags]
    may_hold: Callable[[ArrayLike], Flags]
    is_void: Callable[[ArrayLike, Suit], Flags]
    # Of players that see all cards.
    hand_of: Callable[[ArrayLike], Flags]

    def __init__(
        self, kind: type[View], words: NDArray[np.uint32], options: NDArray[np.uint32]
    ) -> None:
        self._kind, self._words, self._options = kind, words, options

    @staticmethod
    def of(views: Sequence[View]) -> "Batch":
        """These views as a batch, as for a test. They are of one kind, and under the same rules."""
        kinds = {(type(view), *words_of(view.rules)) for view in views}
        if len(kinds) != 1:
            raise InputError("A batch needs at least one view, all of one kind and the same rules.")
        words = np.array([[options_of(view), *words_of(view)] for view in views], np.uint32).T
        return Batch(type(views[0]), words[1:], words[0])

    def __len__(self) -> int:
        return len(self._options)

    @cached_property
    def _view(self) -> View:
        return self._kind(*self._words.astype(np.int64, order="C"))

    @cached_property
    def calls(self) -> list[list[str]]:
        return [view.calls for view in self._each_view()]

    @cached_property
    def play(self) -> Integers:
        """A card's turn follows from its trick, from who played it, and from who led."""
        tricks = which_has(self.played_in, range(1, TRICKS + 1))
        seats = which_has(self.played_by, range(4))
        leaders = np.zeros((len(self), TRICKS), np.int8)
        decision, lead = self.leads.nonzero()
        leaders[decision, tricks[decision, lead]] = seats[decision, lead]
        turns = 4 * tricks + (seats - np.take_along_axis(leaders, tricks, axis=1)) % 4
        cards = np.where(self.played, turns, len(bits.CARDS)).argsort(kind="stable")
        return np.where(np.take_along_axis(self.played, cards, axis=1), cards, len(bits.CARDS))

    def _each_view(self) -> Iterator[View]:
        for start in range(0, len(self), _AT_ONCE):
            yield from starmap(self._kind, self._words.T[start : start + _AT_ONCE].tolist())

    @cached_property
    def legal(self) -> Flags:
        if self._kind is AuctionView:
            each_on_a_row = AuctionView(*self._words[:, :, None].astype(np.int64))
            every = Bid.__from_words__(np.array(calls.under(self._rules)))
            return np.asarray(each_on_a_row.may_call(every))
        if self._kind is BidView:
            return as_flags(self._options, len(denominations.by_index_under(self._rules)))
        return as_flags(self._options)

    @property
    def _rules(self) -> PackedRules:
        return self._kind(*self._words[:, 0].tolist()).rules

    def __dir__(self) -> list[str]:
        return _NAMES[self._kind]

    def _attribute(self, name: str) -> object:
        if name.startswith("_"):  # such as the hooks that pickle asks for, before `__init__`
            raise AttributeError(f"A batch has no {name!r}.")
        if name not in _NAMES[self._kind]:
            raise AttributeError(f"A batch has no {name!r}. It has: {', '.join(dir(self))}.")
        value = getattr(self._view, name)
        if inspect.ismethod(value):
            return partial(_call_on_arrays, value)
        return _as_array(value)

    if not TYPE_CHECKING:  # so that a checker knows the attributes above, and no others
        __getattr__ = _attribute


def _call_on_arrays(method: Callable[..., object], /, *given: object, **named: object) -> object:
    named = {name: _as_words(argument) for name, argument in named.items()}
    return _as_array(method(*map(_as_words, given), **named))


def _as_words(argument: Any) -> object:
    if np.ndim(argument) == 2:  # sets of cards
        return Cards(argument @ np.array(bits.CARDS), 0)
    return argument


def _as_array(value: object) -> object:
    if isinstance(value, Cards):
        return card_flags(value._cards)
    if isinstance(value, PackedRules):  # the same for all
        return PackedRules(*(int(np.ravel(word)[0]) for word in words_of(value)))
    return value.index if isinstance(value, Card | Suit | Bid) else np.array(value)
