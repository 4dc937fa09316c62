"""Plays the deals of a comparison, and notes those that differed most."""

from dataclasses import dataclass, replace

import numpy as np

from belote_sim.engine import finished
from belote_sim.engine.block import Lane
from belote_sim.engine.deals import Numbers
from belote_sim.engine.table import LineUp, Table
from belote_sim.game import chance
from belote_sim.notation.spelling import MAX_COUNT
from belote_sim.runs.job import Chunk, Extremes, Tally
from belote_sim.stats.convergence import stretch_sums
from belote_sim.stats.rows import Row
from belote_sim.studies.compare.sources import tally_sources
from belote_sim.studies.shared.duels.detail import Detail
from belote_sim.studies.shared.duels.mirrored import BothWays, Duel, DuelsJob, PairMargins

_NUMBER_BITS = MAX_COUNT.bit_length()
_LAST_NUMBER = (1 << _NUMBER_BITS) - 1


@dataclass
class ComparisonJob(DuelsJob):
    """One duel of A and B; or two, of each against a third team, and then their difference."""

    top: int
    only_losses: bool
    detail: Detail

    @property
    def chunk_limit(self) -> int:
        return self.detail.deals_per_chunk // 2

    def play(self, table: Table, numbers: Numbers) -> Chunk:
        if not self.detail:
            return super().play(table, numbers)
        plays = [play for duel in self.duels for play in _both_ways(table, duel, numbers)]
        scores = [np.asarray(play.score_key, np.uint32) for play in plays]
        keys = list(zip(scores[::2], scores[1::2], strict=True))
        by_deal = np.arange(len(plays) * len(numbers)).reshape(len(plays), -1).T.ravel()
        is_b, swapped = np.divmod(np.tile(np.arange(len(plays)), len(numbers)), 2)
        names = {"deal": numbers.repeat(len(plays)), "swapped": swapped}
        if len(self.duels) > 1:
            names["is_b"] = is_b
        tally, played = self.tally(table, numbers, keys), finished.joined(plays, by_deal)
        return self.detail.chunk(tally, played, self.duels[0].rules, names)

    def extras(
        self, table: Table, numbers: Numbers, keys: list[BothWays], sums: PairMargins
    ) -> Tally:
        gaps = sums[0] - sums[1] if len(self.duels) > 1 else sums[0]
        shown = np.flatnonzero(gaps < 0 if self.only_losses else gaps)
        sizes = np.abs(gaps[shown]).astype(np.int64)
        # Ranked by the size of the difference, and then by the earlier deal.
        ranks = (sizes << _NUMBER_BITS) | (_LAST_NUMBER - numbers[shown])
        tally = {
            "margins": stretch_sums(numbers, gaps),
            "differing": np.array([np.count_nonzero(gaps)]),
            "differences": Extremes.of(ranks, self.top),
        }
        if len(self.duels) == 1:
            tally |= tally_sources(table, self.duels[0], numbers, *keys[0])
        return tally


def _both_ways(table: Table, duel: Duel, numbers: Numbers) -> list[Lane]:
    deals = table.deals(chance.MAIN, numbers)
    line_ups = LineUp.of(duel.a, duel.b), LineUp.of(duel.b, duel.a)
    return [table.play_out(duel.rules, line_up, deals) for line_up in line_ups]


def difference_rows(table: Table, duels: list[Duel], tally: Tally) -> list[Row]:
    """A row for each of the top deals; or against a third team, one for A and one for B."""
    numbers = _LAST_NUMBER - (tally["differences"].values & _LAST_NUMBER)
    if not numbers.size:
        return []
    by_side = [_rows(table, duel, side, numbers) for side, duel in zip("ab", duels, strict=False)]
    return [row for of_one_deal in zip(*by_side, strict=True) for row in of_one_deal]


def _rows(table: Table, duel: Duel, side: str, numbers: Numbers) -> list[Row]:
    plays = _both_ways(table, duel, numbers)
    records = (finished.records(played, duel.rules, {"deal": numbers}) for played in plays)
    return [
        Row.of(
            deal=home.notes["deal"],
            side=side,
            margin_as_ns=home.notes["score"]["NS"] - home.notes["score"]["EW"],
            margin_as_ew=away.notes["score"]["EW"] - away.notes["score"]["NS"],
            record_as_ns=home.to_line(),
            record_as_ew=replace(away, notes=away.notes | {"swapped": 1}).to_line(),
        )
        for home, away in zip(*records, strict=True)
    ]
