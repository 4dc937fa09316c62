"""What the analysis functions return."""

from __future__ import annotations

import copy
import html
from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from belote_sim.errors import InputError, unknown
from belote_sim.render import terminal, text
from belote_sim.render.document import Document, document_of, split_parts
from belote_sim.render.page import Summary, Tables

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure


class Fields(dict[str, Any]):
    """A JSON object whose keys are attributes too."""

    def __getattr__(self, name: str) -> Any:
        if name not in self:
            raise AttributeError(str(unknown("field", name, self)))
        return self[name]

    def __dir__(self) -> list[str]:
        return list(self)


class Estimate(Fields):
    """A `value` and its 95 % interval, `low` to `high`. What a sample cannot give is None."""

    def __str__(self) -> str:
        return text.amount(self)


def wrapped(value: Any) -> Any:
    """A JSON value with its objects as `Fields`."""
    if isinstance(value, dict):
        kind = Estimate if list(value) == ["value", "low", "high"] else Fields
        return kind({key: wrapped(item) for key, item in value.items()})
    return list(map(wrapped, value)) if isinstance(value, list) else value


class Result:
    """The answer of a command.

    Its attributes are the keys of `--json`, as in `result.margin.low`, and the names of its
    `tables`. Printing it gives the terminal's text, and a notebook shows its report.
    """

    def __init__(
        self,
        manifest: dict[str, Any],
        summary: Summary,
        tables: Tables,
        sources: dict[str, bytes],
        kept: Callable[[], Any] | None = None,
    ) -> None:
        self._manifest, self._summary, self._tables = manifest, summary, tables
        self._sources = sources  # the plug-ins' files, by their paths in a saved run
        self._kept = kept  # gives the kept deals as an Arrow dataset

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_") or hasattr(Result, name):  # a property's own error comes through
            return object.__getattribute__(self, name)
        if name == "parts" and name in self._summary:
            parts = split_parts(self._manifest, self._summary, self._tables)
            return [Result(*part[1:], self._sources) for part in parts]
        if name in self._summary:
            return wrapped(self._summary[name])
        if name in self._tables:
            return self.tables[name]
        raise AttributeError(str(unknown("field", name, [*self._summary, *self._tables])))

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self._summary, *filter(str.isidentifier, self._tables)]

    def to_json(self) -> dict[str, Any]:
        """What `--json` prints, as plain Python values."""
        return copy.deepcopy(self._summary)

    @cached_property
    def tables(self) -> dict[str, pd.DataFrame]:
        """Every table, by name."""
        import pandas as pd

        frames = {name: pd.DataFrame(rows) for name, rows in self._tables.items()}
        return {
            name: frame.astype({c: float for c in frame if frame[c].isna().all()})
            for name, frame in frames.items()
        }

    @cached_property
    def kept_deals(self) -> pd.DataFrame:
        """A row for each deal, from a run with `keep_deals=True`."""
        if self._kept is None:
            raise AttributeError("This run kept no deals. Pass keep_deals=True.")
        return self._kept().to_table().to_pandas()

    @cached_property
    def _document(self) -> Document:
        return document_of(self._manifest, self._summary, self._tables)

    @property
    def finding(self) -> str:
        """The answer in a sentence, or in one for each part of an experiment."""
        return "\n".join(part.page.finding for part in self._document.parts)

    @property
    def plots(self) -> list[str]:
        """The names that `plot` takes."""
        return [part.prefix + f.name for part in self._document.parts for f in part.page.figures]

    def plot(self, name: str | None = None) -> Figure:
        """One of the report's figures; the first, unless another of `plots` is named."""
        from belote_sim.render import plots

        for part in self._document.parts:
            for figure in part.page.figures:
                if name in (None, part.prefix + figure.name):
                    return plots.draw(figure, part.summary, part.tables)
        raise unknown("plot", name, self.plots) if name else InputError("This result has no plot.")

    def save(self, folder: str | Path, *, overwrite: bool = False) -> Path:
        """Write the run and its report to a folder, as `--out` does. Gives the report's path."""
        from belote_sim.storage.saving import save

        return save(self, folder, overwrite)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Result):
            return NotImplemented
        ours, theirs = (r._summary | {"timing": None} for r in (self, other))
        return ours == theirs and self._tables == other._tables

    def __str__(self) -> str:
        return terminal.as_text(self._document)

    def __repr__(self) -> str:
        return f"<Result of {self._summary['command']}: {text.printable(self.finding)}>"

    def _repr_html_(self) -> str:
        from belote_sim.render import report

        page = report.as_html(self._document, report.images_of(self._document))
        look = "width: 100%; height: 44rem; border: 0"  # a frame keeps our style off the notebook
        return f'<iframe sandbox srcdoc="{html.escape(page)}" style="{look}"></iframe>'
