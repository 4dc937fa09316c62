"""Several results as one table."""

from collections.abc import Iterable, Iterator, Mapping
from typing import TYPE_CHECKING

from belote_sim.commands.result import Result, RunResult
from belote_sim.errors import InputError, quoted
from belote_sim.stats.estimate import Estimate
from belote_sim.stats.rows import Cell, Row

if TYPE_CHECKING:
    import pandas as pd

_OF_THE_MACHINE = "timing"
_SETTINGS = {"params", "rule_options"}  # these get a column only where the results differ in it


def _cells(
    path: tuple[str, ...], value: object
) -> Iterator[tuple[tuple[str, ...], Cell | Estimate]]:
    if isinstance(value, dict) and value.keys() == {"value", "low", "high"}:
        yield path, Estimate(**value)
    elif isinstance(value, dict):
        for key, item in value.items():
            is_its_name = key in ("team", "name") and path
            yield from _cells(path if is_its_name else (*path, key), item)
    elif isinstance(value, str | int | float):
        yield path, value


def _name(path: tuple[str, ...]) -> str:
    return "_".join(key for key in path if key != "params").replace("rule_options", "rule")


def to_frame(results: Iterable[Result] | Mapping[str, Result]) -> "pd.DataFrame":
    """A row for each result, or for each part of an experiment, and a column for each figure.

    An estimate takes three columns, such as `margin`, `margin_low` and `margin_high`. Nested keys
    are joined, as in `a_margin`. A parameter or a rule option has a column if the results differ
    in it. Lists are left out. The keys of a dictionary of results become the column `label`.
    """
    import pandas as pd

    labelled = results.items() if isinstance(results, Mapping) else None
    listed = [results] if isinstance(results, Result) else results
    rows, settings = [], set()
    for label, result in labelled or ((None, each) for each in listed):
        if not isinstance(result, Result):
            raise InputError(f"to_frame takes results, and {quoted(result)} is none.")
        for part in result.parts if isinstance(result, RunResult) else [result]:
            cells = dict(_cells((), {"label": label} | part.to_json() | {_OF_THE_MACHINE: None}))
            settings |= {_name(path) for path in cells if _SETTINGS.intersection(path)}
            rows.append(Row.of(**{_name(path): cell for path, cell in cells.items()}))
    frame = pd.DataFrame(rows)
    return frame.drop(columns=[name for name in settings if frame[name].nunique() == 1])
