"""What a seat knows when it plays a card."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

from belote_sim.game import bits, denominations, pack, scoring
from belote_sim.game.deal import NOBODY, Deal, owner_of
from belote_sim.game.face_up import TURNS, in_second_round
from belote_sim.native.words import FULL, count_bits, lowest_bit, one_of_four, where
from belote_sim.notation.rules import parse_rules
from belote_sim.search.sampler import Hidden, deal_hidden
from belote_sim.views.auction import LadderView
from belote_sim.views.cards import Card, Cards, Suit
from belote_sim.views.seats import as_word, common_words, ours_first


@dataclass(slots=True, eq=False, repr=False)
class PlayView(LadderView):
    """What a player is given."""

    _taker: int
    _level: int
    _doubling: int
    _announced: int
    _legal: int
    _following: int
    _trick: int
    _trick_size: int
    _best: int
    _winner: int
    _beating: int
    _played: int
    _leads: int
    _tricks_done: int
    _our_cards: int
    _our_tricks: int
    _shown: int
    _our_declared: int
    _their_declared: int
    _owners_0: int
    _owners_1: int
    _trick_numbers_0: int
    _trick_numbers_1: int
    _trick_numbers_2: int
    _ruled_out_0: int
    _ruled_out_1: int
    _ruled_out_2: int
    _ruled_out_3: int

    @staticmethod
    def of(
        *,
        hand: str,
        dealer: str,
        taker: str | None = None,
        trumps: str | None = None,
        face_up: str | None = None,
        bids: str | Sequence[str] | None = None,
        play: str = "",
        belote: str | None = None,
        declared: str | Sequence[str] = (),
        rules: str | Path = "classic",
    ) -> PlayView:
        """The view of the seat to play, from the arguments of `suggest`. Not for compiled code."""
        from belote_sim.views.by_hand import playing_position

        deal = playing_position(
            parse_rules(rules),
            some_world_fits,
            hand=hand,
            dealer=dealer,
            taker=taker,
            trumps=trumps,
            face_up=face_up,
            bids=bids,
            play=play,
            belote=belote,
            declared=declared,
        )
        return play_view(deal)

    @property
    def legal(self) -> Cards:
        """The cards that the rules let this seat play now."""
        return self._cards(self._legal)

    def only(self, cards: Cards) -> Self:
        """The same view with only these cards legal, if any of them is: for asking another player
        which of them it likes best."""
        allowed = self._legal & cards._cards
        return replace(self, _legal=where(allowed, allowed, self._legal))

    @property
    def winning(self) -> Cards:
        """The legal cards that would take the lead in the trick. On lead: all of them."""
        return self._cards(self._legal & self._beating)

    @property
    def trumps(self) -> Cards:
        """Every card that is a trump, wherever it is: none at no trump, and all at all trump."""
        return self._cards(denominations.ranked_as_trumps(self._trumps))

    @property
    def trump_suit(self) -> Suit:
        """The suit that the taker named, or `NO_TRUMP` or `ALL_TRUMP`."""
        return Suit(self._trumps)

    @property
    def taker(self) -> int:
        """The seat that took."""
        return self._taker

    @property
    def level(self) -> int:
        """The points that the taker bid in Contrée, and 250 for a capot. 0 in the face-up game."""
        return self._level

    @property
    def is_doubled(self) -> bool:
        """Whether the contract is doubled, or redoubled."""
        return self._doubling != 0

    @property
    def is_redoubled(self) -> bool:
        return self._doubling == 2

    def _calls(self) -> list[int]:
        return LadderView._calls(self) + ([] if self._level else [self._trumps])

    @property
    def we_took(self) -> bool:
        """Whether this seat or its partner took."""
        return (self._taker ^ self._seat) & 1 == 0

    @property
    def belote(self) -> int:
        """The seat that has announced belote, or `NOBODY`. At all trump, see `announced`."""
        return owner_of(lowest_bit(self._announced), [self._owners_0, self._owners_1])

    @property
    def announced(self) -> Cards:
        """The kings and queens that were played as a belote. All trump may have four pairs."""
        return self._cards(self._announced)

    @property
    def is_leading(self) -> bool:
        """Whether this seat plays the first card of the trick."""
        return self._following == 0

    @property
    def trick(self) -> Cards:
        """The cards in the trick so far."""
        return self._cards(self._trick)

    @property
    def trick_size(self) -> int:
        """How many cards the trick has so far. It is quicker than `len(view.trick)`."""
        return self._trick_size

    @property
    def trick_number(self) -> int:
        """Which trick this is, from 1 to 8."""
        return self._tricks_done + 1

    @property
    def led(self) -> Card:
        """The first card of the trick; `NO_CARD` on lead."""
        return Card(self._trick & self._leads, self._trumps)

    @property
    def best(self) -> Card:
        """The card that is winning the trick; `NO_CARD` on lead."""
        return Card(self._best, self._trumps)

    @property
    def winner(self) -> int:
        """The seat that is winning the trick; `NOBODY` on lead."""
        return self._winner

    @property
    def partner_is_winning(self) -> bool:
        """Whether the partner's card is the best in the trick so far."""
        return self._winner == self.partner

    @property
    def played(self) -> Cards:
        """Every card played so far, this trick's included."""
        return self._cards(self._played)

    @property
    def play(self) -> list[Card]:
        """Those cards in the order played. Not for compiled code."""
        by_seat, in_order = [self.played_by(seat) for seat in range(4)], []
        for number in range(1, self.trick_number + 1):
            cards = [(own & self.played_in(number)).lowest() for own in by_seat]
            leader = next((seat for seat in range(4) if cards[seat] in self.leads), 0)
            in_order += [card for card in cards[leader:] + cards[:leader] if card]
        return in_order

    @property
    def leads(self) -> Cards:
        """Every card that was led to a trick."""
        return self._cards(self._leads)

    def played_by(self, seat: int) -> Cards:
        """The cards that a seat has played so far."""
        seat = as_word(seat)
        theirs = pack.cards_at([self._owners_0, self._owners_1], seat) & self._played
        return self._cards(where(seat & ~3, 0, theirs))

    def declared_by(self, seat: int) -> Cards:
        """The cards that a seat showed after the first trick, played since or not."""
        seat = as_word(seat)
        theirs = pack.cards_at([self._owners_0, self._owners_1], seat) & self._shown
        return self._cards(where(seat & ~3, 0, theirs))

    @property
    def our_declarations(self) -> int:
        """The points of the declarations that the team has shown."""
        return self._our_declared

    @property
    def their_declarations(self) -> int:
        """The points of the declarations that the opponents have shown."""
        return self._their_declared

    def played_in(self, trick_number: int) -> Cards:
        """The cards of trick 1 to 8, so far."""
        trick_number = as_word(trick_number)
        planes = [self._trick_numbers_0, self._trick_numbers_1, self._trick_numbers_2]
        earlier = pack.cards_at(planes, trick_number - 1) & self._played & ~self._trick
        earlier = where((trick_number - 1) & ~7, 0, earlier)
        return self._cards(where(trick_number == self.trick_number, self._trick, earlier))

    @property
    def unseen(self) -> Cards:
        """The cards in the other three hands. If another seat took, they include the face-up card
        until it is played, although everybody has seen it."""
        return self._cards(bits.PACK & ~(self._hand | self._played))

    @property
    def masters(self) -> Cards:
        """The cards in hand that no unseen card of their suit beats."""
        return self.hand.unbeaten_by(self.unseen)

    def may_hold(self, seat: int) -> Cards:
        """The cards that a seat may hold, given its play and all that was turned up or shown."""
        seat = as_word(seat)
        ruled_out = [self._ruled_out_0, self._ruled_out_1, self._ruled_out_2, self._ruled_out_3]
        # Those that it played and kept quiet about, and those that another announced.
        not_its_belote = self.played_by(seat)._cards & self.trumps._cards ^ self._announced
        lacks = (
            one_of_four(seat, ruled_out)
            | where(seat == self._taker, 0, self._face_up)
            | bits.mates(not_its_belote)
        )
        is_own = (seat - self._seat) & 3 == 0  # LLVM can tell that of `left` and `right`
        possible = where(is_own, self._hand, self.unseen._cards & ~lacks)
        return self._cards(where(seat & ~3, 0, possible))

    def is_void(self, seat: int, suit: Suit) -> bool:
        """Whether a seat is known to hold no card of a suit."""
        return self.may_hold(seat).of(suit)._cards == 0

    @property
    def our_points(self) -> int:
        """The card points in the tricks that the team has won."""
        return self._cards(self._our_cards).points

    @property
    def their_points(self) -> int:
        """The card points in the tricks that the opponents have won."""
        return self._cards(self._played & ~self._trick & ~self._our_cards).points

    @property
    def our_tricks(self) -> int:
        """How many tricks the team has won."""
        return self._our_tricks

    @property
    def their_tricks(self) -> int:
        """How many tricks the opponents have won."""
        return self._tricks_done - self._our_tricks

    def __repr__(self) -> str:
        return (
            f"PlayView(hand={self.hand}, legal={self.legal}, trick={self.trick}, "
            f"trumps={self.trump_suit}, trick_number={self.trick_number})"
        )


