"""Sequences and fours: which team scores them, how much, and what it shows. Branch-free."""

from collections.abc import Sequence
from typing import NamedTuple

from belote_sim.game import bits
from belote_sim.game.denominations import NO_TRUMP, ruffing
from belote_sim.native.words import count_bits, either, highest_bit, where

_RUN_POINTS = {3: 20, 4: 50, 5: 100}
_FOUR_POINTS, _BEST_FOUR, _SECOND_FOUR = 100, 200, 150
_ANY_FOUR = 64  # above the rank of every sequence


class Declared(NamedTuple):
    """Of the scoring team. Without one, `points` and `cards` are 0."""

    team: int
    points: int
    cards: int


class _Held(NamedTuple):
    fours: int  # their spades
    run_tops: list[int]  # in sequence order: the top cards of the runs of at least 3, 4 and 5
    cards: int


def _held(hand: int, trumps: int) -> _Held:
    fours = bits.fours(hand) & ~(
        bits.SEVENS | bits.EIGHTS | where(trumps == NO_TRUMP, bits.NINES, 0)
    )
    rest = bits.in_sequence_order(hand & ~fours)
    tops = [rest & ~bits.next_lower(rest) & bits.topping(rest, length) for length in _RUN_POINTS]
    threes = bits.topping(rest, 3)
    runs = threes | bits.next_lower(threes | bits.next_lower(threes))
    return _Held(fours & bits.SUIT_CARDS[0], tops, fours | bits.from_sequence_order(runs))


def _of_team(first: _Held, second: _Held, trumps: int) -> tuple[int, int]:
    """The rank of the team's best declaration, and the points of them all."""
    fours = first.fours | second.fours
    tops = [one | other for one, other in zip(first.run_tops, second.run_tops, strict=True)]
    points = _FOUR_POINTS * count_bits(fours)
    # Fours rank as their cards do among trumps, but at no trump as plain cards do.
    is_plain = trumps == NO_TRUMP
    best = where(is_plain, bits.ACES, bits.JACKS)
    next_best = where(is_plain, bits.TENS, bits.NINES)
    points = points + where(fours & best, _BEST_FOUR - _FOUR_POINTS, 0)
    points = points + where(fours & next_best, _SECOND_FOUR - _FOUR_POINTS, 0)
    shorter = 0
    for cards, worth in zip(tops, _RUN_POINTS.values(), strict=True):
        points, shorter = points + (worth - shorter) * count_bits(cards), worth

    longest = either(tops[2], either(tops[1], tops[0]))
    size = sum(where(cards, 1, 0) for cards in tops)
    top = bits.level_of(highest_bit(longest))
    in_trumps = where(longest & ruffing(trumps) & bits.cards_of_level(top & 7), 1, 0)
    run_rank = where(longest, 16 * size + 2 * top + in_trumps, 0)
    spades = where(is_plain, 0, bits.SUIT_CARDS[0])
    four_rank = _ANY_FOUR + bits.points(bits.highest(fours, spades), spades)
    return where(fours, four_rank, run_rank), points


def declared(hands: Sequence[int], trumps: int) -> Declared:
    """From the four eight-card hands. Team 0 is that of the first and third."""
    held = [_held(hand, trumps) for hand in hands]
    (rank_0, points_0), (rank_1, points_1) = (
        _of_team(held[team], held[team + 2], trumps) for team in (0, 1)
    )

    def of_better(first: int, second: int) -> int:
        return where(rank_0 > rank_1, first, where(rank_1 > rank_0, second, 0))

    cards = of_better(held[0].cards | held[2].cards, held[1].cards | held[3].cards)
    return Declared(of_better(0, 1), of_better(points_0, points_1), cards)
