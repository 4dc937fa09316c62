"""A figure with its 95 % interval, and how it is written."""

import math
import re

from belote_sim.fields import Fields
from belote_sim.language import in_figures, marked, say, say_as

UNKNOWN = marked("n/a")
_OF_TEXT = re.compile(r"(.?[<>^])?\d*s?")  # a format that says no more than where it stands
_LOPSIDED = 0.2  # of the interval's width, between its two halves


class Estimate(Fields):
    """A `value` and its 95 % interval, `low` to `high`. What a sample cannot give is None.

    As a number, in `float(estimate)` or `f"{estimate:+.2f}"`, it is its value, or NaN for None.
    """

    value: float | None
    """The best guess. It is None if nothing was observed."""
    low: float | None
    """The lower end of the interval. It is None if too little was observed."""
    high: float | None
    """The upper end of the interval. It is None when `low` is."""

    def __str__(self) -> str:
        return amount(self)

    def __float__(self) -> float:
        return math.nan if self.value is None else float(self.value)

    def __format__(self, spec: str) -> str:
        return format(str(self) if _OF_TEXT.fullmatch(spec) else float(self), spec)


def estimate(value: float | None, low: float | None = None, high: float | None = None) -> Estimate:
    """Rounded far below any sampling error, which hides the last bits of libraries' functions."""

    def rounded(figure: float | None) -> float | None:
        return None if figure is None else float(f"{figure:.12g}") + 0.0  # -0.0 becomes 0.0

    return Estimate(value=rounded(value), low=rounded(low), high=rounded(high))


def around(value: float, half_width: float | None) -> Estimate:
    if half_width is None:
        return estimate(value)
    return estimate(value, value - half_width, value + half_width)


def bounded(figure: Estimate) -> tuple[float, float, float] | None:
    """The value, the lower end and the upper end, if there is an interval."""
    if figure.value is None or figure.low is None or figure.high is None:
        return None
    return figure.value, figure.low, figure.high


def surely_above(figure: Estimate, limit: float) -> bool:
    return figure.low is not None and figure.low > limit


def surely_below(figure: Estimate, limit: float) -> bool:
    return figure.high is not None and figure.high < limit


def surely_not(figure: Estimate, value: float) -> bool:
    return surely_above(figure, value) or surely_below(figure, value)


def taken_from(whole: float, figure: Estimate) -> Estimate:
    """`whole` less the figure: the opponent's margin from 0, or the opponent's chance from 1."""
    parts = (figure.value, figure.high, figure.low)
    return estimate(*(None if part is None else whole - part for part in parts))


def gap(first: Estimate, second: Estimate) -> Estimate:
    """The first less the second, as if they were measured on unrelated deals."""
    if first.value is None or second.value is None:
        return estimate(None)
    intervals = filter(None, (bounded(first), bounded(second)))
    halves = [(high - low) / 2 for _, low, high in intervals]
    return around(first.value - second.value, math.hypot(*halves) if len(halves) == 2 else None)


def _decimals(low: float, high: float) -> int:
    """Enough to show the interval's first digit, and a second after a 1 or 2."""
    if high == low:
        return 1
    half_width = (high - low) / 2
    return min(max(-math.floor(math.log10(half_width / 3)), 0), 6)


def _number(value: float, decimals: int, signed: bool = False) -> str:
    sign = "+" if signed else ""
    return in_figures(f"{round(value, decimals) + 0.0:{sign},.{decimals}f}")


def span(low: float, high: float, signed: bool = False) -> str:
    """`+2.9 to +3.3`."""
    decimals = _decimals(low, high)
    first, last = (_number(end, decimals, signed) for end in (low, high))
    return say("{low} to {high}", low=first, high=last)


def amount(figure: Estimate, signed: bool = False, scale: float = 1, unit: str = "") -> str:
    """`3.1 ± 0.2`, or both ends where the interval is lopsided."""
    if figure.value is None:
        return say(UNKNOWN)
    if not (figures := bounded(figure)):
        return f"{_number(figure.value * scale, 1, signed)} ± ?{unit}"
    value, low, high = (part * scale for part in figures)
    decimals = _decimals(low, high)
    if unit and value in (low, high):  # never seen, or always
        other = high if value == low else low
        side = "<" if other > value else ">"
        return f"{value:g}{unit} ({side} {_number(other, decimals)})"
    written, below, above = _number(value, decimals, signed), value - low, high - value
    if abs(above - below) > _LOPSIDED * (above + below):
        return f"{written}{unit} ({span(low, high, signed)})"
    return f"{written} ± {_number(max(above, below), decimals)}{unit}"


def roughly(value: float) -> str:
    """Two digits, or as many as stand before the point."""
    if abs(value) >= 9.95:
        return _number(value, decimals=0)
    return _number(value, decimals=1 if abs(value) >= 0.095 else 2)


def margin(figure: Estimate) -> str:
    return amount(figure, signed=True)


def percent(figure: Estimate) -> str:
    return amount(figure, scale=100, unit=say_as("unit", " %"))
