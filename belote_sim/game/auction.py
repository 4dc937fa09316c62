"""An auction: it deals, says which calls are legal, takes them, and ends in a `Contract`.

A call is one word, whose meaning is the auction's own, but 0 is always a pass. Like a deal's steps,
the methods are branch-free, unless they say otherwise.
"""

from abc import ABC, abstractmethod
from typing import ClassVar

from belote_sim.game import chance, pack
from belote_sim.game.deal import Deal, Phase
from belote_sim.game.rules import PackedRules

PASS = 0


class Auction(ABC):
    name: ClassVar[str]
    """Its value of the rule option `auction`."""
    title: ClassVar[str]
    places: ClassVar[tuple[int, ...]]
    """Where each card goes as it is dealt from the top: see `pack`."""
    unused: ClassVar[tuple[str, ...]]
    """The fields of `Deal` that stay as they begin under it."""
    most_calls: ClassVar[int]

    def __reduce__(self) -> str:
        """There is one of each, in a worker too."""
        return self.name.upper()

    @property
    def first_cards(self) -> int:
        """How many cards a seat holds while it bids."""
        return self.places.count(0)

    def shuffle(self, deal: Deal, seed: list[int], series: int, number: list[int]) -> None:
        deal.pack = pack.shuffled(
            self.places, lambda draw: chance.shuffle_draws(seed, series, number, draw)
        )
        deal.streams = chance.seat_streams(seed, series, number)

    def open(self, deal: Deal) -> None:
        """Give the forehand the first word, and forget any earlier play of the same pack."""
        deal.clear_the_play()
        deal.turn, deal.passes, deal.phase = deal.forehand, 0, Phase.BIDDING

    @abstractmethod
    def every_call(self, rules: PackedRules) -> tuple[int, ...]:
        """From the pass upward. For rules that are known now."""

    @abstractmethod
    def allows(self, deal: Deal, call: int) -> bool:
        """Whether the seat to speak may make this call, if none is forced on it."""

    def forced_call(self, deal: Deal) -> int:
        """What the rules say for the seat to speak, whose bidder is not asked; or else 0."""
        return 0

    def is_legal(self, deal: Deal, call: int) -> bool:
        forced = self.forced_call(deal)
        return self.allows(deal, call) & ((forced == 0) | (call == forced))

    @abstractmethod
    def take(self, deal: Deal, call: int) -> None:
        """Make a legal call. The last one gives the deal its contract."""

    @abstractmethod
    def full_hands(self, deal: Deal) -> list[int]:
        """The eight cards of each position, from the forehand, once there is a contract."""

    @abstractmethod
    def call_made(self, deal: Deal, end: Deal) -> int:
        """What the seat to speak said, in a deal whose auction went on to this `end`."""

    @abstractmethod
    def calls(self, deal: Deal) -> list[int]:
        """The calls so far, from the forehand's. For one deal only."""

    def pick_up(self, deal: Deal) -> None:
        deal.pick_up(deal.by_seat(self.full_hands(deal)))

    def advance(self, deal: Deal, call: int) -> None:
        """Make a call, and go on until a seat is to move or the deal is over."""
        self.take(deal, call)
        self.carry_on(deal)

    def carry_on(self, deal: Deal) -> None:
        """The steps that follow a call, and need no decision."""
        deal.only_if(deal.phase == Phase.PICKING_UP.value, self.pick_up)
        deal.carry_on(since=Phase.PICKING_UP)
