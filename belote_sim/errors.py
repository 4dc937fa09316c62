"""The errors that users are meant to read."""

import difflib
from collections.abc import Iterable


class BeloteError(Exception):
    """A failure whose message names the cause."""


class InputError(BeloteError, ValueError):
    """An argument or a file is wrong."""


class StrategyError(BeloteError):
    """A strategy did not load or compile, raised, or broke a rule."""


def quoted(value: object) -> str:
    """A user's value, short enough for a message."""
    try:
        text = repr(value)
    except ValueError:  # Python refuses to print a huge integer
        return "a huge number"
    return text if len(text) <= 60 else text[:57] + "..."


def unknown(kind: str, name: object, known: Iterable[str]) -> InputError:
    """The error for a name that is not among `known`, with the nearest one that is."""
    choices = list(dict.fromkeys(known))
    nearest = difflib.get_close_matches(str(name)[:100].lower(), choices, n=1, cutoff=0.5)
    hint = f" Did you mean {nearest[0]!r}?" if nearest else ""
    listing = f"Choose from: {', '.join(choices)}." if choices else "There are none."
    return InputError(f"Unknown {kind} {quoted(name)}.{hint} {listing}")
