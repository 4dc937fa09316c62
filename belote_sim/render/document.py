"""A whole report: a section for each part of a run."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from belote_sim.language import language
from belote_sim.notation.spelling import plain_letters
from belote_sim.render.page import Exhibit, Figure, Grid, Overview, Page
from belote_sim.render.text import labelled

_LONGEST_NAME = 60  # of a table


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

    @property
    def introduction(self) -> list[str]:
        """A line for each team that is announced, and then the setting."""
        teams = (each for each in self.page.teams if not each[0].isdigit())
        return [*(labelled(label, team.seated()) for label, team in teams), self.setting]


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

    def _exhibits(self) -> Iterator[tuple[str, Exhibit]]:
        """Each with what starts its name."""
        yield from (("", each) for overview in self.overviews for each in overview.exhibits)
        yield from ((part.prefix, each) for part in self.sections for each in part.page.exhibits)

    @property
    def figures(self) -> dict[str, Figure]:
        shown = self._exhibits()
        return {prefix + each.name: each for prefix, each in shown if isinstance(each, Figure)}

    @property
    def grids(self) -> dict[str, Grid]:
        """By names that are made of their titles, and that suit a file."""
        grids: dict[str, Grid] = {}
        for prefix, each in self._exhibits():
            if isinstance(each, Grid):
                words = re.findall("[a-z0-9]+", plain_letters(each.title).lower())
                name = prefix + ("_".join(words)[:_LONGEST_NAME] or "table")
                grids[f"{name}_{len(grids) + 1}" if name in grids else name] = each
        return grids


def paragraphs(description: str) -> list[str]:
    return [" ".join(part.split()) for part in re.split(r"\n\s*\n", description) if part.strip()]
