"""What the network is told. All of it comes from a view, so it is only what the seat may know.

Branch-free (see `native.words`). Changing a fact needs a new format, and training again.
"""

from __future__ import annotations

from typing import NamedTuple

from belote_sim.game import bits, denominations, scoring
from belote_sim.game.contract import CAPOT
from belote_sim.native.facts import Fact, any_of, length_of, together, up_to, whether
from belote_sim.native.words import count_bits, no, where
from belote_sim.views.playing import PlayView
from belote_sim.views.words import word_of


def holding(cards: int) -> Fact:
    """Exactly which cards of one suit these are."""
    return Fact(bits.pattern(cards), 256)


def holding_around(card: int, cards: int) -> Fact:
    """A card's strength, and exactly which other cards of its suit these are."""
    own, others = bits.pattern(card), bits.pattern(cards)
    around = others & (own - 1) | others >> 1 & -own
    return together(Fact(count_bits((own - 1) & 0x7F), 8), Fact(around, 128))


class PositionWords(NamedTuple):
    """What the facts of a card or a suit rest on, as a word each."""

    hand: int
    legal: int
    unseen: int
    denomination: int
    face_up: int
    leads: int
    led_suit: int
    best: int
    winning: int
    played_by_self: int
    played_by_left: int
    played_by_partner: int
    played_by_right: int
    left_may_hold: int
    partner_may_hold: int
    right_may_hold: int
    seats_to_the_taker: int
    tricks_done: int
    trick_size: int
    partner_is_winning: int  # 0 or 1

    @property
    def trumps(self) -> int:
        """The cards that rank as trumps: a suit, none, or the whole pack."""
        return denominations.ranked_as_trumps(self.denomination)

    @property
    def ruffs(self) -> int:
        return denominations.ruffing(self.denomination)

    @property
    def has_no_suit(self) -> bool:
        return denominations.names_no_suit(self.denomination)

    def beating(self, best: int, led: int) -> int:
        """The cards that would take a trick in the suit `led` from `best`."""
        return bits.beating(best, denominations.trumps_of_trick(led, self.denomination))

    @property
    def played_by_others(self) -> tuple[int, int, int]:
        return self.played_by_left, self.played_by_partner, self.played_by_right

    @property
    def is_leading(self) -> bool:
        return self.trick_size == 0

    @property
    def taker(self) -> Fact:
        return Fact(self.seats_to_the_taker, 4)

    @property
    def we_took(self) -> Fact:
        return whether(self.seats_to_the_taker & 1 == 0)

    @property
    def turn_in_trick(self) -> Fact:
        return Fact(self.trick_size, 4)

    @property
    def partner_wins(self) -> Fact:
        return Fact(self.partner_is_winning, 2)

    @property
    def trick_number(self) -> Fact:
        return Fact(self.tricks_done, 8)

    def holders(self, cards: int) -> Fact:
        """Which of the other three may hold one of these cards."""
        may_hold = self.left_may_hold, self.partner_may_hold, self.right_may_hold
        return together(*(any_of(possible & cards) for possible in may_hold))


def position_of(view: PlayView) -> PositionWords:
    return PositionWords(
        hand=word_of(view.hand),
        legal=word_of(view.legal),
        unseen=word_of(view.unseen),
        denomination=word_of(view.trump_suit),
        face_up=word_of(view.face_up),
        leads=word_of(view.leads),
        led_suit=word_of(view.led.suit),
        best=word_of(view.best),
        winning=word_of(view.winning),
        played_by_self=word_of(view.played_by(view.seat)),
        played_by_left=word_of(view.played_by(view.left)),
        played_by_partner=word_of(view.played_by(view.partner)),
        played_by_right=word_of(view.played_by(view.right)),
        left_may_hold=word_of(view.may_hold(view.left)),
        partner_may_hold=word_of(view.may_hold(view.partner)),
        right_may_hold=word_of(view.may_hold(view.right)),
        seats_to_the_taker=(view.taker - view.seat) & 3,
        tricks_done=up_to(7, view.trick_number - 1).value,
        trick_size=view.trick_size,
        partner_is_winning=whether(view.partner_is_winning).value,
    )


def whole_belotes(position: PositionWords, cards: int) -> int:
    """The kings among these cards whose queen is there too, where that is a belote."""
    return cards & bits.mates(cards) & position.trumps & bits.KINGS


def belote_points(position: PositionWords, kings: int) -> int:
    """Of the belotes of these kings. With a suit for trumps there is at most one."""
    return scoring.BELOTE * where(position.has_no_suit, count_bits(kings), where(kings, 1, 0))


