"""`belote-sim match`."""

from typing import Any

import click

from belote_sim.cli import shared


@click.command()
@click.argument("a", required=False)
@click.argument("b", required=False)
@shared.count("matches", "100k", "How many matches.")
@shared.records
@shared.keep_deals
@shared.analysis
def command(a: str | None, b: str | None, **options: Any) -> None:
    """Who wins whole matches?

    Set the length with the rules, as in --rules classic:target=1000.
    """
    shared.answer("match", a, b, **options)
