"""What a seat has heard of a Contrée auction, and what it knows when it is to call."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path

from belote_sim.game import bits, calls
from belote_sim.game.deal import Deal
from belote_sim.game.ladder import Ladder
from belote_sim.notation.bidding import auction_position
from belote_sim.notation.rules import parse_rules
from belote_sim.views.bids import Bid, bid_of, call_of
from belote_sim.views.cards import Cards, Suit
from belote_sim.views.seats import View, as_word, common_words

_FIRST_DRAW = 16  # a seat's draws for its cards come before those for its calls


@dataclass(slots=True, eq=False, repr=False)
class LadderView(View):
    """What Contrée's bidders and all players know of the bids. A take has no level, so in the
    face-up game nobody has made one."""

    _ladder_0: int
    _ladder_1: int
    _ladder_2: int
    _ladder_3: int

    @property
    def _ladder(self) -> Ladder:
        return Ladder(self._ladder_0, self._ladder_1, self._ladder_2, self._ladder_3)

    def _calls(self) -> list[int]:
        return self._ladder.calls((self._dealer + 1) & 3, self._passes)

    def first_bid_of(self, seat: int) -> Bid:
        """A seat's first bid in Contrée; false if it has made none."""
        return bid_of(self._ladder.first_bid_of(as_word(seat)))

    def last_bid_of(self, seat: int) -> Bid:
        """Its latest bid. Passes and doubles do not count."""
        return bid_of(self._ladder.last_bid_of(as_word(seat)))

    def levels_bid(self, seat: int, suit: Suit) -> int:
        """The levels that a seat has bid in a suit, as bits: 1 for 80, 2 for 90, ... 512 for a
        capot."""
        return self._ladder.called_by(as_word(seat)) & self._ladder.bid_in(suit._cards)


@dataclass(slots=True, eq=False, repr=False)
class AuctionView(LadderView):
    """What a Contrée bidder is given. All suits are plain: see `Cards.with_trumps`."""

    _standing: int
    _holder: int

    @staticmethod
    def of(
        hand: str,
        bids: str = "",
        *,
        score: str | tuple[int, int] | None = None,
        rules: str | Path = "contree",
    ) -> AuctionView:
        """The view of N, which holds these eight cards and is to speak after these calls. Not for
        use inside compiled code."""
        return auction_view(auction_position(parse_rules(rules), hand, bids, score))

    @property
    def unseen(self) -> Cards:
        """The cards in the other hands."""
        return self._cards(bits.PACK & ~self._hand)

    @property
    def standing(self) -> Bid:
        """The highest bid so far; false if there is none."""
        return bid_of(calls.undoubled(self._standing))

    @property
    def level(self) -> int:
        """The standing bid's level, or 0."""
        return calls.level_of(self._standing)

    @property
    def holder(self) -> int:
        """The seat that made the standing bid, or `NOBODY`."""
        return self._holder

    @property
    def is_doubled(self) -> bool:
        """Whether the standing bid has been doubled."""
        return self._standing & calls.DOUBLE != 0

    def may_call(self, call: Bid | Suit) -> bool:
        """Whether a `Bid`, `DOUBLE`, `REDOUBLE` or `PASS` is legal now."""
        return calls.may_call(self.rules, self._standing, self._holder, self._seat, call_of(call))

    def __repr__(self) -> str:
        return f"AuctionView(hand={self.hand}, position={self.position}, calls={self.calls})"


def auction_view(deal: Deal, _case: bool | None = None) -> AuctionView:
    """The view of the seat to speak."""
    hand, step = deal.first_cards(deal.turn), _FIRST_DRAW + deal.spoken
    common = common_words(deal, hand, deal.spoken >> 2, step)
    words = *common, *deal.ladder, deal.standing, deal.holder
    return AuctionView(*words)
