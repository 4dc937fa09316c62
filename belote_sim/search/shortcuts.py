"""What can be known of a position without searching it. Branch-free."""

from belote_sim.game import bits, tricks
from belote_sim.game.rules import PackedRules
from belote_sim.native.values import traced
from belote_sim.native.words import count_bits, where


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
    partner_keeps_trumps = count_bits(partner & trumps) > rounds
    partner_runs_out = count_bits(partner & ~trumps) < count_bits(plain)
    plain = where(partner_keeps_trumps & partner_runs_out, 0, plain)
    team_trumps = (own | partner) & trumps & ~bits.outranked_by((second | fourth) & trumps, trumps)
    cashes_every_card = masters & trumps | plain == own
    return where(cashes_every_card, total, bits.points(team_trumps | plain, trumps))
