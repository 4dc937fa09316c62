"""Bidding and play taken apart: what each turn would bid, and what each contract would score."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from belote_sim.engine.deals import Deals, Indices
from belote_sim.engine.keys import passed_keys
from belote_sim.engine.table import LineUp, Table
from belote_sim.game import pack
from belote_sim.game.face_up import PASSED_CODE, TURNS, forces_a_take, take_code
from belote_sim.notation.rules import Rules
from belote_sim.plugins.teams import Partners

Keys = NDArray[np.uint32]
PASS_INDEX = 4


class Auctions:
    """Every turn's bid on some deals, each as if all before it had passed.

    `teams` has the team that speaks and `suits` the index of what it names, by turn and deal.
    A deal `is_free` unless the rules force its take.
    """

    def __init__(
        self, table: Table, rules: Rules, bidders: Sequence[Partners], deals: Deals
    ) -> None:
        polls = [LineUp((side,)) for side in dict.fromkeys(bidders)]
        polled = table.play(rules, polls, deals, ["polled", "pack"])
        self._pack = polled[0, 1:]
        face_up = pack.cards_at(list(self._pack), pack.FACE_UP) if rules.forces_takes else 0
        self.is_free = np.logical_not(forces_a_take(rules.packed, face_up))
        turns = np.arange(TURNS, dtype=np.uint32)[:, None]
        self.teams = (deals.dealers.astype(np.uint32) + 1 + turns) & 1
        self.suits = np.where(self.teams, polled[-1, 0], polled[0, 0]) >> 4 * turns & 15

    def cards_at(self, place: int, chosen: Indices) -> Any:
        """The cards at a place of the pack, in the chosen deals."""
        return pack.cards_at(list(self._pack[:, chosen].astype(np.int64)), place)

    def reaching(self, turn: int, unless: int | None = None) -> NDArray[np.bool_]:
        """The deals on which all earlier turns pass, `unless` aside."""
        earlier = [other for other in range(turn) if other != unless]
        return (self.suits[earlier] == PASS_INDEX).all(axis=0)

    def after_passing(self, turn: int, chosen: Indices) -> Keys:
        """The code of the contract that follows if the auction gets to this turn and it passes."""
        contracts = np.full(len(chosen), PASSED_CODE, np.uint32)
        for later in range(TURNS - 1, turn, -1):
            suits = self.suits[later, chosen]
            contracts = np.where(suits == PASS_INDEX, contracts, take_code(later, suits))
        return contracts


def results_of(
    table: Table,
    rules: Rules,
    players: tuple[Partners, ...],
    deals: Deals,
    contracts: Sequence[Keys],
    indices: Sequence[Indices] | None = None,
) -> list[Keys]:
    """The score keys of arrays of contracts' codes, on all deals or on those at `indices`.

    A contract is played once on a deal, however often it is asked for.
    """
    places = indices or [np.arange(len(deals))] * len(contracts)
    pairs = zip(contracts, places, strict=True)
    cells = [np.multiply(codes, len(deals), dtype=np.intp) + at for codes, at in pairs]
    is_reached = np.zeros((PASSED_CODE + 1, len(deals)), bool)  # by code and deal
    for own in cells:
        is_reached.ravel()[own] = True
    reached = np.flatnonzero(is_reached[:PASSED_CODE])
    code = reached // max(len(deals), 1)

    needed = deals.only(reached - code * len(deals)).with_contracts(code)
    results = np.empty(is_reached.shape, np.uint32)
    results.ravel()[reached] = table.play(rules, [LineUp(players=players)], needed, ["score_key"])[
        0, 0
    ]
    results[PASSED_CODE] = passed_keys(deals.dealers)
    return [results.take(own) for own in cells]
