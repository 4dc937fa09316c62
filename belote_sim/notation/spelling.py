"""The `NAME:key=value,...` form that rules and strategies share, and the values in it."""

import math
import numbers
import re
from collections.abc import Mapping
from decimal import Decimal
from typing import TypeVar

from belote_sim.errors import InputError, quoted

Scalar = TypeVar("Scalar", bound=int | float | str)

MAX_COUNT = 10**13  # the tallies are 64-bit integers
_TRUTHS = dict.fromkeys(("true", "yes", "on", "1"), True) | dict.fromkeys(
    ("false", "no", "off", "0"), False
)
_NUMBER = r"[+-]?(?:[0-9]{1,30}\.?[0-9]{0,30}|\.[0-9]{1,30})(?:[eE][+-]?[0-9]{1,2})?"


def split_settings(text: str) -> tuple[str, dict[str, str]]:
    """`points:threshold=45` as its name and its settings, both in lower case."""
    name, _, rest = text.partition(":")
    settings: dict[str, str] = {}
    for item in filter(str.strip, rest.split(",")):
        key, equals, value = (part.strip() for part in item.partition("="))
        if not (key and equals and value):
            raise InputError(
                f"{quoted(item.strip())} in {quoted(text)} is not of the form key=value."
            )
        if key.lower() in settings:
            raise InputError(f"{quoted(key)} is set twice in {quoted(text)}.")
        settings[key.lower()] = value
    return name.strip().lower(), settings


def join_settings(name: str, settings: Mapping[str, object]) -> str:
    """The reverse of `split_settings`."""
    items = ",".join(f"{key}={spell(value)}" for key, value in settings.items())
    return f"{name}:{items}" if items else name


def spell(value: object) -> str:
    """A value as it is typed."""
    return str(value).lower() if isinstance(value, bool) else str(value)


def parse_number(value: object) -> Decimal | None:
    """The exact number that a value is or spells, if any."""
    if isinstance(value, numbers.Integral) and not isinstance(value, bool):
        return Decimal(int(value))
    text = str(value).strip().replace("_", "").replace("−", "-")
    return Decimal(text) if re.fullmatch(_NUMBER, text) else None


def parse_value(value: object, kind: type[Scalar], what: str) -> Scalar:
    """`value`, typed or spelled, as a `bool`, `int`, `float` or `str`."""
    if kind is str:
        return kind(str(value))
    if kind is bool:
        if (truth := _TRUTHS.get(str(value).strip().lower())) is not None:
            return kind(truth)
        raise InputError(f"{what} must be true or false, not {quoted(value)}.")
    number = parse_number(value)
    if kind is int and number is not None and number == number.to_integral_value():
        return kind(int(number))
    if kind is float and number is not None and math.isfinite(number):
        return kind(float(number))
    wanted = "a whole number" if kind is int else "a number"
    raise InputError(f"{what} must be {wanted}, not {quoted(value)}.")


def parse_whole(value: object, what: str, low: int, high: int) -> int:
    """A whole number from `low` to `high`."""
    number: int = parse_value(value, int, what)
    if not low <= number <= high:
        raise InputError(f"{what} must be from {low:,} to {high:,}, not {quoted(value)}.")
    return number


def parse_seed(seed: object) -> int:
    return parse_whole(seed, "seed", 0, 2**64 - 1)


def parse_count(value: object, what: str) -> int:
    """A positive count such as `250k`, `10M`, `1e9` or `1_000`."""
    power = 0
    digits: object = value
    if isinstance(value, str) and value.strip()[-1:].lower() in ("k", "m", "g"):
        digits, power = value.strip()[:-1], 3 + 3 * "kmg".index(value.strip()[-1].lower())
    number = parse_number(digits)
    count = None if number is None else number.scaleb(power)
    if count is None or count != count.to_integral_value():
        raise InputError(
            f"{what} must be a whole count such as 5000, 250k, 10M or 1e9, not {quoted(value)}."
        )
    if not 1 <= count <= MAX_COUNT:
        raise InputError(f"{what} must be at least 1 and at most 1e13, not {quoted(value)}.")
    return int(count)
