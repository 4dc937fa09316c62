"""A habit seen from both sides: A always has it, a third team never does, and B is free.

Beating the team that never has it shows little, since that team is made to play badly wherever the
habit is right. So the verdict rests on A against B, and on how often B has the habit by itself.
"""

from dataclasses import dataclass
from itertools import zip_longest

import numpy as np

from belote_sim.engine import finished
from belote_sim.engine.deals import Deals, Numbers
from belote_sim.engine.table import LineUp, Table
from belote_sim.game import chance
from belote_sim.notation.rules import Rules
from belote_sim.plugins.teams import Team
from belote_sim.runs.job import Chunk
from belote_sim.runs.session import NotPlayed, Session, Stage
from belote_sim.stats.convergence import whole_sample
from belote_sim.stats.estimate import Estimate, estimate
from belote_sim.stats.samples import paired_rate
from belote_sim.studies.compare.job import ComparisonJob
from belote_sim.studies.shared.duels.detail import Detail
from belote_sim.studies.shared.duels.mirrored import Duel
from belote_sim.studies.shared.duels.stakes import stakes_of

_MOST_DEALS = 5_000  # they give a rate to within 3 points, if it comes up on one deal in ten
_FOLLOWING = Stage("unprompted", "deals followed move by move")
_OPPOSED = Stage("opposite", "deals against the opposite habit")

Moves = list[int]  # a deal's calls, and then its cards


@dataclass
class UnpromptedJob:
    """Counts the deals by the sides of the table on which the habit came up, and on how many of
    those the free team had it, the first time."""

    always: Team
    never: Team
    free: Team
    opponents: Team
    rules: Rules
    chunk_limit: int = 1 << 10

    def play(self, table: Table, numbers: Numbers) -> Chunk:
        deals, teams = table.deals(chance.MAIN, numbers), (self.always, self.never, self.free)
        as_ns = [self._moves(table, LineUp.of(team, self.opponents), deals) for team in teams]
        as_ew = [self._moves(table, LineUp.of(self.opponents, team), deals) for team in teams]
        counts = np.zeros((3, 3), np.int64)
        for sides in zip(map(_has_the_habit, *as_ns), map(_has_the_habit, *as_ew), strict=True):
            counts[sides.count(True), 2 - sides.count(None)] += 1
        return Chunk({"counts": counts})

    def _moves(self, table: Table, line_up: LineUp, deals: Deals) -> list[Moves]:
        records = finished.records(table.play_out(self.rules, line_up, deals), self.rules, {})
        return [record.bids + record.play for record in records]


def _has_the_habit(always: Moves, never: Moves, free: Moves) -> bool | None:
    """Whether the free team moves as the first does, where the first two part. It is unknown if
    they never part, or if the free team has already gone its own way."""
    for with_it, without, own in zip_longest(always, never, free):
        if with_it != without:
            return own == with_it
        if own != with_it:
            break
    return None


def unprompted_rate(session: Session, job: UnpromptedJob, deals: int) -> Estimate:
    try:
        counts = session.play(_FOLLOWING, job, min(deals, _MOST_DEALS))["counts"]
    except NotPlayed:
        return estimate(None)
    had_it, came_up = np.indices(counts.shape)
    return paired_rate(had_it.ravel(), came_up.ravel(), counts.ravel())


def margin_over_opposite(
    session: Session, duels: list[Duel], deals: int, any_time: bool
) -> Estimate:
    job = ComparisonJob(duels, chance.MAIN, top=0, only_losses=False, detail=Detail())
    try:
        margins = session.play(_OPPOSED, job, deals)["margins"]
    except NotPlayed:
        return estimate(None)
    return whole_sample(margins, stakes_of(duels[0].rules).swing, per=2).estimate(any_time)
