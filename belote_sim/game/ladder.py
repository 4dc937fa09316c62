"""All the calls of a Contrée auction, in four words. Branch-free.

Every call but a pass climbs to a higher *rung*: the ten levels, then the double, then the redouble.
So an auction is told by the rungs that each seat called, and those that were bid in each suit. The
passes in between follow from the seats. No trump and all trump have the bits of several suits.
"""

from typing import NamedTuple

from belote_sim.game import bits, calls, pack
from belote_sim.game.auction import PASS
from belote_sim.native.words import count_bits, highest_bit, lowest_bit, where

_HALF = 16  # a word holds two sets of rungs
_RUNGS = (1 << _HALF) - 1
BID_RUNGS = (1 << len(calls.LEVELS)) - 1
_DOUBLE_RUNG, _REDOUBLE_RUNG = BID_RUNGS + 1, 2 * (BID_RUNGS + 1)


def _rung_of(call: int) -> int:
    """As a set of one, or none for a pass."""
    doubling = where(call == calls.DOUBLE, _DOUBLE_RUNG, where(call == PASS, 0, _REDOUBLE_RUNG))
    level = calls.level_of(call)
    return where(level, 1 << (calls.rung_of(level) & 15), doubling)


class Ladder(NamedTuple):
    north_south: int
    east_west: int
    spades_hearts: int
    diamonds_clubs: int

    def called_by(self, seat: int) -> int:
        team = where(seat & 1, self.east_west, self.north_south)
        return where(seat & ~3, 0, where(seat & 2, team >> _HALF, team & _RUNGS))

    def bid_in(self, suit: int) -> int:
        planes = [rungs for _, rungs in self._by_suit()]
        return where(suit, pack.cards_at(planes, bits.as_nibble(suit)), 0)

    def after(self, seat: int, call: int) -> "Ladder":
        rung = _rung_of(call)
        own = where(seat & 2, rung << _HALF, rung)
        spades, hearts, diamonds, clubs = (
            where(call & bits.as_nibble(suit), rung, 0) for suit in bits.SUIT_CARDS
        )
        return Ladder(
            self.north_south | where(seat & 1, 0, own),
            self.east_west | where(seat & 1, own, 0),
            self.spades_hearts | spades | hearts << _HALF,
            self.diamonds_clubs | diamonds | clubs << _HALF,
        )

    def first_bid_of(self, seat: int) -> int:
        return self._call_at(lowest_bit(self.called_by(seat) & BID_RUNGS))

    def last_bid_of(self, seat: int) -> int:
        return self._call_at(highest_bit(self.called_by(seat) & BID_RUNGS))

    def call_after(self, earlier: "Ladder", seat: int) -> int:
        """What this seat said when its turn came and the auction stood as `earlier`."""
        return self._call_at(lowest_bit(self._called & ~earlier._called) & self.called_by(seat))

    def calls(self, forehand: int, last_passes: int) -> list[int]:
        """Every call in order. For one auction only."""
        made: list[int] = []
        so_far = Ladder(0, 0, 0, 0)
        while so_far != self:
            seat = (forehand + len(made)) & 3
            made.append(self.call_after(so_far, seat))
            so_far = so_far.after(seat, made[-1])
        return made + [PASS] * last_passes

    @property
    def _called(self) -> int:
        both = self.north_south | self.east_west
        return (both | both >> _HALF) & _RUNGS

    def _by_suit(self) -> list[tuple[int, int]]:
        words = self.spades_hearts, self.diamonds_clubs
        halves = (word >> shift & _RUNGS for word in words for shift in (0, _HALF))
        return list(zip(bits.SUIT_CARDS, halves, strict=True))

    def _call_at(self, rung: int) -> int:
        """`rung` is a set of one, or none for a pass."""
        suit = sum(where(rung & rungs, cards, 0) for cards, rungs in self._by_suit())
        bid = calls.bid(calls.level_at(count_bits((rung - 1) & BID_RUNGS)), suit)
        doubling = where(rung & _DOUBLE_RUNG, calls.DOUBLE, where(rung, calls.REDOUBLE, PASS))
        return where(rung & BID_RUNGS, bid, doubling)
