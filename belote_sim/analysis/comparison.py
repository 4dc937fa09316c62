"""Which of two teams is better, by how much, and how surely?"""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from belote_sim.analysis.convergence import POINTS, convergence, stretch_sums, whole_sample
from belote_sim.analysis.detail import Detail
from belote_sim.analysis.duels import Duel, DuelResult, DuelsJob
from belote_sim.analysis.estimates import Sample, Z, columns
from belote_sim.analysis.margin_sources import margin_sources, tally_sources
from belote_sim.analysis.match_chance import match_chance
from belote_sim.analysis.study import Findings, Rows, Study
from belote_sim.engine import finished
from belote_sim.engine.contracts import Keys
from belote_sim.engine.deals import Deals
from belote_sim.engine.table import LineUp, Table
from belote_sim.errors import InputError, quoted
from belote_sim.game import chance
from belote_sim.notation.spelling import MAX_COUNT, parse_count, parse_value, parse_whole
from belote_sim.runner.job import Chunk, Extremes, Tally
from belote_sim.runner.session import Session
from belote_sim.strategy.catalogue import Catalogue, TeamLike

_FIRST_LOOK = 100
_ENOUGH_DIFFERING = 50  # before that, the normal approximation cannot be trusted to stop a run
_NUMBER_BITS = MAX_COUNT.bit_length()
_LAST_NUMBER = (1 << _NUMBER_BITS) - 1


