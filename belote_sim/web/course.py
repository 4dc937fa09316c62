"""A deal as far as it has gone, with its state at every turn."""

from __future__ import annotations

from copy import copy
from dataclasses import dataclass, replace

from belote_sim.errors import InputError
from belote_sim.game import calls, denominations
from belote_sim.game.deal import Deal, Phase
from belote_sim.game.face_up import FACE_UP, in_second_round
from belote_sim.language import say
from belote_sim.notation.calls import parse_call, write_call
from belote_sim.notation.cards import parse_card, write_card, write_cards
from belote_sim.notation.records import Record, record_of
from belote_sim.notation.replay import (
    broken_duty,
    broken_rule_of_calls,
    legal_calls,
    make_bid,
    play_card,
    replay,
)
from belote_sim.notation.rules import Rules

ME = 2  # the player sits South, whichever way round the play goes


@dataclass(frozen=True)
class Course:
    """A *move* is a call or a card. `states` has the deal before each, and then as it is now."""

    record: Record
    states: tuple[Deal, ...]

    @staticmethod
    def of(record: Record) -> Course:
        start = replace(record, bids=[], play=[], notes={})
        course = Course(start, (replay(start).deal,))
        for move in (*record.bids, *record.play):
            course = course.after(move)
        return course

    @staticmethod
    def dealt(deal: Deal, rules: Rules) -> Course:
        return Course.of(record_of(deal, rules))

    @property
    def rules(self) -> Rules:
        return self.record.rules

    @property
    def deal(self) -> Deal:
        return self.states[-1]

    @property
    def moves(self) -> list[int]:
        return [*self.record.bids, *self.record.play]

    @property
    def is_bidding(self) -> bool:
        return self.deal.phase == Phase.BIDDING

    @property
    def forced(self) -> int:
        """The call that the rules make for the seat to speak, or 0."""
        return self.rules.auction.forced_call(self.deal) if self.is_bidding else 0

    @property
    def is_over(self) -> bool:
        return self.deal.phase == Phase.OVER

    @property
    def is_my_turn(self) -> bool:
        return not self.is_over and self.deal.turn == ME

    def turns_of(self, seat: int) -> list[int]:
        """Where its moves are among `moves`."""
        return [turn for turn, state in enumerate(self.states[:-1]) if state.turn == seat]

    def before(self, turn: int) -> Course:
        bids, play = self.record.bids, self.record.play
        record = replace(self.record, bids=bids[:turn], play=play[: max(turn - len(bids), 0)])
        return Course(record, self.states[: turn + 1])

    def after(self, move: int) -> Course:
        deal, record = copy(self.deal), self.record
        if self.is_bidding:
            make_bid(deal, move)
            record = replace(record, bids=[*record.bids, move])
        else:
            play_card(deal, move)
            record = replace(record, play=[*record.play, move])
        return Course(record, (*self.states, deal))

    def written(self, move: int) -> str:
        """A move of this turn, as a record spells it."""
        return write_call(move, self.rules.auction) if self.is_bidding else write_card(move)

    @property
    def legal(self) -> list[str]:
        if self.is_bidding:
            return list(map(self.written, legal_calls(self.deal)))
        return [] if self.is_over else write_cards(self.deal.legal).split()

    def checked(self, written: str) -> int:
        """The player's move. If a rule forbids it, the error tells the player which."""
        move = parse_call(written, self.rules.auction) if self.is_bidding else parse_card(written)
        if self.written(move) not in self.legal:
            raise InputError(self._objection(move))
        return move

    def _objection(self, move: int) -> str:
        deal = self.deal
        if not self.is_bidding:
            if not move & deal.hand(deal.turn):
                return say("You do not hold that card.")
            return say("You must {duty}.", duty=say(broken_duty(deal)))
        names_no_suit = calls.suit_of(move) in denominations.NO_SUIT
        if names_no_suit and not deal.rules.has_all_contracts:
            return say("These rules allow neither no trump nor all trump.")
        if self.rules.auction is not FACE_UP:
            return say("That is not allowed: {rule}.", rule=say(broken_rule_of_calls(deal, move)))
        if self.forced:
            return say("With a jack face up, the forehand must take.")
        if in_second_round(deal):
            return say("In round 2, the suit of the face-up card may not be named.")
        return say("In round 1, only the suit of the face-up card may be taken.")
