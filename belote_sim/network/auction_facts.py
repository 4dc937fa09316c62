"""What the networks of Contrée and of no suit are told besides: the level, and who bid what.

Branch-free.
"""

from typing import NamedTuple

from belote_sim.game import bits, calls, denominations
from belote_sim.game.ladder import BID_RUNGS, Ladder
from belote_sim.native.facts import Fact, any_of, length_of, together, up_to, whether
from belote_sim.native.words import count_bits, highest_bit, lowest_bit, where
from belote_sim.network import facts
from belote_sim.network.certainties import Outlook
from belote_sim.network.facts import PositionWords, less
from belote_sim.views.playing import PlayView
from belote_sim.views.words import ladder_of


class Heard(NamedTuple):
    """The auction's `Ladder`, and the seat that heard it. It is empty in the face-up game."""

    north_south: int
    east_west: int
    spades_hearts: int
    diamonds_clubs: int
    seat: int


def heard_in(view: PlayView) -> Heard:
    return Heard(*ladder_of(view), view.seat)


def _height(rung: int) -> int:
    """Of a set of one rung: 0 for 80, 1 for 90, and so on."""
    return count_bits((rung - 1) & BID_RUNGS)


def _boldness(rungs: int) -> Fact:
    """No bid, or the highest of them: up to 90, up to 110, or more."""
    return up_to(3, where(rungs, (_height(highest_bit(rungs)) >> 1) + 1, 0))


def card_facts(position: PositionWords, outlook: Outlook, heard: Heard, card: int) -> list[Fact]:
    ladder, trumps, unseen = Ladder(*heard[:-1]), position.trumps, position.unseen
    called = [ladder.called_by((heard.seat + places) & 3) for places in range(4)]
    suit = bits.suit_of(card)
    in_trumps, in_suit = ladder.bid_in(position.denomination), ladder.bid_in(suit)
    level = Fact(_height(highest_bit(in_trumps | 1)), len(calls.LEVELS))
    # Whether the taker's left doubled, or its right.
    left_of_taker = ladder.called_by((heard.seat + position.seats_to_the_taker + 1) & 3)
    is_doubled = any_of((called[0] | called[1] | called[2] | called[3]) & ~BID_RUNGS)
    doubler = Fact(where(left_of_taker & ~BID_RUNGS, 2, is_doubled.value), 3)

    # The first of the takers to name trumps has the most of them, and its partner may have raised.
    takers = in_trumps & where(position.we_took.value, called[0] | called[2], called[1] | called[3])
    opening = lowest_bit(takers)
    opener = sum(where(rungs & opening, places, 0) for places, rungs in enumerate(called))
    support = lowest_bit(takers & ladder.called_by((heard.seat + opener + 2) & 3))
    raised_by = up_to(3, where(support, _height(support) - _height(opening), 0))

    kind, rank = facts.kind_of(position, card), Fact(bits.rank_index(card), 8)
    we_lead = whether((card & position.winning != 0) | (position.partner_is_winning != 0))
    points = denominations.points(card, position.denomination)
    return [
        together(level, doubler, position.taker, position.trick_number),
        *(
            together(
                up_to(39, (less(need, points) + 2) // 3), position.we_took, is_doubled, we_lead
            )
            for need in (outlook.we_need, outlook.they_need)
        ),
        together(
            *(any_of(rungs & in_suit) for rungs in called),
            kind,
            position.taker,
            any_of(unseen & bits.above(card, trumps & suit)),
        ),
        together(Fact(opener, 4), up_to(4, _height(opening)), raised_by, kind),
        together(
            Fact(opener, 4),
            any_of(support),
            *(any_of(unseen & trumps & honour) for honour in (bits.JACKS, bits.NINES)),
            any_of(card & trumps),
            whether(position.is_leading),
            rank,
        ),
        together(
            *(_boldness(rungs & BID_RUNGS & ~in_trumps) for rungs in called[1:]),
            position.we_took,
            length_of(unseen & bits.ACES & ~trumps, most=2),
        ),
        together(kind, rank, up_to(4, level.value >> 1), position.we_took),
    ]
