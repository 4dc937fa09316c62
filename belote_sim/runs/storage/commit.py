"""Puts the files of a finished run in place. Any step may be cut short, and is then done again."""

import os
import shutil
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from belote_sim.runs.storage.files import as_json, move, naming, patiently, write_file
from belote_sim.runs.storage.layout import (
    CHECKPOINT,
    MANIFEST,
    READY,
    is_within,
    kept_names,
    read_json,
    read_manifest,
)

_PLAN = ".plan.json"


def make_ready(folder: Path, staged: Path, obsolete: Iterable[str]) -> None:
    """From this instant, the folder opens as the run in `staged`."""
    write_file(staged / _PLAN, as_json({"remove": sorted(obsolete)}))
    move(staged, folder / READY)


def commit(folder: Path) -> None:
    """Raises if a file cannot be replaced, but only after doing all the others."""
    ready = folder / READY
    if (ready / MANIFEST).is_file():
        manifest = read_manifest(folder)
        names = [*manifest["files"], *kept_names(manifest), CHECKPOINT]
        coming = [name for name in names if (ready / name).exists()]
        going = list(filter(is_within, read_json(folder, _PLAN)["remove"]))
        refusals = []
        for name in (*going, *coming):
            try:
                if name in coming:
                    (folder / name).parent.mkdir(parents=True, exist_ok=True)
                    move(ready / name, folder / name)
                else:
                    remove(folder, name)
            except PermissionError as refusal:
                refusals.append(refusal)
        if refusals:
            raise refusals[0]
        move(ready / MANIFEST, folder / MANIFEST)
    discard(ready)


def remove(folder: Path, name: str) -> None:
    """Remove a file and the folders that it leaves empty, but follow no link out of `folder`."""
    file = folder / name
    if file.parent.resolve().is_relative_to(folder.resolve()) and not file.is_dir():
        with naming(file):
            patiently(lambda: file.unlink(missing_ok=True))
        for parent in Path(name).parents[:-1]:
            with suppress(OSError):
                (folder / parent).rmdir()


def discard(hidden: Path) -> None:
    """Remove a hidden folder of ours. Its manifest goes first, so that no remnant is a run."""
    if hidden.is_symlink():
        hidden.unlink()
    elif os.path.lexists(hidden):
        remove(hidden, MANIFEST)
        patiently(lambda: shutil.rmtree(hidden))
