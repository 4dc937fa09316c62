"""`belote-sim review`."""

from typing import Any

import click

from belote_sim.cli import shared


@click.command()
@click.argument("file")
@shared.count("worlds", "100", "How many ways to deal the hidden cards at each turn.")
@shared.record_rules
@shared.saving
def command(file: str, **options: Any) -> None:
    """Which cards cost points, and which were mistakes?

    FILE holds deal records, or deals as remembered from the table; - is standard input.
    """
    shared.answer("review", file, **options)
