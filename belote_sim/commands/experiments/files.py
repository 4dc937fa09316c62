"""Finds an experiment's file."""

import os
from pathlib import Path

from belote_sim.errors import unknown
from belote_sim.notation.files import read_toml
from belote_sim.plugins.loading import bundled


def bundled_experiments() -> dict[str, str]:
    """The title of each experiment that ships with the product, by name."""
    files = sorted(bundled("experiments").glob("*.toml"))
    return {file.stem: str(read_toml(file)["title"]) for file in files}


def find_experiment(experiment: str | Path) -> str | Path:
    if str(experiment) == "-" or os.path.isfile(experiment):  # noqa: PTH113  (it never raises)
        return experiment
    names = bundled_experiments()
    if str(experiment).lower() in names:
        return bundled("experiments") / f"{str(experiment).lower()}.toml"
    if Path(experiment).suffix or len(Path(experiment).parts) != 1:
        return experiment  # reading it says what is wrong
    raise unknown("experiment", str(experiment), names)
