"""The rules on which an environment's actions and observations depend."""

from typing import NamedTuple

from belote_sim.game import denominations
from belote_sim.game.auction import Auction
from belote_sim.game.auctions import AUCTIONS, auction_of
from belote_sim.game.rules import CLASSIC, PackedRules, packed


class Variant(NamedTuple):
    auction: Auction
    has_all_contracts: bool = False

    @staticmethod
    def of(rules: PackedRules) -> "Variant":
        return Variant(auction_of(rules), bool(rules.has_all_contracts))

    @property
    def rules(self) -> PackedRules:
        """Some that are of this variant."""
        contracts = "all" if self.has_all_contracts else "suits"
        return packed(CLASSIC | {"auction": self.auction.name, "contracts": contracts})

    @property
    def denominations(self) -> tuple[int, ...]:
        return denominations.under(self.rules)


VARIANTS = [Variant(auction, has_all) for auction in AUCTIONS.values() for has_all in (False, True)]
