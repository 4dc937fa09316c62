"""`belote-sim replay`."""

from __future__ import annotations

from typing import TYPE_CHECKING

from belote_sim.commands.options import RECORDS, RUNS, ReadsRecords
from belote_sim.commands.request import FLAG, Request, argument, function_of, option

if TYPE_CHECKING:
    from dataclasses import KW_ONLY

    from belote_sim.notation.reading import Records
    from belote_sim.studies.shared.presentation.replayed import Replayed


class ReplayRecords(ReadsRecords, Request["list[Replayed]"]):
    """Were these deals legal, and what do they score?

    It stops at the first that is wrong.
    """

    topic = RUNS

    file: Records = argument(
        "Deal records; - is standard input. In Python, also records as dictionaries.", RECORDS
    )
    _: KW_ONLY
    match: bool = option(
        "The records are one match, in order: keep its score sheet.", FLAG, default=False
    )

    def answer(self) -> list[Replayed]:
        from belote_sim.studies.replay.replaying import replay_each

        return [deal for _, deal in replay_each(self.file, self.rules, self.match)]

    def print_answer(self, as_json: bool) -> None:
        import json

        from belote_sim.render.text import printable
        from belote_sim.studies.replay.replaying import replay_each

        for place, deal in replay_each(self.file, self.rules, self.match):
            print(json.dumps(deal) if as_json else printable(f"{place}\n{deal}\n"))


replay = function_of(ReplayRecords)
