"""Splits a comparison's margin into bidding, play as taker, and play in defence.

Where both plays of a deal reach the same contract, the difference is all card play: A's taking
against B's defence, less B's taking against A's. To tell those apart, every fourth round of dealers
is played a third time with B's player in all seats, as a yardstick.
"""

import math

import numpy as np
from numpy.typing import NDArray

from belote_sim.analysis.duels import Duel
from belote_sim.analysis.estimates import Estimate, Sample, around, moments
from belote_sim.engine.contracts import Keys
from belote_sim.engine.deals import Deals
from belote_sim.engine.keys import SCORE, contract_codes, margins
from belote_sim.engine.table import LineUp, Table
from belote_sim.game import chance
from belote_sim.game.scoring import PASSED
from belote_sim.runner.job import Tally

_CONTRACT = SCORE.mask("passes", "suit")


def tally_sources(
    table: Table, duel: Duel, numbers: NDArray[np.int64], home: Keys, away: Keys
) -> Tally:
    sums = margins(home) - margins(away)
    alike = (home ^ away) & _CONTRACT == 0
    sampled = numbers & 12 == 0
    taking = np.zeros_like(sums)
    again = np.flatnonzero(sampled & alike & (SCORE.field(home, "outcome") != PASSED))
    if again.size and duel.a.players != duel.b.players and not _remembers(duel):
        fields = SCORE.unpack(home[again])
        deals = Deals.numbered(chance.MAIN, numbers[again])
        deals = deals.with_contracts(contract_codes(home[again]))
        line_up = LineUp(players=(duel.b.players,) * 2)
        yardstick = margins(table.play(duel.rules, [line_up], deals, ["score_key"])[0, 0])
        as_ns, as_ew = margins(home[again]) - yardstick, yardstick - margins(away[again])
        taking[again] = np.where(fields["taking_team"], as_ew, as_ns)
    parts = (sums * ~alike, sums * alike, taking[sampled], (sums * alike - taking)[sampled])
    return {"sources": np.array([moments(part) for part in parts], np.int64)}


def _remembers(duel: Duel) -> bool:
    return duel.a.has_memory or duel.b.has_memory


def margin_sources(duel: Duel, tally: Tally, deals: int, any_time: bool) -> dict[str, Estimate]:
    """Parts, in points a deal, that add up to the margin.

    A bot with memory cannot be given a contract that it did not bid, so its play is one part.
    """
    bidding, play, taking, defending = (
        Sample(n, total, squares, per=2) for n, total, squares in tally["sources"].tolist()
    )
    if _remembers(duel):
        return {"card_play": play.estimate(any_time), "bid_differently": bidding.estimate(any_time)}
    half_width = taking.half_width(any_time)
    if half_width is not None:
        # The defence is all of the play less the sampled taking, and the two are correlated.
        variance = taking.error**2 + (defending.variance - taking.variance) / deals
        half_width *= math.sqrt(variance) / taking.error
    parts = {
        "as_taker": taking.estimate(any_time),
        "in_defence": around(play.mean - taking.mean, half_width),
        "bid_differently": bidding.estimate(any_time),
    }
    if not (play.squares or taking.squares) and half_width is not None:
        nothing = around(0, play.half_width(any_time))
        parts |= {"as_taker": nothing, "in_defence": nothing}
    return parts
