"""A deal that anybody can step through, one move at a time."""

from __future__ import annotations

from collections.abc import Mapping
from copy import copy
from pathlib import Path
from typing import Any

from belote_sim.errors import InputError, quoted
from belote_sim.game import chance, scoring, starts
from belote_sim.game.auction import Auction
from belote_sim.game.contree import CONTREE
from belote_sim.game.deal import NOBODY, Deal, Phase
from belote_sim.game.face_up import FACE_UP
from belote_sim.notation.direction import read_record
from belote_sim.notation.records import record_of
from belote_sim.notation.replay import by_team, legal_calls, make_bid, play_card, replay_written
from belote_sim.notation.rules import Rules, parse_rules
from belote_sim.notation.spelling import MAX_COUNT, parse_seed, parse_whole
from belote_sim.views.auction import AuctionView, auction_view
from belote_sim.views.bidding import BidView, bid_view
from belote_sim.views.bids import Bid, bid_of, call_of
from belote_sim.views.cards import PASS, Card, Cards, Suit
from belote_sim.views.open import OpenView, open_view
from belote_sim.views.playing import PlayView, play_view


class Game:
    """One deal at one moment, from the first bid to the score. It never changes.

    Start one with `Game.deal` or `Game.from_record`; `after` gives the next.
    """

    __slots__ = ("_deal", "_numbers", "_rules")

    def __init__(self, deal: Deal, rules: Rules, numbers: Mapping[str, object]) -> None:
        self._deal, self._rules, self._numbers = deal, rules, numbers

    @staticmethod
    def deal(seed: int, number: int = 0, rules: str | Path = "classic") -> Game:
        """The deal that has this number in every run with this seed, before its first bid."""
        parsed, number = parse_rules(rules), parse_whole(number, "number", 0, MAX_COUNT - 1)
        deal = starts.shuffled(parsed.packed, parse_seed(seed), chance.MAIN, number)
        return Game(deal, parsed, {"deal": number})

    @staticmethod
    def from_record(
        record: Mapping[str, object], rules: str | Path = "classic", seed: int = 0
    ) -> Game:
        """The deal as a record leaves it. `rules` apply if the record names none.

        The seats' random draws are those of the deal that has the record's number under `seed`.
        """
        replayed = read_record(replay_written, record, parse_rules(rules))
        parsed = replayed.record
        deal, number = replayed.deal, parsed.notes.get("deal")
        if not isinstance(number, int) or not 0 <= number < MAX_COUNT:
            number = 0
        starts.give_streams(deal, parse_seed(seed), number)
        numbers = {key: value for key, value in parsed.notes.items() if key != "score"}
        return Game(deal, parsed.rules, numbers)

    @property
    def is_bidding(self) -> bool:
        return self._deal.phase == Phase.BIDDING

    @property
    def is_over(self) -> bool:
        """Whether it is scored: played out, or passed by all."""
        return self._deal.phase == Phase.OVER

    @property
    def seat_names(self) -> str:
        """The seats' letters by their numbers: `NESW`, or `NWSE` if play goes counterclockwise."""
        return self._rules.seating.names

    @property
    def to_move(self) -> int:
        """The seat to speak or play, as an index of `seat_names`; `NOBODY` once it is over."""
        return NOBODY if self.is_over else self._deal.turn

    @property
    def legal(self) -> tuple[Card | Suit | Bid, ...]:
        """The moves that `after` takes now: suits or Contrée's calls, and then `PASS`; or cards.

        A take that the rules force is the only one. A run does not ask the bidder for it.
        """
        if self.is_bidding:
            kind = Suit if self._rules.auction is FACE_UP else bid_of
            calls = sorted(legal_calls(self._deal), key=lambda call: not call)
            return tuple(kind(call) if call else PASS for call in calls)
        return () if self.is_over else tuple(Cards(self._deal.legal, self._deal.trumps))

    @property
    def outcome(self) -> str:
        """`passed`, `made`, `failed` or `held`; `unfinished` until it is over."""
        return scoring.OUTCOMES[self._deal.outcome] if self.is_over else "unfinished"

    @property
    def score(self) -> tuple[int, int]:
        """What N-S and E-W score; (0, 0) until it is over."""
        ns, ew = self._deal.score
        return ns, ew

    def view(self) -> Any:
        """What the seat to move knows: a `BidView` or an `AuctionView` while `is_bidding`, and
        then a `PlayView`."""
        if not self.is_bidding:
            return self.play_view()
        return self.bid_view() if self._rules.auction is FACE_UP else self.auction_view()

    def bid_view(self) -> BidView:
        """The same as `view()`, but declared as this kind of view, for a type checker."""
        self._expect_a_call(FACE_UP, "A BidView")
        return bid_view(self._deal)

    def auction_view(self) -> AuctionView:
        """The same as `view()`, but declared as this kind of view, for a type checker."""
        self._expect_a_call(CONTREE, "An AuctionView")
        return auction_view(self._deal)

    def play_view(self) -> PlayView:
        """The same as `view()`, but declared as this kind of view, for a type checker."""
        self._expect(Phase.PLAYING)
        return play_view(self._deal)

    def open_view(self) -> OpenView:
        """The view of the seat to play with all four hands, as `oracle` is given it."""
        self._expect(Phase.PLAYING)
        return open_view(self._deal)

    def after(self, move: Card | Suit | Bid) -> Game:
        """The game once the seat to move has made this call, or played this card.

        An illegal move raises an `InputError` that names the rule.
        """
        if not isinstance(move, Card | Suit | Bid):
            raise InputError(f"A move is a Suit, a Bid, PASS or a Card, not {quoted(move)}.")
        deal = copy(self._deal)
        if isinstance(move, Suit | Bid):
            self._expect(Phase.BIDDING)
            if move and isinstance(move, Bid):
                self._expect_a_call(CONTREE, f"The call {move}")
            make_bid(deal, call_of(move))
        else:
            self._expect(Phase.PLAYING)
            play_card(deal, move._cards)
        return Game(deal, self._rules, self._numbers)

    def record(self) -> dict[str, Any]:
        """The deal so far as a record, which `replay`, `solve` and `from_record` take."""
        score = {"score": by_team(self._deal.score)} if self.is_over else {}
        return record_of(self._deal, self._rules, **self._numbers, **score).to_json()

    def _expect(self, phase: Phase) -> None:
        if self._deal.phase != phase:
            state = self._state()
            raise InputError(f"{state[0].upper()}{state[1:]}.")

    def _expect_a_call(self, auction: Auction, what: str) -> None:
        self._expect(Phase.BIDDING)
        if (own := self._rules.auction) is not auction:
            raise InputError(f"{what} is for {auction.title}, and this is {own.title}.")

    def _state(self) -> str:
        if self.is_over:
            return "the deal is over"
        seat = self.seat_names[self.to_move]
        if self.is_bidding:
            return f"the bidding is not over: {seat} is to speak"
        return f"the bidding is over: {seat} is to play to trick {self._deal.tricks_done + 1}"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Game) and self.record() == other.record()

    def __hash__(self) -> int:
        return hash((*self._deal.pack, *self._deal.ladder, self._deal.passes, self._deal.played))

    def __repr__(self) -> str:
        return f"<Game: {self._state()}>"
