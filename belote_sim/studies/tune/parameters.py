"""The parameters that `tune` turns. The optimiser sees each as a position from 0 to 1."""

from dataclasses import dataclass
from decimal import Decimal

from belote_sim.errors import InputError, quoted, unknown
from belote_sim.notation.spelling import spell
from belote_sim.plugins.definition import Role
from belote_sim.plugins.teams import Team
from belote_sim.studies.shared.duels.varying import owner_of, parse_range, refuse_a_dashed_range

MAX_PARAMETERS = 30
_DIGITS = 3  # a real parameter gets at least a thousand steps

Number = bool | int | float


@dataclass(frozen=True)
class Parameter:
    """It goes from `low` to `high` by `step`. `key` is as typed, and `start` the team's value."""

    key: str
    role: Role
    name: str
    low: Decimal
    high: Decimal
    step: Decimal
    start: Number

    @property
    def _stops(self) -> int:
        """Both ends are stops, also when the step does not land on the upper one."""
        whole_steps, rest = divmod(self.high - self.low, self.step)
        return int(whole_steps) + (2 if rest else 1)

    def value_at(self, position: float) -> Number:
        """Each stop has an equal share of the positions."""
        steps = int(position * self._stops)
        return type(self.start)(min(self.low + steps * self.step, self.high))

    @property
    def ends(self) -> tuple[Number, Number]:
        return self.value_at(0), self.value_at(1)

    @property
    def holds_the_start(self) -> bool:
        low, high = self.ends
        return low <= self.start <= high

    @property
    def first_position(self) -> float:
        """That of the team's own value; or the middle, if the range leaves that value out."""
        if not self.holds_the_start:
            return 0.5
        return (float((Decimal(self.start) - self.low) / self.step) + 0.5) / self._stops


def spell_ends(ends: object) -> str:
    """From Python, a pair or a `range`."""
    if isinstance(ends, range) and ends:
        return f"{ends[0]}..{ends[-1]}" + (f":{ends.step}" if ends.step != 1 else "")
    return "..".join(map(spell, ends)) if isinstance(ends, tuple | list) else spell(ends)


def parse_parameters(texts: list[str], team: Team) -> list[Parameter]:
    if not 1 <= len(texts) <= MAX_PARAMETERS:
        raise InputError(f"tune takes 1 to {MAX_PARAMETERS} parameters, not {len(texts)}.")
    parameters: dict[tuple[str, str], Parameter] = {}
    for text in texts:
        parameter = _parse_parameter(text, team)
        owner = "both" if team.is_one_bot else parameter.role
        if parameters.setdefault((owner, parameter.name), parameter) is not parameter:
            raise InputError(f"{parameter.key} is varied twice.")
    return list(parameters.values())


def _parse_parameter(text: str, team: Team) -> Parameter:
    key, equals, span = (part.strip() for part in text.partition("="))
    if not (key and equals):
        raise InputError(f"{quoted(text)} is not of the form KEY=LOW..HIGH.")
    if key.lower().startswith(("rules.", "against.")):
        raise InputError(f"tune chooses only the team's own parameters. For {key}, use sweep.")
    role, name = owner_of(key, team)
    partners = team.role(role)
    params = {each.lower(): value for each, value in partners.params.items()}
    if name not in params:
        raise unknown(f"parameter of the {role} of {team}", name, params)
    start = params[name]
    if not isinstance(start, Number):
        raise InputError(f"{key} is not a number, so it has no range. Try its values with sweep.")
    if isinstance(start, bool):
        span = span.lower().replace("false", "0").replace("true", "1")
    refuse_a_dashed_range(key, span)
    low, high, step = parse_range(span)
    if low == high:
        raise InputError(f"{quoted(text)} leaves nothing to choose. Set that value in the team.")
    if step is None:
        is_real = isinstance(start, float)
        step = Decimal(10) ** ((high - low).adjusted() - _DIGITS) if is_real else Decimal(1)
    if (high - low) / step > 10**18:
        raise InputError(f"{quoted(text)} has too many steps. Use a larger step.")
    for value in (low, min(low + step, high), high):
        partners.checked(name, f"{value:g}")
    return Parameter(key, role, name, low, high, step, start)
