"""A trick as the seat to play faces it, and the cards that it has to try. Branch-free.

*Neighbours* are cards of one hand and suit with no live card of another hand between them. They
take the same tricks, so any play after one can be copied after the other, and only their points
change places. So the higher is as good if this trick is won, and the lower if it is lost.
"""

from __future__ import annotations

from dataclasses import dataclass, replace

from belote_sim.game import tricks
from belote_sim.game.rules import PackedRules
from belote_sim.native.values import Value, traced
from belote_sim.native.words import FULL, count_bits, either, where
from belote_sim.search import layout


@dataclass(slots=True, eq=False)
class Trick(Value):
    """The question is whether the team to play can win `need` of the `total` that this trick and
    the later ones are worth. Compiled, this is no more than registers.

    A seat's *reach* is what it has played, or else could play, that counts in the trick.
    """

    settings: int
    ruffing: int
    rising: int
    worthless: int
    forced: int  # at the root, cards that their holders must play to this trick
    total: int
    need: int
    tricks_left: int
    own: int
    left: int
    partner: int
    right: int
    size: int = 0
    worth: int = 0
    led: int = 0  # the whole suit
    best: int = 0
    winner: int = 0  # the turn at which that was played
    left_reach: int = 0
    partners_reach: int = 0
    right_reach: int = 0

    @property
    def held(self) -> int:
        return self.own | self.left | self.partner | self.right

    @property
    def their_reach(self) -> int:
        return self.left_reach | self.right_reach

    @property
    def counting(self) -> int:
        """The cards that may take a trick in the suit led."""
        return self.led | self.ruffing

    @property
    def beating(self) -> int:
        return -self.best & ~self.best & self.counting

    def reach_of(self, hand: int, led: int) -> int:
        return either(hand & led, hand & self.ruffing)

    def after_lead(self, place: int, points: int) -> Trick:
        led = layout.suit_at(place)
        left, partner, right = (
            self.reach_of(h, led) for h in (self.left, self.partner, self.right)
        )
        begun = replace(self, led=led, left_reach=left, partners_reach=partner, right_reach=right)
        return begun.after_follow(place, points)

    def after_follow(self, place: int, points: int) -> Trick:
        """The trick as the next seat faces it, with the other team's side of the question."""
        card = 1 << place
        reach = card & self.counting
        takes = reach > self.best
        return replace(
            self,
            need=self.total + 1 - self.need,
            own=self.left,
            left=self.partner,
            partner=self.right,
            right=self.own ^ card,
            size=self.size + 1,
            worth=self.worth + points,
            best=where(takes, reach, self.best),
            winner=where(takes, self.size, self.winner),
            left_reach=self.partners_reach,
            partners_reach=self.right_reach,
            right_reach=reach,
        )

    @property
    def leads(self) -> int:
        """The leads that no neighbour answers for."""
        won = self.own & ~layout.outranked_by(self.left | self.right)
        for opponent in (self.left, self.right):
            won = where(opponent & self.ruffing, won & layout.suits_of(opponent), won)
        return self._without_neighbours(either(self.own & self.forced, self.own), won, lost=0)

    @property
    def plainly_legal(self) -> int:
        """A follower's cards if one is forced, or it can follow a plain suit; otherwise none."""
        return either(self.own & self.forced, self.own & self.led & ~self.rising)

    @property
    def legal(self) -> int:
        """What a follower may play, by all the duties."""
        rules, partner_wins = PackedRules(self.settings, 0), self.partners_reach == self.best
        trumps = self.ruffing | self.led & self.rising
        owed = tricks.duties(rules, trumps, self.led, self.best, self.beating, partner_wins)
        return tricks.legal_cards(self.own, owed)

    def follows(self, legal: int, their_best_place: int) -> int:
        """Those of a follower's legal cards that no neighbour answers for."""
        partner_has_won = (self.size > 1) & (self.partners_reach > self.their_reach)
        won = where(partner_has_won, FULL, FULL << their_best_place & self.counting)
        lost = where(self.partners_reach >= self.best, 0, ~self.beating)
        return self._without_neighbours(legal, won, lost)

    def _without_neighbours(self, cards: int, won: int, lost: int) -> int:
        """Of neighbours, keep the highest where the trick is surely `won` after them, the lowest
        where it is surely `lost`, and otherwise one of each value."""
        over, under = layout.touching(cards, self.held | self.best)
        return cards & ~(under & won | over & (lost | self.worthless & ~won))


@traced
def new_trick(
    settings: int,
    ruffing: int,
    rising: int,
    worthless: int,
    forced: int,
    total: int,
    need: int,
    own: int,
    left: int,
    partner: int,
    right: int,
) -> Trick:
    hands = (own, left, partner, right)
    return Trick(settings, ruffing, rising, worthless, forced, total, need, count_bits(own), *hands)
