"""Which of two teams is better, by how much, and how surely?"""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from belote_sim.analysis.convergence import POINTS, convergence, stretch_sums
from belote_sim.analysis.detail import Detail
from belote_sim.analysis.duels import Duel, DuelResult, DuelsJob
from belote_sim.analysis.estimates import Z, columns
from belote_sim.analysis.margin_sources import margin_sources, tally_sources
from belote_sim.analysis.match_chance import match_chance
from belote_sim.analysis.study import Findings, Rows, Study
from belote_sim.engine import finished
from belote_sim.engine.mirror import Keys
from belote_sim.engine.table import Deals, LineUp, Table
from belote_sim.errors import InputError, quoted
from belote_sim.game import chance
from belote_sim.game.spelling import MAX_COUNT, parse_count, parse_value, parse_whole
from belote_sim.runner.job import Chunk, Extremes, Tally
from belote_sim.runner.session import Session
from belote_sim.strategy.catalogue import Catalogue, TeamLike

_FIRST_LOOK = 100
_ENOUGH_DIFFERING = 50  # before that, the normal approximation cannot be trusted to stop a run
_NUMBER_BITS = MAX_COUNT.bit_length()
_LAST_NUMBER = (1 << _NUMBER_BITS) - 1


@dataclass
class ComparisonJob(DuelsJob):
    top: int
    detail: Detail

    @property
    def chunk_limit(self) -> int:
        return self.detail.deals_per_chunk // 2

    def play(self, table: Table, numbers: NDArray[np.int64]) -> Chunk:
        if not self.detail:
            return super().play(table, numbers)
        home, away = both_ways(table, self.duels[0], numbers)
        keys = [(home.score_key.astype(np.uint32), away.score_key.astype(np.uint32))]
        order = np.arange(2 * len(numbers)).reshape(2, -1).T.ravel()
        names = {"deal": numbers.repeat(2), "swapped": np.tile([0, 1], len(numbers))}
        played = finished.joined([home, away], order)
        return self.detail.chunk(
            self.tally(table, numbers, keys), played, self.duels[0].rules, names
        )

    def extras(
        self,
        table: Table,
        numbers: NDArray[np.int64],
        keys: list[tuple[Keys, Keys]],
        sums: NDArray[np.int32],
    ) -> Tally:
        # Ranked by the size of the difference, and then by the earlier deal.
        differing = np.flatnonzero(sums[0])
        sizes = np.abs(sums[0, differing]).astype(np.int64)
        ranks = sizes << _NUMBER_BITS | _LAST_NUMBER - numbers[differing]
        return {
            "margins": stretch_sums(numbers, sums[0]),
            "differences": Extremes.of(ranks, self.top),
            **tally_sources(table, self.duels[0], numbers, *keys[0]),
        }


def both_ways(table: Table, duel: Duel, numbers: NDArray[np.int64]) -> list[Any]:
    deals = Deals.numbered(chance.MAIN, numbers)
    sides = ((duel.a, duel.b), (duel.b, duel.a))
    return [table.play_out(duel.rules, LineUp.of(*teams), deals) for teams in sides]


