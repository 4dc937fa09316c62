"""Plays each sensible call of Contrée on to the end of the deal, and ranks them."""

from dataclasses import dataclass

import numpy as np

from belote_sim.engine.deals import Numbers
from belote_sim.engine.table import LineUp, Table
from belote_sim.game import bits, calls, denominations
from belote_sim.game.contree import CONTREE
from belote_sim.game.deal import Deal
from belote_sim.game.ladder import Ladder
from belote_sim.network import CALL_UNIT, NOT_MADE, value_calls
from belote_sim.notation.calls import write_call
from belote_sim.notation.replay import legal_calls
from belote_sim.plugins.catalogue import shipped
from belote_sim.runs.job import Chunk, Tally
from belote_sim.runs.session import Session, Stage
from belote_sim.stats.convergence import POINTS
from belote_sim.stats.estimate import Estimate
from belote_sim.studies.shared.advice.fitting_hands import FittingDeals, fitting_deals
from belote_sim.studies.shared.advice.ranking import Ranking, deals_in, tally_of_choices
from belote_sim.studies.shared.duels.mirrored import Duel
from belote_sim.studies.shared.duels.stakes import stakes_of
from belote_sim.views.auction import auction_view

_MOST_BIDS, _FEWEST_BIDS = 5, 2
_SENSIBLE = 80  # a bid is not tried if `expert` puts it so many points behind its own call
_MOST_TRIES = 1 << 28


def sensible_calls(deal: Deal, also: tuple[int, ...] = ()) -> list[int]:
    """From the pass upward: every legal call that is no bid, the bids that `expert` likes best, its
    best at no trump and at all trump (three if partner named it), the cheapest raise of partner's
    bid, and `also`."""
    values, legal = np.zeros(len(calls.CALLS), np.int32), legal_calls(deal)
    weights = shipped("bidder", "expert", CONTREE).definition.arrays["weights"].view(np.int32)
    value_calls(auction_view(deal), weights, values)
    worth = dict(zip(calls.CALLS, values.tolist(), strict=True))
    bids = [call for call in legal if calls.level_of(call)]
    liked = sorted(
        (bid for bid in bids if worth[bid] != NOT_MADE), key=worth.__getitem__, reverse=True
    )
    least = max(worth.values()) - _SENSIBLE * CALL_UNIT
    chosen = {
        *liked[:_FEWEST_BIDS],
        *(bid for bid in liked[:_MOST_BIDS] if worth[bid] >= least),
        *also,
    }

    suit = calls.suit_of(Ladder(*deal.ladder).last_bid_of(deal.turn ^ 2))
    if not (suit or chosen):  # so that there is always a bid to set beside the pass
        suit = max(
            bits.SUIT_CARDS, key=lambda each: bits.points(deal.first_cards(deal.turn) & each, each)
        )
    chosen.update([bid for bid in bids if calls.suit_of(bid) == suit][:1])
    for named in denominations.NO_SUIT:
        chosen.update(
            [bid for bid in liked if calls.suit_of(bid) == named][: 3 if named == suit else 1]
        )
    return [call for call in legal if call in chosen or not calls.level_of(call)]


@dataclass
class CallsJob:
    """Its numbers are tries at a deal that fits."""

    fitting: FittingDeals
    calls: list[int]
    score: tuple[int, int] | None
    chunk_limit: int = 1 << 18

    def play(self, table: Table, numbers: Numbers) -> Chunk:
        listener, deals = self.fitting.listener, self.fitting.among(table, numbers)
        (us, them, rules), each = listener.duel, np.arange(len(deals))
        tried = deals.only(np.tile(each, len(self.calls)))
        tried = tried.after_calls(listener.deal, np.repeat(self.calls, len(deals)))
        played = table.play(rules, [LineUp.of(us, them)], tried, ["score_key"])
        results = played.reshape(len(self.calls), len(deals))
        return Chunk(tally_of_choices(table, listener.duel, self.score, deals, list(results)))


class CallRanking(Ranking):
    """`leeway` is that with which the calls so far had to be read."""

    def __init__(self, tally: Tally, job: CallsJob) -> None:
        choices = {write_call(call, CONTREE): index for index, call in enumerate(job.calls)}
        listener = job.fitting.listener
        swing = stakes_of(listener.duel.rules).swing
        super().__init__(tally, choices, job.score is not None, swing)
        self.leeway = listener.leeway

    def take_rate(self, call: str) -> Estimate:
        return self.scores[call].rate(self.scores[call].taken_by(0))


@dataclass(frozen=True)
class CallQuestion:
    """Which call is best for N, which is to speak in `deal`, on at least `deals` deals that fit?"""

    deal: Deal
    deals: int
    score: tuple[int, int] | None = None
    also: tuple[int, ...] = ()  # calls to value whether or not they are sensible

    def ask(self, session: Session, stage: Stage, duel: Duel) -> CallRanking:
        def progress(tally: Tally) -> tuple[int, int]:
            return min(deals_in(tally), self.deals), self.deals

        def enough(tally: Tally) -> bool:
            return deals_in(tally) >= self.deals

        fitting = fitting_deals(session, stage, self.deal, duel)
        job = CallsJob(fitting, sensible_calls(self.deal, self.also), self.score)
        tally = session.play(stage, job, _MOST_TRIES, POINTS.tolist(), enough, progress)
        return CallRanking(tally, job)
