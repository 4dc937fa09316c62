"""Text, code and tables as Markdown, with nothing left in them that a code host would interpret."""

import re

from belote_sim.render.page import Grid
from belote_sim.render.text import printable

_MARKUP = re.compile(
    r"""[\\`*\[\]<>|\#$~&@]
    | (?<![^\W_])_ | _(?![^\W_])   # an underscore at either end of a word
    | :(?=//|[\w+-]+:)             # a link, or the name of an emoji
    | (?<=www)\.""",
    re.VERBOSE,
)
_SPACES = re.compile(r"[^\S\u00a0\u202f]+")  # but for the no-break spaces of French
# What would make a line an item of a list, or underline a heading. A signed number does not.
_START_OF_LIST = re.compile(r"^([-+=](?![\d.])|\d+(?=[.)](?: |$)))")


def text(words: object) -> str:
    """On one line."""
    line = _SPACES.sub(" ", printable(str(words))).strip()
    line = _MARKUP.sub(r"\\\g<0>", line)
    return _START_OF_LIST.sub(_unlisted, line)


def _unlisted(match: re.Match[str]) -> str:
    return match[0] + "\\" if match[0].isdigit() else "\\" + match[0]


def fenced(lines: list[str]) -> str:
    code = printable("\n".join(lines))
    most_backticks = max(map(len, re.findall("`+", code)), default=0)
    fence = "`" * max(3, most_backticks + 1)
    return f"{fence}\n{code}\n{fence}"


def cells(grid: Grid) -> str:
    """The table alone."""
    rules = ("---" if column < grid.labels else "--:" for column in range(len(grid.header)))
    header, *rows = (
        "| " + " | ".join(row) + " |"
        for row in (map(text, grid.header), *grid.styled(text, "**{}**".format))
    )
    return "\n".join([header, "|" + "|".join(rules) + "|", *rows])


def table(grid: Grid) -> str:
    """With its title, and how to read it."""
    parts = f"**{text(grid.title)}**", cells(grid), text(grid.reading)
    return "\n\n".join(filter(None, parts)) + "\n"
