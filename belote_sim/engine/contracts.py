"""Bidding and play taken apart: what each turn would bid, and what each contract would score."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from belote_sim.engine.keys import SCORE
from belote_sim.engine.steps import NO_CONTRACT
from belote_sim.engine.table import Deals, LineUp, Table
from belote_sim.game import pack
from belote_sim.game.deal import TURNS
from belote_sim.notation.rules import Rules
from belote_sim.strategy.definition import Strategy

Keys = NDArray[np.uint32]
NO_SUIT = 4


class Auctions:
    """Every turn's bid on some deals, each as if all before it had passed."""

    def __init__(
        self, table: Table, rules: Rules, bidders: Sequence[Strategy], deals: Deals
    ) -> None:
        polls = [LineUp((bidder,)) for bidder in {b._setting: b for b in bidders}.values()]
        polled = table.play(rules, polls, deals, ["polled", "pack"])
        self._pack: Any = polled[0, 1:]
        turns = np.arange(TURNS, dtype=np.uint32)[:, None]
        self.teams = (deals.given["dealer"].astype(np.uint32) + 1 + turns) & 1  # by turn and deal
        self.suits = np.where(self.teams, polled[-1, 0], polled[0, 0]) >> 4 * turns & 15

    def cards_at(self, place: int, chosen: Any) -> Any:
        return pack.cards_at(self._pack[:, chosen].astype(np.int64), place)

    def reaching(self, turn: int, unless: int | None = None) -> NDArray[np.bool_]:
        """The deals on which all earlier turns pass, `unless` aside."""
        earlier = [other for other in range(turn) if other != unless]
        return (self.suits[earlier] == NO_SUIT).all(axis=0)

    def after_passing(self, turn: int, chosen: Any) -> Keys:
        """The contract that follows if the auction gets to this turn and it passes too."""
        contracts = np.full(len(chosen), NO_CONTRACT, np.uint32)
        for later in range(TURNS - 1, turn, -1):
            suits = self.suits[later, chosen]
            contracts = np.where(suits == NO_SUIT, contracts, 4 * later + suits)
        return contracts


def results_of(
    table: Table,
    rules: Rules,
    players: tuple[Strategy, ...],
    deals: Deals,
    contracts: Sequence[Keys],
    indices: Sequence[Any] | None = None,
) -> list[Keys]:
    """The score keys of arrays of contracts, on all deals or on those at `indices`.

    A contract is played once on a deal, however often it is asked for.
    """
    count = len(deals.numbers)
    reached = np.zeros(count, np.uint32)
    places = [slice(None)] * len(contracts) if indices is None else indices
    for contract, at in zip(contracts, places, strict=True):
        reached[at] |= np.uint32(1) << contract  # `NO_CONTRACT` shifts out
    flags = np.unpackbits(reached.astype("<u4").view(np.uint8), bitorder="little")
    deal, contract = np.divmod(np.flatnonzero(flags), NO_CONTRACT)

    results = np.zeros((count, NO_CONTRACT + 1), np.uint32)
    needed = deals.only(deal, contract=contract)
    results[deal, contract] = table.play(rules, [LineUp(players=players)], needed, ["score_key"])[
        0, 0
    ]
    nothing = dict.fromkeys(SCORE.unpack(0), 0)
    passed = nothing | {"passes": TURNS, "dealing_team": deals.given["dealer"] & 1}
    results[:, NO_CONTRACT] = SCORE.pack(**passed)
    starts = np.arange(count) * results.shape[1]
    return [results.take(starts[at] + wanted) for wanted, at in zip(contracts, places, strict=True)]
