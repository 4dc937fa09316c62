"""A small network that values each legal card, trained by self-play.

Each fact about the position or the card picks one row of a table. The rows are added up, negative
sums are cut to zero, and a last row weighs what is left. It is all integers, so every machine plays
the same card. `training/learned.py` in the project's repository makes the table.
"""

from pathlib import Path
from typing import Any

import numpy as np

from belote_sim import NO_CARD, NOBODY, Card, Cards, PlayView, player

WEIGHTS = np.load(Path(__file__).with_name("learned.npz"))["weights"].astype(np.int16)
PER_POINT = 250  # units of value in a point of margin, roughly
MEMORY = {
    "arrays": {"weights": WEIGHTS},
    "scratch": {
        "sums": np.zeros((2, WEIGHTS.shape[1]), np.int16),
        "values": np.zeros(32, np.int64),
    },
}

# How many values each fact can take, in the order of the two functions below.
POSITION_SIZES = (32, 32, 256, 256, 192, 68, 68, 64, 72, 8, 68, 64, 32)
CARD_SIZES = (768, 512, 512, 384, 384, 384, 432, 288, 72, 384)
STARTS = tuple(np.cumsum((0, *POSITION_SIZES, *CARD_SIZES)).tolist())


def _holders(view: PlayView, cards: Cards) -> int:
    """Which of the other three may hold one of these cards, as 0 to 7."""
    left, partner = view.may_hold(view.left) & cards, view.may_hold(view.partner) & cards
    return 4 * bool(left) + 2 * bool(partner) + bool(view.may_hold(view.right) & cards)


def position_facts(view: PlayView) -> tuple[int, ...]:
    trumps, hand, unseen = view.trumps.lowest().suit, view.hand, view.unseen
    role, took, wins = (view.taker - view.seat) & 3, view.we_took, view.partner_is_winning
    pair = view.trumps.kings | view.trumps.queens
    belote = 3 * (not pair - hand) if view.belote == NOBODY else 1 + ((view.belote ^ view.seat) & 1)
    face_up = 1 + 8 * view.face_up.is_trump + view.face_up.rank if view.face_up in unseen else 0
    return (
        (role * 4 + view.trick_size) * 2 + wins,
        ((view.trick_number - 1) * 2 + took) * 2 + view.is_leading,
        hand.pattern(trumps),
        unseen.pattern(trumps),
        (_holders(view, view.trumps) * 4 + role) * 6 + min(len(unseen.of(trumps)), 5),
        (view.our_points // 10 * 2 + took) * 2 + (view.our_tricks == 0),
        (view.their_points // 10 * 2 + took) * 2 + (view.their_tricks == 0),
        (min(view.trick.points // 5, 7) * 4 + view.trick_size) * 2 + wins,
        (min(len(view.masters - view.trumps), 5) * 6 + min(len(hand.of(trumps)), 5)) * 2 + took,
        belote * 2 + took,
        face_up * 4 + role,
        ((view.best.is_trump * 8 + view.best.rank) * 2 + view.led.is_trump) * 2 + wins,
        _holders(view, view.hand - view.hand | unseen.of(trumps).highest()) * 4 + role,
    )


def card_facts(view: PlayView, card: Card) -> tuple[int, ...]:
    suit, hand = card.suit, view.hand
    own, unseen, left = hand.of(suit), view.unseen.of(suit), view.may_hold(view.left)
    role, wins = (view.taker - view.seat) & 3, view.partner_is_winning
    kind = 2 * (0 if view.is_leading else 1 if suit == view.led.suit else 2) + card.is_trump
    takes = card in view.winning
    best = card if takes else view.best
    answers = left.of(suit if view.is_leading else view.led.suit)
    threat = bool(answers.beating(best)) if answers else 2 * bool(left.beating(best))
    leaders = 0
    for turn in range(4):
        leaders = 2 * leaders + bool(view.leads.of(suit) & view.played_by((view.seat + turn) & 3))
    higher, length = len(unseen.beating(card)), min(len(own), 4) - 1
    trumps_out = _holders(view, view.trumps)
    face_up = 1 + view.face_up.beats(card) if view.face_up in unseen else 0
    return (
        (((kind * 8 + card.rank) * 2 + takes) * 2 + wins) * 4 + view.trick_size,
        2 * hand.pattern(suit) + card.is_trump,
        2 * unseen.pattern(suit) + card.is_trump,
        (_holders(view, unseen) * 8 + trumps_out) * 6 + kind,
        (((kind * 2 + (higher == 0)) * 4 + role) * 2 + (trumps_out & 5 != 0)) * 4 + length,
        (leaders * 6 + kind) * 4 + role,
        ((min(higher, 3) * 6 + min(len(unseen), 5)) * 6 + kind) * 3 + min(length, 2),
        ((threat * (view.trick_size < 3) * 6 + kind) * 8 + card.rank) * 2 + (takes or wins),
        (face_up * 4 + role) * 6 + kind,
        ((card.rank * 2 + card.is_trump) * 3 + min(len(own.beating(card)), 2)) * 8
        + min(higher, 3) * 2
        + view.is_leading,
    )


def _add(total: Any, row: Any) -> None:
    for unit in range(len(total)):
        total[unit] += row[unit]


def best_card(view: PlayView, weights: Any, sums: Any, values: Any) -> Card:
    """If there is a choice, each legal card's value is left in `values`, by its index."""
    if len(view.legal) == 1:
        return view.legal.lowest()
    shared, own, output = sums[0], sums[1], weights[-1]
    for index, fact in enumerate(position_facts(view)):
        _add(shared, weights[STARTS[index] + fact])
    best, most = NO_CARD, -(1 << 40)
    for card in view.legal:
        for unit in range(len(own)):
            own[unit] = shared[unit]
        for index, fact in enumerate(card_facts(view, card)):
            _add(own, weights[STARTS[len(POSITION_SIZES) + index] + fact])
        value = np.int32(0)
        for unit in range(len(own)):
            value = np.int32(value + np.int32(max(own[unit], 0)) * np.int32(output[unit]))
        values[card.index] = value
        if value > most:
            best, most = card, int(value)
    return best


@player(arrays=MEMORY["arrays"], scratch=MEMORY["scratch"], check_bounds=False)
def learned(view: PlayView, weights: Any, sums: Any, values: Any) -> Card:
    """Play the card that a small network, trained by self-play, values most."""
    return best_card(view, weights, sums, values)
