"""The ways in which a saved run changes, for breaking them off at any instant.

The runs are tiny and their reports are stand-ins, so that a thousand tries are cheap.
"""

import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

import belote_sim
from belote_sim import InputError, Result
from belote_sim.render.document import Document

TEAM = "always+greedy"

State = tuple[object, list[object]] | None  # the figures and kept deals, if it is finished


def play(
    folder: Path | None,
    matches: int = 4,
    seed: int = 1,
    overwrite: bool = False,
    records: bool = False,
) -> Result:
    return belote_sim.match(
        TEAM,
        TEAM,
        matches=matches,
        seed=seed,
        keep_deals=True,
        workers=1,
        out=folder,
        overwrite=overwrite,
        records=folder.with_suffix(".jsonl") if folder and records else None,
    )


class Change(NamedTuple):
    starts_finished: bool
    make: Callable[[Path], object]


CHANGES = {
    "playing": Change(False, play),
    "saving": Change(False, lambda folder: play(None).save(folder)),
    "saving over": Change(True, lambda folder: play(None, seed=2).save(folder, overwrite=True)),
    "extending": Change(True, lambda folder: play(folder, matches=9)),
    "recording": Change(True, lambda folder: play(folder, matches=6, records=True)),
    "overwriting": Change(True, lambda folder: play(folder, seed=2, overwrite=True)),
    "redrawing": Change(True, belote_sim.report),
}


def _stand_in(document: Document) -> dict[str, str]:
    return dict.fromkeys(("figures/one.png", "report.html"), document.sections[0].setting)


@contextmanager
def cheap_and_eager() -> Iterator[None]:
    """No figure is drawn, and every chunk is saved."""
    with (
        patch("belote_sim.commands.reports.report_files", _stand_in),
        patch("belote_sim.runs.storage.folder._SECONDS_BETWEEN_SAVES", 0),
        patch("belote_sim.runs.storage.folder._MOST_TIME_SAVING", 10**9),
    ):
        yield


def state_of(folder: Path) -> State:
    try:
        result = belote_sim.load(folder)
    except InputError as error:
        if "is not finished" in str(error) or "is not a saved run" in str(error):
            return None
        raise
    rows: list[object] = list(result.kept_deals.margin)
    return result.to_json() | {"timing": None}, rows


class Trial:
    """One change, and what the folder opens as before and after it."""

    def __init__(self, change: Change, home: Path) -> None:
        self.change, self._start, self.folder = change, home / "start", home / "run"
        self._start.mkdir(parents=True)
        if change.starts_finished:
            play(self._start)
        self.before = state_of(self._start)
        change.make(self.fresh())
        self.after, self._files = state_of(self.folder), self._files_in(self.folder)

    def fresh(self) -> Path:
        shutil.rmtree(self.folder, ignore_errors=True)
        return Path(shutil.copytree(self._start, self.folder))

    def check_state(self, folder: Path) -> None:
        assert state_of(folder) in (self.before, self.after)

    def check(self, folder: Path) -> None:
        """It opens as one of the two, and making the change again leaves no trace of the break."""
        self.check_state(folder)
        self.change.make(folder)
        assert state_of(folder) == self.after
        assert self._files_in(folder) == self._files

    @staticmethod
    def _files_in(folder: Path) -> dict[str, str]:
        """All but the kept deals, which are cut by the clock; and the text of the report."""
        files = (file for file in folder.rglob("*") if file.is_file())
        return {
            file.relative_to(folder).as_posix(): file.read_text() if file.suffix == ".html" else ""
            for file in files
            if not file.name.startswith("part-")
        }
