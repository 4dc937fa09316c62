"""The `NAME:key=value,...` form that rules and strategies share, and the values in it."""

import math
import numbers
import re
import unicodedata
from collections.abc import Mapping
from decimal import Decimal
from typing import TypeVar

from belote_sim.errors import InputError, quoted

Scalar = TypeVar("Scalar", bound=int | float | str)

MAX_COUNT = 10**13  # the tallies are 64-bit integers
_YES, _NO = ("true", "yes", "on", "1"), ("false", "no", "off", "0")
_TRUTHS = dict.fromkeys(_YES, True) | dict.fromkeys(_NO, False)
_NUMBER = r"[+-]?(?:[0-9]{1,30}\.?[0-9]{0,30}|\.[0-9]{1,30})(?:[eE][+-]?[0-9]{1,2})?"
_BETWEEN_SETTINGS = re.compile(r",(?![0-9][^,=]*(?:,|$))")  # not the comma of target=1,000
_IN_THOUSANDS = re.compile(r"[+-]?[1-9][0-9]{0,2}(?P<mark>[,.'’ ])[0-9]{3}(?:(?P=mark)[0-9]{3})*")
_POWERS = {"k": 3, "m": 6, "g": 9}


def plain_letters(text: str) -> str:
    """In upper case, without accents, odd spaces, or the marks that make a symbol an emoji."""
    apart = unicodedata.normalize("NFKD", text.upper().replace("Œ", "OE"))
    return "".join(c for c in apart if unicodedata.category(c) not in ("Mn", "Cf")).strip()


def split_settings(text: str) -> tuple[str, dict[str, str]]:
    """`points:threshold=45` as its name and its settings, both in lower case."""
    name, _, rest = text.partition(":")
    settings: dict[str, str] = {}
    for item in filter(str.strip, _BETWEEN_SETTINGS.split(rest)):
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


def _whole_number(value: object, what: str) -> int | None:
    """The whole number that a value is or spells, perhaps as `1 000`, `250k` or `1,5M`."""
    text = str(value) if not isinstance(value, int) else ""  # a huge integer cannot be spelled
    text = re.sub(r"\s", " ", text).strip().replace("_", "")
    power = _POWERS.get(text[-1:].lower(), 0)
    digits = text[:-1].strip() if power else text
    if grouped := _IN_THOUSANDS.fullmatch(digits):
        mark = grouped["mark"]
        # After a lone point, or a lone comma before k or M, three digits may be decimals too.
        if digits.count(mark) == 1 and mark == ("," if power else "."):
            small, large = Decimal(digits.replace(mark, ".")), Decimal(digits.replace(mark, ""))
            raise InputError(
                f"{what} must be clear: is {quoted(text)} {small.scaleb(power).normalize():f}, or "
                f"{large.scaleb(power):f}? Write it without the {'comma' if power else 'point'}."
            )
        if digits.count(mark) > 1 or mark != ".":
            digits = digits.replace(mark, "")
    elif power:
        digits = digits.replace(",", ".")
    number = parse_number(value if isinstance(value, int) else digits)
    if number is None:
        return None
    number = number.scaleb(power) if power else number
    return int(number) if number == number.to_integral_value() else None


def parse_value(value: object, kind: type[Scalar], what: str) -> Scalar:
    """`value`, typed or spelled, as a `bool`, `int`, `float` or `str`."""
    if kind is str:
        return kind(str(value))
    if kind is bool:
        if (truth := _TRUTHS.get(str(value).strip().lower())) is not None:
            return kind(truth)
        raise InputError(f"{what} must be true or false, not {quoted(value)}.")
    if kind is int and (whole := _whole_number(value, what)) is not None:
        return kind(whole)
    if kind is float and (number := parse_number(value)) is not None and math.isfinite(number):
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
    """A positive count such as `250k`, `10M`, `1e9` or `1,000`."""
    count = _whole_number(value, what)
    if count is None:
        raise InputError(
            f"{what} must be a whole count such as 5000, 250k, 10M or 1e9, "
            f"and {quoted(value)} is not a whole number."
        )
    if not 1 <= count <= MAX_COUNT:
        raise InputError(f"{what} must be at least 1 and at most 1e13, not {quoted(value)}.")
    return count
