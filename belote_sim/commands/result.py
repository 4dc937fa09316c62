"""What the studies answer. Each declares its keys and tables in a subclass of `Result`."""

import html
from collections.abc import Collection
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, ClassVar, Self, TypeVar, dataclass_transform

from belote_sim.commands.discovery import command_names, module_of, subclass_in
from belote_sim.commands.paper import grids_named, write_pdf
from belote_sim.commands.reports import document_of_run, files_of, section_of
from belote_sim.engine.chosen.choice import Chosen
from belote_sim.errors import InputError, quoted, unknown
from belote_sim.fields import Fields, JsonObject, Named, decoded, hints_of, plain, take_defaults
from belote_sim.game.rules import RuleValue
from belote_sim.language import language, speaking
from belote_sim.render import latex, markdown
from belote_sim.render.document import Document, Section
from belote_sim.render.text import printable
from belote_sim.runs.storage import saving
from belote_sim.runs.storage.layout import REPORT
from belote_sim.runs.storage.run import Run
from belote_sim.stats.estimate import Estimate
from belote_sim.stats.rows import Row

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

Found = TypeVar("Found", bound="Result")


class Frame(list[Row]):
    """Declares one of a result's tables. A study gives it as rows, and users get a DataFrame.

    One with the default `Frame()` is empty in a run that lacks it.
    """

    if TYPE_CHECKING:

        def __get__(self, result: object, owner: type) -> "pd.DataFrame": ...

        def __set__(self, result: object, rows: list[Row]) -> None: ...


_TABLES = Frame, Frame | None


class Timing(Fields):
    """How a run used the machine."""

    seconds: float
    """How long the play took."""
    workers: int
    """On how many threads or processes."""