def _belotes(view: PlayView, position: PositionWords) -> tuple[int, int]:
    """The kings of those that our team is known to have, and of those that theirs is."""
    announced = word_of(view.announced)
    by_them = announced & (position.played_by_left | position.played_by_right)
    ours, theirs = (
        (cards | bits.mates(cards)) & bits.KINGS for cards in (announced ^ by_them, by_them)
    )
    return ours | whole_belotes(position, position.hand), theirs


def bonuses(view: PlayView, position: PositionWords) -> tuple[int, int]:
    """What is known to count towards the contract besides trick points: ours, and theirs."""
    ours, theirs = (
        where(view.rules.belote_counts, belote_points(position, kings), 0)
        for kings in _belotes(view, position)
    )
    return view.our_declarations + ours, view.their_declarations + theirs


def less(points: int, taken: int) -> int:
    """What is left of some points, or 0."""
    return where(points > taken, points - taken, 0)


def target(view: PlayView, is_taker: bool, bonus: int, their_bonus: int) -> int:
    """The trick points with which a team makes the contract, or defeats it. A take needs more than
    half of all the points, and a bid its level."""
    half = less(scoring.DEAL_POINTS + 2 + their_bonus, bonus) >> 1
    to_make = less(view.level, where(is_taker, bonus, their_bonus))
    to_make = where(view.level == CAPOT, scoring.DEAL_POINTS, to_make)
    by_level = where(is_taker, to_make, scoring.DEAL_POINTS + 1 - to_make)
    half_decides = view.rules.beat_defence & ((half > by_level) == is_taker)
    return where((view.level == 0) | half_decides, half, by_level)


def targets(view: PlayView, position: PositionWords) -> tuple[int, int]:
    """Our `target` and theirs, with the bonuses that are known."""
    ours, theirs = bonuses(view, position)
    return target(view, view.we_took, ours, theirs), target(view, no(view.we_took), theirs, ours)


