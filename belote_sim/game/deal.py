"""A deal's state, and the steps that take it from the shuffle to the score.

This is the one place that knows the order of a deal's phases: each step ends by naming the phase
that follows. The first two phases are the auction's (see `auction`). Of the others, one waits for a
seat's card, and the rest are listed with their steps in `AUTOMATIC_STEPS`. `Game`, `replay`,
sampled worlds and the engine all just do what the phase calls for.

The steps are branch-free (see `native.words`), so they run on one deal, on arrays of deals, and in
compiled code. They trust their caller to pass legal moves. They assign to fields and never change a
word in place, since a word may be a shared array.
"""

from __future__ import annotations

from collections.abc import Callable
from copy import copy
from dataclasses import dataclass, field
from enum import IntEnum
from typing import Self

from belote_sim.game import bits, declarations, denominations, pack, scoring, tricks
from belote_sim.game.contract import NO_CONTRACT, Contract
from belote_sim.game.contract import NOBODY as NOBODY
from belote_sim.game.rules import PackedRules
from belote_sim.native.conditions import settled
from belote_sim.native.words import count_bits, lowest_bit, one_of_four, where


class Phase(IntEnum):
    """In the order in which they first come."""

    BIDDING = 0
    PICKING_UP = 1
    DECLARING = 2
    PLAYING = 3
    GATHERING_THE_TRICK = 4
    SHOWING_DECLARATIONS = 5
    SCORING = 6
    OVER = 7


def belotes_in(owners: list[int], trumps: int) -> int:
    """Each king and queen of trumps that were dealt to one seat. All trump may have several."""
    low, high = owners
    apart = (low ^ bits.mates(low)) | (high ^ bits.mates(high))
    return denominations.belote_cards(trumps) & ~apart


def owner_of(card: int, owners: list[int]) -> int:
    """The seat that was dealt a card, or `NOBODY` for no card."""
    return where(card, where(card & owners[0], 1, 0) | where(card & owners[1], 2, 0), NOBODY)


def words(count: int) -> list[int]:
    """A field of several words."""
    return field(default_factory=lambda: [0] * count)