class Comparison(Study):
    command = "compare"
    teams_wanted = "two"
    can_keep_deals = True

    def __init__(
        self,
        catalogue: Catalogue,
        a: TeamLike,
        b: TeamLike,
        *,
        rules: str = "classic",
        deals: int | str | None = None,
        until_decided: bool = False,
        precision: float | str | None = None,
        top: int | str = 5,
    ) -> None:
        super().__init__(catalogue, rules)
        self.duel = Duel(self.add_team(a), self.add_team(b), self.rules)
        self.until_decided = parse_value(until_decided, bool, "until_decided")
        self.precision = None if precision is None else parse_value(precision, float, "precision")
        if self.precision is not None and self.precision <= 0:
            raise InputError(f"precision must be above 0 points a deal, not {quoted(precision)}.")
        self.stops_early = self.until_decided or self.precision is not None
        usual = "100M" if self.stops_early else "1M"
        self.deals = parse_count(usual if deals is None else deals, "deals")
        self.top = parse_whole(top, "top", 0, 1000)
        self.arguments |= {
            "deals": self.deals,
            "until_decided": self.until_decided,
            "precision": self.precision,
            "top": self.top,
        }

    @property
    def _same_team(self) -> bool:
        a, b = ([team.bidder._setting, team.player._setting] for team in self.duel[:2])
        return a == b

    def _looks(self) -> Iterator[int]:
        """Ten for each power of ten. `--precision` also looks between them, to overshoot less."""
        points = POINTS[POINTS >= _FIRST_LOOK].tolist() if self.stops_early else []
        for start, end in pairwise(points):
            yield from range(start, end, (end - start) // 3 + 1 if self.precision else end)

    def _enough(self, tally: Tally) -> bool:
        result = DuelResult(tally)
        half_width = result.pairs.half_width(self.until_decided)
        if not self.stops_early or half_width is None:
            return False
        decided = self.until_decided and abs(result.pairs.mean) > half_width
        precise = self.precision is not None and half_width <= self.precision
        # Teams that hardly ever differ may stop on precision once a difference would have shown.
        trusted = result.differing >= _ENOUGH_DIFFERING
        return (
            self._same_team
            or (trusted and decided)
            or (precise and (trusted or result.pairs.size >= 10_000))
        )

    def play(self, session: Session) -> Findings:
        job = ComparisonJob([self.duel], chance.MAIN, self.top, Detail(kept=self.keeps_deals))
        tally = session.play("deals", job, self.deals, self._looks(), self._enough)
        result = DuelResult(tally)
        margin = result.pairs.estimate(self.until_decided)
        verdict = "undecided"
        if margin["low"] is not None and not margin["low"] <= 0 <= margin["high"]:
            verdict = "a" if margin["value"] > 0 else "b"
        odds = match_chance(session, self.duel, result, self.until_decided)
        sources = margin_sources(tally, result.pairs.size, self.until_decided)
        summary = {
            "deals": result.pairs.size,
            "a": self.duel.a.describe(),
            "b": self.duel.b.describe(),
            "margin": margin,
            "verdict": verdict,
            "interval": "any_time" if self.until_decided else "fixed",
            "stopped_early": result.pairs.size < self.deals,
            "precision": self.precision,
            "differing_deals": result.differing,
            "more_deals_needed": self._more_deals(result) if verdict == "undecided" else None,
            "variance_saved": _variance_saved(result),
            "match_win": odds.chance,
            "match_win_method": odds.method,
            "matches": odds.matches,
            "sources": sources,
        }
        tables = {
            "margin_sources": [{"source": k, **columns("margin", v)} for k, v in sources.items()],
            "differences": []
            if session.stopped
            else self._differences(session.table, tally["differences"]),
            "convergence": convergence(tally["margins"], 2, self.until_decided),
        }
        return Findings(summary, tables)

    def _more_deals(self, result: DuelResult) -> int | None:
        """If the margin is what it seems, about how many more would decide four times in five."""
        pairs = result.pairs
        half_width = pairs.half_width(self.until_decided)
        if half_width is None or not pairs.total:
            return None
        errors = max(half_width / pairs.error, Z) + 0.84
        more = pairs.size * ((errors * pairs.error / pairs.mean) ** 2 - 1)
        return int(round(more, 1 - math.floor(math.log10(more))))

    def _differences(self, table: Table, extremes: Extremes) -> Rows:
        numbers = _LAST_NUMBER - (extremes.values & _LAST_NUMBER)
        if not numbers.size:
            return []
        home, away = (
            list(finished.records(played, self.rules, {"deal": numbers}))
            for played in both_ways(table, self.duel, numbers)
        )
        rows = []
        for first, second in zip(home, away, strict=True):
            as_ns, as_ew = first.notes["score"], second.notes["score"]
            rows.append(
                {
                    "deal": first.notes["deal"],
                    "margin_as_ns": as_ns["NS"] - as_ns["EW"],
                    "margin_as_ew": as_ew["EW"] - as_ew["NS"],
                    "record_as_ns": first.to_line(),
                    "record_as_ew": replace(second, notes=second.notes | {"swapped": 1}).to_line(),
                }
            )
        return rows


def _variance_saved(result: DuelResult) -> float | None:
    """The share of the variance that is gone, against as many plays on unrelated deals."""
    single = result.scores.margin_variance
    if result.pairs.half_width() is None or not single:
        return None
    return round(1 - 2 * result.pairs.variance / single, 9)
