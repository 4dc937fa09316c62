"""What an agent is shown and what it may do, as rows of bits. Both environments use it.

The functions of a deal are branch-free. They go through the seat's view, which holds nothing
hidden, and read the deal only for the phase and for the seat's own first five cards.
"""

from copy import copy
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from belote_sim.game import bits, pack, scoring
from belote_sim.game.deal import NOBODY, Deal, Phase
from belote_sim.game.face_up import TURNS
from belote_sim.native.words import FULL, where
from belote_sim.views.batch import BID_OPTIONS, options_of
from belote_sim.views.bidding import bid_view
from belote_sim.views.cards import Card, Cards
from belote_sim.views.playing import PlayView, play_view
from belote_sim.views.words import word_of

Bits = NDArray[np.int8]

FIRST_BID = len(bits.CARDS)
ACTIONS = FIRST_BID + BID_OPTIONS
MOVES = np.array([*bits.CARDS, *bits.SUIT_CARDS, 0], np.uint32)  # the word of each action

_TENS = 15  # the cards are worth 152


class _Field(NamedTuple):
    """The lowest `size` bits of a word."""

    word: int
    size: int


def _cards(*sets: Card | Cards) -> list[_Field]:
    return [_Field(bits.in_public_order(word_of(cards)), len(bits.CARDS)) for cards in sets]


def _one_of(size: int, index: int) -> list[_Field]:
    """A field with only the bit at `index` set, or with none if that is past the end."""
    return [_Field((1 << index) & ((1 << size) - 1), size)]


def _tens(points: int) -> list[_Field]:
    """A bit for each whole ten."""
    word = sum(where(points >= 10 * (ten + 1), 1 << ten, 0) for ten in range(_TENS))
    return [_Field(word, _TENS)]


def _of_play(view: PlayView) -> dict[str, list[_Field]]:
    def seen_from_here(seat: int) -> list[_Field]:
        return _one_of(4, where(seat == NOBODY, NOBODY, (seat - view.seat) & 3))

    seats = view.seat, view.left, view.partner, view.right
    shown = [view.declared_by(seat) for seat in seats]
    return {
        "trumps": _cards(view.trumps),
        "winning": _cards(view.winning),
        "masters": _cards(view.masters),
        "trick": _cards(view.trick),
        "best": _cards(view.best),
        "leads": _cards(view.leads),
        "declared": _cards(shown[0] | shown[1] | shown[2] | shown[3]),
        "played_by": _cards(*map(view.played_by, seats)),
        "may_hold": _cards(*map(view.may_hold, seats[1:])),
        "played_in": _cards(*(view.played_in(trick + 1) for trick in range(scoring.TRICKS))),
        "taker": seen_from_here(view.taker),
        "belote": seen_from_here(view.belote),
        "winner": seen_from_here(view.winner),
        "trick_number": _one_of(scoring.TRICKS, view.trick_number - 1),
        "trick_size": _one_of(4, view.trick_size),
        "our_points": _tens(view.our_points),
        "their_points": _tens(view.their_points),
    }


def _is_to_move(deal: Deal, seat: int, phase: Phase) -> bool:
    return (deal.turn == seat) & (deal.phase == phase.value)


def _parts(deal: Deal, seat: int) -> dict[str, list[_Field]]:
    as_if_to_play = copy(deal)
    as_if_to_play.turn = seat
    as_if_to_play.legal = where(_is_to_move(deal, seat, Phase.PLAYING), deal.legal, 0)
    view, is_taken = play_view(as_if_to_play), deal.contract.is_taken
    five = pack.cards_at(deal.pack, view.position - 1)
    in_play = {
        name: [_Field(where(is_taken, word, 0), size) for word, size in fields]
        for name, fields in _of_play(view).items()
    }
    return {
        "hand": _cards(Cards(where(is_taken, word_of(view.hand), five), 0)),
        "face_up": _cards(view.face_up),
        **in_play,
        "is_bidding": [_Field(where(deal.phase == Phase.BIDDING.value, 1, 0), 1)],
        "position": _one_of(4, view.position - 1),
        "passes": _one_of(TURNS + 1, view.passes),
    }


def _lay_out() -> dict[str, slice]:
    layout, start = {}, 0
    for name, fields in _parts(Deal(), 0).items():
        end = start + sum(size for _, size in fields)
        layout[name] = slice(start, end)
        start = end
    return layout


LAYOUT = _lay_out()
SIZE = max(part.stop for part in LAYOUT.values())
WORDS = (SIZE + 31) // 32


def observation_words(deal: Deal, seat: int) -> list[int]:
    """The parts, packed one after the other."""
    words, start = [0] * WORDS, 0
    for fields in _parts(deal, seat).values():
        for word, size in fields:
            at, shift = divmod(start, 32)
            words[at] = words[at] | ((word << shift) & FULL)
            if shift + size > 32:
                words[at + 1] = word >> (32 - shift)
            start += size
    return words


def mask_words(deal: Deal, seat: int) -> list[int]:
    """A bit for each action that the seat may take now."""
    return [
        where(_is_to_move(deal, seat, Phase.PLAYING), bits.in_public_order(deal.legal), 0),
        where(_is_to_move(deal, seat, Phase.BIDDING), options_of(bid_view(deal)), 0),
    ]


def as_bits(words: ArrayLike, count: int) -> Bits:
    """The first bits of the words along the last axis."""
    octets = np.ascontiguousarray(words, "<u4").view(np.uint8)
    return np.unpackbits(octets, axis=-1, count=count, bitorder="little").view(np.int8)
