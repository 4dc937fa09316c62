"""What `--vary` means to `sweep` and to `tune` alike."""

import re
from collections.abc import Callable, Mapping, Sequence
from decimal import Decimal

from belote_sim.errors import InputError, quoted, unknown
from belote_sim.fields import Named
from belote_sim.notation.spelling import parse_number
from belote_sim.plugins.definition import ROLES, Role
from belote_sim.plugins.teams import Team
from belote_sim.studies.shared.presentation.teams import ParamValue

Vary = str | Sequence[str] | Mapping[str, object]
Params = Named[ParamValue]

_OF_A_TURN = ("position", "seat", "round")
_DASHED_RANGE = re.compile(r"(?P<low>-?[0-9.]+) *(?:[-–—…]|to|à) *(?P<rest>[0-9.:]+)")


def spelled(vary: Vary, spell_values: Callable[[object], str]) -> list[str]:
    """The option as on a command line. From Python it may also map keys to values."""
    if isinstance(vary, Mapping):
        return [f"{key}={spell_values(values)}" for key, values in vary.items()]
    texts = [vary] if isinstance(vary, str) else vary
    if not isinstance(texts, Sequence) or not all(isinstance(text, str) for text in texts):
        raise InputError(f"vary must be text such as 'threshold=30..60', not {quoted(vary)}.")
    return list(texts)


def owner_of(key: str, team: Team) -> tuple[Role, str]:
    """Whose parameter `NAME`, `bidder.NAME` or `player.NAME` is, and its name there."""
    prefix, dot, name = key.lower().rpartition(".")
    if dot:
        for role in ROLES:
            if prefix == role:
                return role, name
        raise unknown("prefix", prefix, ROLES)
    owners = [role for role in ROLES if team.role(role).having(name)]
    if len(owners) > 1 and not team.is_one_bot:
        raise InputError(
            f"Both the bidder and the player of {team} have {name}. "
            f"Write bidder.{name} or player.{name}."
        )
    if not owners and name in _OF_A_TURN:
        raise InputError(
            f"The {name} is no parameter of {team}: the deal goes round the table. "
            "`belote-sim hands` gives the hand that you need at each position and round."
        )
    if not owners:
        names = [each.lower() for role in ROLES for each in team.role(role).params]
        raise unknown(f"parameter of {team}", name, names)
    return owners[0], name


def parse_range(text: str) -> tuple[Decimal, Decimal, Decimal | None]:
    """The ends of `LOW..HIGH[:STEP]`, and the step if it has one."""
    span, colon, stride = text.partition(":")
    start, _, end = span.partition("..")
    low, high, step = map(parse_number, (start, end, stride))
    if low is None or high is None or (colon and step is None) or "..." in text:
        raise InputError(f"{quoted(text)} is not a range. Write LOW..HIGH or LOW..HIGH:STEP.")
    if step is not None and step <= 0:
        raise InputError(f"The step in {quoted(text)} must be above zero.")
    if high < low:
        raise InputError(f"The range {quoted(text)} runs backward. Write the lower end first.")
    return low, high, step


def refuse_a_dashed_range(key: str, values: str) -> None:
    if dashed := _DASHED_RANGE.fullmatch(values):
        meant = f"{key}={dashed['low']}..{dashed['rest']}"
        raise InputError(f"A range has two dots: write {quoted(meant)}.") from None
