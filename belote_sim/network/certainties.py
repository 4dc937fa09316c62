"""What a seat can be sure of, and the cards that it therefore need not think about. Branch-free."""

from typing import NamedTuple

from belote_sim.game import bits, denominations, scoring
from belote_sim.game.contract import CAPOT
from belote_sim.native.values import traced
from belote_sim.native.words import count_bits, either, where
from belote_sim.network.facts import (
    PositionWords,
    belote_points,
    bonuses,
    less,
    position_of,
    target,
    targets,
    whole_belotes,
)
from belote_sim.views.cards import Cards
from belote_sim.views.playing import PlayView


class Holder(NamedTuple):
    """The cards that another seat may hold, and those among them that nobody else can."""

    may: int
    must: int

    def answers(self, led: int, ruffs: int) -> int:
        """The cards with which it might take a trick in the suit `led`."""
        return self.may & where(self.must & led, led, led | ruffs)


class Outlook(NamedTuple):
    """What follows from a position by counting."""

    left: int  # the cards that it may hold
    partner: int
    right: int
    cashable: int  # the cards in hand that no opponent could beat, if they were led
    we_need: int  # to make or defeat the contract, besides those in this trick
    they_need: int

    @property
    def holders(self) -> list[Holder]:
        """The left, partner and the right."""
        return _holders([self.left, self.partner, self.right])


def _holders(may_hold: list[int]) -> list[Holder]:
    return [
        Holder(may, may & ~(may_hold[i - 1] | may_hold[i - 2])) for i, may in enumerate(may_hold)
    ]


def _counted_out(position: PositionWords) -> list[int]:
    """What each other seat may hold, given also how many cards it has. One that needs all the
    cards that it may hold leaves none of them to others, and one that is full has no more."""
    holders = _holders([position.left_may_hold, position.partner_may_hold, position.right_may_hold])
    in_hand = scoring.TRICKS - position.tricks_done
    needed, possible = [], []
    for holder, has_played_at in zip(holders, (3, 2, 1), strict=True):
        size = in_hand - where(position.trick_size >= has_played_at, 1, 0)
        needed.append(where(count_bits(holder.may) == size, holder.may, 0))
        possible.append(where(count_bits(holder.must) == size, holder.must, holder.may))
    return [cards & ~(needed[i - 1] | needed[i - 2]) for i, cards in enumerate(possible)]


def outlook_of(view: PlayView, position: PositionWords) -> Outlook:
    ruffs, (left, partner, right) = position.ruffs, _holders(_counted_out(position))
    outranked = denominations.outranked_by(left.may | right.may, position.denomination)
    cashable = position.hand & ~outranked
    for opponent in (left, right):
        unruffed = ruffs | bits.suits_of(opponent.must)
        cashable = where(opponent.may & ruffs, cashable & unruffed, cashable)
    ours, theirs = targets(view, position)
    return Outlook(
        left.may,
        partner.may,
        right.may,
        cashable,
        we_need=less(ours, view.our_points + view.trick.points),
        they_need=less(theirs, view.their_points + view.trick.points),
    )


def _won_and_lost(position: PositionWords, outlook: Outlook) -> tuple[int, int]:
    """The cards after which this trick is surely the team's, and surely not."""
    led, (left, partner, _) = position.led_suit, outlook.holders
    trumps = denominations.trumps_of_trick(led, position.denomination)
    beating, we_lead = bits.beating(position.best, trumps), position.partner_is_winning != 0
    threats = where(position.trick_size < 3, left.answers(led, trumps) & beating, 0)
    out_of_reach = ~bits.outranked_by(threats, trumps) & where(threats & trumps, trumps, bits.PACK)
    won = where(we_lead & (threats == 0), bits.PACK, beating & out_of_reach)
    rescued = (position.trick_size == 1) & (partner.answers(led, trumps) & beating != 0)
    lost = where(position.is_leading | we_lead | rescued, 0, bits.PACK & ~beating)
    return where(position.is_leading, outlook.cashable, won), lost


def _claiming_leads(position: PositionWords, outlook: Outlook) -> int:
    """The leads that take all the tricks left, by drawing trumps and cashing masters; or none."""
    hand, trumps = position.hand, position.ruffs
    masters = hand & ~denominations.outranked_by(position.unseen, position.denomination)
    # A small trump is a winner only once partner, who could overtake it, has none left either.
    to_draw = trumps & where(hand == masters, outlook.left | outlook.right, position.unseen)
    is_all_ours = (hand & ~(masters | trumps) == 0) & (
        count_bits(masters & trumps) >= count_bits(to_draw)
    )
    leads = where(position.unseen & trumps, either(masters & trumps, hand), hand)
    return where(position.is_leading & is_all_ours, leads, 0)


def _score_is_settled(view: PlayView, position: PositionWords) -> bool:
    """Whether the contract has failed whatever comes, or is made and scores only its stake, and no
    capot can change that score."""
    belote = belote_points(position, whole_belotes(position, position.hand | position.unseen))

    def takers_first(ours: int, theirs: int) -> tuple[int, int]:
        return where(view.we_took, ours, theirs), where(view.we_took, theirs, ours)

    takers, defence = takers_first(view.our_points, view.their_points)
    takers_bonus, defence_bonus = takers_first(*bonuses(view, position))
    takers_tricks, defence_tricks = takers_first(view.our_tricks, view.their_tricks)
    failed = defence >= target(view, False, defence_bonus, takers_bonus + belote)
    made = takers >= target(view, True, takers_bonus, defence_bonus + belote)
    bid_points = (view.level != 0) & (view.level != CAPOT)
    is_flat = bid_points & (view.is_doubled | view.rules.only_the_bid_scores)
    stands = failed & (where(view.level, defence_tricks, takers_tricks) != 0)
    return stands | made & is_flat & (takers_tricks != 0) & (defence_tricks != 0)


def _without_neighbours(cards: int, live: int, trumps: int, won: int, lost: int) -> int:
    """Of cards with no live card between them, keep the highest where the trick is surely `won`
    after them, the lowest where it is surely `lost`, and otherwise one of each value."""
    over, under = bits.touching(cards, live, trumps)
    unsure = bits.without_twins(cards, live, trumps) & ~(won | lost)
    return cards & won & ~under | cards & lost & ~over | unsure


def cards_worth_playing(view: PlayView, position: PositionWords, outlook: Outlook) -> int:
    trumps, legal = position.trumps, position.legal
    alike = legal & where(
        _score_is_settled(view, position), bits.PACK, _claiming_leads(position, outlook)
    )
    in_play = position.hand | position.unseen | position.best
    twins = bits.higher_twins(legal, in_play, trumps)
    won, lost = _won_and_lost(position, outlook)
    distinct = _without_neighbours(legal ^ twins, in_play ^ twins, trumps, won, lost)
    return where(alike, bits.lowest(alike, trumps), distinct)


@traced
def worth_playing(view: PlayView) -> Cards:
    """The legal cards, less those that another is sure to match or beat, however the cards lie.

    Of neighbours in a suit, it keeps the highest if the trick is surely won, the lowest if it is
    surely lost, and the lowest of those that are worth no points. If the seat can lead out all the
    tricks left, or the score can no longer change, it keeps only the cheapest card that will do.
    """
    position = position_of(view)
    return Cards(
        cards_worth_playing(view, position, outlook_of(view, position)), position.denomination
    )
