"""How every contract of some deals would be played out, so that an auction is scored by look-up."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from belote_sim import PASS, SUITS, AuctionView, Bid, Strategy, Suit, bidder
from belote_sim.engine.chosen.choice import ANY_DEAL, Choice
from belote_sim.engine.deals import Deals, Indices
from belote_sim.engine.table import LineUp, Table
from belote_sim.game import bits, chance, declarations, pack, scoring, starts
from belote_sim.game.contract import NOBODY, Contract
from belote_sim.game.deal import Deal, belotes_in, owner_of
from belote_sim.native.words import as_one
from belote_sim.notation.rules import Rules, parse_rules
from belote_sim.plugins.teams import Partners

Ints = NDArray[np.int64]
_DEALS_AT_ONCE = 20_000


@bidder(auction="contree")
def _takes(view: AuctionView, seat: int = 0, suit: int = 0) -> Bid | Suit:
    """One seat bids a middling level in one suit, and the others pass."""
    return Bid(110, SUITS[suit]) if view.seat == seat and not view.standing else PASS


@dataclass
class Outcomes:
    """Of some training deals, numbered from 0."""

    packs: NDArray[np.uint32]  # by plane and deal
    ns_points: NDArray[np.int16]  # by deal, taker and suit
    belote: NDArray[np.int8]  # by deal and suit: the seat that holds it
    declared: NDArray[np.int16]  # by team, deal and suit

    @staticmethod
    def play(seed: int, deals: int, player: Strategy, choice: Choice = ANY_DEAL) -> "Outcomes":
        rules, table, players = (
            parse_rules("contree"),
            Table(seed, [], choice),
            Partners.both(player),
        )
        takers = [Partners.both(_takes.using(seat=s, suit=i)) for s in range(4) for i in range(4)]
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
        found = [declarations.declared(hands, suit) for suit in bits.SUIT_CARDS]
        declared = [
            [np.where(each.team == team, each.points, 0) for each in found] for team in (0, 1)
        ]
        owners = pack.planes_of(hands, 2)
        holders = [owner_of(belotes_in(owners, suit), owners) for suit in bits.SUIT_CARDS]
        return Outcomes(
            packs,
            np.concatenate(points).reshape(deals, 4, 4),
            np.array(holders, np.int8).T,
            np.array(declared, np.int16).swapaxes(1, 2),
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
        taker, suit = contract.taker & 3, bits.suit_index(contract.denomination) & 3
        ns = self.ns_points[chosen, taker, suit].astype(np.int64)
        capot = scoring.DEAL_POINTS + scoring.CAPOT_BONUS
        ew = np.where(ns == 0, capot, np.maximum(scoring.DEAL_POINTS - ns, 0))
        belote_team = self.belote[chosen, suit] & ~2
        belotes = [np.where(belote_team == team, scoring.BELOTE, 0) for team in (0, 1)]
        declared = self.declared[:, chosen, suit].astype(np.int64) * rules.packed.declarations
        in_order = Deal(taker=contract.taker).taker_first
        sides = map(scoring.Winnings, *map(in_order, ([ns, ew], belotes, list(declared))))
        score = scoring.score_contract(rules.packed, contract, *sides)
        ns_score, ew_score = in_order([score.taker, score.defence])
        return np.where(contract.taker == NOBODY, 0, ns_score - ew_score)
