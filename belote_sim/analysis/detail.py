"""Which deals a job hands back in full, besides its tally."""

from dataclasses import dataclass

from belote_sim.engine import finished
from belote_sim.engine.block import Lane
from belote_sim.notation.rules import Rules
from belote_sim.runner.job import Chunk, Tally


@dataclass(frozen=True)
class Detail:
    records: bool = False
    kept: bool = False

    def __bool__(self) -> bool:
        return self.records or self.kept

    @property
    def deals_per_chunk(self) -> int:
        return 1 << (12 if self.records else 15 if self.kept else 18)

    def chunk(self, tally: Tally, deals: Lane, rules: Rules, numbers: finished.Numbers) -> Chunk:
        lines = (
            [r.to_line() for r in finished.records(deals, rules, numbers)] if self.records else []
        )
        return Chunk(tally, lines, finished.arrow_table(deals, numbers) if self.kept else None)
