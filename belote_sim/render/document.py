"""A whole report: the page of each part of a run, and how to repeat it."""

import re
import shlex
from dataclasses import dataclass
from typing import Any

from belote_sim.notation.spelling import spell
from belote_sim.render import text
from belote_sim.render.page import Page, Summary, Tables
from belote_sim.render.pages import page_of


@dataclass
class Part:
    """`prefix` starts the names of its tables and figures."""

    prefix: str
    title: str
    description: str
    page: Page
    summary: Summary
    tables: Tables
    command: str
    setting: str
    facts: list[tuple[str, str]]


@dataclass
class Document:
    """`title` and `description` are the user's, and may be empty."""

    title: str
    description: str
    warnings: list[str]
    parts: list[Part]
    version: str

    @property
    def heading(self) -> str:
        return self.title or self.parts[0].title


def split_parts(
    manifest: dict[str, Any], summary: Summary, tables: Tables
) -> list[tuple[str, dict[str, Any], Summary, Tables]]:
    """The prefix, manifest, summary and tables of each part. A plain run is its own only part."""
    if "parts" not in manifest:
        return [("", manifest, summary, tables)]
    parts = []
    for number, part in enumerate(zip(manifest["parts"], summary["parts"], strict=False), 1):
        prefix = f"{number}-"
        own = {k.removeprefix(prefix): v for k, v in tables.items() if k.startswith(prefix)}
        parts.append((prefix, *part, own))
    return parts


def document_of(manifest: dict[str, Any], summary: Summary, tables: Tables) -> Document:
    parts = [_part(*part) for part in split_parts(manifest, summary, tables)]
    warnings = []
    if manifest.get("quick"):
        warnings.append("Quick run: a small version of the study, with wide intervals.")
    if summary.get("partial"):
        warnings.append("Partial result: the run was stopped before its end.")
    title, description = manifest.get("title", ""), manifest.get("description", "")
    return Document(title, description, warnings, parts, manifest["version"])


def _part(prefix: str, manifest: dict[str, Any], summary: Summary, tables: Tables) -> Part:
    page = page_of(summary, tables)
    for seer in dict.fromkeys(team["team"] for _, team in page.teams if team["sees_all_cards"]):
        page.notes.append(f"{seer} sees all four hands: it is a bound, not a fair player.")
    facts = [
        ("Rules", f"{summary['rules']} ({text.settings(summary['rule_options'])})"),
        *((f"{label}: {team['team']}", text.team_in_full(team)) for label, team in page.teams),
        ("Seed", str(summary["seed"])),
    ]
    if unsaved := [s["name"] for s in manifest["strategies"] if s["origin"] == "python"]:
        facts.append(
            ("To repeat it", f"add --load with the file that defines {', '.join(unsaved)}")
        )
    elif manifest["load"]:
        facts.append(
            ("Plug-ins", "a saved run keeps a copy of their source, in its plugins folder")
        )
    sizes = [
        f"{summary[key]:,} {key}" for key in ("matches", "worlds", "deals") if summary.get(key)
    ]
    size = sizes[:1] if manifest["command"] == "match" else sizes[-1:]
    setting = ", ".join([f"Rules {summary['rules']}", f"seed {summary['seed']}", *size])
    title = manifest.get("title") or page.title
    description = manifest.get("description", "") if prefix else ""
    return Part(
        prefix, title, description, page, summary, tables, command_line(manifest), setting, facts
    )


def command_line(manifest: dict[str, Any]) -> str:
    """The command that plays a part again."""
    options = dict(manifest["arguments"], seed=manifest["seed"], load=manifest["load"])
    words = ["belote-sim", manifest["command"], *options.pop("teams")]
    for name, value in options.items():
        flag = "--" + name.replace("_", "-")
        if value is True:
            words.append(flag)
        elif value is not None and value is not False:
            for item in value if isinstance(value, list) else [value]:
                words += [flag, spell(item) if not isinstance(item, str) else item]
    return shlex.join(words)


def paragraphs(description: str) -> list[str]:
    return [" ".join(part.split()) for part in re.split(r"\n\s*\n", description) if part.strip()]