@dataclass
class ComparisonJob(DuelsJob):
    """One duel of A and B; or two, of each against a third team, and then their difference."""

    top: int
    detail: Detail

    @property
    def chunk_limit(self) -> int:
        return self.detail.deals_per_chunk // 2

    def play(self, table: Table, numbers: NDArray[np.int64]) -> Chunk:
        if not self.detail:
            return super().play(table, numbers)
        plays = [play for duel in self.duels for play in both_ways(table, duel, numbers)]
        scores = [play.score_key.astype(np.uint32) for play in plays]
        keys = list(zip(scores[::2], scores[1::2], strict=True))
        order = np.arange(len(plays) * len(numbers)).reshape(len(plays), -1).T.ravel()
        which = np.tile(np.arange(len(plays)), len(numbers))
        names = {"deal": numbers.repeat(len(plays)), "swapped": which & 1}
        names |= {"is_b": which >> 1} if len(keys) > 1 else {}
        tally, played = self.tally(table, numbers, keys), finished.joined(plays, order)
        return self.detail.chunk(tally, played, self.duels[0].rules, names)

    def extras(
        self,
        table: Table,
        numbers: NDArray[np.int64],
        keys: list[tuple[Keys, Keys]],
        sums: NDArray[np.int32],
    ) -> Tally:
        # Ranked by the size of the difference, and then by the earlier deal.
        gaps = sums[0] - sums[1] if len(sums) > 1 else sums[0]
        differing = np.flatnonzero(gaps)
        sizes = np.abs(gaps[differing]).astype(np.int64)
        ranks = sizes << _NUMBER_BITS | _LAST_NUMBER - numbers[differing]
        return {
            "margins": stretch_sums(numbers, gaps),
            "differing": np.array([len(differing)]),
            "differences": Extremes.of(ranks, self.top),
            **(tally_sources(table, self.duels[0], numbers, *keys[0]) if len(sums) == 1 else {}),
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
        against: TeamLike | None = None,
        rules: str = "classic",
        deals: int | str | None = None,
        until_decided: bool = False,
        precision: float | str | None = None,
        top: int | str = 5,
    ) -> None:
        super().__init__(catalogue, rules)
        self.duel = Duel(self.add_team(a), self.add_team(b), self.rules)
        self.third = None if against is None else self.add_team(against, "against")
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
        return self.duel.a == self.duel.b

    def _looks(self) -> Iterator[int]:
        """Ten for each power of ten. `--precision` also looks between them, to overshoot less."""
        points = POINTS[POINTS >= _FIRST_LOOK].tolist() if self.stops_early else []
        for start, end in pairwise(points):
            yield from range(start, end, (end - start) // 3 + 1 if self.precision else end)

    def _enough(self, tally: Tally) -> bool:
        pairs, differing = whole_sample(tally["margins"], per=2), tally["differing"][0]
        half_width = pairs.half_width(self.until_decided)
        if not self.stops_early or half_width is None:
            return False
        decided = self.until_decided and abs(pairs.mean) > half_width
        precise = self.precision is not None and half_width <= self.precision
        # Teams that hardly ever differ may stop on precision once a difference would have shown.
        trusted = differing >= _ENOUGH_DIFFERING
        return (
            self._same_team
            or (trusted and decided)
            or (precise and (trusted or pairs.size >= 10_000))
        )

    @property
    def _duels(self) -> list[Duel]:
        if self.third is None:
            return [self.duel]
        return [Duel(team, self.third, self.rules) for team in self.duel[:2]]

    def play(self, session: Session) -> Findings:
        duels, any_time = self._duels, self.until_decided
        job = ComparisonJob(duels, chance.MAIN, self.top, Detail(kept=self.keeps_deals))
        tally = session.play("deals", job, self.deals, self._looks(), self._enough)
        results = [DuelResult(tally, index) for index in range(len(duels))]
        pairs = whole_sample(tally["margins"], per=2)
        margin, verdict = pairs.estimate(any_time), "undecided"
        if margin["low"] is not None and not margin["low"] <= 0 <= margin["high"]:
            verdict = "a" if margin["value"] > 0 else "b"
        odds = [match_chance(session, *duel, any_time) for duel in zip(duels, results, strict=True)]
        sources = {} if self.third else margin_sources(self.duel, tally, pairs.size, any_time)
        summary: dict[str, Any] = {
            "deals": pairs.size,
            "a": self.duel.a.describe(),
            "b": self.duel.b.describe(),
            "against": self.third.describe() if self.third else None,
            "margin": margin,
            "verdict": verdict,
            "interval": "any_time" if any_time else "fixed",
            "stopped_early": pairs.size < self.deals,
            "precision": self.precision,
            "differing_deals": int(tally["differing"][0]),
            "more_deals_needed": self._more_deals(pairs) if verdict == "undecided" else None,
            "variance_saved": _variance_saved(pairs, results),
            "match_win": odds[0].chance,
            "match_win_method": odds[0].method,
            "matches": odds[0].matches,
            "sources": sources,
        }
        for side, result, own in zip("ab" if self.third else "", results, odds, strict=False):
            summary[side] |= {"margin": result.pairs.estimate(any_time), "match_win": own.chance}
        tables = {
            "margin_sources": [{"source": k, **columns("margin", v)} for k, v in sources.items()],
            "differences": [] if session.stopped else self._differences(session, tally),
            "convergence": convergence(tally["margins"], 2, any_time),
        }
        return Findings(summary, tables)

    def _more_deals(self, pairs: Sample) -> int | None:
        """If the margin is what it seems, about how many more would decide four times in five."""
        half_width = pairs.half_width(self.until_decided)
        if half_width is None or not pairs.total:
            return None
        errors = max(half_width / pairs.error, Z) + 0.84
        more = pairs.size * ((errors * pairs.error / pairs.mean) ** 2 - 1)
        return int(round(more, 1 - math.floor(math.log10(more))))

    def _differences(self, session: Session, tally: Tally) -> Rows:
        """A row for each deal, or against a third team, one for A and one for B."""
        numbers = _LAST_NUMBER - (tally["differences"].values & _LAST_NUMBER)
        rows = []
        for side, duel in zip("ab", self._duels if numbers.size else (), strict=False):
            home, away = (
                finished.records(played, self.rules, {"deal": numbers})
                for played in both_ways(session.table, duel, numbers)
            )
            for first, second in zip(home, away, strict=True):
                as_ns, as_ew = first.notes["score"], second.notes["score"]
                swapped = replace(second, notes=second.notes | {"swapped": 1})
                row = {"deal": first.notes["deal"], "side": side}
                row |= {"margin_as_ns": as_ns["NS"] - as_ns["EW"]}
                row |= {"margin_as_ew": as_ew["EW"] - as_ew["NS"]}
                rows.append(
                    row | {"record_as_ns": first.to_line(), "record_as_ew": swapped.to_line()}
                )
        return sorted(rows, key=lambda row: numbers.tolist().index(row["deal"]))


def _variance_saved(pairs: Sample, results: list[DuelResult]) -> float | None:
    """The share of the variance that is gone, against as many plays on unrelated deals."""
    single = sum(result.scores.margin_variance for result in results)
    if pairs.half_width() is None or not single:
        return None
    return round(1 - 2 * pairs.variance / single, 9)
