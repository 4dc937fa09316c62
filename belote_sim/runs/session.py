"""What a study plays through: it shares out the work, and goes on from what is done already."""

import time
from collections.abc import Callable, Iterable
from contextlib import closing
from dataclasses import dataclass, field
from functools import reduce

from belote_sim.engine.table import Table
from belote_sim.errors import InputError
from belote_sim.runs.checkpoint import Checkpoint
from belote_sim.runs.chunks import Pool, play_chunks
from belote_sim.runs.job import Chunk, Job, Tally, digest_of_tally, merged

# A stage's opening takes in chunks until it has so many numbers, or has taken so long.
_OPENING, _OPENING_SECONDS = 300, 3


class NotPlayed(Exception):
    """The run was stopped before this stage began."""


@dataclass(frozen=True)
class Stage:
    """One job of a study.

    `key` names its tally in a checkpoint. It must tell the job from any other that the study
    might play, and stay the same between releases. `title` is only for people: "3 of 8 deals".
    """

    key: str
    title: str


# The main stage of a study, by what it counts.
DEALS, MATCHES, WORLDS = (Stage("main", title) for title in ("deals", "matches", "worlds"))


def fresh_deals(variant: str) -> Stage:
    """A second measurement. `variant` is whatever it depends on that a longer run may change."""
    return Stage(f"fresh {variant}", "fresh deals")


@dataclass
class Session:
    """`part` is this study's place among the parts of a run."""

    table: Table
    pool: Pool
    checkpoint: Checkpoint
    part: int
    on_progress: Callable[[str, int, int], None]
    on_chunk: Callable[[Chunk], None]
    checks_openings: bool = False
    stopped: bool = False  # if so, `play` only tells what was done
    before_stage: Callable[["Session", Stage, Job, int], None] | None = None  # given its count
    _checked: set[str] = field(default_factory=set)

    def key_of(self, stage: Stage) -> str:
        return f"{self.part} {stage.key}"

    def done(self, stage: Stage) -> int:
        """How many numbers it has played."""
        return self.checkpoint.stages[self.key_of(stage)][0]

    def held(self, stage: Stage) -> Tally:
        """Its tally so far, which is empty if it has not begun."""
        return self.checkpoint.stages.get(self.key_of(stage), (0, {}))[1]

    def refuse_fewer(self, stage: Stage, count: int, done: int) -> None:
        if done > count:
            raise InputError(
                f"The folder already holds {done:,} {stage.title}, more than the {count:,} asked "
                "for. Ask for at least that many, or add --overwrite to start again."
            )

    def _check_opening(self, stage: Stage, job: Job) -> None:
        """Before a saved tally is used, its first numbers must go as they did."""
        key = self.key_of(stage)
        if key in self.checkpoint.openings and key not in self._checked:
            count, digest = self.checkpoint.openings[key]
            with closing(play_chunks(self.pool, self.table, job, 0, [count])) as chunks:
                again: Tally = reduce(merged, (chunk.tally for _, chunk in chunks), {})
            if digest_of_tally(again) != digest:
                raise InputError(
                    f"The folder holds another run: a strategy has changed, for the first "
                    f"{count:,} {stage.title} now go otherwise. "
                    "Choose another folder, or add --overwrite to replace it."
                )
        self._checked.add(key)

    def _extend_opening(self, key: str, start: int, began: float) -> None:
        """With the chunk from `start`, which has just been tallied."""
        count, _ = self.checkpoint.openings.get(key, (0, ""))
        has_time = not count or time.monotonic() - began < _OPENING_SECONDS
        if self.checks_openings and count == start < _OPENING and has_time:
            done, tally = self.checkpoint.stages[key]
            self.checkpoint.openings[key] = done, digest_of_tally(tally)

    def play(
        self,
        stage: Stage,
        job: Job,
        count: int,
        looks: Iterable[int] = (),
        enough: Callable[[Tally], bool] = lambda tally: False,
        measure: Callable[[Tally], tuple[int, int]] | None = None,
    ) -> Tally:
        """The tally of numbers 0 to `count - 1`, or up to the first look that finds it enough.

        `measure` gives the progress to show, as done and total, if that is not out of `count`.
        """
        if self.checks_openings and not self.stopped:
            self._check_opening(stage, job)
        if self.before_stage and not self.stopped:
            self.before_stage(self, stage, job, count)
        key, title = self.key_of(stage), stage.title
        done, tally = self.checkpoint.stages.get(key, (0, {}))
        if self.stopped:
            if not done:
                raise NotPlayed
            return tally
        self.refuse_fewer(stage, count, done)
        marks = [*(look for look in looks if done <= look < count), count]
        if done in marks and enough(tally):
            return tally
        self.on_progress(title, *(measure(tally) if measure else (done, count)))
        began, ends = time.monotonic(), marks
        if self.checks_openings and done < _OPENING < count:
            ends = sorted({*marks, _OPENING})
        with closing(play_chunks(self.pool, self.table, job, done, ends)) as chunks:
            for end, chunk in chunks:
                start, done, tally = done, end, merged(tally, chunk.tally)
                self.checkpoint.stages[key] = done, tally
                self._extend_opening(key, start, began)
                self.on_chunk(chunk)
                self.on_progress(title, *(measure(tally) if measure else (done, count)))
                if done in marks and enough(tally):
                    break
        return tally
