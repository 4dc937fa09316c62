"""Runs a comparison, and decides when it has seen enough."""

import math
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from belote_sim.errors import InputError, quoted
from belote_sim.fields import JsonObject, Named
from belote_sim.game import chance
from belote_sim.notation.spelling import parse_value, parse_whole
from belote_sim.plugins.catalogue import Catalogue
from belote_sim.plugins.teams import Team
from belote_sim.runs.job import Tally
from belote_sim.runs.session import DEALS, Session
from belote_sim.stats.convergence import POINTS, whole_sample
from belote_sim.stats.estimate import Estimate, surely_above
from belote_sim.stats.rows import Row
from belote_sim.stats.samples import Sample, errors_at_any_time
from belote_sim.studies.compare import USUAL_CAP, USUAL_DEALS, Compare
from belote_sim.studies.compare.finding import verdict_of
from belote_sim.studies.compare.habit import HabitJob, habit_rate, habit_worth
from belote_sim.studies.compare.job import ComparisonJob, difference_rows
from belote_sim.studies.compare.opposite import UnpromptedJob, margin_over_opposite, unprompted_rate
from belote_sim.studies.compare.result import Compared, CompareResult
from belote_sim.studies.compare.sources import margin_sources
from belote_sim.studies.shared.duels.contracts import ContractTables, tables_of_meetings
from belote_sim.studies.shared.duels.detail import Detail
from belote_sim.studies.shared.duels.match_chance import match_chance
from belote_sim.studies.shared.duels.mirrored import Duel, DuelResult
from belote_sim.studies.shared.duels.of_matches import StudyOfMatches
from belote_sim.studies.shared.duels.outcomes import convergence_rows
from belote_sim.studies.shared.duels.stakes import stakes_of
from belote_sim.studies.shared.presentation.teams import info_of

_FIRST_LOOK = 100
_ENOUGH_DIFFERING = 50  # before that, the normal approximation cannot be trusted to stop a run
_ENOUGH_TO_SHOW = 10_000  # deals, in which teams that hardly ever differ would have done so
_ROUNDS_TO_SETTLE = 10
_FOUR_IN_FIVE = 0.84  # a normal variable is below this many standard errors four times in five


