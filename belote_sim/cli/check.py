"""`belote-sim check`."""

import json

import click

from belote_sim.cli import shared


@click.command()
@click.argument("plugin")
@shared.as_json
def command(plugin: str, as_json: bool) -> None:
    """Is this plug-in legal, repeatable and fast?"""
    from belote_sim import check
    from belote_sim.render.text import printable

    found = check(plugin)
    if as_json:
        print(json.dumps({"strategies": found}, indent=2))
    for s in () if as_json else found:
        verdict = s.problem
        if s.ok:
            vectors = {True: ", vectorised", False: ", not vectorised"}[s.vectorised]
            verdict = (
                "legal under every preset, the same twice, "
                f"{s.timing.deals_per_second:,} deals a second on one core"
                + vectors
                * (s.form == "compiled")
            )
        print(printable(f"{s.role} {s.name} ({s.form}): {verdict}"))
    if not all(s.ok for s in found):
        raise click.exceptions.Exit(1)
