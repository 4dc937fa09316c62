"""The table of what is known of the positions at the start of a trick.

Two positions have the same *pattern* if the same seat leads, and in each suit the cards that are
left belong to the same seats, from the top down. They are then the same game but for the points of
those cards. So what a team wins in one bounds what it wins in the other: it falls short by no more
than the cards do. The table has one entry for a pattern, which answers for all its positions.

The table starts with a word for each *remainder*, the cards that are left of one suit. Its bytes
are the points of the top six (the others never count), the weakest cards that have the same
pattern, and the points of them all. Then each slot is two words: a pattern, and the last position
that was searched with it, with its total and the most and the least that the leader's team wins.
"""

from belote_sim.native.intrinsics import bit_count, highest_place, stack_memory
from belote_sim.native.values import Pointer, inlined
from belote_sim.native.words import FULL
from belote_sim.search import shortcuts
from belote_sim.search.layout import ONE_SUIT, RANKS, SUITS
from belote_sim.search.memory import HANDS, POINTS, RUFFING, SLOT_MASK

_BYTE = 0xFF
_REMAINDERS_A_SUIT = 1 << RANKS
_PATTERN_SHIFT, _SUM_SHIFT = 48, 56
_EACH_CARD = 0x0101_0101_0101
_CARD_POINTS, _CARD_SIGNS = _BYTE * _EACH_CARD, 0x80 * _EACH_CARD

_SLOTS = SUITS * _REMAINDERS_A_SUIT
_MOST_SLOT_BITS = 14
_HIGH_SHIFT, _TOTAL_SHIFT, _CARDS_SHIFT = 8, 16, 24
_SCATTER, _SCATTER_SHIFT = 0x1E37_79B9_7F4A_7C15, 44  # a multiplicative hash

new_table = stack_memory(64, _SLOTS + (2 << _MOST_SLOT_BITS))


def start_afresh(memory: Pointer, table: Pointer, cards: int) -> None:
    """Describe each remainder of these cards, by the points in memory, and forget all bounds."""
    for suit in range(SUITS):
        first, shift = _REMAINDERS_A_SUIT * suit, RANKS * suit
        whole = cards >> shift & ONE_SUIT
        table[first], remainder = 0, whole & -whole
        while remainder:
            top = highest_place(remainder)
            lower, points = table[first + (remainder ^ 1 << top)], memory[POINTS + shift + top]
            owners = 0
            for seat in range(4):
                hand = memory[HANDS + seat] >> shift
                owners |= hand if hand >> top & 1 else 0
            pattern = lower >> _PATTERN_SHIFT & _BYTE
            free = owners & -1 << highest_place(2 * pattern + 1)
            word = (lower & ~_CARD_POINTS) + ((free & -free) << _PATTERN_SHIFT)
            word += points << _SUM_SHIFT
            table[first + remainder] = word | lower << 8 & _CARD_POINTS | points
            remainder = (remainder - whole) & whole
    slots = 1 << min(bit_count(cards) // 2 - 1, _MOST_SLOT_BITS)
    memory[SLOT_MASK] = slots - 1
    for index in range(2 * slots):
        table[_SLOTS + index] = 0


@inlined
def _remainder(table: Pointer, cards: int, suit: int) -> int:
    return table[_REMAINDERS_A_SUIT * suit + (cards >> RANKS * suit & ONE_SUIT)]


@inlined
def points_of(table: Pointer, cards: int) -> int:
    points = 0
    for suit in range(SUITS):
        points += _remainder(table, cards, suit) >> _SUM_SHIFT
    return points


@inlined
def pattern_and_slot(memory: Pointer, table: Pointer, cards: int, leader: int) -> tuple[int, int]:
    pattern = leader
    for suit in range(SUITS):
        pattern = pattern << RANKS | _remainder(table, cards, suit) >> _PATTERN_SHIFT & _BYTE
    return pattern, _SLOTS + 2 * ((pattern * _SCATTER) >> _SCATTER_SHIFT & memory[SLOT_MASK])


@inlined
def remembered(table: Pointer, slot: int, cards: int, total: int) -> tuple[int, int]:
    """The least and the most that the leader's team wins, by the position in the slot."""
    entry, shortfalls = table[slot + 1], 0
    for suit in range(SUITS):  # for all its cards at once: how much less each is worth here, or 0
        then, now = _remainder(table, entry >> _CARDS_SHIFT, suit), _remainder(table, cards, suit)
        differences = (then | _CARD_SIGNS) - now
        is_less = differences & _CARD_SIGNS
        shortfalls += differences & is_less - (is_less >> 7)
    shortfall = shortfalls * _EACH_CARD >> _PATTERN_SHIFT - 8 & _BYTE
    excess = shortfall + total - (entry >> _TOTAL_SHIFT & _BYTE)
    return max((entry & _BYTE) - shortfall, 0), min((entry >> _HIGH_SHIFT & _BYTE) + excess, total)


@inlined
def evident(
    memory: Pointer, table: Pointer, cards: int, leader: int, total: int
) -> tuple[int, int]:
    """The least and the most that the leader's team wins, by the `shortcuts`."""
    at, trumps = HANDS + leader, memory[RUFFING]
    own, second = memory[at] & cards, memory[at + 1] & cards
    partner, fourth = memory[at + 2] & cards, memory[at + 3] & cards
    ours = shortcuts.sure_on_lead(own, second, partner, fourth, trumps)
    theirs = shortcuts.sure_trumps(second | fourth, own | partner, trumps)
    low = total if ours == FULL else points_of(table, ours)
    return low, total - points_of(table, theirs)


@inlined
def remember(
    table: Pointer, slot: int, pattern: int, cards: int, total: int, low: int, high: int
) -> None:
    table[slot] = pattern
    table[slot + 1] = cards << _CARDS_SHIFT | total << _TOTAL_SHIFT | high << _HIGH_SHIFT | low
