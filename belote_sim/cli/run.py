"""`belote-sim run`."""

import json
from typing import Any

import click

from belote_sim.cli import shared


@click.command()
@click.argument("experiment", required=False)
@click.option("--quick", is_flag=True, help="Play a small version, labelled as such.")
@shared.running
def command(experiment: str | None, **options: Any) -> None:
    """Do the study in a TOML file, or a bundled one.

    Alone, it lists the bundled experiments.
    """
    if experiment is not None:
        return shared.answer("run", experiment, **options)
    from belote_sim.api.experiments import bundled_experiments

    titles = bundled_experiments()
    if options["as_json"]:
        print(json.dumps({"experiments": [{"name": n, "title": t} for n, t in titles.items()]}))
        return
    for name, title in titles.items():
        print(f"{name:<{max(map(len, titles))}}  {title}")
    shared.tell("Run one with: belote-sim run NAME --out DIR")
