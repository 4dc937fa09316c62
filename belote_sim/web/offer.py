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
from belote_sim.plugins.catalogue import Catalogue, check_contracts
from belote_sim.plugins.teams import Team
from belote_sim.studies.shared.advice.levels import LEVELS
from belote_sim.studies.shared.advice.options import REFERENCE_TEAM
from belote_sim.web.asks import UnderRules

_CONTRACTS = ("suits", "all")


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
        self._names = [*LEVELS.values(), self._partner, self._opponents, *loaded]
        self._usual_game = usual.changed({"contracts": "suits"})  # those have a menu of their own
        self._games = {str(each): each for each in (*map(parse_rules, PRESETS), self._usual_game)}
        self._teams = {
            name: {each: self._that_know(game.changed({"contracts": each})) for each in _CONTRACTS}
            for name, game in self._games.items()
        }

    def _that_know(self, rules: Rules) -> list[str]:
        teams = []
        for name in self._names:
            with suppress(InputError):  # it is for the other auction, or for suits alone
                teams.append(str(self.team(rules, name)))
        return list(dict.fromkeys(teams))

    def team(self, rules: Rules, name: str) -> Team:
        team = self._catalogue.under(rules.auction).team(name)
        check_contracts(team.strategies, rules)
        return team

    def seed(self) -> int:
        """For a new match, or a new search for problems."""
        return secrets.randbits(62) if self._seed is None else self._seed

    def rules(self, ask: UnderRules) -> Rules:
        _check(ask.rules, self._games)
        return self._games[ask.rules].changed(ask.model_dump(include={"direction", "contracts"}))

    def check_teams(self, rules: Rules, *teams: str) -> None:
        offered = self._that_know(rules)
        for team in teams:
            _check(team, offered)

    def described(self) -> JsonObject:
        usual = self._usual
        return {
            "rules": str(self._usual_game),
            "direction": usual.seating.direction if usual.states_direction else None,
            "contracts": usual.options["contracts"],
            "partner": self._partner,
            "opponents": self._opponents,
            "levels": {team: level for level, team in LEVELS.items()},
            "games": {name: self._game(name) for name in self._teams},
        }

    def _game(self, name: str) -> JsonObject:
        rules = self._games[name]
        return {
            "title": self._usual.title if name == str(self._usual_game) else "",
            "auction": rules.auction.name,
            "first_cards": rules.auction.first_cards,
            "declarations": rules.options["declarations"],
            "teams": self._teams[name],
        }


def _check(name: str, offered: Collection[str]) -> None:
    if name not in offered:
        raise InputError(say("This table does not offer that choice. Reload the page."))
