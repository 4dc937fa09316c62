"""The shuffled pack, and who is dealt what. Branch-free.

A pack gives each card one of 16 *places*: the first cards of a position (0 to 3, from the
forehand), the face-up card, or one of the eleven places in the stock. Each auction says which of
them it fills. A pack is kept as four bit planes: plane k is the set of the cards whose place has
bit k.
"""

from collections.abc import Callable, Sequence

from belote_sim.game import bits, chance
from belote_sim.native.words import FULL, lowest_bit, where

FACE_UP = 4
STOCK = range(5, 16)


def in_packets(*sizes: int) -> list[int]:
    """The places of the cards that go round the table in packets of these sizes."""
    return [position for size in sizes for position in range(4) for _ in range(size)]


def cards_at(planes: Sequence[int], place: int) -> int:
    """The cards whose number, spelled out by the bit planes, is `place`."""
    cards = bits.PACK
    for bit, plane in enumerate(planes):
        cards = cards & (plane ^ where(place >> bit & 1, 0, FULL))
    return cards


def planes_of(sets: Sequence[int], count: int) -> list[int]:
    """The `count` bit planes that give the cards of `sets[i]` the number i."""
    return [sum(cards for i, cards in enumerate(sets) if i >> bit & 1) for bit in range(count)]


def shuffled(places: Sequence[int], draws: Callable[[int], list[int]]) -> list[int]:
    """A uniform shuffle, by inserting each place at a random spot among those before it.

    Inserting a bit shifts the bits above it, which adds them to themselves. The forehand's places
    are alike, so their order needs no draw.
    """
    alike, planes = places.count(0), [0] * 4
    words = [word for draw in range(7) for word in draws(draw)]
    for size, place in list(enumerate(sorted(places)))[alike:]:
        spot = 1 << chance.below(words[size - alike], size + 1)
        planes = [
            plane + (plane & -spot) + (spot if place >> bit & 1 else 0)
            for bit, plane in enumerate(planes)
        ]
    return planes


def with_cards_at(planes: list[int], place: int, cards: int, count: int) -> list[int]:
    """The pack with `count` given cards moved to a place, by swaps that keep the rest uniform."""
    for _ in range(count):
        there = cards_at(planes, place)
        coming, going = lowest_bit(cards & ~there), lowest_bit(there & ~cards)
        planes = [
            plane ^ where((plane & coming == 0) == (plane & going == 0), 0, coming | going)
            for plane in planes
        ]
    return planes
