"""Finds problems in deals that strong bots play.

An answer is *sure* if every other choice surely loses, and no level of play disputes it. It is *not
obvious* if the club player's choice loses several points.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import islice

from belote_sim.game import chance, starts
from belote_sim.notation.rules import Rules, parse_rules
from belote_sim.stats.estimate import surely_above
from belote_sim.studies.advise.result import AdviseResult
from belote_sim.studies.shared.advice.levels import LEVELS
from belote_sim.studies.suggest.result import distinct
from belote_sim.web.asks import ProblemKind
from belote_sim.web.bots import Bots
from belote_sim.web.coach import SEED, Coach
from belote_sim.web.course import ME, Course
from belote_sim.web.offer import Offer
from belote_sim.web.questions import Advice, at_my_turn

DEALS_A_SEARCH, _TURNS_A_SEARCH = 100, 8  # the limits of one request's work
SURE_BY, OBVIOUS_LOSES = 1, 4  # points
_ROUGHLY = {"deals": 5000, "worlds": 1000}


def losses_in(advice: Advice) -> dict[str, float]:
    """What each choice loses against the best."""
    if isinstance(advice, AdviseResult):
        margins = {option.bid: option.margin.value or 0 for option in advice.options}
        return {bid: margins[advice.best] - margin for bid, margin in margins.items()}
    return {each.card: each.loss.value or 0 for each in advice.cards}


def _is_a_problem(advice: Advice, obvious: str, sure_by: float) -> bool:
    if isinstance(advice, AdviseResult):
        leads = [advice.lead]
    else:
        leads = [each.loss for each in distinct(advice.cards)[1:]]
    is_sure = all(surely_above(lead, sure_by) for lead in leads) and advice.holds is not False
    return is_sure and losses_in(advice).get(obvious, 0) >= OBVIOUS_LOSES


def _kind_of(course: Course) -> ProblemKind:
    if course.is_bidding:
        return "bid"
    return "play" if course.record.play else "lead"


class Problems:
    def __init__(self, offer: Offer, coach: Coach) -> None:
        self._offer, self._coach = offer, coach
        self._level = lru_cache(maxsize=4)(self._seat)

    def _seat(self, rules_name: str, level: str) -> Bots:
        rules = parse_rules(rules_name, in_matches=True)
        team = self._offer.team(rules, LEVELS[level])
        return Bots(rules, team, team)

    def solution(self, problem: Course) -> Advice:
        return self._coach.answer(at_my_turn(problem))

    def search(self, rules: Rules, kind: ProblemKind, first: int) -> Course | None:
        """In the deals from this number. A rough look comes first. It has a seed of its own, so
        that the luck which picks a problem does not also confirm it."""
        for turn, obvious in islice(self._disagreements(rules, kind, first), _TURNS_A_SEARCH):
            question = at_my_turn(turn).quick()
            size = question.request.size
            rough = self._coach.answer(question.using(seed=SEED + 1, **{size: _ROUGHLY[size]}))
            if _is_a_problem(rough, obvious, 0) and _is_a_problem(
                self.solution(turn), obvious, SURE_BY
            ):
                return turn
        return None

    def _disagreements(
        self, rules: Rules, kind: ProblemKind, first: int
    ) -> Iterator[tuple[Course, str]]:
        """Of each deal, one turn at which a club player differs from a strong one, and its move."""
        seed = self._offer.seed()
        strong, club = (self._level(str(rules), f"{name} players") for name in ("strong", "club"))
        for number in range(first, first + DEALS_A_SEARCH):
            deal = starts.shuffled(rules.packed, seed, chance.FRESH, number)
            if kind == "lead":
                deal.dealer = (ME - 1) & 3
            course, from_trick = Course.dealt(deal, rules), number % 5 if kind == "play" else 0
            while not course.is_over and (kind == "play" or _kind_of(course) in ("bid", kind)):
                after = strong.move(course, deal.streams)
                is_due = _kind_of(course) == kind and course.deal.tricks_done >= from_trick
                if course.is_my_turn and is_due:
                    obvious = club.move(course, deal.streams).moves[-1]
                    if obvious != after.moves[-1]:
                        yield course, course.written(obvious)
                        break
                course = after
