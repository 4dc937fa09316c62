"""A finished run as files, and back. Opening one reads JSON, and never runs its plug-ins."""

from functools import partial
from pathlib import Path
from typing import Any

from belote_sim.api.result import Result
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

SUMMARY, TABLES, REPORT = "summary.json", "tables.json", "report.html"
BIDDER = "bidder.py"  # what `best-reply` learned
_OF_THE_FOLDER = ("files", "kept_files", "checksums")


def report_files(result: Result) -> dict[str, str | bytes]:
    from belote_sim.render import report

    images = report.images_of(result._document)
    return {
        **{f"figures/{name}.png": image for name, image in images.items()},
        "report.md": report.as_markdown(result._document),
        REPORT: report.as_html(result._document, images),
    }


def write_result(folder: RunFolder, result: Result) -> None:
    """The manifest goes last: its checksums are what marks the run as finished."""
    files = {
        SUMMARY: as_json(result._summary),
        TABLES: as_json(result._tables),
        **{f"tables/{name}.csv": as_csv(rows) for name, rows in result._tables.items() if rows},
        **result._sources,
        **({BIDDER: result._summary["source"]} if "source" in result._summary else {}),
        **report_files(result),
    }
    for name, content in files.items():
        write_file(folder.path / name, content)
    manifest = result._manifest | {
        "files": list(files),
        "kept_files": folder.checkpoint.kept_files,
        "checksums": {
            MANIFEST: digest(result._manifest),
            SUMMARY: digest(result._summary),
            TABLES: digest(result._tables),
        },
    }
    write_file(folder.path / MANIFEST, as_json(manifest))


def save(result: Result, name: str | Path, overwrite: bool) -> Path:
    kept = result._kept() if result._kept else None
    with RunFolder.claim(name, overwrite) as folder:
        stored = folder.stored or {}
        if stored.get("checksums", {}).get(SUMMARY) == digest(result._summary):
            folder.checkpoint.kept_files = stored["kept_files"]  # saved where it came from
        else:
            folder.begin(result._manifest, result._sources, resume=False)
            if kept is not None:
                import pyarrow as pa

                for batch in kept.to_batches(batch_readahead=1, fragment_readahead=1):
                    folder.keep(pa.Table.from_batches([batch]))
                folder.save_progress()
        write_result(folder, result)
    return folder.path / REPORT


def kept_dataset(folder: Path, names: list[str]) -> Any:
    from pyarrow import dataset

    for name in names:
        if not is_whole_parquet(folder / KEPT / name):
            raise damaged(folder, f"{KEPT}/{name} is missing or cut short")
    options = dataset.ParquetFragmentScanOptions(page_checksum_verification=True)
    kind = dataset.ParquetFileFormat(default_fragment_scan_options=options)
    return dataset.dataset([str(folder / KEPT / name) for name in names], format=kind)


def load(folder: str | Path) -> Result:
    """The result that was saved in a folder."""
    path = Path(folder).expanduser()
    stored = read_manifest(path)
    if "checksums" not in stored:
        raise InputError(f"The run in {path} is not finished. Run its command again to go on.")
    manifest = {key: value for key, value in stored.items() if key not in _OF_THE_FOLDER}
    contents = {MANIFEST: manifest} | {name: read_json(path, name) for name in (SUMMARY, TABLES)}
    for name, content in contents.items():
        if not isinstance(stored["checksums"], dict) or stored["checksums"].get(name) != digest(
            content
        ):
            raise damaged(path, f"{name} has changed since it was written")
    copies = (path / name for name in stored.get("files", []) if name.startswith("plugins/"))
    sources = {
        file.relative_to(path).as_posix(): file.read_bytes()
        for file in copies
        if file.is_file() and file.resolve().is_relative_to(path.resolve())
    }
    names = stored.get("kept_files")
    kept = partial(kept_dataset, path.absolute(), names) if names else None
    return Result(manifest, contents[SUMMARY], contents[TABLES], sources, kept)


def report(folder: str | Path) -> Result:
    """Draw the report of a saved run again, playing nothing."""
    result = load(folder)
    with RunFolder.claim(folder, overwrite=False) as claimed:
        for name, content in report_files(result).items():
            write_file(claimed.path / name, content)
    return result
