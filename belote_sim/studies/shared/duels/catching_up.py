"""Lets a study go on from a checkpoint of release 0.1.0, whose tally has fewer items."""

from belote_sim.runs.job import Job
from belote_sim.runs.session import NotPlayed, Session, Stage


def catch_up(session: Session, stage: Stage, job: Job, item: str) -> None:
    """If the stage's saved tally lacks this item, tally the numbers that it had played again."""
    phases, key = session.checkpoint.phases, f"{session.part} {stage.key}"
    done, tally = phases.get(key, (0, {}))
    if done and item not in tally:
        if session.stopped:
            raise NotPlayed
        again = Stage(f"{stage.key} again", stage.title)
        phases[key] = done, session.play(again, job, done)
        del phases[f"{session.part} {again.key}"]
