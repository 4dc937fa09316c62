"""What the solver's functions hand to each other. Compiled, these are no more than registers."""

from typing import NamedTuple

# The turns of a trick. The leader and the third hand are partners, so a turn's team is `turn & 1`.
LEADER, SECOND, THIRD, FOURTH = range(4)


class TrickHands(NamedTuple):
    """The cards that each seat held when the trick began."""

    leader: int
    second: int
    third: int
    fourth: int


class Goal(NamedTuple):
    """The question at one trick: can the leader's team win `need` of the `total` that is left?"""

    total: int
    need: int
    stakes: int  # which quarter of the total that is, from 0 to 3
    tricks_left: int


class Trick(NamedTuple):
    """A trick that has been led to."""

    led: int  # the whole suit
    cards: int
    best: int  # the place of the card that is winning it
    winner: int  # that card's turn
    worth: int


class Sides(NamedTuple):
    """The hands as a seat that follows sees them."""

    own: int
    partner: int
    opponents: int


class Threats(NamedTuple):
    """The most power that the others have played to the trick, or could still play to it."""

    partner: int
    opponents: int
