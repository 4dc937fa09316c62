"""Rules as people write them: `PRESET[:option=value,...]`."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

from belote_sim.errors import InputError, quoted, unknown
from belote_sim.game.rules import OPTIONS, PRESETS, PackedRules, RuleValue, packed
from belote_sim.notation.spelling import join_settings, parse_value, parse_whole, split_settings


@dataclass(frozen=True)
class Rules:
    """A preset, and the value of every option."""

    preset: str
    options: dict[str, RuleValue]

    def changed(self, settings: Mapping[str, object]) -> Rules:
        """These rules with some options set, typed or as spelled."""
        changes = {option: parse_option(option, value) for option, value in settings.items()}
        return Rules(self.preset, self.options | changes)

    @property
    def packed(self) -> PackedRules:
        return packed(self.options)

    def __str__(self) -> str:
        usual = PRESETS[self.preset]
        return join_settings(self.preset, {k: v for k, v in self.options.items() if v != usual[k]})


def parse_option(option: str, value: object) -> RuleValue:
    """The checked value of one rule option."""
    if option not in OPTIONS:
        raise unknown("rule option", option, OPTIONS)
    what, (values, classic) = f"The rule option {option}", OPTIONS[option]
    if isinstance(values, range):
        return parse_whole(value, what, values[0], values[-1])
    parsed = parse_value(value, type(classic), what)
    if isinstance(parsed, str):
        parsed = parsed.strip().lower().replace("defense", "defence")
    if parsed not in values:
        raise unknown(f"value of {option}", value, map(str, values))
    return parsed


def parse_rules(text: object) -> Rules:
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