@dataclass_transform(kw_only_default=True, eq_default=False)
class Result:
    """The answer of a command.

    Its attributes are the keys of `--json`, as in `result.margin.low`, and the names of its
    `tables`. Printing it gives the terminal's text, and a notebook shows its report.
    """

    command: str
    """The command that was run."""
    seed: int
    """Give it again to get the same result."""
    rules: str
    """The rules, spelled as `--rules` takes them. A run of several parts has them in each part."""
    rule_options: Named[RuleValue]
    """The value of every rule option."""
    timing: Timing
    """The time and the workers, which are all that depends on the machine."""
    partial: bool | None
    """True on the result of a run that was stopped. None on a finished one."""
    chosen: Chosen | None
    """The conditions, if the deals were chosen."""
    fit_rate: Estimate | None
    """If the deals were chosen, the share of those tried that passed `given`."""
    unrepeatable: list[str] | None
    """The strategies that declare themselves so, if any. The seed then does not repeat it."""

    # A key with a default reads as that in a run that was saved before the key was added.
    _defaults: ClassVar[dict[str, object]] = dict.fromkeys(
        ("partial", "chosen", "fit_rate", "unrepeatable")
    )

    def __init_subclass__(cls) -> None:
        cls._defaults = cls._defaults | take_defaults(cls)

    def __init__(self, **findings: object) -> None:
        """A study gives its own keys and tables. The rest is added by the run that it is in."""
        hints, content = hints_of(type(self)), plain(findings)
        tables = {name: content.pop(name) for name in findings if hints[name] in _TABLES}
        self._run = Run(manifest={}, summary=content, tables=tables)

    @classmethod
    def _of(cls, run: Run) -> Self:
        result = cls.__new__(cls)
        result._run = run
        return result

    if not TYPE_CHECKING:  # so that a type checker knows the declared keys alone

        def __getattr__(self, name):
            if name.startswith("_") or hasattr(type(self), name):  # a property's own error
                return object.__getattribute__(self, name)
            summary, tables = self._run.summary | self._run.implied, self._run.tables
            if name in summary:
                return decoded(summary[name], hints_of(type(self)).get(name))
            if name in tables:
                return self.tables[name]
            if isinstance(self._defaults.get(name), Frame):
                import pandas as pd

                return pd.DataFrame()
            if name in self._defaults:
                return self._defaults[name]
            raise AttributeError(str(unknown("field", name, [*summary, *tables])))

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self._run.summary, *filter(str.isidentifier, self._run.tables)]

    def to_json(self) -> JsonObject:
        """What `--json` prints, as plain Python values."""
        return plain(self._run.summary)

    @cached_property
    def tables(self) -> "dict[str, pd.DataFrame]":
        """Every table, by name."""
        import pandas as pd

        frames = {}
        for name, rows in self._run.tables.items():
            frame = pd.DataFrame(rows)
            blank = [column for column in frame if frame[column].isna().all()]
            frames[name] = frame.astype(dict.fromkeys(blank, float))
        return frames

    @cached_property
    def kept_deals(self) -> "pd.DataFrame":
        """A row for each deal, from a run with `keep_deals=True`."""
        import pyarrow as pa

        if self._run.kept is None:
            raise AttributeError("This run kept no deals. Pass keep_deals=True.")
        return pa.concat_tables(self._run.kept.pieces()).to_pandas()

    @property
    def _document(self) -> Document:
        with speaking(language_of(self)):
            return document_of_run(self._run, [self._section("")], [])

    def _section(self, prefix: str) -> Section:
        return section_of(self._run, module_of(self.command, "page").page(self), prefix)

    @property
    def _falls_short(self) -> bool:
        """Whether it lacks something that was required. The command then exits with 3."""
        return False

    @property
    def finding(self) -> str:
        """The answer in a sentence. An experiment has one for each overview, and for each part."""
        document = self._document
        findings = [overview.finding for overview in document.overviews]
        return "\n".join(findings + [section.page.finding for section in document.sections])

    @property
    def plots(self) -> list[str]:
        """The names that `plot` takes."""
        return list(self._document.figures)

    def plot(self, name: str | None = None, ax: "Axes | None" = None) -> "Figure":
        """One of the report's figures; the first, unless another of `plots` is named.

        With `ax` it is drawn into those matplotlib axes, in your own style, and their figure is
        returned. Matplotlib's settings are never changed. Its `savefig` writes SVG and PDF too.
        """
        from belote_sim.render.drawing import draw, draw_into

        figures = self._document.figures
        if name is not None and name not in figures:
            raise unknown("plot", name, figures)
        if not figures:
            raise InputError("This result has no plot.")
        figure = figures[name or next(iter(figures))]
        return draw(figure) if ax is None else draw_into(figure, ax)

    @property
    def report_tables(self) -> list[str]:
        """The names of the report's tables, for `to_latex` and `to_markdown`."""
        return list(self._document.grids)

    def to_latex(self, name: str | None = None) -> str:
        """A table with its intervals, such as `3.1 ± 0.2`, for the packages booktabs and longtable.

        `name` is one of `report_tables`, or else of `tables`. Without it, all of the report's.
        """
        return "\n".join(map(latex.table, grids_named(name, self._document, self._run.tables)))

    def to_markdown(self, name: str | None = None) -> str:
        """As `to_latex`, in Markdown."""
        return "\n".join(map(markdown.table, grids_named(name, self._document, self._run.tables)))

    def save_pdf(self, file: str | Path) -> Path:
        """Write the report as a paginated PDF, as `report --pdf` does. Gives its path."""
        write_pdf(self._document, file)
        return Path(file).expanduser()

    def save(self, folder: str | Path, *, overwrite: bool = False) -> Path:
        """Write the run and its report to a folder, as `--out` does. Gives the report's path.

        A name that ends in `.pdf` gets the report alone, as from `save_pdf`.
        """
        if (path := Path(folder).expanduser()).suffix.lower() == ".pdf" and not path.is_dir():
            return self.save_pdf(path)
        return saving.save_run(self._run, files_of(self._document), folder, overwrite) / REPORT

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Result):
            return NotImplemented
        ours, theirs = (result._run.summary | {"timing": None} for result in (self, other))
        return ours == theirs and self._run.tables == other._run.tables

    def __str__(self) -> str:
        from belote_sim.render.terminal import as_text

        return as_text(self._document)

    def __repr__(self) -> str:
        return f"<Result of {self.command}: {printable(self.finding)}>"

    def _repr_html_(self) -> str:
        from belote_sim.render import report

        document = self._document
        page = report.as_html(document, report.images_of(document))
        look = "width: 100%; height: 44rem; border: 0"  # a frame keeps our style off the notebook
        return f'<iframe sandbox srcdoc="{html.escape(page)}" style="{look}"></iframe>'


