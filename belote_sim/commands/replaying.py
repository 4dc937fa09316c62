"""Plays a saved run again, aside, when nothing less can show that it is the run at hand."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from belote_sim.commands.options import Found
from belote_sim.commands.study import Study, findings_of
from belote_sim.engine.counts import Counts
from belote_sim.fields import JsonObject
from belote_sim.runs.job import Extremes, Job, Tally
from belote_sim.runs.session import Session, Stage
from belote_sim.runs.storage.folder import Held, RunFolder
from belote_sim.runs.storage.identity import Manifest, parts_of
from belote_sim.runs.storage.run import other_figures

_log = logging.getLogger("belote_sim")


@dataclass
class Replay:
    """The folder is left as it is until the replay has given what it `held`."""

    folder: RunFolder
    held: Held
    manifest: Manifest
    _agreed = 0  # how many stages of an unfinished run have

    def begin(self, why: str) -> None:
        _log.warning("The run in %s is played again from its start: %s.", self.folder.path, why)
        self.folder.work_in_scratch()

    def findings(self, studies: Sequence[Study[Found]], sessions: Sequence[Session]) -> list[Found]:
        if self.held.summary:
            self._compare_answers(self.held.summary, studies, sessions)
        else:
            for session in sessions:
                session.before_stage = self._compare_tallies
        found = findings_of(studies, sessions)
        if not self.held.summary and self.held.checkpoint.stages:
            if not self._agreed:
                raise self.folder.another_run("played again, it has none of the same stages")
            self._confirm()
        return found

    def _compare_answers(
        self, summary: JsonObject, studies: Sequence[Study[Found]], sessions: Sequence[Session]
    ) -> None:
        saved = zip(parts_of(self.held.manifest), parts_of(summary), strict=True)
        for study, session, (part, then) in zip(studies, sessions, saved, strict=True):
            size = part["arguments"].get(part["size"])
            now = study.at_size(size).findings(session).to_json()
            if why := next(other_figures(then, now), None):
                raise self.folder.another_run(f"played again, {why}")
        self._confirm()

    def _compare_tallies(self, session: Session, stage: Stage, job: Job, count: int) -> None:
        stages = self.held.checkpoint.stages
        if session.key_of(stage) not in stages:
            return
        done, then = stages.pop(session.key_of(stage))
        session.refuse_fewer(stage, count, done)
        now = session.play(stage, job, done)
        items = then.keys() & now.keys()
        if not items or not all(_has_same_numbers(then, now, item) for item in items):
            why = f"played again, its first {done:,} {stage.title} went otherwise"
            raise self.folder.another_run(why)
        self._agreed += 1
        if not stages:
            self._confirm()

    def _confirm(self) -> None:
        _log.warning("The replay gave what the folder held, and will take its place.")
        self.folder.keep_scratch(self.manifest)


def _has_same_numbers(then: Tally, now: Tally, item: str) -> bool:
    """Whatever the layout of the item's keys or cells, which a release may change."""

    def numbers(tally: Tally) -> list[int]:
        match tally[item]:
            case Counts(counts=cells) | Extremes(values=cells) | cells:
                return sorted(np.ravel(cells)[np.flatnonzero(cells)].tolist())

    return numbers(then) == numbers(now)
