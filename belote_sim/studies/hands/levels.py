"""The hand study at a level of play: the seat that bids keeps its team, and the others change."""

from dataclasses import dataclass

from belote_sim.engine.deals import Indices, Numbers
from belote_sim.engine.table import Table
from belote_sim.plugins.teams import Team
from belote_sim.runs.job import Chunk, merged
from belote_sim.studies.hands.job import HandsJob
from belote_sim.studies.shared.advice.takes import Takes
from belote_sim.studies.shared.duels.mirrored import Duel


@dataclass
class _OneSeatsJob(HandsJob):
    seat: int = 0

    def _best_suit(self, takes: Takes) -> Indices:
        best = super()._best_suit(takes)
        return best[takes.seat[best] == self.seat]


@dataclass
class LevelJob:
    """The turns of `job`, each with the `others` in the three seats that are not to speak."""

    job: HandsJob
    others: Team

    @property
    def chunk_limit(self) -> int:
        return self.job.chunk_limit

    def play(self, table: Table, numbers: Numbers) -> Chunk:
        job, others, (own, _, rules) = self.job, self.others, self.job.duel
        north, south = (
            _OneSeatsJob(Duel(us, others, rules), job.values, job.score, keep=False, seat=seat)
            for seat, us in ((0, own.with_partner(others)), (2, others.with_partner(own)))
        )
        return Chunk(merged(north.play(table, numbers).tally, south.play(table, numbers).tally))
