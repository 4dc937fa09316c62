"""The levels of play at which advice is checked. A level changes the others, and not the asker."""

from typing import NamedTuple

from belote_sim.language import marked
from belote_sim.plugins.catalogue import Catalogue
from belote_sim.plugins.teams import Team
from belote_sim.runs.session import Stage
from belote_sim.studies.shared.advice.options import REFERENCE_TEAM

LEVELS = {
    marked("beginners"): "folk+greedy",
    marked("club players"): "points+heuristic",
    marked("strong players"): REFERENCE_TEAM,
}


class TableLevel(NamedTuple):
    """One team in the three other seats."""

    name: str
    team: Team

    def stage(self, question: str = "", unit: str = "deals") -> Stage:
        return Stage(f"level {self.team} {question}", f"{unit} among {self.name}")


def table_levels(catalogue: Catalogue) -> list[TableLevel]:
    return [TableLevel(name, catalogue.team(spelled)) for name, spelled in LEVELS.items()]
