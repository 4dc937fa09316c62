"""`belote-sim replay`."""

import json

import click

from belote_sim.cli import shared


@click.command()
@click.argument("file")
@shared.record_rules
@shared.as_json
def command(file: str, rules: str, as_json: bool) -> None:
    """Were these deals legal, and what do they score?

    FILE holds deal records; - is standard input. It stops at the first that is wrong.
    """
    from belote_sim.api.deals import replay_each
    from belote_sim.render.text import printable

    for place, deal in replay_each(file, rules):
        print(json.dumps(deal) if as_json else printable(f"{place}\n{deal}\n"))
