"""`belote-sim sweep`."""

from typing import Any

import click

from belote_sim.cli import shared


@click.command()
@click.argument("team")
@click.option(
    "--vary",
    multiple=True,
    required=True,
    metavar="KEY=VALUES",
    help="LOW..HIGH[:STEP] or 1,2,5; twice for a grid. KEY is a parameter, bidder.KEY, "
    "player.KEY or rules.OPTION.",
)
@click.option("--against", metavar="TEAM", help="The opponent.  [default: TEAM at its defaults]")
@shared.count("deals", "200k", "How many deals each value plays, both ways.")
@shared.analysis
def command(team: str, **options: Any) -> None:
    """Which threshold is best?

    For example: belote-sim sweep points --vary threshold=30..60
    """
    shared.answer("sweep", team, **options)
