"""The levels of play at which bidding advice is checked, and the teams of those commands."""

from typing import NamedTuple

from belote_sim.notation.rules import Rules
from belote_sim.plugins.catalogue import Catalogue, TeamLike
from belote_sim.plugins.teams import Team
from belote_sim.runs.session import Stage
from belote_sim.runs.storage.identity import described, digest
from belote_sim.studies.shared.advice.options import REFERENCE_TEAM
from belote_sim.studies.shared.duels.mirrored import Duel

LEVELS = {
    "beginners": "folk+greedy",
    "club players": "points+heuristic",
    "strong players": REFERENCE_TEAM,
}


def named_team(catalogue: Catalogue, given: TeamLike) -> tuple[Team, str]:
    """The team, with a role that is left out filled from the reference team, and a spelling of it
    that names both roles: a saved run keeps that, so its meaning rests on no default."""
    team = catalogue.filling_from(REFERENCE_TEAM).team(given)
    names_both = isinstance(given, str) and team == catalogue.team(given)
    return team, str(given) if names_both else str(team)


class TableLevel(NamedTuple):
    """One team in all four seats."""

    name: str
    duel: Duel
    version: str  # of its strategies, which are no part of the run's identity

    def stage(self, question: str = "") -> Stage:
        return Stage(f"level {self.duel.a} {self.version} {question}", f"deals among {self.name}")


def table_levels(catalogue: Catalogue, rules: Rules) -> list[TableLevel]:
    levels = []
    for name, spelled in LEVELS.items():
        team = catalogue.team(spelled)
        version = digest([described(strategy, catalogue)["hash"] for strategy in team.strategies])
        levels.append(TableLevel(name, Duel(team, team, rules), version[:16]))
    return levels
