"""The rule options, the presets that bundle them, and their form in compiled code."""

from __future__ import annotations

from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from belote_sim.errors import InputError, quoted, unknown
from belote_sim.game.spelling import join_settings, parse_value, parse_whole, split_settings
from belote_sim.native.values import Value
from belote_sim.native.words import where

MAX_TARGET = 100_000

_CLASSIC: dict[str, Any] = {
    "must_ruff": True,
    "must_overtrump": True,
    "must_undertrump": True,
    "rise_over_partner": True,
    "belote_counts": True,
    "tie": "fails",
    "failed_belote": "lost",
    "rounding": 1,
    "declarations": False,
    "target": 501,
    "both_reach": "extra_deal",
}
_LENIENT = dict.fromkeys(
    ("must_ruff", "must_overtrump", "rise_over_partner", "belote_counts"), False
)
PRESETS = {
    "classic": _CLASSIC,
    "casual": _CLASSIC | _LENIENT,
    "ffb": _CLASSIC
    | {"tie": "held", "failed_belote": "kept", "target": 1000, "both_reach": "higher"},
}
_CHOICES: dict[str, tuple[Any, ...]] = {
    "tie": ("fails", "made", "held"),
    "failed_belote": ("lost", "kept", "defence"),
    "rounding": (1, 10),
    "both_reach": ("extra_deal", "higher"),
}
# Bit i of the packed rules says whether the i-th setting holds.
_SETTINGS = [
    (option, value)
    for option in _CLASSIC
    if option != "target"
    for value in _CHOICES.get(option, (True,))
]


def _holds(option: str, value: Any = True) -> Any:
    bit = 1 << _SETTINGS.index((option, value))

    def test(self: PackedRules) -> bool:
        return self._settings & bit != 0

    return property(test)


@dataclass(slots=True, eq=False)
class PackedRules(Value):
    """The rules as the game's functions and strategies read them."""

    _settings: int
    _target: int

    must_ruff = _holds("must_ruff")
    must_overtrump = _holds("must_overtrump")
    must_undertrump = _holds("must_undertrump")
    rise_over_partner = _holds("rise_over_partner")
    belote_counts = _holds("belote_counts")
    tie_is_made = _holds("tie", "made")
    tie_is_held = _holds("tie", "held")
    failed_belote_is_kept = _holds("failed_belote", "kept")
    failed_belote_goes_to_defence = _holds("failed_belote", "defence")
    declarations = _holds("declarations")
    extra_deal = _holds("both_reach", "extra_deal")
    _rounds = _holds("rounding", 10)

    @property
    def rounding(self) -> int:
        return where(self._rounds, 10, 1)

    @property
    def target(self) -> int:
        return self._target


@dataclass(frozen=True)
class Rules:
    """A preset, and the value of every option."""

    preset: str
    options: dict[str, Any]

    def changed(self, settings: dict[str, Any]) -> Rules:
        """These rules with some options set, typed or as spelled."""
        changes = {option: parse_option(option, value) for option, value in settings.items()}
        return Rules(self.preset, self.options | changes)

    @property
    def packed(self) -> PackedRules:
        holding = [self.options[option] == value for option, value in _SETTINGS]
        return PackedRules(sum(bit << i for i, bit in enumerate(holding)), self.options["target"])

    def __str__(self) -> str:
        usual = PRESETS[self.preset]
        return join_settings(self.preset, {k: v for k, v in self.options.items() if v != usual[k]})


def parse_option(option: str, value: Any) -> Any:
    """The checked value of one rule option."""
    if option not in _CLASSIC:
        raise unknown("rule option", option, _CLASSIC)
    what = f"The rule option {option}"
    if option == "target":
        return parse_whole(value, what, 1, MAX_TARGET)
    parsed = parse_value(value, type(_CLASSIC[option]), what)
    if isinstance(parsed, str):
        parsed = parsed.strip().lower().replace("defense", "defence")
    if option in _CHOICES and parsed not in _CHOICES[option]:
        raise unknown(f"value of {option}", value, map(str, _CHOICES[option]))
    return parsed


def parse_rules(text: str) -> Rules:
    """The rules spelled `PRESET[:option=value,...]`."""
    if not isinstance(text, str):
        raise InputError(f"Rules are text such as 'ffb' or 'classic:tie=made', not {quoted(text)}.")
    return _parse_rules(text)


@lru_cache(maxsize=64)
def _parse_rules(text: str) -> Rules:
    preset, settings = split_settings(text)
    if "=" in preset:
        raise InputError(f"Rules start with a preset, as in {quoted('classic:' + text.strip())}.")
    if preset not in PRESETS:
        raise unknown("rules preset", preset, PRESETS)
    return Rules(preset, PRESETS[preset]).changed(settings)
