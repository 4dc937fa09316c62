"""What the commands print: answers on standard output, and notices on standard error."""

from __future__ import annotations

import json
import sys
from pathlib import Path
from typing import IO, TYPE_CHECKING

import oslex

from belote_sim.commands.options import KeepsDeals, RunRequest
from belote_sim.commands.request import ExitStatus
from belote_sim.errors import InputError
from belote_sim.language import say, speaking
from belote_sim.render.text import printable
from belote_sim.runs.storage.standard_output import even_if_unread

if TYPE_CHECKING:
    from belote_sim.commands.result import Result

FALLS_SHORT = 3


def tell(message: str) -> None:
    sys.stdout.flush()
    print(printable(message), file=sys.stderr)


def tell_report(folder: str | Path) -> None:
    tell(say("Report: {file}", file=Path(folder).expanduser().resolve() / "report.html"))


def print_result(result: Result, as_json: bool, file: IO[str]) -> None:
    from belote_sim.render import terminal

    if as_json:
        print(json.dumps(result.to_json(), indent=2, allow_nan=False), file=file)
    else:
        terminal.show(result._document, file)


def print_run(request: RunRequest[Result], as_json: bool) -> None:
    """Play with a display of the progress. After Ctrl-C, print the result so far."""
    from belote_sim.commands.result import language_of
    from belote_sim.commands.running import Interrupted

    if isinstance(request, KeepsDeals) and request.keep_deals and request.out is None:
        raise InputError("--keep-deals needs --out DIR, to have somewhere to keep them.")
    # Standard output is for a file alone, if one goes there.
    file = sys.stderr if "-" in request.output_files() else sys.stdout
    try:
        result = request.changed(progress=True).answer_to_print()
    except Interrupted as stop:
        with even_if_unread():
            if stop.partial is not None:
                print_result(stop.partial, as_json, file)
            if request.out is not None:
                words = [word for word in sys.argv[1:] if word != "--overwrite"]
                tell(f"To go on: {oslex.join(['belote-sim', *words])}")
        raise
    with even_if_unread(), speaking(language_of(result)):
        print_result(result, as_json, file)
        if request.out is not None:
            tell_report(request.out)
    if result._falls_short:
        raise ExitStatus(FALLS_SHORT)
