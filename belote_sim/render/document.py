"""A whole report: a section for each part of a run."""

import re
from dataclasses import dataclass

from belote_sim.render.page import Figure, Page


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


@dataclass
class Document:
    """`title` and `description` are the user's, and may be empty."""

    title: str
    description: str
    warnings: list[str]
    sections: list[Section]
    version: str

    @property
    def heading(self) -> str:
        return self.title or self.sections[0].title

    @property
    def figures(self) -> dict[str, Figure]:
        return {
            section.prefix + exhibit.name: exhibit
            for section in self.sections
            for exhibit in section.page.exhibits
            if isinstance(exhibit, Figure)
        }


def paragraphs(description: str) -> list[str]:
    return [" ".join(part.split()) for part in re.split(r"\n\s*\n", description) if part.strip()]
