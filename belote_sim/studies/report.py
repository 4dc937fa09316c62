"""`belote-sim report`."""

from __future__ import annotations

import sys
from typing import TYPE_CHECKING

from belote_sim.commands.options import RUNS
from belote_sim.commands.request import Request, argument, function_of

if TYPE_CHECKING:
    from pathlib import Path

    from belote_sim.commands.result import Result


class Report(Request["Result"]):
    """Draw a saved run again, playing nothing."""

    topic = RUNS

    folder: str | Path = argument("Where the run was saved.", "DIR")

    def answer(self) -> Result:
        from belote_sim.commands.saved_runs import redraw

        return redraw(self.folder)

    def print_answer(self, as_json: bool) -> None:
        from belote_sim.commands.console import print_result, tell_report

        print_result(self.answer(), as_json, sys.stdout)
        tell_report(self.folder)


report = function_of(Report)
