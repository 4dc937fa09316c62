"""`belote-sim best-reply`."""

from typing import Any

import click

from belote_sim.cli import shared


@click.command()
@click.argument("against", required=False)
@click.option("--save", metavar="FILE", help="Write the bidder as a plug-in, for --load.")
@click.option("--name", metavar="NAME", help="What to call it.  [default: reply]")
@click.option("--form", metavar="model|card", help="A card has whole-number values and thresholds.")
@click.option("--equilibrium", is_flag=True, help="Reply to the learner itself, step after step.")
@click.option("--player", metavar="PLAYER", help="Its card play.  [default: the same as theirs]")
@shared.count("steps", "6", "How many times to play and fit again.")
@shared.count("deals", "1M", "How many deals a step.")
@shared.analysis
def command(against: str | None, **options: Any) -> None:
    """Which bidder does best against this team?"""
    shared.answer("best_reply", against, **options)
