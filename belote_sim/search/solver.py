"""Exact play with all cards known.

The search asks "can the leader's team win `need` of the points that are left?", and the value is
found by bisection on `need`. A table remembers bounds on the points still to win, at the start of
a trick, for the cards left and the leader.

Capots stay out of that search. Only a team that can force every point can force every trick, and
then a second search, which counts tricks, settles it.
"""

from belote_sim.game import bits, scoring
from belote_sim.native.intrinsics import bit_count, lowest_place, pointer_to, stack_memory
from belote_sim.native.kernel import kernel
from belote_sim.native.values import inlined, traced
from belote_sim.search import neighbours, ordering, shortcuts
from belote_sim.search.memory import (
    BEATING,
    FORCED,
    LINES,
    MOVES,
    PER_TRICK,
    POINTS,
    POWER,
    ROOT,
    SETTINGS,
    STRONGER,
    SUIT,
    TABLE_MASK,
    TRAINING,
    TRUMPS,
    WEIGHTS,
    Pointer,
)
from belote_sim.search.neighbours import LOST, WON

# A result is a byte: the points of the team to play + 1, or a capot at either end.
THEIR_CAPOT, OUR_CAPOT = 0, scoring.DEAL_POINTS + 2

_TABLE_BITS = 16
_NO_HINT = 32
new_table = stack_memory(64, 1 << _TABLE_BITS)
new_memory = stack_memory(32, WEIGHTS + ordering.WEIGHT_COUNT)

_points, _beating, _suit_of = traced(bits.points), traced(bits.beating), traced(bits.suit_of)
_above = traced(bits.above)


@inlined
def _choices(
    memory: Pointer, cards: int, live: int, left: int, turn: int, won: int, lost: int
) -> int:
    if left == memory[ROOT] and memory[FORCED + turn]:
        return memory[FORCED + turn] & bits.PACK
    return neighbours.worth_trying(cards, live, memory[TRUMPS], won, lost)


@inlined
def _follows(
    memory: Pointer,
    hands: tuple[int, int, int],
    turn: int,
    trick: tuple[int, int, int, bool],
    powers: tuple[int, int],
    left: int,
    stakes: int,
) -> int:
    """Order a follower's cards, and say how many there are. `powers` are the most that partner
    and the opponents have played or could play to the trick."""
    own, partner, opponents = hands
    led, played, best, partner_wins = trick
    trumps, (partners, theirs) = memory[TRUMPS], powers
    beating, at = memory[BEATING + best], MOVES + 32 * left + 8 * turn
    legal = shortcuts.legal(memory[SETTINGS], own, trumps, led, 1 << best, beating, partner_wins)
    won = (
        bits.PACK if turn > 1 and partners > theirs else memory[STRONGER + theirs] & (led | trumps)
    )
    lost = 0 if partner_wins or (turn == 1 and partners > memory[POWER + best]) else ~beating
    live = (own | partner | opponents) & ~played | 1 << best
    cards = _choices(memory, legal, live, left, turn, won, lost)
    if cards & (cards - 1):
        strengths = memory[POWER + best], partners, theirs
        ordering.rank_follows(memory, at, cards, hands, turn, led, strengths, left, stakes)
        return bit_count(cards)
    memory[at] = lowest_place(cards)
    return 1


@inlined
def _takes(memory: Pointer, place: int, best: int) -> bool:
    return memory[BEATING + best] >> place & 1 != 0


@inlined
def _last_trick(memory: Pointer, first: int, second: int, third: int, fourth: int) -> bool:
    """Whether the leader's team wins it."""
    best, ours = lowest_place(first), True
    for card, partner in ((second, False), (third, True), (fourth, False)):
        takes = memory[BEATING + best] & card != 0
        best, ours = lowest_place(card) if takes else best, partner if takes else ours
    return ours


def _last_two_tricks(memory: Pointer, h0: int, h1: int, h2: int, h3: int) -> int:
    """All 16 lines at once, in SIMD lanes: quicker than the branches of a search."""
    settings, trumps, per_trick = memory[SETTINGS], memory[TRUMPS], memory[PER_TRICK]
    for line in range(16):
        memory[LINES + line] = shortcuts.two_trick_line(
            line, settings, trumps, h0, h1, h2, h3, per_trick
        )
    for line in range(4):
        at = LINES + line
        memory[at] = max(min(memory[at], memory[at + 8]), min(memory[at + 4], memory[at + 12]))
    return max(min(memory[LINES], memory[LINES + 2]), min(memory[LINES + 1], memory[LINES + 3]))


