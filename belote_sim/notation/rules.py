"""Rules as people write them: `PRESET[:option=value,...]`, or with a file for the preset."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from pathlib import Path
from typing import NamedTuple

from belote_sim.errors import InputError, quoted, unknown
from belote_sim.game.auction import Auction
from belote_sim.game.auctions import AUCTIONS, auction_of
from belote_sim.game.rules import CLASSIC, OPTIONS, PRESETS, PackedRules, RuleValue, packed
from belote_sim.notation.files import read_toml, within
from belote_sim.notation.seats import CLOCKWISE, COUNTERCLOCKWISE, Seating, seating_of
from belote_sim.notation.spelling import (
    join_settings,
    parse_value,
    parse_whole,
    plain_letters,
    split_settings,
)

_A_FILE = re.compile(r"(?P<name>.+\.toml)\s*(?::(?P<changes>[^/\\]*))?", re.IGNORECASE)


@dataclass(frozen=True)
class Rules:
    """A preset, and the value of every option."""

    preset: str
    options: dict[str, RuleValue]
    states_direction: bool = field(default=False, compare=False)  # and not just its preset's
    title: str = field(default="", compare=False)  # of the file that they were read from

    def changed(self, settings: Mapping[str, object]) -> Rules:
        """These rules with some options set, typed or as spelled."""
        changes = {option: parse_option(option, value) for option, value in settings.items()}
        stated = self.states_direction or "direction" in changes
        rules = replace(self, options=self.options | changes, states_direction=stated)
        for option in sorted(changes.keys() - rules.in_force.keys()):
            own = AUCTIONS[str(OPTIONS[option].auction)]
            raise InputError(
                f"The rule option {option} means nothing in {rules.auction.title}: "
                f"it is for {own.title}, which has auction={own.name}."
            )
        return rules

    @property
    def in_force(self) -> dict[str, RuleValue]:
        """The options that mean something under its auction."""
        known = (None, self.options["auction"])
        return {
            name: value for name, value in self.options.items() if OPTIONS[name].auction in known
        }

    @cached_property
    def packed(self) -> PackedRules:
        return packed(CLASSIC | self.in_force)

    @cached_property
    def auction(self) -> Auction:
        return auction_of(self.packed)

    @cached_property
    def has_all_contracts(self) -> bool:
        return self.packed.has_all_contracts

    @cached_property
    def forces_takes(self) -> bool:
        return self.packed.jack_forces_a_take

    @cached_property
    def seating(self) -> Seating:
        """How the seats are named and read."""
        return seating_of(self.packed)

    def going(self, way: Seating) -> Rules:
        return self.changed({"direction": way.direction})

    @property
    def other_way_round(self) -> Rules:
        return self.going(COUNTERCLOCKWISE if self.seating == CLOCKWISE else CLOCKWISE)

    @property
    def as_given(self) -> str:
        """As `str`, but a direction that was stated stays, even if it is the preset's."""
        stated = {"direction": self.seating.direction} if self.states_direction else {}
        return join_settings(self.preset, self._changes | stated)

    @property
    def _changes(self) -> dict[str, RuleValue]:
        usual = PRESETS[self.preset]
        return {option: value for option, value in self.in_force.items() if value != usual[option]}

    def __str__(self) -> str:
        return join_settings(self.preset, self._changes)


def parse_option(option: str, value: object) -> RuleValue:
    """The checked value of one rule option."""
    if option not in OPTIONS:
        raise unknown("rule option", option, OPTIONS)
    what, (values, classic, _) = f"The rule option {option}", OPTIONS[option]
    if isinstance(values, range):
        return parse_whole(value, what, values[0], values[-1])
    parsed = parse_value(value, type(classic), what)
    if isinstance(parsed, str):
        parsed = _plain_name(parsed).replace("defense", "defence")
    if parsed not in values:
        raise unknown(f"value of {option}", value, map(str, values))
    return parsed


def _plain_name(text: str) -> str:
    return plain_letters(text).lower()  # people write Contrée


class RulesFile(NamedTuple):
    name: str
    changes: str  # as they are spelled after a colon

    def read(self) -> Rules:
        content = read_toml(self.name)
        with within(self.name):
            content.pop("format", None)
            title = " ".join(str(content.pop("title", "") or Path(self.name).stem).split())
            for key in content:
                if key not in ("preset", *OPTIONS):
                    raise unknown("key", key, ("preset", "title", *OPTIONS))
            if "preset" not in content:
                presets = ", ".join(PRESETS)
                raise InputError(f'It needs a line such as preset = "ffb". Choose from: {presets}.')
            rules = _parse_rules(str(content.pop("preset"))).changed(content)
        _, settings = split_settings(f":{self.changes}")
        return replace(rules.changed(settings), title=title)


def rules_file(given: object) -> RulesFile | None:
    """The file that is named where rules are asked for, if one is."""
    if isinstance(given, Path):
        return RulesFile(str(given), "")
    found = _A_FILE.fullmatch(given.strip()) if isinstance(given, str) else None
    return RulesFile(found["name"], found["changes"] or "") if found else None


def parse_rules(text: object, *, in_matches: bool = False) -> Rules:
    """The rules that are spelled, or in a file. Some can be followed only `in_matches`."""
    if file := rules_file(text):
        rules = file.read()
    elif isinstance(text, str):
        rules = _parse_rules(text)
    else:
        raise InputError(f"Rules are text such as 'ffb' or 'classic:tie=made', not {quoted(text)}.")
    if rules.options["shuffle"] == "cut" and not in_matches:
        raise InputError(
            "shuffle=cut makes each pack from the deal before, so it is only for whole matches, "
            "as in match and compare. Here every deal stands alone: leave it out."
        )
    return rules


@lru_cache(maxsize=64)
def _parse_rules(text: str) -> Rules:
    preset, settings = split_settings(text)
    if "=" in preset:
        first, *rest = re.split(r"[\s,;.]+", preset, maxsplit=1)
        if first in PRESETS:
            raise InputError(f"A colon follows the preset: write {quoted(f'{first}:{rest[0]}')}.")
        raise InputError(f"Rules start with a preset, as in {quoted('classic:' + text.strip())}.")
    if (preset := _plain_name(preset)) not in PRESETS:
        error = unknown("rules preset", preset, PRESETS)
        raise InputError(f"{error} Or name a file that ends in .toml.")
    return Rules(preset, PRESETS[preset]).changed(settings)
