"""`belote-sim check`."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from belote_sim.commands.options import RULES, STRATEGIES, RunsBots
from belote_sim.commands.request import FLAG, ExitStatus, Request, argument, function_of, option

if TYPE_CHECKING:
    from dataclasses import KW_ONLY

    from belote_sim.studies.check.checking import Checkable, Checked


class Check(RunsBots, Request["list[Checked]"]):
    """Is this plug-in legal, repeatable and fast?

    Each of its strategies must play legally under every preset that it knows, and give the same
    result twice. A compiled one must also answer as the same function does when it runs as Python.
    """

    topic = STRATEGIES

    plugin: Checkable | None = argument(
        "Its file or folder; in Python, also a strategy. With --bot, none is needed.",
        "PLUGIN",
        default=None,
    )
    _: KW_ONLY
    rules: str | Path | None = option(
        "Try only these rules. If absent, a --bot is tried under the face-up presets.",
        RULES,
        default=None,
    )
    seconds: float = option(
        "The most time to spend on each strategy, besides compiling.", "SECONDS", default=30
    )
    progress: bool = option(
        "Say what is being tried, on standard error.", FLAG, default=False, on_command_line=False
    )

    def answer(self) -> list[Checked]:
        from belote_sim.commands.console import tell
        from belote_sim.studies.check.checking import check_all

        say = tell if self.progress else lambda message: None
        return check_all(self.plugin, self.bots(), self.rules, self.seconds, say)

    def print_answer(self, as_json: bool) -> None:
        import json

        from belote_sim.runs.storage.standard_output import even_if_unread
        from belote_sim.studies.check.checking import as_line

        found = self.changed(progress=True).answer_to_print()
        with even_if_unread():
            if as_json:
                print(json.dumps({"strategies": found}, indent=2))
            else:
                print(*map(as_line, found), sep="\n")
        if not all(strategy.ok for strategy in found):
            raise ExitStatus(1)


check = function_of(Check)
