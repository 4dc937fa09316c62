"""What a seat knows when it bids."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path

from belote_sim.game import bits, pack
from belote_sim.game.deal import Deal
from belote_sim.game.face_up import in_second_round, may_take
from belote_sim.native.words import where
from belote_sim.notation.rules import parse_rules
from belote_sim.views.cards import Cards, Suit
from belote_sim.views.seats import View, common_words


@dataclass(slots=True, eq=False, repr=False)
class BidView(View):
    """What a bidder of the face-up game is given. All suits are plain: see `Cards.with_trumps`."""

    @staticmethod
    def of(
        hand: str,
        face_up: str,
        position: int = 1,
        round: int = 1,
        *,
        score: str | tuple[int, int] | None = None,
        rules: str | Path = "classic",
    ) -> BidView:
        """The view of N, from the arguments of `advise`. Not for use inside compiled code."""
        from belote_sim.views.by_hand import bidding_position

        return bid_view(bidding_position(parse_rules(rules), hand, face_up, position, round, score))

    @property
    def unseen(self) -> Cards:
        """The cards in the other hands and the stock: all but the hand and the face-up card."""
        return self._cards(bits.PACK & ~(self._hand | self._face_up))

    def may_take(self, suit: Suit) -> bool:
        """Whether naming `suit` is legal now."""
        return may_take(self.rules, suit._cards, self._face_up, self.round == 1)

    def __repr__(self) -> str:
        return (
            f"BidView(hand={self.hand}, face_up={self.face_up}, "
            f"position={self.position}, round={self.round})"
        )


def bid_view(deal: Deal, second_round: bool | None = None) -> BidView:
    """The view of the seat to speak. A constant `second_round` lets LLVM drop the other round."""
    if second_round is None:
        second_round = in_second_round(deal)
    hand = pack.cards_at(deal.pack, deal.passes & 3)
    return BidView(*common_words(deal, hand, where(second_round, 1, 0), deal.passes))
