"""Runs the commands that give advice, one at a time."""

import threading

from belote_sim.commands.options import Found
from belote_sim.commands.result import Result
from belote_sim.commands.running import checked_study, run_study
from belote_sim.errors import InputError
from belote_sim.language import ENGLISH, say, speaking
from belote_sim.web.questions import Question

SEED = 1  # the same question gets the same answer, and it tells nothing of the match's seed
_MOST_WAITING, _MOST_KEPT = 6, 32


class Coach:
    def __init__(self, workers: int) -> None:
        self._workers = workers
        self._places, self._at_work = threading.Semaphore(_MOST_WAITING), threading.Lock()
        self._answers: dict[str, Result] = {}

    def answer(self, question: Question[Found]) -> Found:
        rules = question.rules.going(question.rules.seating).changed({"shuffle": "full"})
        options = {"seed": SEED, **question.options, "rules": rules.as_given}
        key = repr((question.request, options))
        if not self._places.acquire(blocking=False):
            raise InputError(say("The coach is busy. Ask again in a moment."))
        try:
            with self._at_work:
                found = self._answers.pop(key, None) or self._run(question, options)
                self._answers = dict([*self._answers.items(), (key, found)][-_MOST_KEPT:])
        finally:
            self._places.release()
        return found  # type: ignore[return-value]

    def _run(self, question: Question[Found], options: dict[str, object]) -> Found:
        request = question.request.from_values(options | {"workers": self._workers})
        study = checked_study(request)
        with speaking(ENGLISH):  # a result is in no language: it is put into words later
            return run_study(study, request)
