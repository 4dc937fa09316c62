"""`belote-sim solve`."""

from __future__ import annotations

from typing import TYPE_CHECKING

from belote_sim.commands.options import CARD_PLAY, RECORDS, ReadsRecords, UsesWorkers
from belote_sim.commands.request import FLAG, Request, argument, function_of, option

if TYPE_CHECKING:
    from dataclasses import KW_ONLY

    from belote_sim.notation.reading import Records
    from belote_sim.studies.solve.solving import Solved


class Solve(ReadsRecords, UsesWorkers, Request["list[Solved]"]):
    """What is each position worth with all cards known?

    It gives the trick points if both teams play on perfectly.
    """

    topic = CARD_PLAY

    file: Records = argument(
        "Deal records, whose play may stop anywhere; - is standard input.", RECORDS
    )
    _: KW_ONLY
    all_cards: bool = option("Also solve the position after each legal card.", FLAG, default=False)

    def answer(self) -> list[Solved]:
        from belote_sim.studies.solve.solving import solve_each

        solutions = solve_each(self.file, self.rules, self.all_cards, self.workers)
        return [solved for _, solved in solutions]

    def print_answer(self, as_json: bool) -> None:
        import json

        from belote_sim.studies.solve.solving import as_text, solve_each

        for place, solved in solve_each(self.file, self.rules, self.all_cards, self.workers):
            print(json.dumps(solved) if as_json else as_text(place, solved))


solve = function_of(Solve)
