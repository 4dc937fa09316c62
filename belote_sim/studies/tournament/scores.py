"""Each team's distribution of points a deal, over all its meetings.

A team's plays of one deal are not independent. So each interval counts a deal as one observation,
however often it was played, which can only make it too wide.
"""

from collections import Counter
from dataclasses import replace

from belote_sim.stats.estimate import Estimate, around
from belote_sim.stats.rows import Row
from belote_sim.stats.samples import Sample, rate
from belote_sim.studies.shared.duels.mirrored import DuelResult

Plays = Counter[int]  # by the team's score


def plays_of(team: int, meetings: dict[tuple[int, int], DuelResult]) -> Plays:
    plays = Plays()
    for pair, result in meetings.items():
        if team in pair:
            scores = result.scores
            own = scores.ns if team == pair[0] else scores.ew
            for score, count in zip(own.tolist(), scores.counts.tolist(), strict=True):
                plays[score] += count
    return plays


def mean_score(plays: Plays, deals: int, swing: int) -> Estimate:
    pooled = Sample.of(list(plays), list(plays.values()), swing)
    each = pooled.size // deals
    # As if all the plays of a deal had scored alike.
    by_deal = replace(pooled, size=deals, squares=pooled.squares * each, per=each)
    return around(pooled.mean, by_deal.half_width())


def score_rows(team: str, plays: Plays, deals: int) -> list[Row]:
    each = plays.total() // deals
    return [
        Row.of(team=team, score=score, plays=count, share=rate(count / each, deals))
        for score, count in sorted(plays.items())
    ]
