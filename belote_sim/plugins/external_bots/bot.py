"""A bot that is another program, as the function of a batch strategy."""

from __future__ import annotations

import atexit
import threading
import time
from typing import TYPE_CHECKING

from belote_sim.errors import InputError, StrategyError, quoted
from belote_sim.notation.spelling import parse_value
from belote_sim.plugins.external_bots.command import Command, parse_command
from belote_sim.views.batch import Batch

if TYPE_CHECKING:
    from belote_sim.plugins.external_bots.process import Process
    from belote_sim.plugins.external_bots.protocol import Questions

MOST_DECISIONS = 4096  # in a message

# A message has as many decisions as take this share of the timeout, so a slow bot gets fewer.
_SHARE_OF_TIMEOUT = 1 / 50
_GROWTH = 8
_PARTING_SECONDS = 2
_LONGEST_TIMEOUT = 1_000_000


class BotError(StrategyError):
    """A bot stalled or broke the protocol. That is no fault of any one deal."""


class BotCrash(StrategyError):
    """A bot died of the decision that has this place in a batch. `how` follows its name."""

    def __init__(self, how: str, decision: int) -> None:
        super().__init__(how, decision)
        self.how, self.decision = how, decision

    def __str__(self) -> str:
        return f"A bot {self.how}"


class Bot:
    """A bot starts a process when one is first needed, and another for each thread that asks at the
    same time. The first `BotError` ends them all, and every later call raises it again."""

    def __init__(self, command: Command, timeout: float) -> None:
        self.command, self.timeout = command, timeout
        self.__doc__ = f"Another program: {command.spelled.partition('=')[2]}"
        self.is_repeatable = True
        self._idle: list[Process] = []
        self._busy: list[Process] = []
        self._sizes = {"bid": 1, "play": 1}
        self._refusal: str | None = None
        self._lock = threading.Lock()

    def __call__(self, batch: Batch) -> list[int]:
        from belote_sim.plugins.external_bots.process import NoAnswer
        from belote_sim.plugins.external_bots.protocol import Questions

        questions, process = Questions(batch), None
        try:
            process = self._take_a_process()
            indices = self._ask(process, questions)
        except NoAnswer as failure:
            self._refuse(f"The bot {self.command.name} {failure}", process)
            raise BotError(self._refusal) from None
        with self._lock:
            self.is_repeatable &= questions.is_repeatable
            if process in self._busy:
                self._busy.remove(process)
                self._idle.append(process)
        return indices

    def _take_a_process(self) -> Process:
        from belote_sim.plugins.external_bots.process import Process

        with self._lock:
            if self._refusal:
                raise BotError(self._refusal)
            if not self._idle:
                self._idle.append(Process(self.command.arguments(), self.command.folder))
                atexit.register(self.close)
            self._busy.append(self._idle.pop())
            return self._busy[-1]

    def _ask(self, process: Process, questions: Questions) -> list[int]:
        from belote_sim.plugins.external_bots.process import Died

        indices: list[int] = []
        while len(indices) < len(questions.decisions):
            size, number = self._sizes[questions.kind], process.messages + 1
            asked = questions.decisions[len(indices) : len(indices) + size]
            began = time.perf_counter()
            try:
                line = process.answer_to(questions.message(number, asked), self.timeout)
            except Died as death:
                how, fatal = f"{death}{self._end(process)}", self._fatal_among(questions, asked)
                if fatal is None:
                    how += (
                        f"\nIt had {len(asked):,} decisions, none fatal alone. The first follows."
                    )
                raise BotCrash(how, len(indices) + (fatal or 0)) from None
            took = time.perf_counter() - began
            fitting = len(asked) * self.timeout * _SHARE_OF_TIMEOUT / took
            self._sizes[questions.kind] = int(min(fitting, _GROWTH * size, MOST_DECISIONS)) or 1
            indices += questions.indices_in(line, number, asked)
        return indices

    def _fatal_among(self, questions: Questions, asked: list[str]) -> int | None:
        """The place of the first decision that it dies of, found by asking half of them again."""
        from belote_sim.plugins.external_bots.process import NoAnswer

        def dies_of(places: range) -> bool:
            process, some = self._take_a_process(), asked[places.start : places.stop]
            process.is_muted = True
            try:
                process.answer_to(questions.message(process.messages + 1, some), self.timeout)
            except NoAnswer:
                return True
            finally:
                self._end(process)
            return False

        suspects = range(len(asked))
        while half := len(suspects) // 2:
            suspects = suspects[:half] if dies_of(suspects[:half]) else suspects[half:]
        return suspects[0] if len(asked) == 1 or dies_of(suspects) else None

    def _end(self, process: Process) -> str:
        """Gives its last words, to follow a sentence."""
        process.end()
        with self._lock:
            self._busy = [other for other in self._busy if other is not process]
        remarks = process.last_remarks
        return remarks and f"\nThe last that it wrote to standard error:\n{remarks}"

    def _refuse(self, why: str, at_fault: Process | None) -> None:
        if at_fault:
            why += self._end(at_fault)
        with self._lock:
            self._refusal = self._refusal or why
        self.close()

    def close(self) -> None:
        """End its processes, and start no more."""
        with self._lock:
            self._refusal = self._refusal or f"The bot {self.command.name} has been closed."
            idle, busy, self._idle, self._busy = self._idle, self._busy, [], []
        for process in busy:
            process.end()
        for process in idle:
            process.end(_PARTING_SECONDS)
        atexit.unregister(self.close)


def parse_bots(given: object, timeout: object) -> list[Bot]:
    """The bots for one `NAME=COMMAND`, or for several. Nothing is started yet."""
    seconds = parse_value(timeout, float, "bot_timeout")
    if not 0 < seconds <= _LONGEST_TIMEOUT:
        raise InputError(
            f"bot_timeout must be above 0 and at most {_LONGEST_TIMEOUT:,}, not {quoted(timeout)}."
        )
    if not given:
        return []
    texts = given if isinstance(given, list | tuple) else [given]
    return [Bot(command, seconds) for command in dict.fromkeys(map(parse_command, texts))]
