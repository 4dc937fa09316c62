"""Carries out checked studies: the seed, the workers, the folder, and Ctrl-C."""

from __future__ import annotations

import logging
import secrets
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager, ExitStack, closing, nullcontext, suppress
from dataclasses import dataclass, field
from typing import Generic

from belote_sim.commands.discovery import module_of, subclass_in
from belote_sim.commands.options import (
    Found,
    LoadsPlugins,
    RunRequest,
    Speaks,
    StudyRequest,
    WritesRecords,
)
from belote_sim.commands.outputs import Outputs, refuse_clashes
from belote_sim.commands.result import Result, RunResult, Timing, prefix_of
from belote_sim.commands.resuming import begin, code_digest
from belote_sim.commands.saved_runs import load, write_result
from belote_sim.commands.study import Study, findings_of
from belote_sim.engine.faults import StrategyFault
from belote_sim.engine.form_check import check_forms
from belote_sim.engine.table import Table
from belote_sim.errors import InputError
from belote_sim.fields import JsonObject, plain
from belote_sim.language import (
    parse_language,
)
from belote_sim.native.ahead import compiling_ahead
from belote_sim.notation.spelling import parse_seed, parse_whole
from belote_sim.plugins.catalogue import Catalogue, bot_of, is_repeatable
from belote_sim.plugins.plugin_files import PluginFiles
from belote_sim.render.progress import progress_display
from belote_sim.runs.checkpoint import Checkpoint
from belote_sim.runs.pools import MAX_WORKERS, Threads, available_cores, open_pool
from belote_sim.runs.repeats import check_repeats
from belote_sim.runs.session import NotPlayed, Session
from belote_sim.runs.storage.files import optional_file
from belote_sim.runs.storage.folder import RunFolder
from belote_sim.runs.storage.identity import Manifest, parts_of
from belote_sim.runs.storage.layout import is_finished
from belote_sim.runs.storage.manifest import (
    part_manifest,
    strategies_of,
    whole_manifest,
)
from belote_sim.runs.storage.run import Run

_log = logging.getLogger("belote_sim")


class Interrupted(KeyboardInterrupt):
    """Ctrl-C, with the result so far if there is one."""

    def __init__(self, partial: Result | None) -> None:
        super().__init__()
        self.partial = partial


@dataclass(frozen=True)
class Part(Generic[Found]):
    """One study of a run, with a seed of its own if it has one."""

    study: Study[Found]
    seed: int | None = None
    labels: JsonObject = field(default_factory=dict)  # how its page is to read: its title and so on


def parse_workers(workers: object) -> int:
    return available_cores() if workers is None else parse_whole(workers, "workers", 1, MAX_WORKERS)


def second_compiler(
    work: Callable[[], object] | None, workers: object
) -> AbstractContextManager[None]:
    """Only where a run may use a second core."""
    if work and min(parse_workers(workers), available_cores()) > 1:
        return compiling_ahead(work)
    return nullcontext()


def checked_study(request: StudyRequest[Found], catalogue: Catalogue | None = None) -> Study[Found]:
    """Check the input, and play nothing yet."""
    if catalogue is None:
        catalogue = request.catalogue() if isinstance(request, LoadsPlugins) else Catalogue()
    study: Callable[..., Study[Found]] = subclass_in(
        module_of(request.command_name(), "study"), Study
    )
    return study(request, catalogue)


def run_study(study: Study[Found], request: StudyRequest[Found]) -> Found:
    lang = request.lang if isinstance(request, Speaks) else None
    labels = {} if lang is None else {"lang": parse_language(lang)}
    result = run_parts([Part(study, labels=labels)], request, {})
    assert not isinstance(result, RunResult)
    return result


