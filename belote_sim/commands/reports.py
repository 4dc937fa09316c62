"""A run's pages as a document, and as the files of its report."""

from collections.abc import Mapping

import oslex

from belote_sim.commands.conditions import name_the_conditions
from belote_sim.commands.discovery import request_of
from belote_sim.engine.chosen.choice import Chosen
from belote_sim.language import marked, say
from belote_sim.notation.spelling import spell
from belote_sim.render.document import Document, Section
from belote_sim.render.page import Figure, Overview, Page
from belote_sim.render.text import labelled, settings
from belote_sim.runs.storage.identity import Manifest
from belote_sim.runs.storage.layout import MARKDOWN, REPORT
from belote_sim.runs.storage.run import Run

_INTERVALS = marked("Each ±, error bar and band is a 95 % confidence interval.")


def document_of_run(run: Run, sections: list[Section], overviews: list[Overview]) -> Document:
    manifest, warnings = run.manifest, []
    if manifest.get("quick"):
        warnings.append("Quick run: a small version of the study, with wide intervals.")
    if run.summary.get("partial"):
        warnings.append(say("Partial result: the run was stopped before its end."))
    title, description = manifest.get("title", ""), manifest.get("description", "")
    return Document(title, description, warnings, sections, manifest["version"], overviews)


def section_of(run: Run, page: Page, prefix: str) -> Section:
    """A study's page, with what every report says of a run."""
    manifest, summary = run.manifest, run.summary
    for seer in dict.fromkeys(team.team for _, team in page.teams if team.sees_all_cards):
        page.notes.append(
            say("{team} sees all four hands: it is a bound, not a fair player.", team=seer)
        )
    if unrepeatable := ", ".join(summary.get("unrepeatable", ())):
        page.notes.append(
            say("Declared unrepeatable: {names}. No seed repeats this result.", names=unrepeatable)
        )
    name_the_conditions(summary, page)
    for exhibit in page.exhibits:
        if isinstance(exhibit, Figure) and not manifest.get("figures", True):
            exhibit.in_report = False
    return Section(
        prefix=prefix,
        title=manifest.get("title") or page.title,
        description=manifest.get("description", "") if prefix else "",
        page=page,
        command="" if unrepeatable else command_line(manifest),
        setting=say(
            "Rules {rules}, seed {seed}, {size}",
            rules=summary["rules"],
            seed=summary["seed"],
            size=page.size,
        ),
        facts=_facts(run, page),
        in_overview=bool(prefix and manifest.get("overview")),
    )


def _facts(run: Run, page: Page) -> list[tuple[str, str]]:
    manifest, summary = run.manifest, run.summary
    facts = [
        (say("Rules"), f"{summary['rules']} ({settings(summary['rule_options'])})"),
        *((labelled(label, team.team), team.in_full()) for label, team in page.teams),
        (say("Seed"), str(summary["seed"])),
    ]
    if method := request_of(manifest["command"]).note_on_method:
        facts.insert(0, (say("Method"), f"{say(method)} {say(_INTERVALS)}"))
    if "chosen" in summary:
        facts.append((say("Chosen deals"), str(Chosen.from_json(summary["chosen"]))))
    unsaved = [each["name"] for each in manifest["strategies"] if each["origin"] == "python"]
    if unsaved and "unrepeatable" not in summary:
        advice = say("add --load with the file that defines {names}", names=", ".join(unsaved))
        facts.append((say("To repeat it"), advice))
    elif manifest["load"]:
        kept = say("a saved run keeps a copy of their files, in its plugins folder")
        facts.append((say("Plug-ins"), kept))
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


def files_of(document: Document) -> Mapping[str, str | bytes]:
    """The report, and what the page of a run of one study attaches to it."""
    first = document.sections[0]
    attached = {} if first.prefix else first.page.attachments
    return {**attached, **report_files(document)}
