"""What a sweep varies: `KEY=LOW..HIGH[:STEP]` or `KEY=1,2,5`."""

import math
import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path

from belote_sim.errors import InputError, quoted, unknown
from belote_sim.notation.rules import parse_option
from belote_sim.notation.spelling import parse_number, spell
from belote_sim.strategy.definition import ROLES, Role
from belote_sim.strategy.teams import Team
from belote_sim.studies.shared.duels import Duel
from belote_sim.studies.shared.teams import ParamValue

MAX_POINTS = 500
_PREFIXES: dict[str, Role | None] = {"bidder": "bidder", "player": "player", "rules": None}
_DASHED_RANGE = re.compile(r"(?P<low>-?[0-9.]+) *(?:[-–—…]|to|à) *(?P<rest>[0-9.:]+)")

Vary = str | Sequence[str] | Mapping[str, object]


@dataclass(frozen=True)
class Axis:
    """`key` is as typed. It sets the parameter `name` of a role, or with no role, a rule option."""

    key: str
    role: Role | None
    name: str
    values: list[ParamValue]

    @property
    def full_name(self) -> str:
        return f"{self.role or 'rules'}.{self.name}"

    def applied(self, duel: Duel, value: ParamValue) -> Duel:
        if self.role is None:
            return duel._replace(rules=duel.rules.changed({self.name: value}))
        return duel._replace(a=duel.a.using(self.role, {self.name: value}))

    def is_at_edge(self, value: ParamValue) -> bool:
        """Whether a better value than this could lie beyond the ends."""
        numeric = type(value) in (int, float)
        if self.role is None or not numeric or len(self.values) == 1:
            return False
        return value in (min(self.values), max(self.values))


def spelled(vary: Vary) -> list[str]:
    """The axes as on a command line. From Python they may also map keys to values."""
    if isinstance(vary, Mapping):
        return [f"{key}={_spelled_values(values)}" for key, values in vary.items()]
    texts = [vary] if isinstance(vary, str) else vary
    if not isinstance(texts, Sequence) or not all(isinstance(text, str) for text in texts):
        raise InputError(f"vary must be text such as 'threshold=30..60:5', not {quoted(vary)}.")
    return list(texts)


def _spelled_values(values: object) -> str:
    if isinstance(values, str) or not isinstance(values, Collection):
        return spell(values)
    _check_size(len(values))
    return ",".join(map(spell, values))


def parse_axes(texts: list[str], team: Team) -> list[Axis]:
    if not 1 <= len(texts) <= 2:
        raise InputError(
            f"A sweep varies one parameter for a curve or two for a grid, not {len(texts)}."
        )
    axes = [_parse_axis(text, team) for text in texts]
    if len({axis.full_name for axis in axes}) < len(axes):
        raise InputError(f"{axes[0].key} is varied twice.")
    _check_size(math.prod(len(axis.values) for axis in axes))
    return axes


def _check_size(points: int) -> None:
    if points > MAX_POINTS:
        raise InputError(
            f"That sweep has {points:,} points, and the limit is {MAX_POINTS}. "
            "Use a larger step or a narrower range."
        )


def _parse_axis(text: str, team: Team) -> Axis:
    key, equals, rest = (part.strip() for part in text.partition("="))
    if not (key and equals):
        raise InputError(f"{quoted(text)} is not of the form KEY=LOW..HIGH[:STEP] or KEY=1,2,5.")
    role, name = _role_of(key.lower(), team)
    given = _range(rest) if ".." in rest else [v for v in rest.split(",") if v.strip()]
    if not given:
        raise InputError(f"{quoted(text)} has no values.")
    _check_size(len(given))
    try:
        values = _checked(given, team, role, name)
    except InputError:
        if dashed := _DASHED_RANGE.fullmatch(rest):
            meant = f"{key}={dashed['low']}..{dashed['rest']}"
            raise InputError(f"A range has two dots: write {quoted(meant)}.") from None
        raise
    if len(set(values)) < len(values):
        raise InputError(f"{quoted(text)} has a value twice.")
    return Axis(key, role, name, values)


def _checked(given: list[str], team: Team, role: Role | None, name: str) -> list[ParamValue]:
    if role is None:
        return [parse_option(name, value) for value in given]
    checked = [team.role(role).checked(name, value.strip()) for value in given]
    return [str(value) if isinstance(value, Path) else value for value in checked]


def _role_of(key: str, team: Team) -> tuple[Role | None, str]:
    """Whose parameter a key is, or None for a rule option; and its name there."""
    prefix, dot, name = key.rpartition(".")
    if dot:
        if prefix not in _PREFIXES:
            raise unknown("prefix", prefix, _PREFIXES)
        return _PREFIXES[prefix], name
    params = {role: [p.lower() for p in team.role(role).params] for role in ROLES}
    owners = [role for role in ROLES if name in params[role]]
    if len(owners) > 1 and not team.is_one_bot:
        raise InputError(
            f"Both the bidder and the player of {team} have {name}. "
            f"Write bidder.{name} or player.{name}."
        )
    if not owners:
        error = unknown(f"parameter of {team}", name, [p for role in ROLES for p in params[role]])
        raise InputError(f"{error} For a rule, write rules.OPTION.")
    return owners[0], name


def _range(text: str) -> list[str]:
    span, colon, stride = text.partition(":")
    low, high = (parse_number(end) for end in span.split("..", 1))
    step = parse_number(stride) if colon else Decimal(1)
    if low is None or high is None or step is None or "..." in text:
        raise InputError(f"{quoted(text)} is not a range. Write LOW..HIGH or LOW..HIGH:STEP.")
    if step <= 0:
        raise InputError(f"The step in {quoted(text)} must be above zero.")
    if high < low:
        raise InputError(f"The range {quoted(text)} runs backward. Write the lower end first.")
    _check_size(int((high - low) / step) + 1)
    steps = [low + step * index for index in range(int((high - low) / step) + 1)]
    if steps[-1] != high:  # both ends are included, also when the step does not land on this one
        steps.append(high)
    return [f"{value:f}" for value in steps]
