"""A finished run as files, and back. Opening one reads JSON, and never runs its plug-ins."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from belote_sim.errors import InputError
from belote_sim.runs.storage.files import as_csv, as_json
from belote_sim.runs.storage.folder import Files, RunFolder
from belote_sim.runs.storage.identity import Manifest, digest, parts_of, run_id
from belote_sim.runs.storage.kept import KeptOnDisk
from belote_sim.runs.storage.layout import (
    CHECKPOINT,
    MANIFEST,
    SUMMARY,
    TABLES,
    damaged,
    is_finished,
    located,
    read_json,
    read_manifest,
)
from belote_sim.runs.storage.migrations import upgraded_manifest, upgraded_run
from belote_sim.runs.storage.run import Run, other_figures

_OF_THE_FOLDER = ("files", "kept_files", "checksums")


def write_run(folder: RunFolder, run: Run, report: Files, parts: list[str]) -> Run:
    """`parts` are the files of its kept deals. Gives the run as it now lies in the folder."""
    files = {
        SUMMARY: as_json(run.summary),
        TABLES: as_json(run.tables),
        **{f"tables/{name}.csv": as_csv(rows) for name, rows in run.tables.items() if rows},
        **run.sources,
        **report,
    }
    checksums = {
        MANIFEST: digest(run.manifest),
        SUMMARY: digest(run.summary),
        TABLES: digest(run.tables),
    }
    manifest = run.manifest | {"files": list(files), "kept_files": parts, "checksums": checksums}
    folder.finish(manifest, files)
    return replace(run, kept=KeptOnDisk(folder.path, parts) if parts else None)


def save_run(run: Run, report: Files, name: str | Path, overwrite: bool) -> Path:
    with RunFolder.claim(name, overwrite) as folder:
        parts = _parts_in_place(folder, run)
        if parts is None:
            folder.refuse_another_run(run.manifest, run.sources)
            if not overwrite and _may_be_another(folder, run):
                raise folder.another_run("its figures differ")
            is_under_way = not is_finished(folder.stored) and (folder.path / CHECKPOINT).exists()
            if is_under_way and not overwrite:
                raise InputError(
                    f"{folder.path} holds an unfinished run. "
                    "Choose another folder, or add --overwrite to replace it."
                )
            folder.refuse_to_replace_others([MANIFEST, CHECKPOINT])
            folder.work_in_scratch()
            for piece in run.kept.pieces() if run.kept else ():
                folder.keep(piece)
            folder.save_progress()
            parts = folder.checkpoint.kept_files
        write_run(folder, run, report, parts)
    return folder.path


def _may_be_another(folder: RunFolder, run: Run) -> bool:
    """Whether a strategy may have changed since it played the finished run that is there."""
    with suppress(InputError):
        there = read_run(folder.path)
        old, new = parts_of(there.manifest), parts_of(run.manifest)
        sizes = [[part["arguments"].get(part["size"]) for part in parts] for parts in (old, new)]
        origins = {entry["origin"] for part in new for entry in part["strategies"]}
        is_a_longer_one = sizes[0] != sizes[1] and origins <= {"installed"}
        return not is_a_longer_one and any(other_figures(there.summary, run.summary))
    return False


def _parts_in_place(folder: RunFolder, run: Run) -> list[str] | None:
    """The files of its kept deals, if it is being saved where it came from.

    The folder then keeps them, and its checkpoint.
    """
    if folder.stored is None or run_id(upgraded_manifest(folder.stored)) != run_id(run.manifest):
        return None
    if not is_finished(folder.stored):
        if isinstance(run.kept, KeptOnDisk) and run.kept.folder == folder.path.resolve():
            return run.kept.parts if run.kept.is_intact() else None
        return None if run.kept else []
    with suppress(InputError):
        there = read_run(folder.path)
        if there.summary | {"timing": None} == run.summary | {"timing": None}:
            if not isinstance(there.kept, KeptOnDisk):
                return None if run.kept else []
            return there.kept.parts if there.kept.is_intact() else None
    return None


def read_run(folder: str | Path) -> Run:
    """If another process finishes a run there meanwhile, it reads that one."""
    path = Path(folder).expanduser()
    while True:
        stored = read_manifest(path)
        try:
            run = _run_of(path, stored)
        except InputError:
            if read_manifest(path) == stored:
                raise
        else:
            if read_manifest(path) == stored:
                return run


def _run_of(path: Path, stored: Manifest) -> Run:
    if not is_finished(stored):
        raise InputError(f"The run in {path} is not finished. Run its command again to go on.")
    manifest = {key: value for key, value in stored.items() if key not in _OF_THE_FOLDER}
    contents = {MANIFEST: manifest} | {name: read_json(path, name) for name in (SUMMARY, TABLES)}
    checksums = stored["checksums"]
    for name, content in contents.items():
        if not isinstance(checksums, dict) or checksums.get(name) != digest(content):
            raise damaged(path, f"{name} has changed since it was written")
    sources = {}
    for name in stored.get("files", []):
        if name.startswith("plugins/") and (copy := _copy_in(path, name)) is not None:
            sources[name] = copy
    parts = stored.get("kept_files")
    kept = KeptOnDisk(path, parts) if parts else None
    return upgraded_run(Run(manifest, contents[SUMMARY], contents[TABLES], sources, kept))


def _copy_in(folder: Path, name: str) -> bytes | None:
    for file in (located(folder, name), folder / name):  # it may move up at this moment
        with suppress(OSError):
            if file.is_file() and file.resolve().is_relative_to(folder.resolve()):
                return file.read_bytes()
    return None


def rewrite(folder: RunFolder, report: Files) -> None:
    """Replace the report of a finished run."""
    assert folder.stored
    listed = dict.fromkeys([*folder.stored.get("files", []), *report])
    folder.finish(folder.stored | {"files": list(listed)}, report)
