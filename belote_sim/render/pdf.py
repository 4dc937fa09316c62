"""A report as a PDF, set by Typst.

The template is fixed, and reads the report as JSON. So no text is ever taken for markup.
"""

import json
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from tempfile import TemporaryDirectory

import matplotlib
import typst
from matplotlib.ft2font import FT2Font

from belote_sim.fields import JsonObject
from belote_sim.language import say, speaking
from belote_sim.render.document import Document, Section, paragraphs
from belote_sim.render.page import Bars, Exhibit, Figure, Grid
from belote_sim.render.report import images_of
from belote_sim.render.text import FIGURE, RED_CARD, options_of, printable

_TEMPLATE = Path(__file__).parent / "templates" / "report.typ"
_FONTS = Path(matplotlib.get_data_path(), "fonts", "ttf")  # DejaVu has the suits


def as_pdf(document: Document) -> bytes:
    with speaking(document.lang):
        content = _printable(_content(document))
    with TemporaryDirectory() as name:
        folder = Path(name)
        for figure, image in images_of(document, "pdf").items():
            (folder / f"{figure}.pdf").write_bytes(image)
        (folder / "report.json").write_text(json.dumps(content), encoding="utf-8")
        (folder / "report.typ").write_bytes(_TEMPLATE.read_bytes())
        has_all = _has_every_letter(json.dumps(content, ensure_ascii=False))
        return typst.compile(
            folder / "report.typ", font_paths=[_FONTS], ignore_system_fonts=has_all
        )


def _has_every_letter(text: str) -> bool:
    """If so, the PDF is the same on every machine. A name in another script needs the system's."""
    return FT2Font(str(_FONTS / "DejaVuSans.ttf")).get_charmap().keys() >= set(map(ord, text))


def _printable(content: object) -> object:
    if isinstance(content, dict):
        return {key: _printable(value) for key, value in content.items()}
    if isinstance(content, list | tuple):
        return list(map(_printable, content))
    return printable(content) if isinstance(content, str) else content


def _content(document: Document) -> JsonObject:
    several = len(document.sections) > 1
    return {
        "lang": document.lang,
        "heading": document.heading,
        "warnings": document.warnings,
        "description": paragraphs(document.description),
        "overviews": [
            {"finding": overview.finding, "exhibits": _exhibits(overview.exhibits, "")}
            for overview in document.overviews
        ],
        "sections": [
            _section(section, section.description if several else document.description)
            for section in document.sections
        ],
        "method": say("How this was made"),
        "made_with": say("Made with belote-sim {version}.", version=document.version),
        "patterns": {"figure": FIGURE.pattern, "red": RED_CARD.pattern},
    }


def _section(section: Section, description: str) -> JsonObject:
    page = section.page
    return {
        "title": section.title,
        "finding": page.finding,
        "in_overview": section.in_overview,
        "paragraphs": page.notes + paragraphs(description),
        "setting": ". ".join(section.introduction) + ".",
        "exhibits": _exhibits(page.exhibits, section.prefix),
        "facts": section.facts,
        "command": options_of(section.command),
    }


def _exhibits(exhibits: Sequence[Exhibit], prefix: str) -> list[JsonObject]:
    shown = []
    for each in exhibits:
        if isinstance(each, Bars) or (isinstance(each, Figure) and not each.in_report):
            continue
        if isinstance(each, Figure):
            own: JsonObject = {"file": f"{prefix}{each.name}.pdf"}
        elif isinstance(each, Grid):
            own = asdict(each) | {"strong": list(each.strong), "best": list(each.best)}
        else:
            own = {"lines": each.lines}
        shown.append({"title": each.title, "reading": each.reading} | own)
    return shown
