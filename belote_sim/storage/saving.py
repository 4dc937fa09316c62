"""A finished run as files, and back. Opening one reads JSON, and never runs its plug-ins."""

from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from belote_sim.errors import InputError
from belote_sim.storage.files import as_csv, as_json, write_file
from belote_sim.storage.folder import (
    KEPT,
    MANIFEST,
    RunFolder,
    damaged,
    is_whole_parquet,
    read_json,
    read_manifest,
)
from belote_sim.storage.identity import digest
from belote_sim.storage.run import Run

if TYPE_CHECKING:
    from pyarrow.dataset import Dataset

SUMMARY, TABLES = "summary.json", "tables.json"
_OF_THE_FOLDER = ("files", "kept_files", "checksums")

Files = Mapping[str, str | bytes]


def write_run(folder: RunFolder, run: Run, report: Files) -> None:
    """The manifest goes last: its checksums are what marks the run as finished."""
    files = {
        SUMMARY: as_json(run.summary),
        TABLES: as_json(run.tables),
        **{f"tables/{name}.csv": as_csv(rows) for name, rows in run.tables.items() if rows},
        **run.sources,
        **report,
    }
    for name, content in files.items():
        write_file(folder.path / name, content)
    manifest = run.manifest | {
        "files": list(files),
        "kept_files": folder.checkpoint.kept_files,
        "checksums": {
            MANIFEST: digest(run.manifest),
            SUMMARY: digest(run.summary),
            TABLES: digest(run.tables),
        },
    }
    write_file(folder.path / MANIFEST, as_json(manifest))


def save_run(run: Run, report: Files, name: str | Path, overwrite: bool) -> Path:
    kept = run.kept() if run.kept else None
    with RunFolder.claim(name, overwrite) as folder:
        stored = folder.stored or {}
        if stored.get("checksums", {}).get(SUMMARY) == digest(run.summary):
            folder.checkpoint.kept_files = stored["kept_files"]  # saved where it came from
        else:
            folder.begin(run.manifest, run.sources, resume=False)
            if kept is not None:
                import pyarrow as pa

                for batch in kept.to_batches(batch_readahead=1, fragment_readahead=1):
                    folder.keep(pa.Table.from_batches([batch]))
                folder.save_progress()
        write_run(folder, run, report)
    return folder.path


def kept_dataset(folder: Path, names: list[str]) -> "Dataset":
    from pyarrow import dataset

    for name in names:
        if not is_whole_parquet(folder / KEPT / name):
            raise damaged(folder, f"{KEPT}/{name} is missing or cut short")
    options = dataset.ParquetFragmentScanOptions(page_checksum_verification=True)
    kind = dataset.ParquetFileFormat(default_fragment_scan_options=options)
    return dataset.dataset([str(folder / KEPT / name) for name in names], format=kind)


def read_run(folder: str | Path) -> Run:
    path = Path(folder).expanduser()
    stored = read_manifest(path)
    if "checksums" not in stored:
        raise InputError(f"The run in {path} is not finished. Run its command again to go on.")
    manifest = {key: value for key, value in stored.items() if key not in _OF_THE_FOLDER}
    contents = {MANIFEST: manifest} | {name: read_json(path, name) for name in (SUMMARY, TABLES)}
    checksums = stored["checksums"]
    for name, content in contents.items():
        if not isinstance(checksums, dict) or checksums.get(name) != digest(content):
            raise damaged(path, f"{name} has changed since it was written")
    copies = (path / name for name in stored.get("files", []) if name.startswith("plugins/"))
    sources = {
        file.relative_to(path).as_posix(): file.read_bytes()
        for file in copies
        if file.is_file() and file.resolve().is_relative_to(path.resolve())
    }
    names = stored.get("kept_files")
    kept = partial(kept_dataset, path.absolute(), names) if names else None
    return Run(manifest, contents[SUMMARY], contents[TABLES], sources, kept)


def rewrite(folder: str | Path, report: Files) -> None:
    """Replace the report of a saved run."""
    with RunFolder.claim(folder, overwrite=False) as claimed:
        for name, content in report.items():
            write_file(claimed.path / name, content)
