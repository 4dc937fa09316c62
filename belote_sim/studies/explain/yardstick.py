"""What the yardstick would do in some positions, and how they end if it plays on in every seat."""

from copy import copy
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from belote_sim.engine.deals import Deals, Indices, Numbers
from belote_sim.engine.keys import margins
from belote_sim.engine.table import LineUp, Table
from belote_sim.game import chance
from belote_sim.game.deal import Deal, Phase
from belote_sim.notation.rules import Rules
from belote_sim.plugins.definition import Role, Strategy
from belote_sim.plugins.teams import Partners, Team

Words = NDArray[np.int64]


class Positions(NamedTuple):
    """Numbered deals, in a state whose words are arrays."""

    numbers: Numbers
    state: Deal

    def only(self, chosen: Indices) -> "Positions":
        def of_those(word: int) -> object:
            return np.take(word, chosen) if np.ndim(word) else word

        state = copy(self.state)
        for name, field in vars(self.state).items():
            is_list = isinstance(field, list)
            setattr(state, name, [*map(of_those, field)] if is_list else of_those(field))
        return Positions(self.numbers[chosen], state)

    def where(self, condition: object) -> Indices:
        return np.flatnonzero(np.broadcast_to(np.asarray(condition), len(self.numbers)))

    @property
    def deals(self) -> Deals:
        return Deals.in_play(chance.MAIN, self.numbers, self.state)


def strategy_at(rules: Rules, team: Team, role: Role, seat: int) -> Strategy:
    partners = team.role(role)
    return partners.second if rules.seating.names[seat] in "SW" else partners.first


@dataclass(frozen=True)
class Yardstick:
    table: Table
    rules: Rules
    team: Team

    def choices(self, role: Role, positions: Positions) -> Words:
        """The call or the card that it would choose in each."""
        chosen, deals = np.zeros(len(positions.numbers), np.int64), positions.deals
        seated = [strategy_at(self.rules, self.team, role, seat) for seat in range(4)]
        for strategy in dict.fromkeys(seated):
            seats = [seat for seat in range(4) if seated[seat] is strategy]
            if (own := positions.where(np.isin(positions.state.turn, seats))).size:
                everywhere = (Partners.both(strategy),) * 2
                line_up = LineUp(everywhere) if role == "bidder" else LineUp(players=everywhere)
                answers = self.table.play(self.rules, [line_up], deals.only(own), ["answer"])
                chosen[own] = answers[0, 0]
        return chosen

    def margins_after(self, role: Role, positions: Positions, moves: Words) -> Words:
        """The margin of N-S, if the seat to move makes this move."""
        return (self._after_calls if role == "bidder" else self._after_cards)(positions, moves)

    def _after_cards(self, positions: Positions, cards: Words) -> Words:
        if not cards.size:
            return cards
        line_up, deals = LineUp(players=(self.team.players,) * 2), positions.deals
        keys = self.table.play(self.rules, [line_up], deals.with_next_cards(cards), ["score_key"])
        return margins(keys[0, 0]).astype(np.int64)

    def _after_calls(self, positions: Positions, calls: Words) -> Words:
        auction, state = self.rules.auction, copy(positions.state)
        positions = Positions(positions.numbers, state)
        while True:
            take = partial(auction.take, call=calls)  # type: ignore[arg-type]
            state.only_if(state.phase == Phase.BIDDING.value, take)
            if not (bidding := positions.where(state.phase == Phase.BIDDING.value)).size:
                break
            calls = np.zeros_like(calls)
            calls[bidding] = self.choices("bidder", positions.only(bidding))
        auction.carry_on(state)
        found, taken = np.zeros_like(calls), positions.where(state.contract.is_taken)
        at_the_lead = positions.only(taken)
        found[taken] = self._after_cards(at_the_lead, self.choices("player", at_the_lead))
        return found
