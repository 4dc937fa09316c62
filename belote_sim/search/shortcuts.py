"""What can be known of a position without searching it. Branch-free."""

from belote_sim.game import bits, scoring, tricks
from belote_sim.game.rules import PackedRules
from belote_sim.native.values import traced
from belote_sim.native.words import count_bits, lowest_bit, one_of_four, where


@traced
def legal(
    settings: int, hand: int, trumps: int, led: int, best: int, beating: int, partner_wins: bool
) -> int:
    owed = tricks.duties(PackedRules(settings, 0), trumps, led, best, beating, partner_wins)
    return tricks.legal_cards(hand, owed)


@traced
def sure_trumps(team: int, opponents: int, trumps: int) -> int:
    """The points of the trumps that no opponent can beat: their tricks are the team's."""
    return bits.points(team & trumps & ~bits.outranked_by(opponents & trumps, trumps), trumps)


@traced
def sure_on_lead(own: int, second: int, partner: int, fourth: int, trumps: int, total: int) -> int:
    """Points that the leader's team cannot be denied.

    The leader cashes the top trumps, and then the plain masters: all of them once the opponents
    are out of trumps, and otherwise one in each suit that they must still follow. Partner must
    have a plain card for each, so as never to be forced to ruff and take the lead away.
    """
    masters = own & ~bits.outranked_by(second | partner | fourth, trumps)
    rounds = count_bits(masters & trumps)
    plain = masters & ~trumps
    for opponent in (second, fourth):
        can_ruff = count_bits(opponent & trumps) > rounds
        plain = where(can_ruff, bits.tops(plain) & bits.suits_of(opponent), plain)
    blocks = (count_bits(partner & trumps) > rounds) & (
        count_bits(partner & ~trumps) < count_bits(plain)
    )
    plain = where(blocks, 0, plain)
    team_trumps = (own | partner) & trumps & ~bits.outranked_by((second | fourth) & trumps, trumps)
    return where(masters & trumps | plain == own, total, bits.points(team_trumps | plain, trumps))


@traced
def two_trick_line(
    line: int, settings: int, trumps: int, h0: int, h1: int, h2: int, h3: int, per_trick: int
) -> int:
    """What the leader's team wins of the last two tricks, if bit i of `line` says which of its two
    cards hand i plays first. An illegal choice counts as the other one."""
    hands = [h0, h1, h2, h3]
    cards: list[int] = []
    best = led = winner = 0
    for turn, hand in enumerate(hands):
        card = where(line >> turn & 1, hand & (hand - 1), lowest_bit(hand))
        beating = bits.beating(best, trumps) if turn else bits.PACK
        if turn:
            allowed = legal(settings, hand, trumps, led, best, beating, (winner ^ turn) & 1 == 0)
            card = where(card & allowed, card, allowed)
        else:
            led = bits.suit_of(card)
        best, winner = where(card & beating, card, best), where(card & beating, turn, winner)
        cards.append(card)
    first = cards[0] | cards[1] | cards[2] | cards[3]
    last = (h0 | h1 | h2 | h3) & ~first
    lead = last & one_of_four(winner, hands)
    top = bits.highest(last & (trumps | bits.suit_of(lead)), trumps)
    ours_first, ours_last = winner & 1 == 0, top & (h0 | h2) != 0
    won = where(ours_first, first, 0) | where(ours_last, last, 0)
    points = bits.points(won, trumps) + where(ours_last, scoring.LAST_TRICK, 0)
    return where(per_trick, where(ours_first, 1, 0) + where(ours_last, 1, 0), points)
