"""What all studies have in common. Making one checks its input; `play` does the work."""

from dataclasses import dataclass
from typing import Any, ClassVar

from belote_sim.notation.rules import Rules, parse_rules
from belote_sim.runner.session import Session
from belote_sim.strategy.catalogue import Catalogue, TeamLike
from belote_sim.strategy.teams import Team

Rows = list[dict[str, Any]]


@dataclass
class Findings:
    """What `--json` prints, and the tables, all as plain JSON values."""

    summary: dict[str, Any]
    tables: dict[str, Rows]


class Study:
    command: ClassVar[str]
    size_argument: ClassVar[str] = "deals"
    teams_wanted: ClassVar[str] = "at most two"
    can_keep_deals: ClassVar[bool] = False

    def __init__(self, catalogue: Catalogue, rules: str) -> None:
        self.catalogue = catalogue
        self.rules: Rules = parse_rules(rules)
        self.teams: list[Team] = []
        # As a command line or an experiment file would give them.
        self.arguments: dict[str, Any] = {"teams": [], "rules": str(self.rules)}
        self.inputs = ""  # what it read from files, so that a saved run notices a change
        self.keeps_deals = False
        self.writes_records = False

    def add_team(self, given: TeamLike, argument: str = "teams") -> Team:
        team = self.catalogue.team(given)
        typed = given if isinstance(given, str) else str(team)
        self.arguments[argument] = (
            [*self.arguments[argument], typed] if argument == "teams" else typed
        )
        self.teams.append(team)
        return team

    def play(self, session: Session) -> Findings:
        raise NotImplementedError
