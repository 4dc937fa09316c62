"""Which deals a job hands back in full, besides its tally."""

from dataclasses import dataclass

from belote_sim.engine import finished
from belote_sim.engine.block import Lane
from belote_sim.notation.rules import Rules
from belote_sim.runs.job import Chunk, Tally


@dataclass(frozen=True)
class Detail:
    records: bool = False
    kept: bool = False

    def __bool__(self) -> bool:
        return self.records or self.kept

    @property
    def deals_per_chunk(self) -> int:
        """The more is handed back of each deal, the fewer fit in memory."""
        if self.records:
            return 1 << 12
        return 1 << 15 if self.kept else 1 << 18

    def chunk(self, tally: Tally, deals: Lane, rules: Rules, numbers: finished.Numbers) -> Chunk:
        chunk = Chunk(tally)
        if self.records:
            chunk.records = [record.to_line() for record in finished.records(deals, rules, numbers)]
        if self.kept:
            chunk.kept = finished.arrow_table(deals, numbers, rules)
        return chunk