def _search(
    memory: Pointer,
    table: Pointer,
    h0: int,
    h1: int,
    h2: int,
    h3: int,
    total: int,
    need: int,
) -> int:
    """A bound on what the team of `h0`, which leads, wins of the `total` that is left: a lower
    bound if it is at least `need`, and otherwise an upper bound. `0 < need <= total`.

    Each name ends in its turn of the trick: `h` is the hand, `c` its card and `v` the bound so far;
    `t` is the trick before the card, and `b` and `w` the best card and its turn after it.
    """
    left = bit_count(h0)
    if left == 1:
        return total if _last_trick(memory, h0, h1, h2, h3) else 0

    in_play, remembered = h0 | h1 | h2 | h3, left != memory[ROOT]
    if left == 2 and remembered:
        return _last_two_tricks(memory, h0, h1, h2, h3)
    key = in_play << 5 | lowest_place(h0)  # a card of the leader's tells who leads
    slot = (key * 0x1E37_79B9_7F4A_7C15) >> 44 & memory[TABLE_MASK]
    low, high, hint = 0, total, _NO_HINT
    if remembered and table[slot] >> 22 == key:
        low, high, hint = table[slot] & 255, table[slot] >> 8 & 255, table[slot] >> 16 & 63
    elif remembered and not memory[PER_TRICK]:
        low = shortcuts.sure_on_lead(h0, h1, h2, h3, memory[TRUMPS], total)
        high = total - shortcuts.sure_trumps(h1 | h3, h0 | h2, memory[TRUMPS])
    if low >= need or high < need:
        return low if low >= need else high

    stakes = (4 * need > total) + (2 * need > total) + (4 * need > 3 * total)
    at = MOVES + 32 * left
    sure = neighbours.sure_leads(h0, h1, h3, memory[TRUMPS])
    leads = _choices(memory, h0, in_play, left, 0, sure, 0)
    ordering.rank_leads(memory, at, leads, (h0, h1, h2, h3), left, stakes, hint)
    v0, n0 = 0, bit_count(leads)
    for i0 in range(n0):
        c0 = ordering.next_card(memory, at, i0, n0)
        most = neighbours.inherited_bound(memory, at, i0, c0, in_play ^ h0)
        if most < need:
            v0 = max(v0, most)
            continue
        led, p0 = memory[SUIT + c0] & bits.PACK, memory[POWER + c0]
        r2, r3 = ordering.reach(memory, h2, led), ordering.reach(memory, h3, led)
        v1, fates0, t1 = total, 0, (led, 1 << c0, c0, False)
        n1 = _follows(memory, (h1, h3, h0 | h2), 1, t1, (r3, max(p0, r2)), left, 3 - stakes)
        for i1 in range(n1):
            c1 = ordering.next_card(memory, at + 8, i1, n1)
            least = total - neighbours.inherited_bound(memory, at + 8, i1, c1, in_play ^ h1)
            if least >= need:
                v1 = min(v1, least)
                continue
            b1, w1 = (c1, 1) if _takes(memory, c1, c0) else (c0, 0)
            p1 = memory[POWER + c1] * w1
            v2, fates0, fates1, t2 = 0, 0, 0, (led, t1[1] | 1 << c1, b1, w1 == 0)
            n2 = _follows(memory, (h2, h0, h1 | h3), 2, t2, (p0, max(p1, r3)), left, stakes)
            for i2 in range(n2):
                c2 = ordering.next_card(memory, at + 16, i2, n2)
                b2, w2 = (c2, 2) if _takes(memory, c2, b1) else (b1, w1)
                p2 = memory[POWER + b2] * (w2 != 1)
                so_far = (
                    memory[PER_TRICK]
                    + memory[POINTS + c0]
                    + memory[POINTS + c1]
                    + memory[POINTS + c2]
                )
                g0, g1, g2 = h0 ^ 1 << c0, h1 ^ 1 << c1, h2 ^ 1 << c2
                v3, fates1, winner, t3 = total, 0, 0, (led, t2[1] | 1 << c2, b2, w2 == 1)
                n3 = _follows(memory, (h3, h1, h0 | h2), 3, t3, (p1, p2), left, 3 - stakes)
                for i3 in range(n3):
                    c3 = ordering.next_card(memory, at + 24, i3, n3)
                    winner = 3 if _takes(memory, c3, b2) else w2
                    won, g3 = so_far + memory[POINTS + c3], h3 ^ 1 << c3
                    rest = total - won
                    fates1 |= WON if winner & 1 else LOST
                    # From here on, as the winner's team sees it.
                    wanted = rest - need + 1 if winner & 1 else need - won
                    if wanted <= 0 or wanted > rest:
                        later = 0 if wanted <= 0 else rest
                    else:
                        a, b, c, d = (g1, g2, g3, g0) if winner & 1 else (g0, g1, g2, g3)
                        a, b, c, d = (c, d, a, b) if winner & 2 else (a, b, c, d)
                        later = _search(memory, table, a, b, c, d, rest, wanted)
                    v3 = min(v3, rest - later if winner & 1 else won + later)
                    if v3 < need:
                        if i3:
                            ordering.learn(memory, left, at + 24, i3)
                        break
                v2 = max(v2, v3)
                fates0 |= LOST if winner & 1 else WON
                if v2 >= need:
                    if i2:
                        ordering.learn(memory, left, at + 16, i2)
                    break
            v1 = min(v1, v2)
            if v1 < need:
                if i1:
                    ordering.learn(memory, left, at + 8, i1)
                break
            neighbours.note_failure(memory, at + 8 + i1, total - v2, fates1)
        v0 = max(v0, v1)
        if v0 >= need:
            if i0:
                ordering.learn(memory, left, at, i0)
            hint = c0
            break
        neighbours.note_failure(memory, at + i0, v1, fates0)

    if remembered:
        low, high = (v0, high) if v0 >= need else (low, v0)
        table[slot] = key << 22 | hint << 16 | high << 8 | low
    return v0


