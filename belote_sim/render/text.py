"""Counts, settings and users' words as text."""

import re
from collections.abc import Mapping

from belote_sim.language import say
from belote_sim.notation.spelling import spell

_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
# A card of a red suit, or the suit alone.
RED_CARD = re.compile(r"(?:\b(?:10|[789JQKAVDR]))?[♥♦]")
_NUMBER = r"[-+−]?\d(?:[\d,.\u202f]*\d)?"
_UNIT = r"(?:\s%)?"
# A number with its interval or unit, a score or a flag: each stays on one line. Typst reads it too.
FIGURE = re.compile(
    rf"{_NUMBER}(?:\s±\s(?:{_NUMBER}|\?){_UNIT}"
    rf"|{_UNIT}\s\((?:{_NUMBER}\s\w+|[<>])\s{_NUMBER}\)|\s%|-\d+)"
    rf"|±\s{_NUMBER}|--[a-z][a-z-]*"
)


def printable(text: str) -> str:
    """Spell out the control characters, which could drive a terminal or reorder a page."""
    return _CONTROL.sub(lambda match: ascii(match[0])[1:-1], text.replace("\r\n", "\n"))


def options_of(command: str) -> list[str]:
    """A command line, cut where it may wrap: before each option."""
    return re.split(" (?=--)", command) if command else []


def counted(count: int, noun: str) -> str:
    if count == 1:
        return f"1 {noun}"
    ending = "es" if noun.endswith("ch") else "s"
    return f"{count:,} {noun}{ending}"


def labelled(label: str, words: str) -> str:
    return say("{label}: {words}", label=label, words=words)


def settings(params: Mapping[str, object]) -> str:
    return ", ".join(f"{key}={spell(value)}" for key, value in params.items())
