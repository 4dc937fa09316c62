"""The names in the folder of a saved run, and how to read it at any instant.

A run is finished by renaming one folder, which holds all its new files, to `READY`. They then move
up one by one, the manifest last. So a reader looks in `READY` first, and finds one run whole.
"""

import json
from pathlib import Path, PureWindowsPath

from belote_sim.errors import InputError
from belote_sim.runs.storage.files import DRAFT
from belote_sim.runs.storage.identity import Manifest, run_id
from belote_sim.runs.storage.manifest import FORMAT

MANIFEST, CHECKPOINT, KEPT = "run.json", "checkpoint", "deals.parquet"
SUMMARY, TABLES = "summary.json", "tables.json"
REPORT, MARKDOWN = "report.html", "report.md"
IN_EVERY_RUN = (MANIFEST, CHECKPOINT, SUMMARY, TABLES, REPORT, MARKDOWN)

READY = ".belote-ready"
NEXT = ".belote-next"  # an unfinished run, which is to replace the finished one
SCRATCH = f".belote{DRAFT}"  # of no use once its process has ended
LOCK = ".belote-lock"


def damaged(folder: Path, why: str) -> InputError:
    return InputError(f"The saved run in {folder} is damaged: {why}.")


def located(folder: Path, name: str) -> Path:
    ready = folder / READY / name
    return ready if ready.exists() else folder / name


def read_json(folder: Path, name: str) -> Manifest:
    try:
        try:
            content = (folder / READY / name).read_bytes()
        except FileNotFoundError:
            content = (folder / name).read_bytes()
        value = json.loads(content)
    except OSError as error:
        raise damaged(folder, f"cannot read {name} ({error.strerror})") from None
    except (ValueError, RecursionError):
        raise damaged(folder, f"{name} is not valid JSON") from None
    return value if isinstance(value, dict) else {}


def has_manifest(folder: Path) -> bool:
    return (folder / READY / MANIFEST).is_file() or (folder / MANIFEST).is_file()


def is_finished(manifest: Manifest | None) -> bool:
    return manifest is not None and "checksums" in manifest


def is_within(name: str) -> bool:
    """Whether a name in a manifest stays inside its folder, on any system."""
    path = PureWindowsPath(name)
    return bool(path.parts) and not path.anchor and ".." not in path.parts


def kept_names(manifest: Manifest) -> list[str]:
    return [f"{KEPT}/{name}" for name in manifest.get("kept_files", [])]


def read_manifest(folder: Path) -> Manifest:
    if not has_manifest(folder):
        reason = f"it has no {MANIFEST}" if folder.is_dir() else "there is no such folder"
        raise InputError(f"{folder} is not a saved run: {reason}.")
    manifest = read_json(folder, MANIFEST)
    if type(manifest.get("format")) is not int:
        raise damaged(folder, f"{MANIFEST} has no format version")
    if manifest["format"] > FORMAT:
        raise InputError(
            f"The saved run in {folder} has format {manifest['format']}, and this belote-sim reads "
            f"up to format {FORMAT}. Upgrade belote-sim to open it."
        )
    try:
        run_id(manifest)
        names = [*manifest.get("files", []), *kept_names(manifest)]
        is_typed = isinstance(manifest["seed"], int) and isinstance(manifest["version"], str)
        if not is_typed or not all(map(is_within, names)):
            raise TypeError
    except (KeyError, TypeError, AttributeError):
        raise damaged(folder, f"{MANIFEST} lacks a field or has a wrong one") from None
    return manifest
