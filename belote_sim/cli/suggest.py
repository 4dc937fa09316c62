"""`belote-sim suggest`."""

from typing import Any

import click

from belote_sim.cli import shared


@click.command()
@click.option("--hand", required=True, metavar="CARDS", help='Your cards, such as "JH 9H AS".')
@click.option("--dealer", required=True, metavar="SEAT", help="N, E, S or W.")
@click.option("--taker", required=True, metavar="SEAT", help="Who took.")
@click.option("--trumps", required=True, metavar="SUIT", help="S, H, D or C.")
@click.option("--face-up", metavar="CARD", help="The card that the taker picked up.")
@click.option("--play", metavar="CARDS", help="Every card played so far, in order.")
@click.option("--belote", metavar="SEAT", help="Who has announced belote.")
@click.option("--declared", multiple=True, metavar="SEAT=CARDS", help="What a seat showed.")
@shared.count("worlds", "300", "How many ways to deal the hidden cards.")
@shared.rules
@shared.saving
def command(**options: Any) -> None:
    """What do I play?

    You are the seat whose turn it is after --play. Seats go clockwise: N E S W.
    """
    shared.answer("suggest", **options)
