"""`belote-sim hands`."""

from typing import Any

import click

from belote_sim.cli import shared


@click.command()
@click.argument("team", required=False)
@click.option("--against", metavar="TEAM", help="The opponents.  [default: the same team]")
@click.option(
    "--repeat-with", multiple=True, metavar="RULES|TEAM", help="See how far the advice moves."
)
@shared.count("deals", "2M", "How many deals.")
@shared.keep_deals
@shared.analysis
def command(team: str | None, **options: Any) -> None:
    """How strong a hand do you need?

    Plays out both take and pass at every turn that the auction reaches. Use --out for the charts.
    """
    shared.answer("hands", team, **options)
