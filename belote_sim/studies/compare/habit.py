"""How often a habit comes up, and what it is worth then.

It comes up on a deal if A makes some bid or plays some card that B would not have made in the same
seats, against the same opponents. On every other deal A scores what B does, so the margin is the
share of those deals times what the habit is worth on them.
"""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from belote_sim.engine.deals import Deals, Numbers
from belote_sim.engine.keys import SCORE
from belote_sim.engine.table import LineUp, Table
from belote_sim.game import chance
from belote_sim.game.scoring import PASSED
from belote_sim.notation.rules import Rules
from belote_sim.plugins.teams import Team
from belote_sim.runs.job import Chunk
from belote_sim.runs.session import NotPlayed, Session, Stage
from belote_sim.stats.estimate import Estimate, bounded, estimate
from belote_sim.studies.shared.duels.mirrored import rate_over_both_plays

_MOST_DEALS = 50_000  # they give a habit that comes up on one deal in a hundred to within 7 %
_STAGE = Stage("habit", "deals followed card by card")


@dataclass
class HabitJob:
    """Counts the deals on which the habit comes up for neither side of the table, one, or both."""

    a: Team
    b: Team
    opponents: Team
    rules: Rules
    chunk_limit: int = 1 << 16

    def play(self, table: Table, numbers: Numbers) -> Chunk:
        deals = table.deals(chance.MAIN, numbers)
        as_ns = [LineUp.of(team, self.opponents) for team in (self.a, self.b)]
        as_ew = [LineUp.of(self.opponents, team) for team in (self.a, self.b)]
        sides = np.sum([self._parts(table, pair, deals) for pair in (as_ns, as_ew)], axis=0)
        return Chunk({"sides": np.bincount(sides, minlength=3)})

    def _parts(self, table: Table, line_ups: list[LineUp], deals: Deals) -> NDArray[np.bool_]:
        """Whether two line-ups make different calls, or put some card in different tricks."""
        wanted = ["score_key", "trick_numbers", "ladder"]
        one, other = table.play(self.rules, line_ups, deals, wanted)
        was_played = SCORE.field(one[0], "outcome") != PASSED
        return np.asarray((one[0] != other[0]) | (was_played & (one != other).any(axis=0)))


def habit_rate(session: Session, job: HabitJob, deals: int) -> Estimate:
    try:
        sides = session.play(_STAGE, job, min(deals, _MOST_DEALS))["sides"]
    except NotPlayed:
        return estimate(None)
    return rate_over_both_plays(sides)


def habit_worth(margin: Estimate, rate: Estimate) -> Estimate:
    """The margin over the rate. Fieller's interval leaves out zero just when the margin's does."""
    if margin.value is None or not rate.value:
        return estimate(None)
    worth, of_margin, of_rate = margin.value / rate.value, bounded(margin), bounded(rate)
    if not of_margin or not of_rate:
        return estimate(worth)
    (gain, _, gain_high), (share, _, share_high) = of_margin, of_rate
    gain_doubt, share_doubt = gain_high - gain, share_high - share
    sure_share = share**2 - share_doubt**2
    if sure_share <= 0:
        return estimate(worth)
    reach = math.sqrt((gain * share_doubt) ** 2 + gain_doubt**2 * sure_share)
    return estimate(worth, (gain * share - reach) / sure_share, (gain * share + reach) / sure_share)
