"""Carries out checked studies: the seed, the workers, the folder, and Ctrl-C."""

import secrets
import time
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import IO, Any

from belote_sim.analysis.study import Findings
from belote_sim.api.result import Result
from belote_sim.engine.faults import StrategyFault
from belote_sim.engine.table import Table
from belote_sim.notation.spelling import parse_seed, parse_whole
from belote_sim.render.progress import progress_display
from belote_sim.runner.checkpoint import Checkpoint
from belote_sim.runner.job import Chunk
from belote_sim.runner.pools import MAX_WORKERS, available_cores, open_pool
from belote_sim.runner.session import NotPlayed, Session
from belote_sim.storage import saving
from belote_sim.storage.files import output_file
from belote_sim.storage.folder import RunFolder
from belote_sim.storage.identity import Manifest, parts_of
from belote_sim.storage.manifest import FORMAT, Part, part_manifest, plugin_sources
from belote_sim.version import __version__

File = str | Path | None


class Interrupted(KeyboardInterrupt):
    """Ctrl-C, with the result so far if there is one."""

    def __init__(self, partial: Result | None) -> None:
        super().__init__()
        self.partial = partial


@dataclass
class Options:
    """How to run, as opposed to what to play. Of these, only the seed changes a result."""

    seed: int | str | None = None
    workers: int | str | None = None
    scheduler: Any = None
    out: str | Path | None = None
    overwrite: bool = False
    progress: bool = False
    records: str | Path | None = None


def parse_workers(workers: Any) -> int:
    return available_cores() if workers is None else parse_whole(workers, "workers", 1, MAX_WORKERS)


class _Outputs:
    """Where each chunk's deals go."""

    def __init__(self, folder: RunFolder | None, records: IO[str] | None) -> None:
        self.folder, self.records = folder, records
        self.in_memory: list[Any] = []

    def take(self, chunk: Chunk) -> None:
        if self.records:
            self.records.writelines(line + "\n" for line in chunk.records)
        if chunk.kept is not None:
            (self.folder.keep if self.folder else self.in_memory.append)(chunk.kept)
        if self.folder:
            self.folder.save_if_due()

    def kept(self) -> Any:
        if self.folder and (names := self.folder.checkpoint.kept_files):
            return partial(saving.kept_dataset, self.folder.path.absolute(), names)
        return partial(_as_dataset, self.in_memory) if self.in_memory else None


def _as_dataset(tables: list[Any]) -> Any:
    import pyarrow as pa
    from pyarrow import dataset

    return dataset.dataset(pa.concat_tables(tables))


def execute(parts: list[Part], options: Options, heading: dict[str, Any] | None = None) -> Result:
    """Play the parts of a run. `heading` is an experiment's title, description and so on."""
    seed = None if options.seed is None else parse_seed(options.seed)
    workers = parse_workers(options.workers)
    with ExitStack() as stack:
        folder = records = None
        if options.out is not None:
            folder = stack.enter_context(RunFolder.claim(options.out, options.overwrite))
        if options.records is not None:
            records = stack.enter_context(output_file(options.records))
        if seed is None:
            seed = folder.seed if folder and folder.seed is not None else secrets.randbelow(10**9)
        manifest, sources = _manifest(parts, seed, heading or {}), plugin_sources(parts)
        tables = [
            Table(described["seed"], part.study.teams)
            for part, described in zip(parts, parts_of(manifest), strict=True)
        ]
        teams = [team for part in parts for team in part.study.teams]
        pool = stack.enter_context(open_pool(teams, workers, options.scheduler))
        if folder:
            # A file of records must have every deal, so it cannot start from the middle.
            folder.begin(manifest, sources, resume=records is None)
        outputs, began = _Outputs(folder, records), time.perf_counter()

        def result(findings: list[Findings], **marks: Any) -> Result:
            timing = {"seconds": round(time.perf_counter() - began, 4), "workers": pool.workers}
            summary, rows = _assemble(manifest, findings)
            return Result(
                manifest, summary | marks | {"timing": timing}, rows, sources, outputs.kept()
            )

        checkpoint = folder.checkpoint if folder else Checkpoint()
        sessions: list[Session] = []
        try:
            with progress_display(options.progress) as show:
                sessions = [
                    Session(table, pool, checkpoint, f"{index} ", show, outputs.take)
                    for index, table in enumerate(tables)
                ]
                findings = [p.study.play(s) for p, s in zip(parts, sessions, strict=True)]
        except StrategyFault as fault:
            raise fault.with_command(parts_of(manifest)[0]["load"]) from None
        except KeyboardInterrupt:
            # The interrupt may have come between a chunk's tally and its kept deals.
            if folder and not any(part.study.keeps_deals for part in parts):
                folder.save_progress()
            findings = _so_far(parts, sessions)
            raise Interrupted(result(findings, partial=True) if findings else None) from None
        if folder:
            folder.save_progress()
        finished = result(findings)
        if folder:
            saving.write_result(folder, finished)
        return finished


def _so_far(parts: list[Part], sessions: list[Session]) -> list[Findings]:
    findings = []
    with suppress(NotPlayed):
        for part, session in zip(parts, sessions, strict=False):
            session.stopped = True
            findings.append(part.study.play(session))
    return findings


def _manifest(parts: list[Part], seed: int, heading: dict[str, Any]) -> Manifest:
    described = [part_manifest(part, seed) for part in parts]
    if len(parts) == 1:
        return described[0] | heading
    basics = {"format": FORMAT, "version": __version__, "command": "run", "seed": seed}
    return basics | heading | {"parts": described}


def _assemble(
    manifest: Manifest, findings: list[Findings]
) -> tuple[dict[str, Any], dict[str, Any]]:
    summaries = [
        {"command": part["command"], "seed": part["seed"], "rules": part["rules_name"]}
        | {"rule_options": part["rules"], **found.summary}
        for part, found in zip(parts_of(manifest), findings, strict=False)
    ]
    if "parts" not in manifest:
        return summaries[0], findings[0].tables
    tables = {
        f"{number}-{name}": rows
        for number, found in enumerate(findings, 1)
        for name, rows in found.tables.items()
    }
    return {"command": "run", "seed": manifest["seed"], "parts": summaries}, tables
