"""`belote-sim run`."""

from __future__ import annotations

from typing import TYPE_CHECKING

from belote_sim.commands.options import RUNS, LoadsPlugins, RunRequest
from belote_sim.commands.request import FLAG, argument, function_of, option
from belote_sim.errors import InputError

if TYPE_CHECKING:
    from dataclasses import KW_ONLY
    from pathlib import Path

    from belote_sim.commands.result import Result


class RunExperiment(LoadsPlugins, RunRequest["Result"]):
    """Do the study in a TOML file, or a bundled one.

    A seed that is given replaces those in the file. With several parts, the result has parts.
    """

    topic = RUNS

    experiment: str | Path | None = argument(
        "A file, or the name of a bundled experiment. The command alone lists those.",
        "EXPERIMENT",
        default=None,
    )
    _: KW_ONLY
    quick: bool = option("Play a small version, labelled as such.", FLAG, default=False)

    def answer(self) -> Result:
        from dataclasses import replace

        from belote_sim.commands.experiments.files import bundled_experiments, find_experiment
        from belote_sim.commands.experiments.planning import plan_of
        from belote_sim.commands.running import run_parts

        if self.experiment is None:
            raise InputError(f"Name a file, or one of: {', '.join(bundled_experiments())}.")
        plan = plan_of(find_experiment(self.experiment), self.load, self.quick, self.bots())
        heading = {**plan.labels, "quick": True} if self.quick else plan.labels
        if self.seed is None:
            return run_parts(plan.parts, self.changed(seed=plan.seed), heading)
        return run_parts([replace(part, seed=None) for part in plan.parts], self, heading)

    def print_answer(self, as_json: bool) -> None:
        from belote_sim.commands.console import print_run

        if self.experiment is None:
            _print_bundled(as_json)
        else:
            print_run(self, as_json)


def _print_bundled(as_json: bool) -> None:
    import json

    from belote_sim.commands.console import tell
    from belote_sim.commands.experiments.files import bundled_experiments

    titles = bundled_experiments()
    if as_json:
        listed = [{"name": name, "title": title} for name, title in titles.items()]
        print(json.dumps({"experiments": listed}))
        return
    width = max(map(len, titles))
    for name, title in titles.items():
        print(f"{name:<{width}}  {title}")
    tell("Run one with: belote-sim run NAME --out DIR")


run = function_of(RunExperiment)
