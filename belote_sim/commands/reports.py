"""A result as a document, and as a folder with its report."""

from collections.abc import Mapping
from pathlib import Path

import oslex

from belote_sim.commands.conditions import name_the_conditions
from belote_sim.commands.discovery import module_of
from belote_sim.commands.result import Result, RunResult, prefix_of, result_of
from belote_sim.notation.spelling import spell
from belote_sim.render.document import Document, Section
from belote_sim.render.page import Figure, Overview, Page
from belote_sim.render.text import settings
from belote_sim.runs.storage import saving
from belote_sim.runs.storage.folder import RunFolder
from belote_sim.runs.storage.identity import Manifest
from belote_sim.runs.storage.layout import MARKDOWN, REPORT


def document_of(result: Result) -> Document:
    manifest = result._run.manifest
    overviews = []
    if isinstance(result, RunResult):
        parts = result.parts
        sections = [_section(part, prefix_of(n)) for n, part in enumerate(parts, 1)]
        overviews = _overviews(parts, sections)
    else:
        sections = [_section(result, "")]
    warnings = []
    if manifest.get("quick"):
        warnings.append("Quick run: a small version of the study, with wide intervals.")
    if hasattr(result, "partial"):
        warnings.append("Partial result: the run was stopped before its end.")
    title, description = manifest.get("title", ""), manifest.get("description", "")
    return Document(title, description, warnings, sections, manifest["version"], overviews)


def _overviews(parts: list[Result], sections: list[Section]) -> list[Overview]:
    """An overview for each command, made of those of its parts that asked to be in one."""
    by_command: dict[str, list[tuple[str, Result]]] = {}
    for part, section in zip(parts, sections, strict=True):
        if section.in_overview:
            by_command.setdefault(part.command, []).append((section.title, part))
    return [module_of(name, "overview").overview(own) for name, own in by_command.items()]


def _section(result: Result, prefix: str) -> Section:
    manifest = result._run.manifest
    page: Page = module_of(result.command, "page").page(result)
    for seer in dict.fromkeys(team.team for _, team in page.teams if team.sees_all_cards):
        page.notes.append(f"{seer} sees all four hands: it is a bound, not a fair player.")
    name_the_conditions(result, page)
    for exhibit in page.exhibits:
        if isinstance(exhibit, Figure) and not manifest.get("figures", True):
            exhibit.in_report = False
    return Section(
        prefix=prefix,
        title=manifest.get("title") or page.title,
        description=manifest.get("description", "") if prefix else "",
        page=page,
        command=command_line(manifest),
        setting=f"Rules {result.rules}, seed {result.seed}, {page.size}",
        facts=_facts(result, page),
        in_overview=bool(prefix and manifest.get("overview")),
    )


def _facts(result: Result, page: Page) -> list[tuple[str, str]]:
    manifest = result._run.manifest
    facts = [
        ("Rules", f"{result.rules} ({settings(result.rule_options)})"),
        *((f"{label}: {team.team}", team.in_full()) for label, team in page.teams),
        ("Seed", str(result.seed)),
    ]
    if result.chosen:
        facts.append(("Chosen deals", str(result.chosen)))
    unsaved = [each["name"] for each in manifest["strategies"] if each["origin"] == "python"]
    if unsaved:
        advice = f"add --load with the file that defines {', '.join(unsaved)}"
        facts.append(("To repeat it", advice))
    elif manifest["load"]:
        kept = "a saved run keeps a copy of their files, in its plugins folder"
        facts.append(("Plug-ins", kept))
    return facts


def command_line(manifest: Manifest) -> str:
    """The command that plays a part again."""
    options = dict(manifest["arguments"], seed=manifest["seed"], load=manifest["load"])
    options["bot"] = manifest.get("bot")
    words = ["belote-sim", manifest["command"], *options.pop("teams")]
    for name, value in options.items():
        flag = "--" + name.replace("_", "-")
        if value is True:
            words.append(flag)
        elif value is not None and value is not False:
            for item in value if isinstance(value, list) else [value]:
                words += [flag, spell(item)]
    return oslex.join(words)


def report_files(document: Document) -> Mapping[str, str | bytes]:
    from belote_sim.render import report

    images = report.images_of(document)
    return {
        **{f"figures/{name}.png": image for name, image in images.items()},
        MARKDOWN: report.as_markdown(document),
        REPORT: report.as_html(document, images),
    }


def _files_of(result: Result) -> Mapping[str, str | bytes]:
    document = document_of(result)
    attached = {} if isinstance(result, RunResult) else document.sections[0].page.attachments
    return {**attached, **report_files(document)}


def write_result(folder: RunFolder, result: Result) -> None:
    parts = folder.checkpoint.kept_files
    result._run = saving.write_run(folder, result._run, _files_of(result), parts)


def redraw(name: str | Path) -> Result:
    """Write a saved run's report again. The lock keeps the run from changing meanwhile."""
    saving.read_run(name)  # for its message, if the folder is no run
    with RunFolder.claim(name, overwrite=False) as folder:
        result = load(name)
        saving.rewrite(folder, report_files(document_of(result)))
    return result


def save(result: Result, folder: str | Path, overwrite: bool) -> Path:
    return saving.save_run(result._run, _files_of(result), folder, overwrite) / REPORT


def load(folder: str | Path) -> Result:
    """The result that was saved in a folder, as the class that its command gives."""
    return result_of(saving.read_run(folder))
