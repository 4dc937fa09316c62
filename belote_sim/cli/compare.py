"""`belote-sim compare`."""

from typing import Any

import click

from belote_sim.cli import shared


@click.command()
@click.argument("a")
@click.argument("b")
@shared.count("deals", "1M, or a cap of 100M when stopping early", "How many deals.")
@click.option("--against", metavar="TEAM", help="Compare how each does against this third team.")
@click.option("--until-decided", is_flag=True, help="Stop as soon as one team is shown better.")
@click.option("--precision", metavar="X", help="Stop when the margin is known to ± X points.")
@click.option(
    "--differences", metavar="FILE", help="Write the deals that differed most, as records."
)
@shared.count("top", "5", "How many such deals.")
@shared.keep_deals
@shared.analysis
def command(a: str, b: str, **options: Any) -> None:
    """Which is better, by how much, how surely?

    Each deal is played twice, with the sides swapped, so that the luck of the cards cancels.
    """
    shared.answer("compare", a, b, **options)
