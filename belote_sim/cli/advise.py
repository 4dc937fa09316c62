"""`belote-sim advise`."""

from typing import Any

import click

from belote_sim.cli import shared


@click.command()
@click.option("--hand", required=True, metavar="CARDS", help='Five cards: "JH 9H AS 7D 8C".')
@click.option("--face-up", required=True, metavar="CARD", help="The card that is turned up.")
@click.option("--position", metavar="1..4", help="1 is the forehand, 4 the dealer.  [default: 1]")
@click.option("--round", metavar="1..2", help="The round of bidding.  [default: 1]")
@click.option("--partner", metavar="TEAM", help="How your side bids on and plays.")
@click.option("--opponents", metavar="TEAM", help="How they bid and play.")
@click.option(
    "--score", metavar="OURS-THEIRS", help="Rank bids by the chance of winning the match."
)
@shared.count("deals", "120k", "How many deals must fit the passes so far.")
@shared.analysis
def command(**options: Any) -> None:
    """Should I take?

    Both sides are points+heuristic unless named. C is clubs and H is hearts.
    """
    shared.answer("advise", **options)