@inlined
def _prepare(memory: Pointer, table: Pointer, counting_tricks: bool) -> None:
    for place in range(32):
        memory[POINTS + place] = 0 if counting_tricks else _points(1 << place, memory[TRUMPS])
    memory[PER_TRICK] = counting_tricks
    for slot in range(memory[TABLE_MASK] + 1):
        table[slot] = 0


def _value(
    memory: Pointer, table: Pointer, hands: tuple[int, int, int, int], total: int, guess: int
) -> int:
    """What the leader's team wins. Probes move out from the guess, if there is one."""
    low, high, probes = 0, total, 0
    while low < high:
        need = (low + high + 1) // 2
        if guess >= 0 and probes < 2:
            need = min(max(guess, low + 1), high)
        elif guess >= 0:
            step = 1 << probes - 1
            need = min(need, low + step) if low > guess else max(need, high + 1 - step)
        bound = _search(memory, table, hands[0], hands[1], hands[2], hands[3], total, need)
        low, high, probes = (bound, high, probes + 1) if bound >= need else (low, bound, probes + 1)
    return low


def solve_in(
    memory: Pointer,
    table: Pointer,
    rules: tuple[int, int],
    hands: tuple[int, int, int, int],
    trick: int,
    so_far: tuple[int, int, int],
    cards: int,
) -> int:
    """`solve_cards`, in a memory whose weights are set."""
    settings, trumps = rules
    our_points, our_tricks, their_tricks = so_far
    in_play, left = hands[0] | hands[1] | hands[2] | hands[3], bit_count(hands[0])
    memory[SETTINGS], memory[TRUMPS], memory[ROOT] = settings, trumps, left
    memory[TABLE_MASK] = (1 << min(2 * left + 1, _TABLE_BITS)) - 1
    for power in range(17):
        memory[STRONGER + power] = 0
    for place in range(32):
        card = 1 << place
        memory[SUIT + place], memory[BEATING + place] = _suit_of(card), _beating(card, trumps)
        memory[POWER + place] = (16 if card & trumps else 8) - bit_count(_above(card, trumps))
        memory[STRONGER + memory[POWER + place] - 1] |= card
    for power in range(15, 0, -1):
        memory[STRONGER + power - 1] |= memory[STRONGER + power]
    for turn in range(4):
        memory[FORCED + turn] = trick & hands[turn]
    _prepare(memory, table, False)

    turn, total = bit_count(trick), _points(in_play, trumps) + scoring.LAST_TRICK
    results, guess, rest = 0, -1, cards
    count = max(bit_count(cards), 1)
    for index in range(count):
        memory[FORCED + turn] = rest & -rest
        rest &= rest - 1
        guess = _value(memory, table, hands, total, guess)
        results |= (our_points + (total - guess if turn & 1 else guess) + 1) << 8 * index

    rest = cards
    for index in range(count):
        memory[FORCED + turn] = rest & -rest
        rest &= rest - 1
        points = (results >> 8 * index & 255) - 1
        ours = points == scoring.DEAL_POINTS and their_tricks == 0
        if ours or (points == 0 and our_tricks == 0):
            if not memory[PER_TRICK]:
                _prepare(memory, table, True)
            leaders = ours == (turn & 1 == 0)
            need = left if leaders else 1
            won = _search(memory, table, hands[0], hands[1], hands[2], hands[3], left, need)
            if (won >= need) == leaders:
                results += (1 if ours else -1) << 8 * index
    return results


@kernel("the solver")
def solve_cards(
    settings: int,
    trumps: int,
    leader: int,
    second: int,
    third: int,
    fourth: int,
    trick: int,
    our_points: int,
    our_tricks: int,
    their_tricks: int,
    cards: int,
) -> int:
    """A result byte for each of `cards`, from the lowest bit; or for the position, without cards.

    The four hands are as they were when the trick began, and `trick` has been played from them.
    "Our" team is the one to play.
    """
    memory, learned = new_memory(0), pointer_to(ordering.LEARNED)
    for index in range(ordering.WEIGHT_COUNT):
        memory[WEIGHTS + index] = learned[index]
    memory[TRAINING] = 0
    hands, so_far = (leader, second, third, fourth), (our_points, our_tricks, their_tricks)
    return solve_in(memory, new_table(0), (settings, trumps), hands, trick, so_far, cards)
