"""What can be known of a position without searching it. Branch-free.

The hands are given from the leader on. Where nothing ruffs, `trumps` is empty: nobody then holds
one, and every master can be cashed. A duty to rise changes nothing, since nobody can beat a master.
"""

from belote_sim.native.values import traced
from belote_sim.native.words import FULL, count_bits, where
from belote_sim.search.layout import bottoms, outranked_by, suits_of, tops


@traced
def leaders_take_the_last(own: int, second: int, partner: int, fourth: int, trumps: int) -> bool:
    """Each has one card. If none has any, the leader has just taken the last trick."""
    counting = suits_of(own) | trumps
    return (own | partner) & counting >= (second | fourth) & counting


@traced
def sure_trumps(team: int, opponents: int, trumps: int) -> int:
    """The trumps that no opponent can beat: their tricks are the team's."""
    return team & trumps & ~outranked_by(opponents)


@traced
def sure_on_lead(own: int, second: int, partner: int, fourth: int, trumps: int) -> int:
    """Cards whose points the leader's team cannot be denied; the whole pack if it takes the rest.

    The leader cashes the top trumps, then the plain masters, and then crosses to partner's: all of
    them once the opponents are out of trumps, and otherwise one in each suit that they must still
    follow. Whichever of the two still has trumps must have a plain card for each, so as never to be
    forced to ruff and take the lead away. The other gives its best card to each suit, and the
    opponents at least their worst.
    """
    opponents = second | fourth
    own_masters = own & ~outranked_by(opponents | partner)
    top_trumps = own_masters & trumps
    rounds = count_bits(top_trumps)

    def keeps_trumps(hand: int) -> bool:
        return count_bits(hand & trumps) > rounds

    def lasts(hand: int, masters: int) -> bool:
        return (count_bits(hand & trumps) <= rounds) | (
            count_bits(hand & ~trumps) >= count_bits(masters)
        )

    plain = (own_masters | partner & ~outranked_by(opponents | own)) & ~trumps
    for opponent in (second, fourth):
        plain = where(keeps_trumps(opponent), tops(plain) & suits_of(opponent), plain)
    crosses = (partner & plain & suits_of(own) != 0) & lasts(own, plain) & lasts(partner, plain)
    cashed = top_trumps | where(crosses, plain, where(lasts(partner, own & plain), own & plain, 0))
    given = (tops(own) | tops(partner) | bottoms(second) | bottoms(fourth)) & suits_of(cashed)
    sure = cashed | given | sure_trumps(own | partner, opponents, trumps)
    return where(own & ~cashed, sure, FULL)
