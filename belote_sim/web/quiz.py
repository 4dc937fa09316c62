"""The quiz, which keeps its answer until the player has chosen, and the sheets for a coach."""

import threading

from belote_sim.errors import InputError
from belote_sim.fields import JsonObject
from belote_sim.language import say
from belote_sim.web import asks
from belote_sim.web.course import Course
from belote_sim.web.keeping import DataFolder
from belote_sim.web.offer import Offer
from belote_sim.web.picture import picture
from belote_sim.web.problems import DEALS_A_SEARCH, Problems, losses_in
from belote_sim.web.state import course_of
from belote_sim.web.telling import told_advice


class Practice:
    """A search may find nothing, and the page then asks again."""

    def __init__(self, offer: Offer, folder: DataFolder, problems: Problems) -> None:
        self._offer, self._folder, self._problems = offer, folder, problems
        self._searching = threading.Lock()

    def look(self, _: asks.Ask | None = None) -> JsonObject:
        quiz = self._folder.state.quiz
        shown = quiz.model_dump(include={"answered", "right", "lost"})
        shown["problem"] = None
        if quiz.problem:
            course = course_of(quiz.problem)
            shown["problem"] = self._posed(course) | {"number": quiz.problem["deal"]}
            if quiz.choice:
                shown["problem"] |= self._solved(course) | {"choice": quiz.choice}
        return {"quiz": shown}

    def new_problem(self, ask: asks.NewProblem) -> JsonObject:
        if course := self._search(ask):
            with self._folder.changing() as state:
                state.quiz.problem = course.record.to_json() | {"deal": state.quiz.tried}
                state.quiz.choice = None
        return self.look() | {"is_found": course is not None}

    def choose(self, ask: asks.Choice) -> JsonObject:
        """Only the first choice counts."""
        problem = self._folder.state.quiz.problem
        if problem and problem["deal"] == ask.problem:
            course = course_of(problem)
            move = course.written(course.checked(ask.move))
            losses = losses_in(self._problems.solution(course))
            if move not in losses:
                raise InputError(say("Choose one of the calls that are offered."))
            with self._folder.changing() as state:
                if (quiz := state.quiz).problem == problem and not quiz.choice:
                    quiz.choice = move
                    quiz.answered += 1
                    quiz.right += losses[move] == 0
                    quiz.lost += losses[move]
        return self.look()

    def for_a_sheet(self, ask: asks.NewProblem) -> JsonObject:
        course = self._search(ask)
        problem = course and self._posed(course) | self._solved(course)
        return {"problem": problem, "is_found": course is not None}

    def _search(self, ask: asks.NewProblem) -> Course | None:
        rules = self._offer.rules(ask)
        if not self._searching.acquire(blocking=False):
            raise InputError(say("The coach is busy. Ask again in a moment."))
        try:
            with self._folder.changing() as state:
                first = state.quiz.tried
                state.quiz.tried += DEALS_A_SEARCH
            return self._problems.search(rules, ask.kind, first)
        finally:
            self._searching.release()

    def _posed(self, course: Course) -> JsonObject:
        """Contrée has too many calls to value them all, so those that were are offered."""
        choices = course.legal
        if course.is_bidding:
            valued = losses_in(self._problems.solution(course))
            choices = [call for call in choices if call in valued]
        return {"picture": picture(course), "choices": choices, "rules": str(course.rules)}

    def _solved(self, course: Course) -> JsonObject:
        advice = self._problems.solution(course)
        return {"answer": told_advice(advice), "losses": losses_in(advice)}
