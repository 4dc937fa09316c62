"""Every auction, by its name and by the rules that use it."""

from belote_sim.game.auction import Auction
from belote_sim.game.contree import CONTREE
from belote_sim.game.face_up import FACE_UP
from belote_sim.game.rules import PackedRules

AUCTIONS: dict[str, Auction] = {auction.name: auction for auction in (FACE_UP, CONTREE)}


def auction_of(rules: PackedRules) -> Auction:
    """For rules that are known now. Traced code is told its auction when it is traced."""
    return CONTREE if rules.is_contree else FACE_UP
