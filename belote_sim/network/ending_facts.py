"""What the network of the endings is told: mostly who can beat which card. Branch-free.

It shares the facts of the position with the main network, and some of those of a card.
"""

from belote_sim.game import bits, denominations
from belote_sim.native.facts import Fact, any_of, length_of, together, up_to
from belote_sim.native.words import where
from belote_sim.network import facts
from belote_sim.network.certainties import Holder, Outlook
from belote_sim.network.facts import PositionWords, less

ENDING_CARDS = 4
"""An ending has at most so many cards in hand."""

_NEVER, _MAYBE, _SURELY = range(3)


def _danger(holder: Holder, led: int, beating: int, ruffs: int) -> int:
    """Whether a seat can play one of the `beating` cards to a trick in the suit `led`."""
    threats = holder.answers(led, ruffs) & beating
    is_sure = threats & holder.must & where(holder.may & led, led, ruffs) != 0
    is_sure = is_sure | (holder.may & ~beating == 0)
    return where(threats, where(is_sure, _SURELY, _MAYBE), _NEVER)


def _standing(position: PositionWords, outlook: Outlook, card: int) -> Fact:
    """What each other seat would do to this card if it were led, and whether it is a trump."""
    suit = bits.suit_of(card)
    beating = position.beating(card, suit)

    def against(holder: Holder) -> Fact:
        """Three dangers from a void, two from lower cards of the suit, and two from higher."""
        in_suit = where(holder.may & suit & beating, 4, where(holder.may & suit, 3, 0))
        return Fact(in_suit + _danger(holder, suit, beating, position.ruffs), 7)

    return together(*map(against, outlook.holders), any_of(card & position.trumps))


def held_fact(position: PositionWords, outlook: Outlook, card: int) -> Fact:
    """How a card in hand stands, whichever card is being valued. `card` may be none."""
    is_dear = card & (bits.TENS | bits.ACES | position.trumps & (bits.NINES | bits.JACKS))
    is_worthless = card & (bits.SEVENS | bits.EIGHTS | bits.NINES)
    worth = where(is_dear, 3, where(is_worthless, 1, where(card, 2, 0)))
    is_guarded = any_of(position.hand & bits.suit_of(card) & ~card)
    return together(Fact(worth, 4), is_guarded, _standing(position, outlook, card))


def kind_of(position: PositionWords, card: int) -> Fact:
    return together(Fact(position.tricks_done & 3, ENDING_CARDS), facts.kind_of(position, card))


def card_facts(position: PositionWords, outlook: Outlook, card: int) -> list[Fact]:
    trumps, ruffs, takes = position.trumps, position.ruffs, card & position.winning != 0
    led = where(position.is_leading, bits.suit_of(card), position.led_suit)
    beating = position.beating(where(takes, card, position.best), led)
    left, partner, right = (
        where(position.trick_size < has_played_at, _danger(holder, led, beating, ruffs), _NEVER)
        for holder, has_played_at in zip(outlook.holders, (3, 2, 1), strict=True)
    )
    # Who has the trick after this card: the opponents, partner, or this seat.
    winner = Fact(where(takes, 2, position.partner_is_winning), 3)
    # From 0 to 4: lost, probably lost, partner's, probably ours, and this seat's.
    danger = where(left > right, left, right)
    is_lost = (partner == _NEVER) & ((danger == _SURELY) | (winner.value == 0))
    unless_lost = where(danger == _SURELY, 1, where(danger, 3, 2 * winner.value))
    fate = Fact(where(is_lost, 0, where(winner.value, unless_lost, 1)), 5)

    kept, points = position.hand ^ card, denominations.points(card, position.denomination)
    top_trumps = outlook.cashable & trumps
    shared = facts.card_facts(position, card)
    return [
        shared.in_the_trick,
        shared.own_suit,
        shared.unseen_suit,
        shared.prospects,
        shared.played_by_left,
        shared.played_by_partner,
        shared.played_by_right,
        together(
            winner,
            *(Fact(each, 3) for each in (left, partner, right)),
            Fact(bits.rank_index(card), 8),
            any_of(card & trumps),
        ),
        together(
            fate,
            position.we_took,
            *(up_to(11, less(need, points) + 3 >> 2) for need in outlook[-2:]),
        ),
        together(
            fate,
            Fact(position.tricks_done & 3, ENDING_CARDS),
            length_of(kept & ~outlook.cashable, most=2),
            length_of(kept & top_trumps, most=2),
            length_of(kept & trumps & ~top_trumps, most=2),
            any_of((outlook.left | outlook.right) & ruffs),
        ),
        together(fate, _standing(position, outlook, card)),
        together(fate, _standing(position, outlook, bits.highest(kept, trumps))),
    ]
