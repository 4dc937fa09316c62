"""A whole report: a section for each part of a run."""

import re
from dataclasses import dataclass, field

from belote_sim.language import language
from belote_sim.render.page import Figure, Overview, Page


@dataclass
class Section:
    """A page, and how it was made. `prefix` starts the names of its figures."""

    prefix: str
    title: str
    description: str
    page: Page
    command: str
    setting: str
    facts: list[tuple[str, str]]
    in_overview: bool = False


@dataclass
class Document:
    """`title` and `description` are the user's, and may be empty."""

    title: str
    description: str
    warnings: list[str]
    sections: list[Section]
    version: str
    overviews: list[Overview] = field(default_factory=list)
    lang: str = field(default_factory=language)

    @property
    def heading(self) -> str:
        return self.title or self.sections[0].title

    @property
    def figures(self) -> dict[str, Figure]:
        shown = [("", overview.exhibits) for overview in self.overviews]
        shown += [(section.prefix, section.page.exhibits) for section in self.sections]
        return {
            prefix + exhibit.name: exhibit
            for prefix, exhibits in shown
            for exhibit in exhibits
            if isinstance(exhibit, Figure)
        }


def paragraphs(description: str) -> list[str]:
    return [" ".join(part.split()) for part in re.split(r"\n\s*\n", description) if part.strip()]