def play_view(deal: Deal, following: bool | None = None) -> PlayView:
    """The view of the seat to play. A constant `following` lets LLVM drop the other case."""
    if following is None:
        following = deal.trick_size != 0
    is_ew, step = deal.turn & 1, TURNS + deal.tricks_done
    words = (
        *common_words(deal, deal.hand(deal.turn), where(in_second_round(deal), 1, 0), step),
        *deal.ladder,
        deal.taker,
        deal.level,
        deal.doubling,
        deal.belotes & deal.played,
        deal.legal,
        where(following, 1, 0),
        where(following, deal.trick, 0),
        where(following, deal.trick_size, 0),
        where(following, deal.best, 0),
        where(following, deal.winner, NOBODY),
        where(following, deal.beating, bits.PACK),
        deal.played,
        deal.leads,
        deal.tricks_done,
        where(is_ew, deal.played & ~deal.trick & ~deal.ns_cards, deal.ns_cards),
        where(is_ew, deal.tricks_done - deal.ns_tricks, deal.ns_tricks),
        deal.shown,
        *(where(deal.shown, points, 0) for points in ours_first(is_ew, deal.declared)),
        *(plane & (deal.played | deal.shown) for plane in deal.owners),
        *deal.trick_numbers,
        *deal.ruled_out,
    )
    return PlayView(*words)


def hidden_cards(view: PlayView) -> Hidden:
    left, partner = (view.played_by(seat)._cards for seat in (view.left, view.partner))
    own_eight = view._hand | view.played_by(view.seat)._cards
    return Hidden(
        unseen=view.unseen._cards,
        left_may=view.may_hold(view.left)._cards,
        partner_may=view.may_hold(view.partner)._cards,
        right_may=view.may_hold(view.right)._cards,
        left_size=scoring.TRICKS - count_bits(left),
        partner_size=scoring.TRICKS - count_bits(partner),
        trumps=view._trumps,
        shown=view._shown,
        own_eight=where(view.rules.declarations & (view.trick_number > 1), own_eight, 0),
        left_played=left,
        partner_played=partner,
    )


def some_world_fits(deal: Deal) -> bool:
    """It always does in a real deal, but need not in one that somebody describes."""
    hidden = hidden_cards(play_view(deal))
    hands = deal_hidden(hidden, 0)
    if hands.left == FULL:
        return False
    return not hidden.own_eight or hidden.declares_as_shown(hands.left, hands.partner)