class RunResult(Result):
    """The answer of an experiment of several parts. Its tables' names start with `1-`, `2-`, ..."""

    @property
    def parts(self) -> list[Result]:
        """The result of each part."""
        run, parts = self._run, []
        # A run that was stopped lacks the summaries of its last parts.
        described = zip(run.manifest["parts"], run.summary["parts"], strict=False)
        for number, (manifest, summary) in enumerate(described, 1):
            prefix = prefix_of(number)
            own = [name for name in run.tables if name.startswith(prefix)]
            tables = {name.removeprefix(prefix): run.tables[name] for name in own}
            implied = run.implied["parts"][number - 1] if run.implied else {}
            parts.append(result_of(Run(manifest, summary, tables, run.sources, None, implied)))
        return parts

    @property
    def _document(self) -> Document:
        """It has an overview for each command, of those of its parts that asked to be in one."""
        sections = []
        by_command: dict[str, list[tuple[str, Result]]] = {}
        for number, part in enumerate(self.parts, 1):
            sections.append(section := part._section(prefix_of(number)))
            if section.in_overview:
                by_command.setdefault(part.command, []).append((section.title, part))
        overviews = [module_of(name, "overview").overview(own) for name, own in by_command.items()]
        return document_of_run(self._run, sections, overviews)

    @property
    def _falls_short(self) -> bool:
        return any(part._falls_short for part in self.parts)


def prefix_of(part_number: int) -> str:
    """What starts the names of that part's tables and figures."""
    return f"{part_number}-"


def document_of(result: Result) -> Document:
    return result._document


def table_rows(result: Result, table: str) -> list[Row]:
    """A table without pandas, which is slow to import. One that the run lacks is empty."""
    return [Row(row) for row in result._run.tables.get(table, [])]


def title_of(result: Result) -> str:
    """The title that an experiment gave the result, or an empty text."""
    return str(result._run.manifest.get("title", ""))


def is_in_an_overview(result: Result) -> bool:
    return bool(result._run.manifest.get("overview"))


def language_of(result: Result) -> str:
    """The language that it was asked for in, or else the one that is spoken."""
    return str(result._run.manifest.get("lang", language()))


def is_extended(result: Result) -> bool:
    """Whether its run was made longer after a result had been seen."""
    return bool(result._run.manifest.get("arguments", {}).get("extended"))


def names_of(result: Result) -> list[str]:
    """What an experiment calls its teams, in the order in which they were given, or nothing."""
    return list(result._run.manifest.get("names", []))


def renamed(result: Found, keys: Collection[str]) -> Found:
    """A copy for a page, with the experiment's names where these keys and columns hold a team."""
    run = result._run
    names = dict(zip(run.manifest["arguments"]["teams"], names_of(result), strict=False))

    def named(content: JsonObject) -> JsonObject:
        copy = dict(content)
        for key, value in content.items():
            if key in keys:
                copy[key] = names.get(value, value)
            elif isinstance(value, list):
                copy[key] = [named(item) if isinstance(item, dict) else item for item in value]
        return copy

    return result._of(replace(run, summary=named(run.summary), tables=named(run.tables)))


def result_of(run: Run) -> Result:
    """A run as the kind of result that its command gives."""
    if "parts" in run.manifest:
        return RunResult._of(run)
    command = run.manifest["command"]
    if command not in command_names():
        raise InputError(f"This belote-sim has no command {quoted(command)}. Upgrade it.")
    return subclass_in(module_of(command, "result"), Result)._of(run)
