"""`belote-sim check`."""

from __future__ import annotations

from typing import TYPE_CHECKING

from belote_sim.commands.options import STRATEGIES, RunsBots
from belote_sim.commands.request import ExitStatus, Request, argument, function_of

if TYPE_CHECKING:
    from pathlib import Path

    from belote_sim.studies.check.checking import Checked


class Check(RunsBots, Request["list[Checked]"]):
    """Is this plug-in legal, repeatable and fast?

    Each of its strategies must play legally under every preset, and give the same result twice.
    A compiled one must also answer as the same function does when it runs as Python.
    """

    topic = STRATEGIES

    plugin: str | Path | None = argument(
        "Its file or folder. With --bot, none is needed.", "PLUGIN", default=None
    )

    def answer(self) -> list[Checked]:
        from belote_sim.studies.check.checking import check_plugin

        return check_plugin(self.plugin, self.bots())

    def print_answer(self, as_json: bool) -> None:
        import json

        from belote_sim.runs.storage.standard_output import even_if_unread
        from belote_sim.studies.check.checking import as_line

        found = self.answer_to_print()
        with even_if_unread():
            if as_json:
                print(json.dumps({"strategies": found}, indent=2))
            else:
                print(*map(as_line, found), sep="\n")
        if not all(strategy.ok for strategy in found):
            raise ExitStatus(1)


check = function_of(Check)
