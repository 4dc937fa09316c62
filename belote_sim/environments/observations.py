"""What an agent is shown, as a row of bits. The environments and `observe` all use it.

The functions of a deal are branch-free. They go through the seat's view, which holds nothing
hidden, and read the deal only for the phase and for the cards on which the seat itself bids.
"""

from collections.abc import Iterable, Sequence
from copy import copy
from functools import cache
from itertools import chain
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from belote_sim.environments.variants import Variant
from belote_sim.errors import InputError, quoted
from belote_sim.game import bits, calls, scoring
from belote_sim.game.deal import NOBODY, Deal, Phase
from belote_sim.game.face_up import FACE_UP, TURNS
from belote_sim.game.ladder import BID_RUNGS
from belote_sim.native.words import FULL, highest_bit, where
from belote_sim.views.auction import LadderView
from belote_sim.views.batch import Batch
from belote_sim.views.cards import Card, Cards
from belote_sim.views.playing import PlayView, play_view
from belote_sim.views.seats import View
from belote_sim.views.words import ladder_of, view_of, word_of

Bits = NDArray[np.int8]

_TENS = 15  # the cards are worth 152


class BitField(NamedTuple):
    """The lowest `size` bits of a word."""

    word: int
    size: int


_Parts = dict[str, list[BitField]]


def flags(truths: Iterable[bool]) -> list[BitField]:
    return [BitField(where(truth, 1, 0), 1) for truth in truths]


def _cards(*sets: Card | Cards) -> list[BitField]:
    return [BitField(bits.in_public_order(word_of(cards)), len(bits.CARDS)) for cards in sets]


def _one_of(size: int, index: int) -> list[BitField]:
    """A field with only the bit at `index` set, or with none if that is past the end."""
    return [BitField((1 << index) & ((1 << size) - 1), size)]


def _tens(points: int) -> list[BitField]:
    """A bit for each whole ten."""
    word = sum(where(points >= 10 * (ten + 1), 1 << ten, 0) for ten in range(_TENS))
    return [BitField(word, _TENS)]


def _seats_from(view: View) -> list[int]:
    return [view.seat, view.left, view.partner, view.right]


def _of_play(view: PlayView) -> _Parts:
    def seen_from_here(seat: int) -> list[BitField]:
        return _one_of(4, where(seat == NOBODY, NOBODY, (seat - view.seat) & 3))

    seats = _seats_from(view)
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
        "announced": _cards(view.announced),
    }


def _only_if(is_taken: bool, parts: _Parts) -> _Parts:
    return {
        name: [BitField(where(is_taken, word, 0), size) for word, size in fields]
        for name, fields in parts.items()
    }


_BEFORE_PLAY = _only_if(False, _of_play(play_view(Deal())))


def _of_calls(variant: Variant, view: LadderView) -> _Parts:
    def by_suit(rungs: int) -> list[BitField]:
        return [BitField(rungs & bid, len(calls.LEVELS)) for bid in in_suits]

    ladder = ladder_of(view)
    in_suits = [ladder.bid_in(suit) for suit in variant.denominations]
    called = [ladder.called_by(seat) for seat in _seats_from(view)]
    standing, double = highest_bit(sum(in_suits)), BID_RUNGS + 1
    return {
        "bid_by": [*chain(*map(by_suit, called))],
        "standing": by_suit(standing),
        "holder": flags(rungs & standing != 0 for rungs in called),
        "doubled_by": flags(rungs & double != 0 for rungs in called),
        "redoubled_by": flags(rungs & 2 * double != 0 for rungs in called),
    }


def _parts(variant: Variant, view: View, hand: Cards, play: _Parts, is_bidding: bool) -> _Parts:
    if not variant.has_all_contracts:  # where `belote` tells of the only one
        play = {name: fields for name, fields in play.items() if name != "announced"}
    turn = {"is_bidding": flags([is_bidding]), "position": _one_of(4, view.position - 1)}
    if variant.auction is FACE_UP:
        dealt = {"hand": _cards(hand), "face_up": _cards(view.face_up)}
        return dealt | play | turn | {"passes": _one_of(TURNS + 1, view.passes)}
    assert isinstance(view, LadderView)
    passes = {"passes": _one_of(4 + 1, view.passes)}
    return {"hand": _cards(hand)} | play | turn | passes | _of_calls(variant, view)


def is_to_move(deal: Deal, seat: int, phase: Phase) -> bool:
    return (deal.turn == seat) & (deal.phase == phase.value)


def _parts_of_deal(variant: Variant, deal: Deal, seat: int) -> _Parts:
    as_if_to_play = copy(deal)
    as_if_to_play.turn = seat
    as_if_to_play.legal = where(is_to_move(deal, seat, Phase.PLAYING), deal.legal, 0)
    view, is_taken = play_view(as_if_to_play), deal.contract.is_taken
    hand = Cards(where(is_taken, word_of(view.hand), deal.first_cards(seat)), 0)
    play = _only_if(is_taken, _of_play(view))
    return _parts(variant, view, hand, play, deal.phase == Phase.BIDDING.value)


@cache
def layout_of(variant: Variant) -> dict[str, slice]:
    layout, start = {}, 0
    for name, fields in _parts_of_deal(variant, Deal(), 0).items():
        end = start + sum(size for _, size in fields)
        layout[name] = slice(start, end)
        start = end
    return layout


def size_of(variant: Variant) -> int:
    return max(part.stop for part in layout_of(variant).values())


def words_for(size: int) -> int:
    return (size + 31) // 32


def joined(fields: Sequence[BitField]) -> list[int]:
    """The fields one after the other, in as few words as hold them."""
    words, start = [0] * words_for(sum(size for _, size in fields)), 0
    for word, size in fields:
        at, shift = divmod(start, 32)
        words[at] = words[at] | ((word << shift) & FULL)
        if shift + size > 32:
            words[at + 1] = word >> (32 - shift)
        start += size
    return words


def observation_words(variant: Variant, deal: Deal, seat: int) -> list[int]:
    return joined([*chain(*_parts_of_deal(variant, deal, seat).values())])


def as_bits(words: ArrayLike, count: int) -> Bits:
    """The first bits of the words along the last axis."""
    octets = np.ascontiguousarray(words, "<u4").view(np.uint8)
    return np.unpackbits(octets, axis=-1, count=count, bitorder="little").view(np.int8)


def observation_of(variant: Variant, view: View) -> Bits:
    """The view's words may be arrays."""
    play = _of_play(view) if isinstance(view, PlayView) else _BEFORE_PLAY
    parts = _parts(variant, view, view.hand, play, is_bidding=play is _BEFORE_PLAY)
    words = np.broadcast_arrays(*joined([*chain(*parts.values())]))
    return as_bits(np.stack(words, axis=-1), size_of(variant))


def observe(seen: View | Batch) -> Bits:
    """What the environments show a seat that has this view; for a batch, a row for each decision.

    So a policy that was trained in one can be given the same inputs as a strategy. Not for use
    inside compiled code.
    """
    if not isinstance(seen, View | Batch):
        raise InputError(f"observe takes a view or a batch, not {quoted(seen)}.")
    if isinstance(seen, Batch) and not len(seen):
        raise InputError("This batch is empty, so it has no rules to observe it by.")
    view = view_of(seen) if isinstance(seen, Batch) else seen
    return observation_of(Variant.of(seen.rules), view)
