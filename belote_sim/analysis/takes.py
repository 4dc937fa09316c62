"""Take or pass: both are played out on the same cards, whatever the bidder would have said."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from belote_sim.analysis.duels import Duel
from belote_sim.engine.contracts import Auctions, results_of
from belote_sim.engine.deals import Deals
from belote_sim.engine.keys import SCORE, margins
from belote_sim.engine.table import Table
from belote_sim.errors import InputError
from belote_sim.game import bits, pack
from belote_sim.game.contract import TURNS, take_code
from belote_sim.game.scoring import MADE
from belote_sim.strategy.fitted import holdings
from belote_sim.strategy.teams import Team

# What a player counts at the table. `trump` is any trump not named before it.
COUNTED = ("jack", "nine", "ace", "ten", "trump", "side_ace", "side_ten", "belote")


@dataclass
class Takes:
    """Possible takes at one turn by the team that sits N-S: arrays with an item a take."""

    turn: int
    index: Any  # of the deal
    five: Any
    face_up: Any
    suit: Any
    bid: Any  # what the team's bidder said

    def only(self, chosen: Any) -> "Takes":
        return Takes(self.turn, *(values[chosen] for values in list(vars(self).values())[1:]))

    def holding(self, step: int = 0) -> Any:
        """The pattern, with the face-up card, of the trumps or of a suit some steps after them."""
        suit: Any = np.array(bits.SUIT_CARDS)[(self.suit + step) & 3]
        return bits.pattern((self.five | self.face_up) & suit)

    @property
    def sides(self) -> Any:
        return np.array([self.holding(step) for step in (1, 2, 3)])

    def counted(self) -> dict[str, Any]:
        """How many the hand has of each thing in `COUNTED`."""
        has, trumps, sides = holdings(), self.holding(), self.sides
        tops = {name: has[name][trumps] for name in COUNTED[:4]}
        return tops | {
            "trump": has["length"][trumps] - sum(tops.values()),
            "side_ace": has["ace"][sides].sum(axis=0),
            "side_ten": has["ten"][sides].sum(axis=0),
            "belote": (has["king"] * has["queen"])[trumps],
        }


@dataclass
class Played:
    """The team's margins after each take and after passing instead."""

    takes: Takes
    taking: Any
    passing: Any
    made: Any

    @property
    def gain(self) -> Any:
        return self.taking - self.passing


def refuse_memory(command: str, *teams: Team) -> None:
    for bidder in (bidder for team in teams for bidder in team.bidders):
        if bidder.definition.has_memory:
            raise InputError(
                f"{command} imposes bids, which a bidder with memory such as {bidder.name} "
                "would not know of. Use a bidder that is a function."
            )


def play_takes(
    table: Table, duel: Duel, deals: Deals, select: Callable[[Takes], Any]
) -> list[Played]:
    """For each turn, the legal takes that `select` picks, on the deals whose auction gets there."""
    auctions = Auctions(table, duel.rules, (duel.a.bidders, duel.b.bidders), deals)
    chosen, contracts, indices = [], [], []
    for turn in range(TURNS):
        index = np.flatnonzero(auctions.reaching(turn) & (auctions.teams[turn] == 0))
        steps = np.tile([1, 2, 3] if turn >= 4 else [0], len(index))
        index = index.repeat(3 if turn >= 4 else 1)
        face_up = auctions.cards_at(pack.FACE_UP, index)
        suit = (bits.suit_index(bits.suit_of(face_up)) + steps) & 3
        five = auctions.cards_at(turn & 3, index)
        takes = Takes(turn, index, five, face_up, suit, auctions.suits[turn, index])
        chosen.append(takes := takes.only(select(takes)))
        # One array a suit, since a deal may be in an array of contracts only once.
        for each in range(4):
            index = takes.index[takes.suit == each]
            contracts.append(np.full(len(index), take_code(turn, each), np.uint32))
            indices.append(index)
        contracts.append(auctions.after_passing(turn, takes.index))
        indices.append(takes.index)

    players = (duel.a.players, duel.b.players)
    results = iter(results_of(table, duel.rules, players, deals, contracts, indices))
    played = []
    for takes in chosen:
        keys = np.zeros(len(takes.index), np.uint32)
        for each in range(4):
            keys[takes.suit == each] = next(results)
        made = SCORE.field(keys, "outcome") == MADE
        played.append(Played(takes, margins(keys), margins(next(results)), made))
    return played
