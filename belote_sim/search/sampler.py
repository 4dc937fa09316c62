"""Deals the hidden cards uniformly among the ways that fit what a seat has seen.

Dealing greedily around the constraints would not be uniform. So the ways are counted, card by
card, and one of them is picked by its number.
"""

from belote_sim.game import bits, chance, declarations
from belote_sim.native.intrinsics import bit_count, highest_place, stack_memory
from belote_sim.native.kernel import kernel
from belote_sim.native.values import Pointer, traced

IMPOSSIBLE = -1
_SIDE = 9  # a hand has 0 to 8 cards
_MOST_ATTEMPTS = 100_000  # after that, a deal that fits all but the absence of declarations
_draw = traced(chance.stream_draw)
_new_counts = stack_memory(64, 25 * _SIDE * _SIDE)


@traced
def _shows(own: int, left: int, partner: int, trumps: int) -> int:
    hands = [own, left, partner, bits.PACK & ~(own | left | partner)]
    return declarations.declared(hands, trumps).cards


def _numbered_way(
    ways: Pointer, at: int, number: int, unseen: int, first_may: int, second_may: int
) -> tuple[int, int]:
    first = second = 0
    while unseen:
        card = 1 << highest_place(unseen)
        unseen ^= card
        at -= _SIDE * _SIDE
        to_first = ways[at - _SIDE] if at // _SIDE % _SIDE and first_may & card else 0
        to_second = ways[at - 1] if at % _SIDE and second_may & card else 0
        if number < to_first:
            first, at = first | card, at - _SIDE
        elif number < to_first + to_second:
            second, at, number = second | card, at - 1, number - to_first
        else:
            number -= to_first + to_second
    return first, second


@kernel("the sampler")
def deal_hidden(
    unseen: int,
    first_may: int,
    second_may: int,
    third_may: int,
    first_size: int,
    second_size: int,
    stream: int,
    trumps: int,
    shown: int,
    own: int,
    first_played: int,
    second_played: int,
) -> int:
    """Two of three hands, as the low and high word; the third has the rest of `unseen`.

    Once declarations are shown, the deal must also give just those: `own` is then the seat's eight
    cards, and otherwise 0. Deals are drawn until one does, which keeps them uniform.
    """
    # ways[n, a, b]: of dealing the n lowest cards, with a to the first hand and b to the second.
    ways, count, rest = _new_counts(0), bit_count(unseen), unseen
    for at in range(_SIDE * _SIDE):
        ways[at] = at == 0
    for n in range(count):
        card = rest & -rest
        rest ^= card
        for a in range(first_size + 1):
            for b in range(second_size + 1):
                at = (n * _SIDE + a) * _SIDE + b
                total = ways[at] if third_may & card else 0
                total += ways[at - _SIDE] if a and first_may & card else 0
                total += ways[at - 1] if b and second_may & card else 0
                ways[at + _SIDE * _SIDE] = total

    at = (count * _SIDE + first_size) * _SIDE + second_size
    if not ways[at]:
        return IMPOSSIBLE
    first = second = 0
    for attempt in range(_MOST_ATTEMPTS):
        # Under 2³⁴ ways against 63 bits, so the bias is under 2⁻²⁹.
        number = (_draw(stream, 2 * attempt) << 31 ^ _draw(stream, 2 * attempt + 1)) % ways[at]
        first, second = _numbered_way(ways, at, number, unseen, first_may, second_may)
        if not own or _shows(own, first | first_played, second | second_played, trumps) == shown:
            break
    return first | second << 32
