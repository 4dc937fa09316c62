"""What a sweep varies: `KEY=LOW..HIGH[:STEP]` or `KEY=1,2,5`.

The team chooses its own parameters. Every other axis is a *condition*: it has no best value.
"""

import math
import re
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from decimal import Decimal
from itertools import product
from pathlib import Path

from belote_sim.errors import InputError, quoted, unknown
from belote_sim.game.rules import OPTIONS
from belote_sim.notation.rules import Rules, parse_option, parse_rules
from belote_sim.notation.spelling import spell
from belote_sim.plugins.catalogue import Catalogue
from belote_sim.plugins.definition import ROLES, Role, Strategy
from belote_sim.plugins.teams import Team
from belote_sim.studies.shared.duels.mirrored import Duel
from belote_sim.studies.shared.duels.varying import (
    Vary,
    owner_of,
    parse_range,
    refuse_a_dashed_range,
)
from belote_sim.studies.shared.presentation.teams import ParamValue
from belote_sim.studies.sweep.layout import AGAINST, OPPONENT, RULE_SET, RULES

MAX_POINTS = 500
_MOST_PARAMETERS = 2
_PREFIXES = (*ROLES, "rules", "against")
_BETWEEN_NAMES = re.compile(r",(?![^,:=]*=)")  # not the comma in points:jack=30,nine=20


@dataclass(frozen=True)
class Axis:
    """`key` is as typed, and `full_name` is the same however it was typed."""

    key: str
    full_name: str
    values: list[ParamValue]

    @property
    def is_a_condition(self) -> bool:
        return True

    def applied(self, duel: Duel, value: ParamValue) -> Duel:
        raise NotImplementedError

    def is_at_edge(self, value: ParamValue) -> bool:
        """Whether a better value than this could lie beyond the ends."""
        if self.is_a_condition or type(value) not in (int, float) or len(self.values) == 1:
            return False
        return value in (min(self.values), max(self.values))


@dataclass(frozen=True)
class RuleAxis(Axis):
    def applied(self, duel: Duel, value: ParamValue) -> Duel:
        return duel._replace(rules=duel.rules.changed({self.full_name.removeprefix(RULES): value}))


@dataclass(frozen=True)
class RuleSetAxis(Axis):
    rules: dict[ParamValue, Rules]

    def applied(self, duel: Duel, value: ParamValue) -> Duel:
        return duel._replace(rules=self.rules[value])


@dataclass(frozen=True)
class OpponentAxis(Axis):
    teams: dict[ParamValue, Team]

    def applied(self, duel: Duel, value: ParamValue) -> Duel:
        return duel._replace(b=self.teams[value])


@dataclass(frozen=True)
class RoleAxis(Axis):
    """Who bids or who plays: on both sides, or for the opponent alone."""

    strategies: dict[ParamValue, Strategy]

    def applied(self, duel: Duel, value: ParamValue) -> Duel:
        strategy = self.strategies[value]
        seated = Team.with_bidder if strategy.role == "bidder" else Team.with_player
        team = duel.a if self.full_name.startswith(AGAINST) else seated(duel.a, strategy)
        return Duel(team, seated(duel.b, strategy), duel.rules)


@dataclass(frozen=True)
class ParameterAxis(Axis):
    role: Role
    name: str

    @property
    def is_a_condition(self) -> bool:
        return self.full_name.startswith(AGAINST)

    def applied(self, duel: Duel, value: ParamValue) -> Duel:
        if self.is_a_condition:
            return duel._replace(b=duel.b.using(self.role, {self.name: value}))
        return duel._replace(a=duel.a.using(self.role, {self.name: value}))


# A whole is set before its parts: a team, then its strategies, then their parameters.
_ORDER = RuleSetAxis, RuleAxis, OpponentAxis, RoleAxis, ParameterAxis


def changes_who_sits(axis: Axis) -> bool:
    return isinstance(axis, OpponentAxis | RoleAxis)


def duel_at(duel: Duel, axes: Iterable[Axis], params: Mapping[str, ParamValue]) -> Duel:
    for axis in sorted(axes, key=lambda axis: _ORDER.index(type(axis))):
        duel = axis.applied(duel, params[axis.key])
    return duel


def line_ups(duel: Duel, axes: Iterable[Axis]) -> list[Duel]:
    """The duel with each choice of bidders and players, before any parameter or rule is set."""
    roles = list(filter(changes_who_sits, axes))
    _check_size(math.prod(len(axis.values) for axis in roles))
    keys, choices = [axis.key for axis in roles], product(*(axis.values for axis in roles))
    return [duel_at(duel, roles, dict(zip(keys, values, strict=True))) for values in choices]


def spell_values(values: object) -> str:
    if isinstance(values, str) or not isinstance(values, Collection):
        return spell(values)
    _check_size(len(values))
    return ",".join(map(spell, values))


class Finder:
    """Strategies and teams by their spelling. From Python, the values may be strategies that the
    catalogue does not know."""

    def __init__(self, vary: Vary, catalogue: Catalogue) -> None:
        self._catalogue = catalogue
        self._given: dict[tuple[Role, str], Strategy] = {}
        lists = vary.values() if isinstance(vary, Mapping) else ()
        values = (
            each for own in lists for each in (own if isinstance(own, list | tuple) else [own])
        )
        for each in (value for value in values if isinstance(value, Strategy)):
            known = self._given.setdefault((each.role, str(each)), each)
            if known.definition is not each.definition:
                raise InputError(f"Two strategies are spelled {each}. Give one another `name`.")

    def strategy(self, role: Role, text: str) -> Strategy:
        return self._catalogue.strategy(role, self._given.get((role, text), text))

    def team(self, text: str) -> Team:
        given = (self._given[role, text] for role in ROLES if (role, text) in self._given)
        return self._catalogue.team(next(given, None) or text)


