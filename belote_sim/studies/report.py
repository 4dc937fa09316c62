"""`belote-sim report`."""

from __future__ import annotations

import sys
from pathlib import Path
from typing import TYPE_CHECKING

from belote_sim.commands.options import OUTPUT, RUNS
from belote_sim.commands.request import Request, argument, function_of, option

if TYPE_CHECKING:
    from dataclasses import KW_ONLY

    from belote_sim.commands.result import Result


class Report(Request["Result"]):
    """Draw a saved run again, playing nothing. Also as PDF, SVG or LaTeX."""

    topic = RUNS

    folder: str | Path = argument("Where the run was saved.", "DIR")
    _: KW_ONLY
    pdf: str | Path | None = option("Write the report to this PDF file.", OUTPUT, default=None)
    figures: str | None = option(
        "Also write each figure in this vector format, in DIR/figures.", "svg|pdf", default=None
    )
    tables: str | None = option(
        "Also write each of the report's tables in this format, in DIR/tables.",
        "latex|markdown",
        default=None,
    )

    def answer(self) -> Result:
        from belote_sim.commands.saved_runs import redraw

        return redraw(self.folder, self.pdf, self.figures, self.tables)

    def print_answer(self, as_json: bool) -> None:
        from belote_sim.commands.console import print_result, tell, tell_report

        # Standard output is for the PDF alone, if that goes there.
        is_taken = "-" in self.output_files()
        print_result(self.answer_to_print(), as_json, sys.stderr if is_taken else sys.stdout)
        tell_report(self.folder)
        for inner, kind in {"figures": self.figures, "tables": self.tables}.items():
            if kind:
                tell(f"{inner.capitalize()}: {Path(self.folder, inner)}")
        if self.pdf and not is_taken:
            tell(f"PDF: {self.pdf}")


report = function_of(Report)
