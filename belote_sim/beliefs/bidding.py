"""How likely a face-up auction was, if the cards lie as in a world.

A seat is taken to bid as `expert` would, give or take some points of that bidder's estimate of the
gain of taking. Which five of its eight cards it held then is not known, so several are tried.
"""

import numpy as np

from belote_sim.beliefs.curves import falling
from belote_sim.game import chance
from belote_sim.game.face_up import forces_a_take
from belote_sim.native.kernel import Words
from belote_sim.native.values import traced
from belote_sim.native.words import count_bits, nth_bit, where
from belote_sim.network.take_values import value_take
from belote_sim.plugins import fitted
from belote_sim.plugins.loading import bundled, load_plugin
from belote_sim.views.cards import ALL_TRUMP, NO_TRUMP, SUITS, Card, Cards, Suit
from belote_sim.views.playing import PlayView
from belote_sim.views.words import word_of

_FLOOR = 0.015  # any bid has this chance, on any hand
_NEAR, _FAR = 3, 11  # in points: half of all bidders stray by about the one, and half by the other
_WIDEST_GAIN = 80 * fitted.UNIT

(_MODEL,) = load_plugin(bundled("strategies") / "_expert_model.py").strategies
_TABLES = np.asarray(_MODEL.definition.arrays["tables"], np.int32)
_NO_SUIT_ITEMS = np.load(bundled("strategies") / "expert_no_suit.npz")["items"]
_NO_SUIT = NO_TRUMP, ALL_TRUMP


def _chances_of_taking() -> np.ndarray:
    """By the gain, from `-_WIDEST_GAIN` up."""
    odds_against = [falling(spread * fitted.UNIT, _WIDEST_GAIN + 1) for spread in (_NEAR, _FAR)]
    upper = (1 / (1 + odds_against[0]) + 1 / (1 + odds_against[1])) / 2
    return _FLOOR + (1 - 2 * _FLOOR) * np.r_[1 - upper[:0:-1], upper]


_TAKES = _chances_of_taking()
_draw = traced(chance.stream_draw)


@traced
def _cards(word: int) -> Cards:
    return Cards(word, 0)


@traced
def _one_of(cards: Cards, draw: int) -> Card:
    word = word_of(cards)
    return Card(nth_bit(word, chance.below(draw, count_bits(word))), 0)


@traced
def _five_of(cards: Cards, draw: int) -> Cards:
    """Of seven or eight, any five as likely as any others."""
    word = word_of(cards)
    for _ in range(3):
        size = count_bits(word)
        dropped, draw = chance.below(draw, size), draw * size
        word = where(size > 5, word ^ nth_bit(word, dropped), word)
    return Cards(word, 0)


@traced
def _is_forced(view: PlayView, face_up: Card) -> bool:
    return forces_a_take(view.rules, word_of(face_up))


def _gain(cards: Cards, face_up: Card, turn: int, named: Suit, has_all: bool) -> int:
    gain = value_take(_NO_SUIT_ITEMS, turn, cards, face_up, named) if has_all else 0
    if has_all and named in _NO_SUIT:
        return gain
    return gain + fitted.gain_of_taking(_TABLES, turn, cards, face_up, named)


def _best_gain(cards: Cards, face_up: Card, turn: int, has_all: bool) -> int:
    if turn < 4:
        return _gain(cards, face_up, turn, face_up.suit, has_all)
    best = -_WIDEST_GAIN
    for suit in SUITS:
        if suit != face_up.suit:
            best = max(best, _gain(cards, face_up, turn, suit, has_all))
    if has_all:
        for named in _NO_SUIT:
            best = max(best, _gain(cards, face_up, turn, named, has_all))
    return best


def _takes(gain: int) -> float:
    return _TAKES[min(max(gain, -_WIDEST_GAIN), _WIDEST_GAIN) + _WIDEST_GAIN]


def _chance_of_bids(
    cards: Cards, face_up: Card, position: int, passes: int, view: PlayView
) -> float:
    """That the seat in this position, with these six cards, says all that it said."""
    likelihood, has_all = 1.0, view.rules.has_all_contracts
    for turn in range(position, passes, 4):
        likelihood *= 1 - _takes(_best_gain(cards, face_up, turn, has_all))
    if position == passes & 3:
        gain = _gain(cards, face_up, passes, view.trump_suit, has_all)
        missed = _best_gain(cards, face_up, passes, has_all) - gain  # by not naming its best
        likelihood *= _takes(gain) * min(1.0, 2 * _takes(-missed))
    return likelihood


def chance_of_auction(view: PlayView, dealt: Words, tries: int, stream: int) -> float:
    """An estimate, right on average, of the chance that the other three seats bid as they did.

    `dealt` has the eight cards of the left, partner and the right.
    """
    face_up, passes = view.face_up, view.passes
    if not face_up:  # it is not remembered, so it may be any card of the taker's
        own_eight = view.hand | view.played_by(view.seat)
        taker = (view.taker - view.left) & 3
        face_up = _one_of(own_eight if taker == 3 else _cards(dealt[taker]), stream)
        passes = passes & 3 if face_up.suit == view.trump_suit else passes | 4
    if _is_forced(view, face_up):  # it tells nothing, and nobody can have passed
        return _FLOOR**4 if passes else 1.0
    likelihood = 1.0
    for other in range(3):
        position = (view.left + other - view.dealer - 1) & 3
        if position <= passes:
            eight, total = _cards(dealt[other]), 0.0
            for attempt in range(tries):
                five = _five_of(eight - face_up, _draw(stream, tries * other + attempt))
                total += _chance_of_bids(five | face_up, face_up, position, passes, view)
            likelihood *= total / tries
    return likelihood