def _way_to_go(points: int, target: int) -> Fact:
    """What a team still needs, in steps of five; 0 once it has them."""
    return up_to(23, (less(target, points) + 4) // 5)


def _in_place_of_trumps(view: PlayView, position: PositionWords) -> list[Fact]:
    """Where nobody ruffs: the masters, the voids and the points. Each has 256 values."""
    hand, unseen, denomination = position.hand, position.unseen, position.denomination
    is_all_trump, masters = any_of(position.trumps), word_of(view.masters)
    may_hold = position.left_may_hold, position.partner_may_hold, position.right_may_hold

    def suits_without(cards: int) -> Fact:
        """Of those that still have an unseen card."""
        return length_of(bits.as_nibble(bits.suits_of(unseen) & ~bits.suits_of(cards)), most=3)

    held, hidden = (denominations.points(cards, denomination) >> 3 for cards in (hand, unseen))
    return [
        together(
            is_all_trump, length_of(masters, 7), suits_without(masters), position.turn_in_trick
        ),
        together(is_all_trump, whether(view.level != 0), *map(suits_without, may_hold)),
        together(is_all_trump, up_to(7, held), up_to(15, hidden)),
    ]


def _of_trumps(view: PlayView, position: PositionWords) -> list[Fact]:
    """Exactly which are in hand, which are unseen, and which the takers have played."""
    left, partner, right = position.played_by_others
    places = position.hand, position.unseen, where(view.we_took, partner, left | right)
    pairs = zip(places, _in_place_of_trumps(view, position), strict=True)
    return [
        Fact(where(position.has_no_suit, instead.value, bits.pattern(cards & position.ruffs)), 256)
        for cards, instead in pairs
    ]


def position_facts(view: PlayView, position: PositionWords) -> list[Fact]:
    hand, unseen, trumps = position.hand, position.unseen, position.ruffs
    taker, we_took, partner_wins = position.taker, position.we_took, position.partner_wins
    turn, rules = position.turn_in_trick, view.rules
    our_belote, their_belote = map(any_of, _belotes(view, position))
    our_target, their_target = targets(view, position)
    duties = together(whether(rules.must_ruff), whether(rules.must_overtrump))
    face_up, best = Fact(view.face_up.rank, 8), Fact(view.best.rank, 8)
    face_up_is_out = any_of(position.face_up & unseen)
    top_trump = bits.highest((hand | unseen) & trumps, trumps)
    in_hand, hidden, played = _of_trumps(view, position)
    return [
        together(taker, turn, partner_wins, position.trick_number),
        together(in_hand, we_took),
        together(hidden, we_took),
        together(position.holders(trumps), taker, length_of(unseen & trumps, most=5)),
        together(position.holders(top_trump), any_of(top_trump & hand), taker, duties),
        together(played, we_took),
        together(
            _way_to_go(view.our_points, our_target),
            we_took,
            whether(view.our_tricks == 0),
        ),
        together(
            _way_to_go(view.their_points, their_target),
            we_took,
            whether(view.their_tricks == 0),
        ),
        together(up_to(7, view.trick.points // 5), turn, partner_wins, duties),
        together(best, whether(view.best.is_trump), whether(view.led.is_trump), partner_wins, turn),
        together(our_belote, their_belote, taker, whether(rules.belote_counts)),
        together(Fact(view.passes & 7, 8), taker, face_up, face_up_is_out),
    ]


def suit_fact(position: PositionWords, suit: int) -> Fact:
    """How the hand stands in a suit, whichever card is being valued. Trumps are told elsewhere."""
    plain = suit & ~position.ruffs
    own, unseen = position.hand & plain, position.unseen & plain
    left, right = position.left_may_hold, position.right_may_hold
    tops = (bits.JACKS, bits.ACES), (bits.NINES, bits.TENS), (bits.ACES, bits.KINGS)
    first, second, third = (where(position.trumps == bits.PACK, *ranks) for ranks in tops)

    def honour(rank: int) -> Fact:
        """Gone, ours or unseen."""
        return Fact(where(own & rank, 1, where(unseen & rank, 2, 0)), 3)

    return together(
        honour(first),
        honour(second),
        any_of(own & third),
        length_of(own, most=3),
        length_of(unseen, most=4),
        whether((left & plain != 0) & (right & plain != 0)),
    )


def kind_of(position: PositionWords, card: int) -> Fact:
    """Whether a card leads, follows or does neither, and whether it is a trump."""
    role = where(position.is_leading, 0, where(card & position.led_suit, 1, 2))
    return together(Fact(role, 3), any_of(card & position.trumps))


def _threat(position: PositionWords, card: int, suit: int, takes: bool) -> Fact:
    """Whether the left could beat the trick after this card: not, in the suit, or by a ruff."""
    left, led = position.left_may_hold, where(position.is_leading, suit, position.led_suit)
    beating, answers = position.beating(where(takes, card, position.best), led), left & led
    threat = where(answers, where(answers & beating, 1, 0), where(left & beating, 2, 0))
    return Fact(where(position.trick_size < 3, threat, 0), 3)


class CardFacts(NamedTuple):
    in_the_trick: Fact
    own_suit: Fact
    unseen_suit: Fact
    holders: Fact
    prospects: Fact
    leaders: Fact
    threat: Fact
    face_up: Fact
    higher_cards: Fact
    played_by_left: Fact
    played_by_partner: Fact
    played_by_right: Fact


def card_facts(position: PositionWords, card: int) -> CardFacts:
    trumps, ruffs, taker, suit = position.trumps, position.ruffs, position.taker, bits.suit_of(card)
    higher = bits.above(card, trumps & suit)
    own, unseen = position.hand & suit, position.unseen & suit
    kind, is_trump = kind_of(position, card), any_of(card & trumps)
    is_leading, rank = whether(position.is_leading), Fact(bits.rank_index(card), 8)
    takes = card & position.winning != 0
    others_held, higher_out = count_bits(own ^ card), length_of(unseen & higher, most=3)
    left, right = position.left_may_hold, position.right_may_hold
    led = position.leads & suit
    played_by_seat = position.played_by_self, *position.played_by_others
    leaders = together(*(any_of(led & played) for played in played_by_seat))
    # A seat's cards of a suit that nobody has led were discards, which tell the most.
    history = Fact(where(card & trumps, 2, where(led, 1, 0)), 3)
    face_up = together(any_of(position.face_up & suit), any_of(position.face_up & unseen & higher))
    return CardFacts(
        together(kind, rank, whether(takes), position.partner_wins, position.turn_in_trick),
        together(holding_around(card, own), is_trump),
        together(holding_around(card, unseen), is_trump),
        together(position.holders(unseen), position.holders(ruffs), kind),
        together(kind, higher_out, taker, any_of((left | right) & ruffs), up_to(3, others_held)),
        together(leaders, kind, taker),
        together(
            _threat(position, card, suit, takes),
            kind,
            rank,
            whether(takes | (position.partner_is_winning != 0)),
        ),
        together(face_up, taker, kind, position.trick_number),
        together(rank, is_trump, position.holders(unseen & higher), is_leading, position.we_took),
        *(together(holding(played & suit), history) for played in position.played_by_others),
    )