def run_parts(
    parts: Sequence[Part[Found]], request: RunRequest[Result], heading: Mapping[str, object]
) -> Found | RunResult:
    """Play the parts of a run. `heading` is an experiment's title, description and so on."""
    seed = None if request.seed is None else parse_seed(request.seed)
    workers = parse_workers(request.workers)
    studies = [part.study for part in parts]
    with ExitStack() as stack:
        for study in studies:
            stack.enter_context(study.catalogue)
        folder = None
        if request.out is not None:
            folder = stack.enter_context(RunFolder.claim(request.out, request.overwrite))
            folder.refuse_to_replace_others(request.attachments)
            if not folder.overwrite:
                for study, answer in zip(studies, folder.answers(), strict=False):
                    study.follow(*answer)
        records_name = request.records if isinstance(request, WritesRecords) else None
        records = stack.enter_context(optional_file(records_name))
        strategies = strategies_of(studies)
        code = code_digest(strategies) if folder else ""
        files = PluginFiles([p for study in studies for p in study.catalogue.plugins], strategies)
        manifest = _manifest(parts, seed, heading, folder)
        tables = [
            Table(described["seed"], study.teams, study.choice, study.rules)
            for study, described in zip(studies, parts_of(manifest), strict=True)
        ]
        for study, table in zip(studies, tables, strict=True):
            check_forms(table, study.rules, study.teams)
        teams = [team for study in studies for team in study.teams]
        choices = [study.choice for study in studies]
        pool = stack.enter_context(open_pool(teams, workers, request.scheduler, choices))
        # A cluster is sent the files that are seen here.
        with closing(Threads(1)) if request.scheduler else nullcontext(pool) as nearby:
            for study, table in zip(studies, tables, strict=True):
                check_repeats(nearby, table, study.rules, study.teams, files)
        refuse_clashes(request, studies, folder, files)
        replay, has_bots = None, any(map(bot_of, strategies))
        if folder:
            replay = begin(folder, manifest, files, code, has_bots, records is not None)
        outputs, began = Outputs(folder, records, files), time.perf_counter()

        def result_of(findings: list[Found], **marks: bool) -> Found | RunResult:
            timing = Timing(seconds=round(time.perf_counter() - began, 4), workers=pool.workers)
            if folder and not (outputs.took_any or marks):
                timing = _timing_of_finished_run(folder) or timing
            summary, rows = _joined(manifest, findings)
            summary = plain(summary | marks | {"timing": timing})
            run = Run(manifest, summary, rows, files.copies, outputs.kept())
            return RunResult._of(run) if len(parts) > 1 else type(findings[0])._of(run)

        checks_openings = folder is not None and all(map(is_repeatable, strategies))
        checkpoint = folder.checkpoint if folder else Checkpoint()
        sessions: list[Session] = []
        try:
            with progress_display(request.progress) as show:
                sessions = [
                    Session(table, pool, checkpoint, index, show, outputs.take, checks_openings)
                    for index, table in enumerate(tables)
                ]
                findings = (replay.findings if replay else findings_of)(studies, sessions)
        except StrategyFault as fault:
            raise fault.with_command(studies[0].catalogue.flags()) from None
        except KeyboardInterrupt:
            # The interrupt may have come between a chunk's tally and its kept deals.
            if folder and not any(study.keeps_deals for study in studies):
                folder.save_progress()
            findings = _so_far(studies, sessions)
            raise Interrupted(result_of(findings, partial=True) if findings else None) from None
        if folder:
            folder.save_progress()
        refuse_clashes(request, studies, folder, files)  # it may have read more as it played
        finished = result_of(findings)
        if folder:
            write_result(folder, finished)
        return finished


def _timing_of_finished_run(folder: RunFolder) -> Timing | None:
    """If the folder's run was finished already, tell the user, and give its saved timing."""
    if folder.work == folder.path and is_finished(folder.stored):
        _log.warning("The run in %s is finished: it is only shown again.", folder.path)
        with suppress(InputError):
            return load(folder.path).timing
    return None


def _manifest(
    parts: Sequence[Part[Result]],
    seed: int | None,
    heading: Mapping[str, object],
    folder: RunFolder | None,
) -> Manifest:
    """The run's manifest. If no seed is given, it takes the saved run's, or else a new one."""
    described = [part_manifest(part.study, 0, part.labels) for part in parts]

    def with_seed(seed: int) -> Manifest:
        seeds = [seed if part.seed is None else part.seed for part in parts]
        seeded = [each | {"seed": own} for each, own in zip(described, seeds, strict=True)]
        return whole_manifest(seeded, seed, heading)

    if seed is not None:
        return with_seed(seed)
    if folder and not folder.overwrite:
        if folder.waiting and folder.is_waiting(waiting := with_seed(folder.waiting["seed"])):
            return waiting
        if folder.stored:
            return with_seed(folder.stored["seed"])
    return with_seed(secrets.randbelow(10**9))


def _so_far(studies: list[Study[Found]], sessions: list[Session]) -> list[Found]:
    findings = []
    with suppress(NotPlayed):
        for study, session in zip(studies, sessions, strict=False):
            session.stopped = True
            findings.append(study.findings(session))
    return findings


def _joined(
    manifest: Manifest, findings: Sequence[Result]
) -> tuple[JsonObject, dict[str, list[JsonObject]]]:
    """The summary and the tables of a run, from what its studies have found."""
    summaries = [
        {
            "command": part["command"],
            "seed": part["seed"],
            "rules": part["rules_name"],
            "rule_options": part["rules"],
            **found._run.summary,
        }
        for part, found in zip(parts_of(manifest), findings, strict=False)
    ]
    if "parts" not in manifest:
        return summaries[0], findings[0]._run.tables
    tables = {
        prefix_of(number) + name: rows
        for number, found in enumerate(findings, 1)
        for name, rows in found._run.tables.items()
    }
    return {"command": "run", "seed": manifest["seed"], "parts": summaries}, tables
