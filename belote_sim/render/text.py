"""Figures and users' words as text."""

import math
import re
from typing import Any

from belote_sim.notation import cards as notation
from belote_sim.notation.spelling import spell

Estimate = dict[str, Any]

NONE = "n/a"
POSITIONS = ("forehand", "second", "third", "dealer")
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """Spell out the control characters, which could drive a terminal or reorder a page."""
    return _CONTROL.sub(lambda match: ascii(match[0])[1:-1], text.replace("\r\n", "\n"))


def _decimals(figure: Estimate, scale: float) -> int:
    """Enough to show the interval's first digit, and a second after a 1 or 2."""
    if figure["low"] is None or figure["high"] == figure["low"]:
        return 1
    half_width = (figure["high"] - figure["low"]) * scale / 2
    return min(max(-math.floor(math.log10(half_width / 3)), 0), 6)


def number(value: float, decimals: int, signed: bool = False) -> str:
    return f"{round(value, decimals) + 0.0:{'+' if signed else ''},.{decimals}f}"


def bounds(figure: Estimate, signed: bool = False, scale: float = 1) -> str:
    """`+2.9 to +3.3`."""
    decimals = _decimals(figure, scale)
    return " to ".join(number(figure[end] * scale, decimals, signed) for end in ("low", "high"))


def amount(figure: Estimate, signed: bool = False, scale: float = 1, unit: str = "") -> str:
    """`3.1 ± 0.2`, or both ends where the interval is lopsided."""
    if figure["value"] is None:
        return NONE
    decimals = _decimals(figure, scale)
    value = number(figure["value"] * scale, decimals, signed)
    if figure["low"] is None:
        return f"{value} ± ?{unit}"
    if figure["value"] in (figure["low"], figure["high"]) and unit:  # never seen, or always
        other = figure["high"] if figure["value"] == figure["low"] else figure["low"]
        side = "<" if other > figure["value"] else ">"
        limit = number(other * scale, decimals)
        return f"{figure['value'] * scale:g}{unit} ({side} {limit})"
    below, above = figure["value"] - figure["low"], figure["high"] - figure["value"]
    if abs(above - below) > 0.2 * (above + below):
        return f"{value}{unit} ({bounds(figure, signed, scale)})"
    return f"{value} ± {number(max(above, below) * scale, decimals)}{unit}"


def margin(figure: Estimate) -> str:
    return amount(figure, signed=True)


def percent(figure: Estimate) -> str:
    return amount(figure, scale=100, unit=" %")


def negated(figure: Estimate) -> Estimate:
    flipped = {"value": figure["value"], "low": figure["high"], "high": figure["low"]}
    return {key: None if value is None else -value for key, value in flipped.items()}


def estimate_in(row: dict[str, Any], name: str) -> Estimate:
    """The estimate that three columns of a table hold."""
    return {"value": row[name], "low": row[f"{name}_low"], "high": row[f"{name}_high"]}


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}" + ("" if count == 1 else "es" if noun.endswith("ch") else "s")


def settings(params: dict[str, Any]) -> str:
    return ", ".join(f"{key}={spell(value)}" for key, value in params.items())


def team_in_full(team: dict[str, Any]) -> str:
    """The bidder and the player, each with all its parameters."""
    return "; ".join(
        f"{role} {team[role]['name']}"
        + (f" ({settings(team[role]['params'])})" if team[role]["params"] else "")
        for role in ("bidder", "player")
    )


def cards(written: str) -> str:
    """Cards as files have them, with suit symbols."""
    return " ".join(map(notation.show_card, notation.parse_cards(written)))


def suit(letter: str) -> str:
    return notation.show_suit(notation.parse_suit(letter))


def bid(written: str) -> str:
    return "Pass" if written == "pass" else f"Take {suit(written)}"
