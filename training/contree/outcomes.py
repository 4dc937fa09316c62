"""How every contract of some deals would be played out, so that an auction is scored by look-up."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from belote_sim import ALL_TRUMP, NO_TRUMP, PASS, SUITS, AuctionView, Bid, Strategy, Suit, bidder
from belote_sim.engine.chosen.choice import ANY_DEAL, Choice
from belote_sim.engine.deals import Deals, Indices
from belote_sim.engine.table import LineUp, Table
from belote_sim.game import chance, declarations, denominations, pack, scoring, starts
from belote_sim.game.contract import NOBODY, Contract
from belote_sim.game.deal import Deal, belotes_in
from belote_sim.native.words import as_one
from belote_sim.notation.rules import Rules
from belote_sim.plugins.teams import Partners

Ints = NDArray[np.int64]
_DEALS_AT_ONCE = 20_000
_NAMED = (*SUITS, NO_TRUMP, ALL_TRUMP)


@bidder(auction="contree", contracts="all")
def _takes(view: AuctionView, seat: int = 0, place: int = 0) -> Bid | Suit:
    """One seat bids a middling level in one denomination, and the others pass."""
    return Bid(110, _NAMED[place]) if view.seat == seat and not view.standing else PASS


@dataclass
class Outcomes:
    """Of some training deals, numbered from 0."""

    packs: NDArray[np.uint32]  # by plane and deal
    ns_points: NDArray[np.int16]  # by deal, taker and denomination
    belotes: NDArray[np.int8]  # their points, by team, deal and denomination
    declared: NDArray[np.int16]  # the same

    @staticmethod
    def play(
        rules: Rules, seed: int, deals: int, player: Strategy, choice: Choice = ANY_DEAL
    ) -> "Outcomes":
        table, players = Table(seed, [], choice), Partners.both(player)
        named = denominations.under(rules.packed)
        takers = [
            Partners.both(_takes.using(seat=seat, place=place))
            for seat in range(4)
            for place in range(len(named))
        ]
        line_ups = [LineUp((taker, taker), (players, players)) for taker in takers]
        points, planes = [], []
        for numbers in np.array_split(np.arange(deals), -(-deals // _DEALS_AT_ONCE)):
            some = table.deals(chance.TRAINING, numbers)
            played = table.play(rules, line_ups, some, ["points", "pack"])
            points.append(played[:, 0].T.astype(np.int16))
            planes.append(played[0, 2:])
        packs = np.hstack(planes)
        deal = Deal(
            dealer=as_one(starts.dealer_of(np.arange(deals))), pack=list(packs.astype(np.int64))
        )
        hands = [deal.first_cards(seat) for seat in range(4)]
        deal.owners, declared, belotes = pack.planes_of(hands, 2), [], []
        for denomination in named:
            found = declarations.declared(hands, denomination)
            declared.append([np.where(found.team == team, found.points, 0) for team in (0, 1)])
            deal.belotes = belotes_in(deal.owners, denomination)
            belotes.append(deal.belote_points)
        return Outcomes(
            packs,
            np.concatenate(points).reshape(deals, 4, len(named)),
            np.array(belotes, np.int8).transpose(1, 2, 0),
            np.array(declared, np.int16).transpose(1, 2, 0),
        )

    @staticmethod
    def load(file: Path) -> "Outcomes":
        with np.load(file) as stored:
            return Outcomes(**stored)

    def __len__(self) -> int:
        return len(self.ns_points)

    def deals(self, chosen: Indices) -> Deals:
        return Deals.numbered(chance.TRAINING, chosen).with_packs(list(self.packs[:, chosen]))

    def ns_margins(self, rules: Rules, chosen: Indices, contracts: NDArray[np.uint32]) -> Ints:
        """`contracts` has a row for each field of a `Contract`."""
        contract = Contract(*contracts.astype(np.int64))
        taker, place = contract.taker & 3, denominations.place_of(contract.denomination)
        ns = self.ns_points[chosen, taker, place].astype(np.int64)
        capot = scoring.DEAL_POINTS + scoring.CAPOT_BONUS
        ew = np.where(ns == 0, capot, np.maximum(scoring.DEAL_POINTS - ns, 0))
        belotes = list(self.belotes[:, chosen, place].astype(np.int64))
        declared = self.declared[:, chosen, place].astype(np.int64) * rules.packed.declarations
        in_order = Deal(taker=contract.taker).taker_first
        sides = map(scoring.Winnings, *map(in_order, ([ns, ew], belotes, list(declared))))
        score = scoring.score_contract(rules.packed, contract, *sides)
        ns_score, ew_score = in_order([score.taker, score.defence])
        return np.where(contract.taker == NOBODY, 0, ns_score - ew_score)
