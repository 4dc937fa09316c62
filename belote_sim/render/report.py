"""Reports as files: one self-contained HTML page, and Markdown with its images beside it."""

import base64
import re
from collections.abc import Callable

import jinja2
from markupsafe import Markup

from belote_sim.language import say, speaking
from belote_sim.render import markdown
from belote_sim.render.document import Document, paragraphs
from belote_sim.render.drawing import as_image, draw
from belote_sim.render.text import FIGURE, RED_CARD, labelled, options_of, printable

_BEFORE_A_SETTING = r"(?<=\w[,:+])(?=[^\W\d][\w:]*=)"  # where a long name may break
_MARKED = re.compile(
    f"(?P<red>{RED_CARD.pattern})|(?P<figure>{FIGURE.pattern})|{_BEFORE_A_SETTING}"
)


def images_of(document: Document, kind: str = "png") -> dict[str, bytes]:
    """Every figure of the report, by name."""
    figures = document.figures.items()
    return {name: as_image(draw(figure), kind) for name, figure in figures if figure.in_report}


def _marked(words: str) -> Markup:
    """With a span round each red card and each figure. The words themselves are escaped."""
    words, pieces, done = printable(words), [], 0
    for found in _MARKED.finditer(words):
        span = Markup('<span class="{}">{}</span>').format(found.lastgroup, found[0])
        pieces += [words[done : found.start()], span if found[0] else Markup("<wbr>")]
        done = found.end()
    return Markup().join([*pieces, words[done:]])


def _html_text(value: object) -> str:
    return value if isinstance(value, Markup) else printable(str(value))


def _render(
    template: str, finalize: Callable[[object], str], document: Document, **values: object
) -> str:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("belote_sim.render"),
        autoescape=template.endswith(".html"),
        undefined=jinja2.StrictUndefined,
        finalize=finalize,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters |= {
        "paragraphs": paragraphs,
        "kind": lambda item: type(item).__name__,
        "marked": _marked,
        "options": options_of,
    }
    environment.globals |= {"say": say, "labelled": labelled}
    with speaking(document.lang):
        return environment.get_template(template).render(document=document, **values)


class _Verbatim(str):
    """Markdown that the template made, as opposed to text that it was given."""


def as_html(document: Document, images: dict[str, bytes]) -> str:
    sources = {name: base64.b64encode(image).decode() for name, image in images.items()}
    return _render("report.html", _html_text, document, images=sources)


def as_markdown(document: Document) -> str:
    return _render(
        "report.md",
        lambda value: value if isinstance(value, _Verbatim) else markdown.text(value),
        document,
        fenced=lambda lines: _Verbatim(markdown.fenced(lines)),
        cells=lambda grid: _Verbatim(markdown.cells(grid)),
        verbatim=_Verbatim,
    )
