"""Plays whole matches."""

from bisect import bisect_left
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from belote_sim.engine import finished
from belote_sim.engine.block import Lane
from belote_sim.engine.counts import Counts
from belote_sim.engine.deals import Numbers
from belote_sim.engine.matches import play_matches
from belote_sim.engine.table import LineUp, Table
from belote_sim.game.starts import dealer_of
from belote_sim.notation.rules import Rules, parse_rules
from belote_sim.notation.spelling import parse_count
from belote_sim.plugins.catalogue import Catalogue
from belote_sim.runs.job import Chunk, Tally
from belote_sim.runs.session import MATCHES, Session
from belote_sim.stats.estimate import Estimate, bounded, estimate, surely_not
from belote_sim.stats.rows import Histogram, Row, distribution
from belote_sim.stats.samples import ALPHA, Paired, Sample, rate
from belote_sim.studies.match import Match
from belote_sim.studies.match.course import SURPRISING_DEALS, counts_by_match, courses, matches_of
from belote_sim.studies.match.result import MatchFigures, MatchResult, MatchSide
from belote_sim.studies.shared.duels.contracts import keys_of, tables_of_both_sides
from belote_sim.studies.shared.duels.detail import Detail
from belote_sim.studies.shared.duels.of_matches import StudyOfMatches
from belote_sim.studies.shared.duels.stakes import stakes_of
from belote_sim.studies.shared.presentation.teams import info_of

_POINTS_PER_DEAL = 50  # few, so that a chunk's deals are not underestimated


def _winning_score(rules: Rules) -> int:
    """The target; or in a match of a set length, about what a team scores."""
    if rules.packed.length:
        return rules.packed.length * stakes_of(rules).swing // 2
    return rules.packed.target


@dataclass
class MatchJob:
    rules: Rules
    line_up: LineUp
    detail: Detail
    repeats: list[Rules]  # the same matches are played under each of these too

    @property
    def chunk_limit(self) -> int:
        if not (self.detail or self.repeats):
            return 1 << 15
        deals_per_match = (
            1 + max(map(_winning_score, [self.rules, *self.repeats])) / _POINTS_PER_DEAL
        )
        in_full = self.detail or Detail(kept=True)
        return max(1, int(in_full.deals_per_chunk / deals_per_match))

    def play(self, table: Table, numbers: Numbers) -> Chunk:
        keep = bool(self.detail or self.repeats)
        counted = keys_of(self.rules)
        played = play_matches(table, self.rules, self.line_up, numbers, keep, counted=counted)
        figures = {"a": played.ns, "b": played.ew, "deals": played.deals, "passed": played.passed}
        tally: Tally = {name: Counts.of(each.astype(np.uint32)) for name, each in figures.items()}
        tally |= played.counts
        ends = 2 * (dealer_of(numbers) & 1) + (played.ew > played.ns)
        tally["wins"] = np.bincount(ends, minlength=4).reshape(2, 2)
        if self.repeats:
            counts = [*counts_by_match(played)]
            for rules in self.repeats:
                again = play_matches(table, rules, self.line_up, numbers, keep=True)
                counts.extend(counts_by_match(again))
            tally["courses"] = Paired.tally(counts)
        return self._in_full(tally, played.history) if self.detail else Chunk(tally)

    def _in_full(self, tally: Tally, history: list[Lane]) -> Chunk:
        """The history has every match's first deal, then the second ones, and so on."""
        matches = list(map(matches_of, history))
        match = np.concatenate(matches)
        deal = np.arange(len(history)).repeat([len(each) for each in matches])
        order = np.argsort(match, kind="stable")
        names = {"match": match[order], "deal": deal[order]}
        return self.detail.chunk(tally, finished.joined(history, order), self.rules, names)


class MatchStudy(StudyOfMatches[MatchResult]):
    def __init__(self, request: Match, catalogue: Catalogue) -> None:
        super().__init__(request, catalogue, request.rules)
        self.a, self.b = self.add_team(request.a), self.add_team(request.b)
        self.matches = self.arguments["matches"] = parse_count(request.matches, "matches")
        given = request.repeat_with
        others = [given] if isinstance(given, str | Path) else given
        self.repeats = [parse_rules(rules, in_matches=True) for rules in others]
        self.check_same_auction(self.repeats)
        if self.repeats:
            self.arguments["repeat_with"] = list(map(str, self.repeats))

    def play(self, session: Session) -> MatchResult:
        detail = Detail(self.writes_records, self.keeps_deals)
        job = MatchJob(self.rules, LineUp.of(self.a, self.b), detail, self.repeats)
        tally = session.play(MATCHES, job, self.matches)
        wins = tally["wins"].tolist()  # by the team that dealt first, then by the winner
        matches = sum(map(sum, wins))

        def histogram(name: str) -> Histogram:
            return tally[name].keys, tally[name].counts

        def figures(team: int, side: str) -> MatchFigures:
            return MatchFigures(
                win_rate=rate(wins[0][team] + wins[1][team], matches),
                win_rate_dealing_first=rate(wins[team][team], sum(wins[team])),
                final_score=Sample.of(*histogram(side), _winning_score(self.rules)).estimate(),
            )

        of_a, of_b = figures(0, "a"), figures(1, "b")
        lengths = Sample.of(*histogram("deals"), SURPRISING_DEALS)
        return MatchResult(
            matches=matches,
            deals=lengths.total,
            a=MatchSide(**info_of(self.a, "NS"), **of_a),
            b=MatchSide(**info_of(self.b, "EW"), **of_b),
            deals_per_match=lengths.estimate(),
            passed_per_match=Sample.of(*histogram("passed"), SURPRISING_DEALS).estimate(),
            series_to_show=_series_to_show(of_a.win_rate),
            first_dealer_win_rate=rate(wins[0][0] + wins[1][1], matches),
            by_rules=courses(tally["courses"], [self.rules, *self.repeats])
            if self.repeats
            else None,
            teams=[
                Row.of(side="a", team=str(self.a), **of_a),
                Row.of(side="b", team=str(self.b), **of_b),
            ],
            lengths=distribution("deals", {"matches": histogram("deals")}),
            final_scores=distribution("score", {"a": histogram("a"), "b": histogram("b")}),
            **tables_of_both_sides(tally, self.rules),
        )


def _series_to_show(wins: Estimate) -> Estimate:
    from scipy.special import bdtr

    def needed(chance: float) -> int:
        better = max(chance, 1 - chance)

        def is_enough(half: int) -> bool:
            """Whether the better team seldom wins only `half` of `2 * half + 1` matches."""
            return bdtr(half, 2 * half + 1, better) <= ALPHA

        return 1 + 2 * bisect_left(range(10**9), True, key=is_enough)

    if not surely_not(wins, 0.5) or not (figures := bounded(wins)):
        return estimate(None)
    likely, *ends = map(needed, figures)
    return estimate(likely, min(ends), max(ends))
