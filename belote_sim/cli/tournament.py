"""`belote-sim tournament`."""

from typing import Any

import click

from belote_sim.cli import shared


@click.command()
@click.argument("teams", nargs=-1)
@shared.count("deals", "200k", "How many deals each pair plays, both ways.")
@shared.analysis
def command(teams: tuple[str, ...], **options: Any) -> None:
    """How do these teams rank?

    Every pair plays the same mirrored deals.
    """
    shared.answer("tournament", *teams, **options)