@dataclass
class Deal:
    """Seats are 0 to 3 in the order of play from N, so a seat's team is `seat & 1`.

    Pairs are N-S, then E-W.
    """

    packed_rules: list[int] = words(2)
    dealer: int = 0
    match_score: list[int] = words(2)
    match_held: int = 0
    pack: list[int] = words(4)
    face_up: int = 0
    streams: list[int] = words(4)

    phase: int = Phase.BIDDING
    turn: int = 0  # the seat to speak or play
    passes: int = 0  # since the last call that was none
    standing: int = 0  # these four are Contrée's: the bid to beat, with its doubling (see `calls`),
    holder: int = NOBODY  # the seat that made it,
    spoken: int = 0  # the number of calls,
    ladder: list[int] = words(4)  # and all of them (see `ladder`)

    taker: int = NOBODY  # these four are the contract, once the auction is over
    trumps: int = 0  # a word of `denominations`
    level: int = 0
    doubling: int = 0

    owners: list[int] = words(2)  # bit planes of the seat that was dealt each card
    belotes: int = 0  # their cards, announced or not
    declared: list[int] = words(2)  # the points of the scoring team's declarations
    declared_cards: int = 0
    shown: int = 0  # those cards, once the first trick is complete

    played: int = 0
    tricks_done: int = 0
    trick_numbers: list[int] = words(3)  # bit planes, for the cards of finished tricks
    leads: int = 0
    ruled_out: list[int] = words(4)  # the cards that each seat's play shows it to lack
    ns_cards: int = 0
    ns_tricks: int = 0

    trick: int = 0
    trick_size: int = 0
    led: int = 0  # the suit
    best: int = 0
    winner: int = 0
    beating: int = 0
    legal: int = 0

    outcome: int = scoring.PASSED
    points: list[int] = words(2)
    score: list[int] = words(2)
    held: int = 0

    # What the state says.

    @property
    def rules(self) -> PackedRules:
        return PackedRules(*self.packed_rules)

    @property
    def contract(self) -> Contract:
        return Contract(self.taker, self.trumps, self.level, self.doubling)

    @property
    def forehand(self) -> int:
        return (self.dealer + 1) & 3

    @property
    def belote(self) -> int:
        """The seat that was dealt a belote, or `NOBODY`. Of several, the first suit's."""
        return owner_of(lowest_bit(self.belotes), self.owners)

    @property
    def belote_points(self) -> list[int]:
        """Of each team."""
        of_ew = self.belotes & self.owners[0]
        return [scoring.BELOTE // 2 * count_bits(cards) for cards in (self.belotes ^ of_ew, of_ew)]

    def position_of(self, seat: int) -> int:
        """From 0 for the forehand."""
        return (seat - self.forehand) & 3

    def by_seat(self, by_position: list[int]) -> list[int]:
        return [one_of_four(self.position_of(seat), by_position) for seat in range(4)]

    def first_cards(self, seat: int) -> int:
        """Those on which a seat bids."""
        return pack.cards_at(self.pack, self.position_of(seat))

    def dealt_to(self, seat: int) -> int:
        """The eight cards of a seat."""
        return pack.cards_at(self.owners, seat)

    def hand(self, seat: int) -> int:
        return self.dealt_to(seat) & ~self.played

    def cards_of_trick(self, number: int) -> int:
        """The cards of a finished trick, counting from 0."""
        return pack.cards_at(self.trick_numbers, number) & self.played & ~self.trick

    def taker_first(self, pair: list[int]) -> tuple[int, int]:
        """A pair for N-S and E-W as one for the taker and the defence, or the reverse."""
        ew_took = self.taker & 1
        return where(ew_took, pair[1], pair[0]), where(ew_took, pair[0], pair[1])

    def duties(self) -> list[tricks.Duty]:
        """What binds the seat to play. Nothing binds a leader."""
        partner_wins = (self.winner ^ self.turn) & 1 == 0
        trumps = self._trumps_of_trick
        return tricks.duties(self.rules, trumps, self.led, self.best, self.beating, partner_wins)

    @property
    def _trumps_of_trick(self) -> int:
        return denominations.trumps_of_trick(self.led, self.trumps)

    # What an auction does to a deal.

    def clear_the_play(self) -> None:
        """Back to where there is no contract, and no card has been played."""
        self.taker, self.trumps, self.level, self.doubling = NO_CONTRACT
        self.owners, self.belotes = [0, 0], 0
        self.declared, self.declared_cards, self.shown = [0, 0], 0, 0
        self.played = self.tricks_done = self.leads = self.ns_cards = self.ns_tricks = 0
        self.trick_numbers, self.ruled_out, self.trick = [0] * 3, [0] * 4, 0

    def after_call(self, contract: Contract, is_last: bool) -> None:
        """`contract` is `NO_CONTRACT` unless the call was the last, and somebody has bid."""
        self.taker, self.trumps, self.level, self.doubling = contract
        self.turn = (self.turn + 1) & 3
        otherwise = where(is_last, Phase.SCORING.value, Phase.BIDDING.value)
        self.phase = where(contract.is_taken, Phase.PICKING_UP.value, otherwise)

    def pick_up(self, hands: list[int]) -> None:
        """Give each seat its eight cards, and the forehand the lead."""
        self.owners = pack.planes_of(hands, 2)
        self.belotes = belotes_in(self.owners, self.trumps)
        self.winner = self.forehand
        self._open_trick()
        self.phase = where(self.rules.declarations, Phase.DECLARING.value, Phase.PLAYING.value)

    # A seat's card.

    def play(self, card: int) -> None:
        lacking = tricks.ruled_out_by(card, self.duties())
        self.ruled_out = [
            cards | where(self.turn == seat, lacking, 0)
            for seat, cards in enumerate(self.ruled_out)
        ]
        self.leads = self.leads | where(self.trick_size, 0, card)
        self.led = where(self.trick_size, self.led, bits.suit_of(card))
        self.winner = where(card & self.beating, self.turn, self.winner)
        self.best = where(card & self.beating, card, self.best)
        self.beating = bits.beating(self.best, self._trumps_of_trick)
        self.played, self.trick = self.played | card, self.trick | card
        self.trick_size = self.trick_size + 1
        self.turn = (self.turn + 1) & 3
        self.legal = tricks.legal_cards(self.hand(self.turn), self.duties())
        is_complete = self.trick_size == 4
        self.phase = where(is_complete, Phase.GATHERING_THE_TRICK.value, Phase.PLAYING.value)

    # The steps that need no decision.

    def declare(self) -> None:
        found = declarations.declared([self.dealt_to(seat) for seat in range(4)], self.trumps)
        self.declared = [where(found.team == team, found.points, 0) for team in (0, 1)]
        self.declared_cards = found.cards
        self.phase = Phase.PLAYING

    def gather_the_trick(self) -> None:
        self.ns_cards = self.ns_cards | where(self.winner & 1, 0, self.trick)
        self.ns_tricks = self.ns_tricks + where(self.winner & 1, 0, 1)
        self.trick_numbers = [
            plane | where(self.tricks_done >> bit & 1, self.trick, 0)
            for bit, plane in enumerate(self.trick_numbers)
        ]
        self.tricks_done = self.tricks_done + 1
        self._open_trick()
        shows = self.rules.declarations & (self.tricks_done == 1)
        going_on = where(shows, Phase.SHOWING_DECLARATIONS.value, Phase.PLAYING.value)
        self.phase = where(self.tricks_done == scoring.TRICKS, Phase.SCORING.value, going_on)

    def _open_trick(self) -> None:
        self.turn = self.winner
        self.clear_the_trick()
        self.legal = self.hand(self.turn)

    def clear_the_trick(self) -> None:
        self.trick = self.trick_size = self.led = self.best = 0
        self.beating = bits.PACK

    def show_declarations(self) -> None:
        self.shown = self.declared_cards
        self.ruled_out = [
            cards | self.shown & ~self.dealt_to(seat) for seat, cards in enumerate(self.ruled_out)
        ]
        self.phase = Phase.PLAYING

    def settle(self) -> None:
        """Score the deal, passed or played."""
        ns = denominations.points(self.ns_cards, self.trumps)
        ns = ns + where(self.winner & 1, 0, scoring.LAST_TRICK)
        points = [
            scoring.with_capot(ns, self.ns_tricks),
            scoring.with_capot(scoring.DEAL_POINTS - ns, scoring.TRICKS - self.ns_tricks),
        ]
        sides = map(self.taker_first, (points, self.belote_points, self.declared))
        score = scoring.score_contract(self.rules, self.contract, *map(scoring.Winnings, *sides))
        taken, scores = self.contract.is_taken, self.taker_first([score.taker, score.defence])
        self.outcome = where(taken, score.outcome, scoring.PASSED)
        self.held = where(taken, score.held, 0)
        self.points = [where(taken, won, 0) for won in points]
        self.score = [where(taken, won, 0) for won in scores]
        self.phase = Phase.OVER

    # Stepping from one decision to the next.

    def advance_by_card(self, card: int) -> None:
        self.play(card)
        self.carry_on(since=Phase.PLAYING)

    def carry_on(self, since: Phase) -> None:
        """Take the automatic steps that are due, until a seat is to move or the deal is over."""
        for phase, step in AUTOMATIC_STEPS.items():
            if phase > since:
                self.only_if(self.phase == phase.value, step)

    def only_if(self, condition: bool, step: Callable[[Self], None]) -> None:
        """Take a step where the condition holds. For traced words it does not branch."""
        if (known := settled(condition)) is not None:
            if known:
                step(self)
            return

        def merged(new: int, old: int) -> int:
            return old if new is old else where(condition, new, old)

        after = copy(self)
        step(after)
        for name, old in vars(self).items():
            new = getattr(after, name)
            is_list = isinstance(old, list)
            setattr(self, name, list(map(merged, new, old)) if is_list else merged(new, old))


AUTOMATIC_STEPS: dict[Phase, Callable[[Deal], None]] = {
    Phase.DECLARING: Deal.declare,
    Phase.GATHERING_THE_TRICK: Deal.gather_the_trick,
    Phase.SHOWING_DECLARATIONS: Deal.show_declarations,
    Phase.SCORING: Deal.settle,
}