class Comparison(StudyOfMatches[CompareResult]):
    def __init__(self, request: Compare, catalogue: Catalogue) -> None:
        super().__init__(request, catalogue, request.rules)
        self.a, self.b = self.add_team(request.a), self.add_team(request.b)
        self.third = None if request.against is None else self.add_team(request.against, "against")
        given = request.opposite
        self.opposite = None if given is None else self.add_team(given, "opposite")
        self.swing = stakes_of(self.rules).swing
        self.until_decided = request.until_decided
        self.precision = _parse_precision(request.precision)
        least = request.require_margin
        self.required = None if least is None else parse_value(least, float, "require_margin")
        self.is_habit, self.only_losses = request.habit or given is not None, request.losses
        self.stops_early = self.until_decided or self.precision is not None
        usual = USUAL_CAP if self.stops_early else USUAL_DEALS
        self.deals = self.count_deals(request.deals, usual)
        self.top = parse_whole(request.top, "top", 0, 1000)
        self.arguments |= {
            "deals": self.deals,
            "until_decided": self.until_decided,
            "precision": self.precision,
            "top": self.top,
        }
        if self.required is not None:
            self.arguments["require_margin"] = self.required
        if self.is_habit:
            self.arguments["habit"] = True
        if self.only_losses:
            self.arguments["losses"] = True

    def _looks(self) -> Iterator[int]:
        """The numbers of deals at which to check whether to stop: ten for each power of ten.

        `--precision` also looks between them, to overshoot less.
        """
        points = POINTS[POINTS >= _FIRST_LOOK].tolist() if self.stops_early else []
        for start, end in pairwise(points):
            if self.precision:
                yield from range(start, end, (end - start) // 3 + 1)
            else:
                yield start

    def _enough(self, tally: Tally) -> bool:
        pairs = whole_sample(tally["margins"], self.swing, per=2)
        half_width = pairs.half_width(self.until_decided)
        if not self.stops_early or half_width is None:
            return False
        bar = self.required or 0
        if self.a == self.b and bar >= 0:  # the margin is zero, and will never be shown above it
            return True
        decided = self.until_decided and abs(pairs.mean - bar) > half_width
        precise = self.precision is not None and half_width <= self.precision
        if tally["differing"][0] >= _ENOUGH_DIFFERING:
            return decided or precise
        # Teams that hardly differ can be shown to lie near zero, but not on one side of it.
        far_from_the_bar = decided and abs(bar) > abs(pairs.mean) + half_width
        return (precise or far_from_the_bar) and pairs.size >= _ENOUGH_TO_SHOW

    def _duels(self, rival: Team) -> list[Duel]:
        """Those that give A's margin over a team."""
        if self.third is None:
            return [Duel(self.a, rival, self.rules)]
        return [Duel(self.a, self.third, self.rules), Duel(rival, self.third, self.rules)]

    def play(self, session: Session) -> CompareResult:
        duels = self._duels(self.b)
        any_time = self.until_decided or session.stopped or "extended" in self.arguments
        job = ComparisonJob(
            duels, chance.MAIN, self.top, self.only_losses, Detail(kept=self.keeps_deals)
        )
        tally = session.play(DEALS, job, self.deals, self._looks(), self._enough)
        results = [DuelResult(tally, self.rules, index) for index in range(len(duels))]
        pairs = whole_sample(tally["margins"], self.swing, per=2)
        margin = pairs.estimate(any_time)
        verdict = verdict_of(margin)
        odds = [
            match_chance(session, duel, result, any_time)
            for duel, result in zip(duels, results, strict=True)
        ]
        differing = int(tally["differing"][0])
        rate = None
        if self.is_habit:
            followed = HabitJob(self.a, self.b, self.third or self.b, self.rules)
            rate = habit_rate(session, followed, pairs.size)
        sources: Named[Estimate] = Named()
        if self.third is None:
            a, b = Compared(**info_of(self.a)), Compared(**info_of(self.b))
            sources = margin_sources(duels[0], tally, pairs.size, any_time)
        else:
            a, b = (
                Compared(
                    **info_of(duel.a), margin=own.pairs.estimate(any_time), match_win=win.chance
                )
                for duel, own, win in zip(duels, results, odds, strict=True)
            )
        return CompareResult(
            deals=pairs.size,
            a=a,
            b=b,
            against=None if self.third is None else info_of(self.third),
            margin=margin,
            verdict=verdict,
            interval="any_time" if any_time else "fixed",
            stopped_early=pairs.size < self.deals,
            precision=self.precision,
            differing_deals=differing,
            margin_per_differing_deal=replace(pairs, size=differing).estimate(any_time),
            required_margin=self.required,
            meets_margin=None if self.required is None else surely_above(margin, self.required),
            habit_rate=rate,
            habit_worth=None if rate is None else habit_worth(margin, rate),
            more_deals_needed=_more_deals(pairs) if verdict == "undecided" else None,
            variance_saved=_variance_saved(pairs, results),
            match_win=odds[0].chance,
            match_win_method=odds[0].method,
            matches=odds[0].matches,
            sources=sources,
            margin_sources=[Row.of(source=name, margin=part) for name, part in sources.items()],
            only_losses=self.only_losses,
            differences=[] if session.stopped else difference_rows(session.table, duels, tally),
            convergence=convergence_rows(tally["margins"], self.swing, 2, any_time),
            **self._contracts(session, pairs.size),
            **self._of_the_opposite(session, pairs.size, any_time),
        )

    def _of_the_opposite(self, session: Session, deals: int, any_time: bool) -> JsonObject:
        if self.opposite is None:
            return {}
        followed = UnpromptedJob(self.a, self.opposite, self.b, self.third or self.b, self.rules)
        duels = self._duels(self.opposite)
        return {
            "opposite": info_of(self.opposite),
            "unprompted_rate": unprompted_rate(session, followed, deals),
            "margin_over_opposite": margin_over_opposite(session, duels, deals, any_time),
        }

    def _contracts(self, session: Session, deals: int) -> ContractTables:
        teams, pairs = {"A": self.a, "B": self.b}, [(0, 1)]
        if self.third is not None:
            teams, pairs = teams | {"C": self.third}, [(0, 2), (1, 2)]
        return tables_of_meetings(session, teams, pairs, self.rules, deals)


def _more_deals(pairs: Sample) -> int | None:
    """If the margin is what it seems, about how many more would decide four times in five.

    The longer run is judged by the interval that holds at any time, which depends on its size.
    """
    if pairs.half_width() is None or not pairs.total:
        return None
    size = pairs.size
    for _ in range(_ROUNDS_TO_SETTLE):
        errors = errors_at_any_time(size) + _FOUR_IN_FIVE
        size = math.ceil(pairs.size * (errors * pairs.error / pairs.mean) ** 2)
    more = max(size - pairs.size, 1)
    return int(round(more, 1 - math.floor(math.log10(more))))  # to two digits


def _parse_precision(given: object) -> float | None:
    if given is None:
        return None
    precision = parse_value(given, float, "precision")
    if precision <= 0:
        raise InputError(f"precision must be above 0 points a deal, not {quoted(given)}.")
    return precision


def _variance_saved(pairs: Sample, results: list[DuelResult]) -> float | None:
    """The share of the variance that is gone, against as many plays on unrelated deals."""
    single = sum(result.scores.margin_variance for result in results)
    if pairs.half_width() is None or not single:
        return None
    return round(1 - 2 * pairs.variance / single, 9)
