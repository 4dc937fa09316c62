"""Counts the deals that fit what a seat has seen, exactly."""

from collections import Counter
from typing import NamedTuple

import numpy as np

from belote_sim.beliefs.pairing import hand_sizes, may_hold
from belote_sim.game import bits
from belote_sim.notation.positions import cards_in
from belote_sim.search.sampler import Hidden

Split = tuple[int, int, int]  # of the left, of partner and of the right
SuitSplit = tuple[int, Split]
_MOST_LISTED = 500_000


class Census(NamedTuple):
    """Of all the `ways`: how many give each card to each other seat, and split a suit so."""

    ways: int
    holds: dict[int, list[int]]
    splits: Counter[SuitSplit]


def watched_suits(trumps: int) -> tuple[int, ...]:
    """Those whose splits are counted: the trumps, or all four if the contract names no suit."""
    return (trumps,) if trumps in bits.SUIT_CARDS else bits.SUIT_CARDS


def _ways(hidden: Hidden, cards: int) -> Counter[Split]:
    """The ways to deal some of the unseen cards, by how many each seat gets."""
    ways = Counter({(0, 0, 0): 1})
    for card in cards_in(cards):
        before, ways = ways, Counter()
        for (left, partner, right), count in before.items():
            after = (
                (left + 1, partner, right),
                (left, partner + 1, right),
                (left, partner, right + 1),
            )
            for split, may in zip(after, may_hold(hidden), strict=True):
                if card & may:
                    ways[split] += count
    return ways


def _less(whole: Split, part: Split) -> Split:
    return whole[0] - part[0], whole[1] - part[1], whole[2] - part[2]


def count_deals(hidden: Hidden) -> Census:
    """Counts the deals without listing them, so it ignores what they would have declared."""
    sizes = hand_sizes(hidden)

    def by_split_of(cards: int) -> Counter[Split]:
        rest, own = _ways(hidden, hidden.unseen & ~cards), _ways(hidden, cards)
        return Counter({split: ways * rest[_less(sizes, split)] for split, ways in own.items()})

    holds = {}
    for card in cards_in(hidden.unseen):
        ways = by_split_of(card)
        holds[card] = [ways[1, 0, 0], ways[0, 1, 0], ways[0, 0, 1]]
    splits = {
        (suit, split): count
        for suit in watched_suits(hidden.trumps)
        for split, count in by_split_of(hidden.unseen & suit).items()
        if count
    }
    return Census(by_split_of(0).total(), holds, Counter(splits))


def _list_deals(hidden: Hidden) -> Census:
    """Lists every deal, and counts those that declare just what was shown."""
    sizes, may = hand_sizes(hidden), may_hold(hidden)

    def seats_for(card: int) -> list[int]:
        return [seat for seat in range(3) if card & may[seat]]

    hands = np.zeros((3, 1), np.int64)
    # The cards with the fewest places go first, which keeps the list short.
    for card in sorted(cards_in(hidden.unseen), key=lambda card: len(seats_for(card))):
        dealt = []
        for seat in seats_for(card):
            with_room = hands[:, np.bitwise_count(hands[seat]) < sizes[seat]]
            with_room[seat] |= card
            dealt.append(with_room)
        hands = np.hstack(dealt)
    hands = hands[:, hidden.declares_as_shown(hands[0], hands[1])]
    holds = {card: (hands & card != 0).sum(axis=1).tolist() for card in cards_in(hidden.unseen)}
    splits = Counter(
        (suit, split)
        for suit in watched_suits(hidden.trumps)
        for split in zip(*np.bitwise_count(hands & suit).tolist(), strict=True)
    )
    return Census(hands.shape[1], holds, splits)


def exact_census(hidden: Hidden) -> Census | None:
    """None if declarations rule some deals out, and there are too many to try each."""
    counted = count_deals(hidden)
    if not hidden.own_eight:
        return counted
    return _list_deals(hidden) if counted.ways <= _MOST_LISTED else None
