"""Deals the hidden cards uniformly among the ways that fit what a seat has seen.

Dealing greedily around the constraints would not be uniform. So the ways are counted, card by
card, and one of them is picked by its number.
"""

from belote_sim.native.intrinsics import bit_count, highest_place, stack_memory
from belote_sim.native.kernel import kernel

IMPOSSIBLE = -1
_SIDE = 9  # a hand has 0 to 8 cards
_new_counts = stack_memory(64, 25 * _SIDE * _SIDE)


@kernel("the sampler")
def deal_hidden(
    unseen: int,
    first_may: int,
    second_may: int,
    third_may: int,
    first_size: int,
    second_size: int,
    draw_low: int,
    draw_high: int,
) -> int:
    """Two of three hands, as the low and high word; the third has the rest of `unseen`."""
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
    number = (draw_high << 31 ^ draw_low) % ways[at]  # under 2³⁴ ways, so the bias is under 2⁻²⁹
    first = second = 0
    while unseen:
        card = 1 << highest_place(unseen)
        unseen ^= card
        at -= _SIDE * _SIDE
        to_first = ways[at - _SIDE] if bit_count(first) < first_size and first_may & card else 0
        to_second = ways[at - 1] if bit_count(second) < second_size and second_may & card else 0
        if number < to_first:
            first, at = first | card, at - _SIDE
        elif number < to_first + to_second:
            second, at, number = second | card, at - 1, number - to_first
        else:
            number -= to_first + to_second
    return first | second << 32
