"""What a sweep varies: `KEY=LOW..HIGH[:STEP]` or `KEY=1,2,5`."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from os import PathLike
from typing import Any

from belote_sim.analysis.duels import Duel
from belote_sim.errors import InputError, quoted, unknown
from belote_sim.notation.rules import parse_option
from belote_sim.notation.spelling import parse_number, spell
from belote_sim.strategy.definition import ROLES
from belote_sim.strategy.teams import Team

MAX_POINTS = 500

Vary = str | Sequence[str] | Mapping[str, Any]


@dataclass(frozen=True)
class Axis:
    """`key` as typed, the part of a duel that it sets, its name there, and its values."""

    key: str
    owner: Any
    name: str
    values: list[Any]

    def applied(self, duel: Duel, value: Any) -> Duel:
        if self.owner == "rules":
            return duel._replace(rules=duel.rules.changed({self.name: value}))
        return duel._replace(a=duel.a.using(self.owner, {self.name: value}))

    @property
    def has_edges(self) -> bool:
        """Whether a better value could lie beyond the ends."""
        numeric = type(self.values[0]) in (int, float)
        return numeric and self.owner != "rules" and len(self.values) > 1


def spelled(vary: Vary) -> list[str]:
    """The axes as on a command line. From Python they may also map keys to values."""
    if isinstance(vary, Mapping):
        return [f"{key}={_spelled_values(values)}" for key, values in vary.items()]
    texts = [vary] if isinstance(vary, str) else vary
    if not isinstance(texts, Sequence) or not all(isinstance(text, str) for text in texts):
        raise InputError(f"vary must be text such as 'threshold=30..60:5', not {quoted(vary)}.")
    return list(texts)


def _spelled_values(values: Any) -> str:
    if isinstance(values, str) or not hasattr(values, "__len__"):
        return spell(values)
    _check_size(len(values))
    return ",".join(map(spell, values))


def parse_axes(texts: list[str], team: Team) -> list[Axis]:
    if not 1 <= len(texts) <= 2:
        raise InputError(
            f"A sweep varies one parameter for a curve or two for a grid, not {len(texts)}."
        )
    axes = [_parse_axis(text, team) for text in texts]
    if len({(axis.owner, axis.name) for axis in axes}) < len(axes):
        raise InputError(f"{axes[0].key} is varied twice.")
    _check_size(len(axes[0].values) * (len(axes[1].values) if axes[1:] else 1))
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
    owner, name = _owner_of(key.lower(), team)
    given = _range(rest) if ".." in rest else [v for v in rest.split(",") if v.strip()]
    if not given:
        raise InputError(f"{quoted(text)} has no values.")
    _check_size(len(given))
    values: list[Any]
    if owner == "rules":
        values = [parse_option(name, value) for value in given]
    else:
        values = [team.role(owner).checked(name, value.strip()) for value in given]
        values = [str(value) if isinstance(value, PathLike) else value for value in values]
    if len(set(values)) < len(values):
        raise InputError(f"{quoted(text)} has a value twice.")
    return Axis(key, owner, name, values)


def _owner_of(key: str, team: Team) -> tuple[Any, str]:
    owner, dot, name = key.rpartition(".")
    if dot:
        if owner not in (*ROLES, "rules"):
            raise unknown("prefix", owner, (*ROLES, "rules"))
        return owner, name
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
    values = [low + step * index for index in range(int((high - low) / step) + 1)]
    # Both ends are included, also when the step does not land on the upper one.
    return [f"{value:f}" for value in values + [high] * (values[-1] != high)]
