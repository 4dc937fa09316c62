"""Bids of either auction that were played out on the same deals, from the best."""

from collections.abc import Sequence

import numpy as np

from belote_sim.engine.contracts import Keys
from belote_sim.engine.counts import Counts
from belote_sim.engine.deals import Deals
from belote_sim.engine.keys import margins
from belote_sim.engine.table import Table
from belote_sim.game import scoring
from belote_sim.runs.job import Tally
from belote_sim.stats.estimate import Estimate
from belote_sim.stats.samples import Paired, Sample, rate
from belote_sim.studies.shared.advice.at_score import Ends, matches_won
from belote_sim.studies.shared.duels.mirrored import Duel
from belote_sim.studies.shared.duels.outcomes import Scores

PASS = "pass"


def tally_of_choices(
    table: Table, duel: Duel, score: tuple[int, int] | None, deals: Deals, results: Sequence[Keys]
) -> Tally:
    """From the score keys after each choice. `paired` has each one's margin, and at a match score,
    each one's win."""
    ends = [Ends(np.arange(len(deals)), keys) for keys in results]
    wins = matches_won(table, duel, score, deals, ends) if score else []
    tally: Tally = {f"scores {index}": Counts.of(keys) for index, keys in enumerate(results)}
    return tally | {"paired": Paired.tally([*map(margins, results), *wins])}


def deals_in(tally: Tally) -> int:
    return int(tally["paired"][0, 0]) if tally else 0


class Ranking:
    """The `bids` tried, and the same `ranked`: by margin, or at a score by the match chance."""

    def __init__(self, tally: Tally, choices: dict[str, int], at_score: bool, swing: int) -> None:
        self._choices, self._paired, self._swing = choices, Paired(tally["paired"], swing), swing
        self._first_win = (len(tally["paired"]) - 1) // 2
        self.at_score, self.deals = at_score, self._paired.of(0).size
        self.bids = list(choices)
        self.scores = {bid: Scores(tally[f"scores {choices[bid]}"], swing) for bid in choices}
        self.ranked = sorted(choices, key=lambda bid: -self._paired.of(self._measure(bid)).total)

    def _measure(self, bid: str) -> int:
        return self._choices[bid] + (self._first_win if self.at_score else 0)

    def lead(self, bid: str, other: str) -> Sample:
        """Of one bid over another, in what they are ranked by."""
        surprise = 1 if self.at_score else self._swing
        return self._paired.gap(self._measure(bid), self._measure(other), surprise)

    def margin(self, bid: str) -> Estimate:
        return self._paired.of(self._choices[bid]).estimate()

    def gain(self, bid: str) -> Estimate:
        gap = self._paired.gap(self._choices[bid], self._choices[PASS], self._swing)
        return gap.estimate()

    def made_rate(self, bid: str) -> Estimate:
        """Of the contracts that the asker's team then plays; after a double, of theirs."""
        scores = self.scores[bid]
        return scores.rate(scores.outcome == scoring.MADE, among=scores.taken_by(bid == "double"))

    def match_win(self, bid: str) -> Estimate:
        return rate(self._paired.of(self._measure(bid)).total, self.deals)
