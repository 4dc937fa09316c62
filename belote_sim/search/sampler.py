"""Deals the hidden cards uniformly among the ways that fit what a seat has seen.

Dealing greedily around the constraints would not be uniform. So the ways are counted, card by
card, and one of them is picked by its number.
"""

from dataclasses import dataclass

from belote_sim.game import bits, chance, declarations
from belote_sim.native.intrinsics import bit_count, highest_place, stack_memory
from belote_sim.native.subroutine import subroutine
from belote_sim.native.values import Pointer, Value, traced

_SIDE = 9  # a hand has 0 to 8 cards
_MOST_ATTEMPTS = 100_000  # after that, a deal that fits all but the absence of declarations
_draw = traced(chance.stream_draw)

# At `_place(n, a, b)`: the ways to deal the n lowest cards, a to the left and b to partner.
new_ways = stack_memory(64, 25 * _SIDE * _SIDE)


@dataclass(slots=True, eq=False)
class Hidden(Value):
    """What a seat knows of the other three hands. The right gets the cards that are left over.

    Once declarations are shown, a deal must also give just those: `own_eight` is then the seat's
    eight cards, and otherwise 0.
    """

    unseen: int
    left_may: int
    partner_may: int
    right_may: int
    left_size: int
    partner_size: int
    trumps: int
    shown: int
    own_eight: int
    left_played: int
    partner_played: int

    def declares_as_shown(self, left: int, partner: int) -> bool:
        hands = [self.own_eight, left | self.left_played, partner | self.partner_played]
        right = bits.PACK & ~(hands[0] | hands[1] | hands[2])
        return declarations.declared([*hands, right], self.trumps).cards == self.shown


@dataclass(slots=True, eq=False)
class SampledHands(Value):
    left: int
    partner: int


@traced
def _hands(left: int, partner: int) -> SampledHands:
    return SampledHands(left, partner)


def _place(cards: int, to_left: int, to_partner: int) -> int:
    return (cards * _SIDE + to_left) * _SIDE + to_partner


def count_ways(ways: Pointer, hidden: Hidden) -> int:
    """Fill in `ways`, and give the number of deals that fit, declarations aside."""
    for at in range(_SIDE * _SIDE):
        ways[at] = at == 0
    rest = hidden.unseen
    for dealt in range(bit_count(hidden.unseen)):
        card = rest & -rest
        rest ^= card
        for left in range(hidden.left_size + 1):
            for partner in range(hidden.partner_size + 1):
                total = ways[_place(dealt, left, partner)] if hidden.right_may & card else 0
                if left and hidden.left_may & card:
                    total += ways[_place(dealt, left - 1, partner)]
                if partner and hidden.partner_may & card:
                    total += ways[_place(dealt, left, partner - 1)]
                ways[_place(dealt + 1, left, partner)] = total
    return ways[_place(bit_count(hidden.unseen), hidden.left_size, hidden.partner_size)]


def numbered_way(ways: Pointer, hidden: Hidden, number: int) -> tuple[int, int]:
    """Which way a card goes cannot be foreseen, so this chooses by arithmetic, not by branches."""
    left = partner = 0
    rest, left_size, partner_size = hidden.unseen, hidden.left_size, hidden.partner_size
    for lower in range(bit_count(rest) - 1, -1, -1):
        card = 1 << highest_place(rest)
        rest ^= card
        left_can = (left_size > 0) & (hidden.left_may & card != 0)
        partner_can = (partner_size > 0) & (hidden.partner_may & card != 0)
        by_left = left_can * ways[_place(lower, left_size - left_can, partner_size)]
        by_partner = partner_can * ways[_place(lower, left_size, partner_size - partner_can)]
        to_left, to_right = number < by_left, number >= by_left + by_partner
        to_partner = 1 - to_left - to_right
        left, left_size = left | card * to_left, left_size - to_left
        partner, partner_size = partner | card * to_partner, partner_size - to_partner
        number -= by_left * (1 - to_left) + by_partner * to_right
    return left, partner


def draw_hands(ways: Pointer, count: int, hidden: Hidden, stream: int) -> tuple[int, int]:
    """The hands of the left and of partner, in one of the `count` ways.

    Deals are drawn until one has the declarations that were shown, which keeps them uniform.
    """
    left = partner = 0
    for attempt in range(_MOST_ATTEMPTS):
        # Under 2³⁴ ways against 63 bits, so the bias is under 2⁻²⁹.
        number = (_draw(stream, 2 * attempt) << 31 ^ _draw(stream, 2 * attempt + 1)) % count
        left, partner = numbered_way(ways, hidden, number)
        if not hidden.own_eight or hidden.declares_as_shown(left, partner):
            break
    return left, partner


@subroutine("the sampler")
def deal_hidden(hidden: Hidden, stream: int) -> SampledHands:
    """Each is the whole pack if no deal fits."""
    ways = new_ways(0)
    count = count_ways(ways, hidden)
    if not count:
        return _hands(bits.PACK, bits.PACK)
    left, partner = draw_hands(ways, count, hidden, stream)
    return _hands(left, partner)
