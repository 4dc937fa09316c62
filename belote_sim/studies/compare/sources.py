"""Splits a comparison's margin into bidding, play as taker, and play in defence.

Where both plays of a deal have the same auction, the difference is all card play: A's taking
against B's defence, less B's taking against A's. To tell those apart, every fourth round of dealers
is played a third time with B's players on both sides, as a yardstick.
"""

import math

import numpy as np

from belote_sim.engine.contracts import Keys
from belote_sim.engine.deals import Deals, Numbers
from belote_sim.engine.keys import SCORE, contract_codes, margins
from belote_sim.engine.mirror import bid_alike
from belote_sim.engine.table import LineUp, Table
from belote_sim.fields import Named
from belote_sim.game import chance
from belote_sim.game.face_up import FACE_UP
from belote_sim.game.scoring import PASSED
from belote_sim.runs.job import Tally
from belote_sim.stats.estimate import Estimate, around
from belote_sim.stats.samples import Sample, moments
from belote_sim.studies.shared.duels.mirrored import Duel
from belote_sim.studies.shared.duels.stakes import stakes_of


def tally_sources(table: Table, duel: Duel, numbers: Numbers, home: Keys, away: Keys) -> Tally:
    both = margins(home) - margins(away)
    deals = table.deals(chance.MAIN, numbers)
    alike = bid_alike(table, duel.rules, (duel.a, duel.b), deals, (home, away))
    bidding, play = both * ~alike, both * alike
    sampled = (numbers >> 2) & 3 == 0  # every fourth round of dealers
    taking = np.zeros_like(both)
    again = np.flatnonzero(sampled & alike & (SCORE.field(home, "outcome") != PASSED))
    if again.size and duel.a.players != duel.b.players and not duel.has_memory:
        yardstick = margins(_played_by_b(table, duel, deals.only(again), home[again]))
        as_ns, as_ew = margins(home[again]) - yardstick, yardstick - margins(away[again])
        taking[again] = np.where(SCORE.field(home[again], "taking_team"), as_ew, as_ns)
    parts = (bidding, play, taking[sampled], (play - taking)[sampled])
    return {"sources": np.array([moments(part) for part in parts], np.int64)}


def _played_by_b(table: Table, duel: Duel, deals: Deals, keys: Keys) -> Keys:
    """The results of the same auctions with B's players on both sides."""
    line_up = LineUp((duel.a.bidders, duel.b.bidders), (duel.b.players, duel.b.players))
    if duel.rules.auction is FACE_UP:  # its take is known, so no bidder need be asked again
        line_up, deals = line_up._replace(bidders=()), deals.with_contracts(contract_codes(keys))
    return table.play(duel.rules, [line_up], deals, ["score_key"])[0, 0]


def margin_sources(duel: Duel, tally: Tally, deals: int, any_time: bool) -> Named[Estimate]:
    """Parts, in points a deal, that add up to the margin.

    A bot with memory cannot be given a contract that it did not bid, so its play is one part.
    """
    bidding, play, taking, defending = (
        Sample(size, total, squares, stakes_of(duel.rules).swing, per=2)
        for size, total, squares in tally["sources"].tolist()
    )
    bid_differently = bidding.estimate(any_time)
    if duel.has_memory:
        return Named(card_play=play.estimate(any_time), bid_differently=bid_differently)
    half_width = taking.half_width(any_time)
    if half_width is not None:
        # The defence is all of the play less the sampled taking, and the two are correlated.
        variance = taking.error**2 + (defending.variance - taking.variance) / deals
        half_width *= math.sqrt(variance) / taking.error
    as_taker, in_defence = taking.estimate(any_time), around(play.mean - taking.mean, half_width)
    if half_width is not None and not (play.squares or taking.squares):  # they never differed
        as_taker = in_defence = around(0, play.half_width(any_time))
    return Named(as_taker=as_taker, in_defence=in_defence, bid_differently=bid_differently)
