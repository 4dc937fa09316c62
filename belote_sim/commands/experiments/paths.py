"""Makes the `Path` parameters and the files of rules in an experiment relative to its file."""

import os
import re
from pathlib import Path

from belote_sim.errors import InputError
from belote_sim.notation.rules import rules_file
from belote_sim.plugins.catalogue import Catalogue

# A value ends at a comma, at the plus before a player, at the word `with`, or with the text.
_VALUE = r"[^,=]+?(?=\s*(?:,|\+(?![0-9.])|\swith\s|$))"
_SWEEP_OF_RULES = re.compile(r"\s*rules\s*=", re.I)
_FILE_OF_RULES = re.compile(r"[^,=]+\.toml", re.I)
_SIGNS_OF_A_TEAM = re.compile(r",|\+(?![0-9.])")


def with_paths_from(folder: Path, given: object, catalogue: Catalogue) -> object:
    """The same teams or axes of a sweep. A file that is not beside the experiment is left alone."""
    if isinstance(given, list):
        return [with_paths_from(folder, item, catalogue) for item in given]
    if isinstance(given, str) and _SWEEP_OF_RULES.match(given):
        return _FILE_OF_RULES.sub(lambda file: _from(folder, file[0]), given)
    names = _path_parameters(catalogue)
    if not isinstance(given, str) or not names:
        return given

    def moved(setting: re.Match[str]) -> str:
        values = (_from(folder, value) for value in setting["values"].split(","))
        return setting["key"] + ",".join(values)

    key = rf"(?<!\w)(?:{'|'.join(map(re.escape, names))})\s*="
    return re.sub(rf"(?P<key>{key})(?P<values>{_VALUE}(?:\s*,{_VALUE})*)", moved, given, flags=re.I)


def with_rules_from(folder: Path, given: object) -> object:
    """The same rules, or list of them."""
    if isinstance(given, list):
        return [with_rules_from(folder, item) for item in given]
    if not (file := rules_file(given)):
        return given
    beside = folder / Path(file.name.replace("\\", "/")).expanduser()
    return f"{beside}:{file.changes}"


def _path_parameters(catalogue: Catalogue) -> set[str]:
    strategies = (each for named in catalogue.strategies.values() for each in named.values())
    return {name for s in strategies for name, value in s.params.items() if isinstance(value, Path)}


def _from(folder: Path, value: str) -> str:
    file = folder / value.strip().replace("\\", "/")
    if not os.path.isfile(file) or file == Path(value.strip()):  # noqa: PTH113  (it never raises)
        return value
    if file.is_relative_to(Path.cwd()) and _SIGNS_OF_A_TEAM.search(str(folder)):
        file = file.relative_to(Path.cwd())
    if _SIGNS_OF_A_TEAM.search(str(file)):
        raise InputError(
            f"A team cannot name {file}, which has a comma or a plus. "
            "Run the experiment from its own folder."
        )
    return file.as_posix()
