"""What a seat knows when it bids or plays.

A view's fields hold nothing that is hidden from its seat, so no method can leak it. The three
functions at the end are the only places that read the whole deal.
"""

from __future__ import annotations

from dataclasses import dataclass

from belote_sim.game import bits, chance, pack
from belote_sim.game.deal import NOBODY, TURNS, Deal, may_take
from belote_sim.game.rules import PackedRules
from belote_sim.native.values import Value, words_of
from belote_sim.native.words import count_bits, nth_bit, one_of_four, where
from belote_sim.views.cards import Card, Cards, Suit

# The names through which a strategy can depend on the state of the match.
MATCH_ATTRIBUTES = frozenset({"our_score", "their_score", "held"})


@dataclass(slots=True, eq=False, repr=False)
class _View(Value):
    _seat: int
    _dealer: int
    _hand: int
    _face_up: int
    _trumps: int
    _passes: int
    _second_round: int
    _settings: int
    _target: int
    _our_score: int
    _their_score: int
    _held: int
    _draw: int

    def _cards(self, cards: int) -> Cards:
        return Cards(cards, self._trumps)

    @property
    def hand(self) -> Cards:
        """The cards held now. While bidding: the five, without the face-up card."""
        return self._cards(self._hand)

    @property
    def face_up(self) -> Card:
        return Card(self._face_up, self._trumps)

    @property
    def seat(self) -> int:
        """0 to 3 for N E S W."""
        return self._seat

    @property
    def partner(self) -> int:
        return self._seat ^ 2

    @property
    def left(self) -> int:
        """The opponent who speaks and plays next."""
        return (self._seat + 1) & 3

    @property
    def right(self) -> int:
        return (self._seat + 3) & 3

    @property
    def dealer(self) -> int:
        return self._dealer

    @property
    def position(self) -> int:
        """1 for the forehand, to 4 for the dealer."""
        # Not by a mask: knowing the range, LLVM would make a test of each position into a switch
        # with an unreachable default, which it cannot vectorise.
        return where(self._seat > self._dealer, 0, 4) + self._seat - self._dealer

    @property
    def round(self) -> int:
        """The round of bidding, 1 or 2. In play: the one in which the taker took."""
        return self._second_round + 1

    @property
    def passes(self) -> int:
        """How many passes there have been."""
        return self._passes

    @property
    def rules(self) -> PackedRules:
        return PackedRules(self._settings, self._target)

    @property
    def our_score(self) -> int:
        """The team's match score before this deal; 0 outside a match."""
        return self._our_score

    @property
    def their_score(self) -> int:
        return self._their_score

    @property
    def held(self) -> int:
        """The held points that the winner of this deal collects; 0 outside a match."""
        return self._held

    def random(self, limit: int, salt: int = 0) -> int:
        """A number from 0 to `limit - 1`. One turn and salt give one draw: vary the salt."""
        return chance.below(chance.stream_draw(self._draw, salt), limit & bits.PACK)

    def pick(self, cards: Cards, salt: int = 0) -> Card:
        """One of `cards`, each as likely as the others, from the draw that `random` uses."""
        chosen = self.random(count_bits(cards._cards), salt)
        return Card(nth_bit(cards._cards, chosen), cards._trumps | self._trumps)


@dataclass(slots=True, eq=False, repr=False)
class BidView(_View):
    """What a bidder is given. All suits are plain: see `Cards.with_trumps`."""

    @property
    def unseen(self) -> Cards:
        """The cards in the other hands and the stock."""
        return self._cards(bits.PACK & ~(self._hand | self._face_up))

    def may_take(self, suit: Suit) -> bool:
        """Whether naming `suit` is legal now."""
        return may_take(suit._cards, self._face_up, self.round == 1)

    def __repr__(self) -> str:
        return (
            f"BidView(hand={self.hand}, face_up={self.face_up}, "
            f"position={self.position}, round={self.round})"
        )


