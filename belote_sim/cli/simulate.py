"""`belote-sim simulate`."""

from typing import Any

import click

from belote_sim.cli import shared


@click.command()
@click.argument("a", required=False)
@click.argument("b", required=False)
@shared.count("deals", "1M", "How many deals.")
@shared.records
@shared.keep_deals
@shared.analysis
def command(a: str | None, b: str | None, **options: Any) -> None:
    """What happens when these teams meet?

    A sits N-S and B E-W. Each is points+heuristic unless named.
    """
    shared.answer("simulate", a, b, **options)
