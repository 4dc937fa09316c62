"""`belote-sim strategies`."""

import json

import click

from belote_sim.cli import shared


@click.command()
@shared.load
@shared.as_json
def command(load: tuple[str, ...], as_json: bool) -> None:
    """What can I name, with which parameters?"""
    from belote_sim import strategies
    from belote_sim.render.text import printable, settings

    listing = strategies(load=load)
    if as_json:
        print(json.dumps(listing, indent=2))
        return
    page = click.HelpFormatter()
    for role, found in listing.items():
        with page.section(role.capitalize()):
            page.write_dl(
                [
                    (s.name, s.summary + (f" [{settings(s.params)}]" if s.params else ""))
                    for s in found
                ]
            )
    print(printable(page.getvalue()), end="")
