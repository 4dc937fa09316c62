"""The rules and teams among which the page may choose.

A request only ever picks one of these. It cannot spell its own, since a strategy's parameters may
name a file or ask for any amount of work.
"""

import secrets
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path

from belote_sim.errors import InputError
from belote_sim.fields import JsonObject
from belote_sim.game.rules import PRESETS
from belote_sim.language import say
from belote_sim.notation.rules import Rules, parse_rules
from belote_sim.notation.spelling import parse_seed
from belote_sim.plugins.catalogue import Catalogue
from belote_sim.plugins.teams import Team
from belote_sim.studies.shared.advice.levels import LEVELS
from belote_sim.studies.shared.advice.options import REFERENCE_TEAM


class Offer:
    """`rules`, `partner` and `opponents` are those that the page proposes first."""

    def __init__(
        self,
        catalogue: Catalogue,
        rules: str | Path,
        partner: str,
        opponents: str,
        seed: int | None,
    ) -> None:
        self._catalogue = catalogue.filling_from(REFERENCE_TEAM)
        self._usual = usual = parse_rules(rules, in_matches=True)
        self._seed = None if seed is None else parse_seed(seed)
        self._partner, self._opponents = (
            str(self.team(usual, name)) for name in (partner, opponents)
        )
        plugins = [*catalogue.installed, *catalogue.plugins]
        loaded = [strategy.name for plugin in plugins for strategy in plugin.strategies]
        loaded += [bot.command.name for bot in catalogue.bots]
        names = [*LEVELS.values(), self._partner, self._opponents, *loaded]
        every = [*map(parse_rules, PRESETS), usual]
        self._teams = {str(each): self._that_know(each, names) for each in every}

    def _that_know(self, rules: Rules, names: list[str]) -> list[str]:
        teams = []
        for name in names:
            with suppress(InputError):  # it is for the other auction
                teams.append(str(self.team(rules, name)))
        return list(dict.fromkeys(teams))

    def team(self, rules: Rules, name: str) -> Team:
        return self._catalogue.under(rules.auction).team(name)

    def seed(self) -> int:
        """For a new match, or a new search for problems."""
        return secrets.randbits(62) if self._seed is None else self._seed

    def rules(self, name: str, direction: str) -> Rules:
        _check(name, self._teams)
        return parse_rules(name, in_matches=True).changed({"direction": direction})

    def check_teams(self, rules_name: str, *teams: str) -> None:
        for team in teams:
            _check(team, self._teams[rules_name])

    def described(self) -> JsonObject:
        usual = self._usual
        return {
            "rules": str(usual),
            "direction": usual.seating.direction if usual.states_direction else None,
            "partner": self._partner,
            "opponents": self._opponents,
            "levels": {team: level for level, team in LEVELS.items()},
            "games": {name: self._game(name) for name in self._teams},
        }

    def _game(self, name: str) -> JsonObject:
        rules = parse_rules(name, in_matches=True)
        return {
            "title": self._usual.title if name == str(self._usual) else "",
            "auction": rules.auction.name,
            "first_cards": rules.auction.first_cards,
            "declarations": rules.options["declarations"],
            "teams": self._teams[name],
        }


def _check(name: str, offered: Collection[str]) -> None:
    if name not in offered:
        raise InputError(say("This table does not offer that choice. Reload the page."))
