"""`belote-sim report`."""

import click

from belote_sim.cli import shared


@click.command()
@click.argument("folder", metavar="DIR")
@shared.as_json
def command(folder: str, as_json: bool) -> None:
    """Draw a saved run again, playing nothing."""
    from belote_sim import report

    shared.print_result(report(folder), as_json)
    shared.tell_report(folder)
