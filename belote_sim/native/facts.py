"""Small facts about a position, which together choose one entry of a table. Branch-free."""

from typing import NamedTuple

from belote_sim.native.words import count_bits, where


class Fact(NamedTuple):
    """A number from 0 to `size - 1`."""

    value: int
    size: int


def together(*facts: Fact) -> Fact:
    """One number for each combination: the facts are its digits, and the last is its units."""
    value, size = facts[0]
    for fact in facts[1:]:
        value, size = value * fact.size + fact.value, size * fact.size
    return Fact(value, size)


def whether(condition: bool) -> Fact:
    return Fact(where(condition, 1, 0), 2)


def any_of(cards: int) -> Fact:
    return whether(cards != 0)


def up_to(most: int, number: int) -> Fact:
    """A larger number counts as `most`."""
    return Fact(where(number < most, number, most), most + 1)


def length_of(cards: int, most: int, at_least: int = 0) -> Fact:
    """How many cards there are. More than `most` count as that many."""
    length = up_to(most, count_bits(cards))
    return Fact(length.value - at_least, length.size - at_least)
