"""The options and the output that the commands have in common."""

import json
import shlex
import sys
from collections.abc import Callable
from contextlib import redirect_stdout
from pathlib import Path
from typing import Any

import click

import belote_sim

Decorator = Callable[[Any], Any]


def together(*decorators: Decorator) -> Decorator:
    def apply(command: Any) -> Any:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return apply


def count(name: str, default: str, meaning: str) -> Decorator:
    return click.option(f"--{name}", metavar="N", help=f"{meaning}  [default: {default}]")


rules = click.option(
    "--rules",
    metavar="RULES",
    help="classic (the default), casual or ffb, with any changes: classic:tie=made,rounding=10.",
)
load = click.option(
    "--load", multiple=True, metavar="[LABEL=]PATH", help="A plug-in file or folder. Repeatable."
)
as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
keep_deals = click.option(
    "--keep-deals", is_flag=True, help="With --out, also save a row for each deal, as Parquet."
)
records = click.option(
    "--records", metavar="FILE", help="Write every deal as a record; - is standard output."
)
record_rules = click.option(
    "--rules", default="classic", metavar="RULES", help="For records that name none."
)
workers = click.option(
    "--workers", metavar="N", help="Never changes a result.  [default: all cores]"
)
saving = together(
    click.option("--seed", metavar="N", help="Drawn and printed if absent."),
    workers,
    click.option("--scheduler", metavar="ADDRESS", help="Play on this Dask cluster."),
    click.option("--out", metavar="DIR", help="Save the run and its report; go on if stopped."),
    click.option("--overwrite", is_flag=True, help="Let --out replace what the folder holds."),
    as_json,
)
running = together(load, saving)
analysis = together(rules, running)


def given(options: dict[str, Any]) -> dict[str, Any]:
    """The options that were typed. The function's own defaults serve for the rest."""
    return {name: value for name, value in options.items() if value is not None}


def answer(function: str, *teams: str | None, as_json: bool, **options: Any) -> None:
    """Call the public function of this name, and print its result."""
    from belote_sim.api.running import Interrupted

    if options.get("keep_deals") and options["out"] is None:
        raise click.UsageError("--keep-deals needs --out DIR, to have somewhere to keep them.")
    # Standard output is for the records alone, if they go there.
    taken = "-" in (options.get("records"), options.get("differences"), options.get("save"))
    file = sys.stderr if taken else sys.stdout
    named = [team for team in teams if team is not None]
    try:
        # What a bot prints must not get into the results.
        with redirect_stdout(sys.stdout if taken else sys.stderr):
            result = getattr(belote_sim, function)(*named, **given(options), progress=True)
    except Interrupted as stop:
        if stop.partial is not None:
            print_result(stop.partial, as_json, file)
        if options["out"] is not None:
            again = shlex.join(["belote-sim", *(w for w in sys.argv[1:] if w != "--overwrite")])
            tell(f"To go on: {again}")
        raise
    print_result(result, as_json, file)
    if options["out"] is not None:
        tell_report(options["out"])


def print_result(result: Any, as_json: bool, file: Any = None) -> None:
    from belote_sim.render import terminal

    if as_json:
        print(json.dumps(result.to_json(), indent=2, allow_nan=False), file=file)
    else:
        terminal.show(result._document, file or sys.stdout)


def tell(message: str) -> None:
    from belote_sim.render.text import printable

    sys.stdout.flush()
    print(printable(message), file=sys.stderr)


def tell_report(folder: str) -> None:
    tell(f"Report: {Path(folder).expanduser().resolve() / 'report.html'}")
