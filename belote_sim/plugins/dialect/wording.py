"""A refusal to compile, and Numba's types in an author's words."""

import json
import re
from typing import Self

from belote_sim.plugins.dialect.sources import text_of_file

NO_TEXT = (
    "Compiled code cannot turn cards into text, or text that varies into cards. Work with the "
    'cards themselves, as in `card == Card.parse("JH")` or `card.suit == HEARTS`.'
)

_CARRIED = re.compile(r"<refusal>(.*?)</refusal>")
_BRACKETS = {"(": 1, "[": 1, "<": 1, ")": -1, "]": -1, ">": -1}
_KINDS = {
    r"Cards$": "Cards (a set)",
    r"Card$": "a Card",
    r"Suit$": "a Suit",
    r"Bid$": "a Bid",
    r"(Auction|Bid|Play|Open)View$": "a view",
    r"PackedRules$": "the rules",
    r"bool$|Literal\[bool\]": "a bool",
    r"u?int\d+$|Literal\[int\]": "a whole number",
    r"float\d+$": "a float",
    r"none$": "None",
    r"unicode_type$|Literal\[str\]": "text",
    r"(readonly )?array\(": "an array",
    r"(Uni)?Tuple\(": "a tuple or a constant list",
    r"slice": "a slice",
    r"(reflected )?list\(|List|LiteralList": "a list",
    r"(reflected )?set\(|Set": "a set",
    r"ConstantDict\(": "a constant dict",
    r"Dict|Literal\[Dict": "a dict",
    r"range_": "a range",
    r"type\(CPUDispatcher|(Bound)?Function|MakeFunction": "a function",
    r"Module\(": "a module",
}


class Refusal(Exception):
    """Why a line does not compile, and what to write instead."""

    def __init__(self, reason: str, file: str, line: int) -> None:
        super().__init__(reason, file, line)
        self.reason, self.file, self.line = reason, file, line
        self.others: list[Refusal] = []  # further faults of the same strategy

    def told(self) -> str:
        each = (self, *self.others)
        return "\nAlso: ".join(one.reason + source_line(one.file, one.line) for one in each)

    def as_text(self) -> str:
        """A form that `within` finds again, however Numba wraps and indents it."""
        return f"<refusal>{json.dumps(self.args)}</refusal>"

    @classmethod
    def within(cls, text: str) -> Self | None:
        carried = _CARRIED.search(text)
        return cls(*json.loads(carried[1])) if carried else None


def source_line(file: str, line: int) -> str:
    """The place and the text of a line, set out to end a message."""
    text = "".join(text_of_file(file).split("\n")[line - 1 : line]).strip()
    return f"\n  {file}, line {line}" + (f"\n    {text}" if text else "")


def listed_types(text: str) -> list[str]:
    """Those that Numba wrote with commas between them."""
    kinds, depth = [""], 0
    for character in text:
        depth += _BRACKETS.get(character, 0)
        if character == "," and not depth:
            kinds.append("")
        else:
            kinds[-1] += character
    return [kind.strip() for kind in kinds if kind.strip()]


def in_words(kind: str) -> str:
    """One of Numba's types, from its name."""
    kind = re.sub(r"^\w+=", "", kind)
    if inner := re.fullmatch(r"OptionalType\((.*)\)", kind):
        return f"{in_words(inner[1])} or None"
    if inner := re.fullmatch(r"Either\((.*)\)", kind):
        return " or ".join(dict.fromkeys(map(in_words, listed_types(inner[1]))))
    return next((words for name, words in _KINDS.items() if re.match(name, kind)), "an object")


def only_its_truth(kind: str) -> str:
    instead = "start a card as NO_CARD or None, and write `bool(cards)` for a condition"
    if "list(" in kind:
        instead = "write `list(cards)` beside a list"
    return (
        f"A value here may be {in_words(kind)}, so only its truth can be used. "
        f"Give it one kind everywhere: {instead}."
    )
