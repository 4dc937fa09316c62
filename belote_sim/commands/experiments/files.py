"""Finds an experiment's file, and reads it however its editor saved it."""

import os
import re
import tomllib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from belote_sim.errors import InputError, quoted, unknown
from belote_sim.notation.reading import name_of, read_text
from belote_sim.plugins.loading import bundled

FORMAT = 1
MAX_BYTES = 2**20
MAX_KEY_PARTS = 50  # the memory that tomllib takes for a dotted key grows with their square
_KEY_PART = r"""[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+"""
_LONG_KEY = re.compile(rf"\.(?:{_KEY_PART}\.){{{MAX_KEY_PARTS - 1}}}")


def bundled_experiments() -> dict[str, str]:
    """The title of each experiment that ships with the product, by name."""
    files = sorted(bundled("experiments").glob("*.toml"))
    return {file.stem: str(read_experiment(file)["title"]) for file in files}


def find_experiment(experiment: str | Path) -> str | Path:
    if str(experiment) == "-" or os.path.isfile(experiment):  # noqa: PTH113  (it never raises)
        return experiment
    names = bundled_experiments()
    if str(experiment).lower() in names:
        return bundled("experiments") / f"{str(experiment).lower()}.toml"
    if Path(experiment).suffix or len(Path(experiment).parts) != 1:
        return experiment  # reading it says what is wrong
    raise unknown("experiment", str(experiment), names)


def read_experiment(path: str | Path) -> dict[str, object]:
    text = read_text(path, MAX_BYTES)
    with within(name_of(path)):
        if found := _LONG_KEY.search(text):
            line = 1 + text.count("\n", 0, found.start())
            raise InputError(f"Line {line} has a dotted key of more than {MAX_KEY_PARTS} parts.")
        try:
            # A float stays as it was spelled, since 10.000 may mean ten thousand.
            content = tidy(tomllib.loads(text.rstrip("\x1a"), parse_float=str))
        except RecursionError:
            raise InputError("It is nested too deeply for an experiment.") from None
        except ValueError as error:
            raise InputError(f"Not valid TOML: {error}.{_hints(text)}") from None
        if str(content.get("format", FORMAT)).strip() != str(FORMAT):
            raise InputError(
                f"It has format {quoted(content['format'])}, and this belote-sim reads "
                f"format {FORMAT}. A newer belote-sim may read it."
            )
    return content


def _hints(text: str) -> str:
    """Advice on the characters that a word processor leaves in a text, if it has any."""
    hints = ""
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