def rule_sets(texts: list[str]) -> list[Rules]:
    """Those of `rules=classic,ffb`, if that is varied. They are needed before any team is found."""
    named = (_names(values) for key, values in map(_split, texts) if key.lower() == RULE_SET)
    return [parse_rules(text, in_matches=True) for text in next(named, [])]


def parse_axes(texts: list[str], duel: Duel, find: Finder) -> list[Axis]:
    if not texts:
        raise InputError("A sweep varies one parameter for a curve or two for a grid, not 0.")
    settings = [_split(text) for text in texts]
    named = {
        index: axis
        for index, (key, values) in enumerate(settings)
        if (axis := _axis_of_names(key, values, duel, find))
    }
    duels = line_ups(duel, named.values())
    axes = [named.get(index) or _other_axis(*each, duels) for index, each in enumerate(settings)]
    names: set[str] = set()
    for axis, text in zip(axes, texts, strict=True):
        if len(set(axis.values)) < len(axis.values):
            raise InputError(f"{quoted(text)} has a value twice.")
        if axis.full_name in names:
            raise InputError(f"{axis.key} is varied twice.")
        names.add(axis.full_name)
    for role in ROLES:
        if {role, AGAINST + role} <= names:
            raise InputError(f"{role} is set on both sides, so {AGAINST}{role} is varied twice.")
    if (count := sum(not axis.is_a_condition for axis in axes)) > _MOST_PARAMETERS:
        raise InputError(
            f"A sweep varies one parameter for a curve or two for a grid, not {count}. "
            "For more, use tune."
        )
    _check_size(math.prod(len(axis.values) for axis in axes))
    return axes


def _check_size(points: int) -> None:
    if points > MAX_POINTS:
        raise InputError(
            f"That sweep has {points:,} points, and the limit is {MAX_POINTS}. "
            "Use a larger step or a narrower range."
        )


def _split(text: str) -> tuple[str, str]:
    key, equals, values = (part.strip() for part in text.partition("="))
    if not (key and equals):
        raise InputError(f"{quoted(text)} is not of the form KEY=LOW..HIGH[:STEP] or KEY=1,2,5.")
    if not values.replace(",", "").strip():
        raise InputError(f"{quoted(text)} has no values.")
    return key, values


def _names(values: str) -> list[str]:
    names = [text.strip() for text in _BETWEEN_NAMES.split(values) if text.strip()]
    _check_size(len(names))
    return names


def _axis_of_names(key: str, values: str, duel: Duel, find: Finder) -> Axis | None:
    """A strategy's own parameter comes first, should it be called `bidder`, say."""
    full_name = key.lower()
    if full_name == RULE_SET:
        sets = rule_sets([f"{key}={values}"])
        spelled: list[ParamValue] = list(map(str, sets))
        return RuleSetAxis(key, full_name, spelled, dict(zip(spelled, sets, strict=True)))
    name = full_name.removeprefix(AGAINST)
    team = duel.b if full_name.startswith(AGAINST) else duel.a
    if any(team.role(role).having(name) for role in ROLES):
        return None
    if full_name == OPPONENT:
        spelled, teams = [*_names(values)], list(map(find.team, _names(values)))
        return OpponentAxis(key, full_name, spelled, dict(zip(spelled, teams, strict=True)))
    for role in (role for role in ROLES if role == name):
        found = [find.strategy(role, text) for text in _names(values)]
        spelled = list(map(str, found))
        return RoleAxis(key, full_name, spelled, dict(zip(spelled, found, strict=True)))
    return None


def _other_axis(key: str, values: str, duels: list[Duel]) -> Axis:
    given = _range(values) if ".." in values else [v for v in values.split(",") if v.strip()]
    _check_size(len(given))
    prefix, dot, option = key.lower().partition(".")
    if dot and prefix not in _PREFIXES:
        raise unknown("prefix", prefix, _PREFIXES)
    try:
        if key.lower().startswith(RULES):
            return RuleAxis(key, key.lower(), [parse_option(option, value) for value in given])
        return _parameter_axis(key, given, duels)
    except InputError as error:
        if prefix in OPTIONS:
            raise InputError(f"{error} For the rule, write {RULES}{prefix}.") from None
        refuse_a_dashed_range(key, values)
        raise


def _parameter_axis(key: str, given: list[str], duels: list[Duel]) -> Axis:
    """Each of the teams that the sweep seats must take every value."""
    side = AGAINST if key.lower().startswith(AGAINST) else ""
    teams = [duel.b if side else duel.a for duel in duels]
    role, name = owner_of(key[len(side) :], teams[0])
    checked = [[team.role(role).checked(name, text.strip()) for text in given] for team in teams]
    values = [str(value) if isinstance(value, Path) else value for value in checked[0]]
    return ParameterAxis(key, f"{side}{role}.{name}", values, role, name)


def _range(text: str) -> list[str]:
    low, high, step = parse_range(text)
    step = step or Decimal(1)
    count = int((high - low) / step) + 1
    _check_size(count)
    steps = [low + step * index for index in range(count)]
    if steps[-1] != high:  # both ends are included, also when the step does not land on this one
        steps.append(high)
    return [f"{value:f}" for value in steps]
