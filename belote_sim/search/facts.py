"""Small facts about a position, which together choose one weight of a table. Branch-free."""

from typing import NamedTuple

from belote_sim.native.words import count_bits, where


class Fact(NamedTuple):
    """A number from 0 to `size - 1`."""

    value: int
    size: int


def whether(condition: bool) -> Fact:
    return Fact(where(condition, 1, 0), 2)


def length_of(cards: int, up_to: int, at_least: int = 0) -> Fact:
    """How many cards there are. More than `up_to` count as that many."""
    length = count_bits(cards)
    return Fact(where(length < up_to, length, up_to) - at_least, up_to - at_least + 1)


def together(*facts: Fact) -> Fact:
    """One number for each combination: the facts are its digits, and the last is its units."""
    value, size = 0, 1
    for fact in reversed(facts):
        value = value + fact.value * size
        size *= fact.size
    return Fact(value, size)
