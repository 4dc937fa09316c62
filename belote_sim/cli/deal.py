"""`belote-sim deal`."""

import json
from typing import Any

import click

from belote_sim.cli import shared


@click.command()
@click.argument("number")
@click.argument("a", required=False)
@click.argument("b", required=False)
@click.option("--seed", required=True, metavar="N", help="The seed of the run.")
@click.option("--match", metavar="N", help="NUMBER is then that of a deal in this match.")
@click.option("--fresh", is_flag=True, help="From the deals of a second measurement.")
@shared.rules
@shared.load
@click.option("--json", "as_json", is_flag=True, help="Print the deal as a record.")
def command(number: Any, a: str | None, b: str | None, as_json: bool, **options: Any) -> None:
    """Play one deal of a run again, by its number."""
    from belote_sim import deal

    played = deal(number, *(team for team in (a, b) if team is not None), **shared.given(options))
    print(json.dumps(played.record) if as_json else played)