@dataclass(slots=True, eq=False, repr=False)
class PlayView(_View):
    """What a player is given."""

    _taker: int
    _belote: int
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

    @property
    def legal(self) -> Cards:
        return self._cards(self._legal)

    @property
    def winning(self) -> Cards:
        """The legal cards that would take the lead in the trick. On lead: all of them."""
        return self._cards(self._legal & self._beating)

    @property
    def trumps(self) -> Cards:
        """Every card that is a trump, wherever it is."""
        return self._cards(self._trumps)

    @property
    def taker(self) -> int:
        return self._taker

    @property
    def we_took(self) -> bool:
        return (self._taker ^ self._seat) & 1 == 0

    @property
    def belote(self) -> int:
        """The seat that has announced belote, or `NOBODY`."""
        return self._belote

    @property
    def is_leading(self) -> bool:
        return self._following == 0

    @property
    def trick(self) -> Cards:
        """The cards in the trick so far."""
        return self._cards(self._trick)

    @property
    def trick_size(self) -> int:
        """`len(view.trick)`, at no cost."""
        return self._trick_size

    @property
    def trick_number(self) -> int:
        """1 to 8."""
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
        return self._winner == self.partner

    @property
    def played(self) -> Cards:
        """Every card played so far, this trick's included."""
        return self._cards(self._played)

    @property
    def leads(self) -> Cards:
        """Every card that was led to a trick."""
        return self._cards(self._leads)

    def played_by(self, seat: int) -> Cards:
        theirs = pack.cards_at([self._owners_0, self._owners_1], seat) & self._played
        return self._cards(where(seat & ~3, 0, theirs))

    def declared_by(self, seat: int) -> Cards:
        """The cards that a seat showed after the first trick, played since or not."""
        theirs = pack.cards_at([self._owners_0, self._owners_1], seat) & self._shown
        return self._cards(where(seat & ~3, 0, theirs))

    @property
    def our_declarations(self) -> int:
        """The points of the declarations that the team has shown."""
        return self._our_declared

    @property
    def their_declarations(self) -> int:
        return self._their_declared

    def played_in(self, trick_number: int) -> Cards:
        """The cards of trick 1 to 8, so far."""
        planes = [self._trick_numbers_0, self._trick_numbers_1, self._trick_numbers_2]
        earlier = pack.cards_at(planes, trick_number - 1) & self._played & ~self._trick
        earlier = where((trick_number - 1) & ~7, 0, earlier)
        return self._cards(where(trick_number == self.trick_number, self._trick, earlier))

    @property
    def unseen(self) -> Cards:
        """The cards in the other three hands."""
        return self._cards(bits.PACK & ~(self._hand | self._played))

    @property
    def masters(self) -> Cards:
        """The cards in hand that no unseen card of their suit beats."""
        return self.hand.unbeaten_by(self.unseen)

    def may_hold(self, seat: int) -> Cards:
        """The cards that a seat may hold, given its play and all that was turned up or shown."""
        ruled_out = [self._ruled_out_0, self._ruled_out_1, self._ruled_out_2, self._ruled_out_3]
        pair = bits.belote_cards(self._trumps)
        kept_quiet = (self._belote == NOBODY) & (self.played_by(seat)._cards & pair != 0)
        announced_by_another = (self._belote != NOBODY) & (self._belote != seat)
        lacks = (
            one_of_four(seat, ruled_out)
            | where(seat == self._taker, 0, self._face_up)
            | where(kept_quiet | announced_by_another, pair, 0)
        )
        possible = where(seat == self._seat, self._hand, self.unseen._cards & ~lacks)
        return self._cards(where(seat & ~3, 0, possible))

    def is_void(self, seat: int, suit: Suit) -> bool:
        """Whether a seat is known to hold no card of a suit."""
        return self.may_hold(seat)._cards & suit._cards == 0

    @property
    def our_points(self) -> int:
        """The card points in the tricks that the team has won."""
        return bits.points(self._our_cards, self._trumps)

    @property
    def their_points(self) -> int:
        return bits.points(self._played & ~self._trick & ~self._our_cards, self._trumps)

    @property
    def our_tricks(self) -> int:
        return self._our_tricks

    @property
    def their_tricks(self) -> int:
        return self._tricks_done - self._our_tricks

    def __repr__(self) -> str:
        return (
            f"PlayView(hand={self.hand}, legal={self.legal}, trick={self.trick}, "
            f"trumps={Suit(self._trumps)}, trick_number={self.trick_number})"
        )


@dataclass(slots=True, eq=False, repr=False)
class OpenView(PlayView):
    """What a player is given that declares `sees_all_cards=True`."""

    _dealt_0: int
    _dealt_1: int

    def hand_of(self, seat: int) -> Cards:
        return self._cards(pack.cards_at([self._dealt_0, self._dealt_1], seat) & ~self._played)


def _ours_first(is_ew: int, pair: list[int]) -> tuple[int, int]:
    return where(is_ew, pair[1], pair[0]), where(is_ew, pair[0], pair[1])


def _common_words(deal: Deal, hand: int, second_round: bool, step: int) -> list[int]:
    return [
        deal.turn,
        deal.dealer,
        hand,
        deal.face_up,
        deal.trumps,
        deal.passes,
        where(second_round, 1, 0),
        *deal.packed_rules,
        *_ours_first(deal.turn & 1, deal.match_score),
        deal.match_held,
        chance.stream_draw(one_of_four(deal.turn, deal.streams), step),
    ]


def bid_view(deal: Deal, second_round: bool) -> BidView:
    """The view of the seat to speak. A constant `second_round` lets LLVM drop the other round."""
    hand = pack.cards_at(deal.pack, deal.passes & 3)
    return BidView(*_common_words(deal, hand, second_round, deal.passes))


def play_view(deal: Deal, following: bool) -> PlayView:
    """The view of the seat to play. A constant `following` lets LLVM drop the other case."""
    is_ew, pair = deal.turn & 1, bits.belote_cards(deal.trumps)
    step = TURNS + deal.tricks_done
    words = (
        *_common_words(deal, deal.hand(deal.turn), deal.passes >= 4, step),
        deal.taker,
        where(deal.played & pair, deal.belote, NOBODY),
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
        *(where(deal.shown, points, 0) for points in _ours_first(is_ew, deal.declared)),
        *(plane & (deal.played | deal.shown) for plane in deal.owners),
        *deal.trick_numbers,
        *deal.ruled_out,
    )
    return PlayView(*words)


def open_view(deal: Deal, following: bool) -> OpenView:
    return OpenView(*words_of(play_view(deal, following)), *deal.owners)
