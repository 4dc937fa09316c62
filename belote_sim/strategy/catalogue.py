"""Finds strategies by name, and makes teams of them."""

import logging
import os
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from importlib import metadata
from pathlib import Path
from typing import Any

from belote_sim.errors import InputError, quoted, unknown
from belote_sim.notation.spelling import split_settings
from belote_sim.strategy.definition import Role, Strategy
from belote_sim.strategy.plugins import Plugin, bundled, load_plugin, strategies_among

ROLES: tuple[Role, Role] = ("bidder", "player")
DEFAULTS = {"bidder": "points", "player": "heuristic"}
DEFAULT_TEAM = "+".join(DEFAULTS.values())

ENTRY_POINTS = "belote_sim.strategies"

_log = logging.getLogger("belote_sim")
_PLUS = re.compile(r"\+(?![0-9.])")  # not the sign in =+5 or 1e+5
_UNDECORATED = "Mark a function with @bidder or @player."

TeamLike = str | Strategy | tuple[str | Strategy, str | Strategy]
Loads = str | Path | Sequence[str | Path]


@dataclass(frozen=True)
class Team:
    """A partnership: both of its seats use the same bidder and the same player."""

    bidder: Strategy
    player: Strategy

    @property
    def is_one_bot(self) -> bool:
        """Whether one instance of a class both bids and plays, with one set of parameters."""
        return self.bidder._has_memory and self.bidder._function is self.player._function

    def using(self, role: Role, params: dict[str, Any]) -> "Team":
        roles = ROLES if self.is_one_bot else (role,)
        return replace(self, **{each: getattr(self, each).using(**params) for each in roles})

    def at_defaults(self) -> "Team":
        return Team(*(s.using(**s._defaults) for s in (self.bidder, self.player)))

    def describe(self) -> dict[str, Any]:
        """The team as a result names it."""
        strategies = {role: getattr(self, role) for role in ROLES}
        return {"team": str(self), "sees_all_cards": self.player._sees_all_cards} | {
            role: {"name": s.name, "params": plain_params(s)} for role, s in strategies.items()
        }

    def __str__(self) -> str:
        return f"{self.bidder}+{self.player}"


def plain_params(strategy: Strategy) -> dict[str, Any]:
    """Its parameters as JSON values."""
    return {k: str(v) if isinstance(v, Path) else v for k, v in strategy.params.items()}


@cache
def shipped_plugin() -> Plugin:
    return load_plugin(bundled("strategies"))


@cache
def _installed() -> list[Plugin]:
    """Each entry point names a module, or a strategy in one."""
    plugins = []
    for entry in metadata.entry_points(group=ENTRY_POINTS):
        try:
            loaded = entry.load()
        except Exception as error:  # one broken package must not take the others away
            _log.warning("Cannot load the installed strategies %s: %r", entry.value, error)
            continue
        values = [loaded] if isinstance(loaded, Strategy) else vars(loaded).values()
        plugins.append(Plugin("", Path(entry.module), Path(), list(strategies_among(values))))
    return plugins


class Catalogue:
    """The shipped strategies, those of installed packages, and those of some plug-ins."""

    def __init__(self, load: Loads = ()) -> None:
        paths = [load] if isinstance(load, str | os.PathLike) else load or ()
        self.plugins = [load_plugin(path) for path in dict.fromkeys(paths)]
        self.installed = _installed()
        self.strategies: dict[Role, dict[str, Strategy]] = {role: {} for role in ROLES}
        for plugin in (shipped_plugin(), *self.installed, *self.plugins):
            for strategy in plugin.strategies:
                self._add(strategy)

    def _add(self, strategy: Strategy) -> None:
        other = self.strategies[strategy.role].setdefault(strategy.name, strategy)
        if other._definition != strategy._definition:
            files = [s._source_file for s in (other, strategy)]
            raise InputError(
                f"Two {strategy.role}s are named {strategy.name}: in {files[0]} and {files[1]}. "
                "Rename one, or load it as LABEL=PATH."
            )

    def team(self, given: TeamLike) -> Team:
        """The team for `BIDDER+PLAYER`, a lone name, a strategy, or a pair of them."""
        parts = _PLUS.split(given) if isinstance(given, str) else given
        if isinstance(parts, Strategy):
            chosen = {s.role: replace(s, params=parts.params) for s in strategies_among([parts])}
        elif not isinstance(parts, tuple | list) or not 1 <= len(parts) <= 2 or "" in parts:
            raise InputError(
                f"A team is BIDDER+PLAYER or one of the two, not {quoted(given)}. "
                + (_UNDECORATED if callable(given) else f"For example: {DEFAULT_TEAM}.")
            )
        elif len(parts) == 2:
            chosen = {role: self._find(role, part) for role, part in zip(ROLES, parts, strict=True)}
        else:
            return self._lone(parts[0]) if isinstance(parts[0], str) else self.team(parts[0])
        return self._filled(chosen)

    def _filled(self, chosen: dict[Role, Strategy]) -> Team:
        team = Team(*(chosen.get(role) or self.strategies[role][DEFAULTS[role]] for role in ROLES))
        if team.is_one_bot:
            both = team.bidder._changed | team.player._changed
            if not team.bidder._changed.items() <= both.items():
                raise InputError(f"In {team}, one instance bids and plays: give it one value each.")
            team = team.using("bidder", both)
        return team

    def _lone(self, text: str) -> Team:
        name, settings = split_settings(text)
        found = {role: named[name] for role, named in self.strategies.items() if name in named}
        if not found:
            raise unknown(
                "strategy", name, [n for named in self.strategies.values() for n in named]
            )
        for key, value in settings.items():
            having = [role for role, s in found.items() if key in map(str.lower, s.params)]
            for role in having or list(found):
                found[role] = found[role].using(**{key: value})
        return self._filled(found)

    def _find(self, role: Role, given: Any) -> Strategy:
        if isinstance(given, Strategy):
            for strategy in strategies_among([given]):
                if strategy.role == role:
                    return replace(strategy, params=given.params)
            name = given.name
        elif not isinstance(given, str):
            raise InputError(f"{quoted(given)} is not a strategy. {_UNDECORATED}")
        else:
            name, settings = split_settings(given)
            if name in self.strategies[role]:
                return self.strategies[role][name].using(**settings)
            if not any(name in named for named in self.strategies.values()):
                raise unknown(role, name, self.strategies[role])
        raise InputError(f"{name} is not a {role}. A team is BIDDER+PLAYER, in that order.")
