"""The text and the TOML in the files that people write, however their editor saved them."""

import json
import re
import sys
import tomllib
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import BinaryIO

from belote_sim.errors import InputError, quoted

FORMAT = 1
MAX_BYTES = 2**20
MAX_KEY_PARTS = 50  # the memory that tomllib takes for a dotted key grows with their square
_KEY_PART = r"""[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+"""
_LONG_KEY = re.compile(rf"\.(?:{_KEY_PART}\.){{{MAX_KEY_PARTS - 1}}}")


def name_of(file: str | Path) -> str:
    return "standard input" if str(file) == "-" else str(file)


@contextmanager
def opened(file: str | Path) -> Iterator[BinaryIO]:
    """A file, or `-` for standard input."""
    with ExitStack() as stack:
        try:
            stream = sys.stdin.buffer if str(file) == "-" else None
            stream = stream or stack.enter_context(Path(file).expanduser().open("rb"))
        except (OSError, ValueError) as error:
            raise InputError(f"Cannot read {file}: {getattr(error, 'strerror', error)}.") from None
        yield stream


def decoded(content: bytes, unicode: str = "utf-8") -> str:
    from bs4 import UnicodeDammit

    return UnicodeDammit(content, user_encodings=[unicode, "windows-1252"]).unicode_markup or ""


def read_text(file: str | Path, most: int) -> str:
    """A file of at most so many bytes, in UTF-8, UTF-16, UTF-32 or Windows-1252."""
    with opened(file) as stream:
        content = stream.read(most + 1)
    if len(content) > most:
        raise InputError(f"{name_of(file)}: It may have at most {most >> 20} MB.")
    return re.sub(r"\r\n?", "\n", decoded(content, json.detect_encoding(content)))


def read_toml(path: str | Path) -> dict[str, object]:
    """The keys of an experiment, or of a club's rules."""
    text = read_text(path, MAX_BYTES)
    with within(name_of(path)):
        if found := _LONG_KEY.search(text):
            line = 1 + text.count("\n", 0, found.start())
            raise InputError(f"Line {line} has a dotted key of more than {MAX_KEY_PARTS} parts.")
        try:
            # A float stays as it was spelled, since 10.000 may mean ten thousand.
            content = tidy(tomllib.loads(text.rstrip("\x1a"), parse_float=str))
        except RecursionError:
            raise InputError("It is nested too deeply.") from None
        except ValueError as error:
            raise InputError(f"Not valid TOML: {error}.{hints_for(text)}") from None
        if str(content.get("format", FORMAT)).strip() != str(FORMAT):
            raise InputError(
                f"It has format {quoted(content['format'])}, and this belote-sim reads "
                f"format {FORMAT}. A newer belote-sim may read it."
            )
    return content


def hints_for(text: str) -> str:
    """Advice on what a word processor or a web page leaves in a text, if it has any."""
    hints = " Remove the lines of ```." if "```" in text else ""
    if "“" in text or "”" in text:
        hints += " Use straight quotes, not curly ones."
    if "\xa0" in text:
        hints += " It has no-break spaces: use plain ones."
    return hints


def tidy(content: Mapping[str, object]) -> dict[str, object]:
    """Keys may be in any letter case, and have the hyphens of the command line."""
    tidied = {key.strip().lower().replace("-", "_"): value for key, value in content.items()}
    if len(tidied) < len(content):
        raise InputError("A key is given twice, in two spellings.")
    return tidied


@contextmanager
def within(place: str) -> Iterator[None]:
    """Put the place in front of any error."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{place}: {error}") from None
