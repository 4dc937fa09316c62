"""`belote-sim new`."""

import click

from belote_sim.cli import shared


@click.command()
@click.argument("file")
@click.option(
    "--form", default="compiled", metavar="compiled|python|class|batch", show_default=True
)
def command(file: str, form: str) -> None:
    """Write a starter plug-in."""
    from belote_sim.api.authoring import write_starter

    write_starter(file, form.lower())
    shared.tell(f"Wrote {file}. Next: belote-sim check {file}")
