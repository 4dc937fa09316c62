"""Reports as files: one self-contained HTML page, and Markdown with its images beside it."""

import base64
import re
from collections.abc import Callable

import jinja2
from markupsafe import Markup, escape

from belote_sim.language import say, speaking
from belote_sim.render.document import Document, paragraphs
from belote_sim.render.drawing import as_png, draw
from belote_sim.render.text import RED_CARD, labelled, printable

_MARKUP = re.compile(
    r"""[\\`*\[\]<>|\#$~&@]
    | (?<![^\W_])_ | _(?![^\W_])   # an underscore at either end of a word
    | :(?=//|[\w+-]+:)             # a link, or the name of an emoji
    | (?<=www)\.""",
    re.VERBOSE,
)
_SPACES = re.compile(r"[^\S\u00a0\u202f]+")  # but for the no-break spaces of French
# What would make a line an item of a list, or underline a heading. A signed number does not.
_START_OF_LIST = re.compile(r"^([-+=](?![\d.])|\d+(?=[.)](?: |$)))")


def images_of(document: Document) -> dict[str, bytes]:
    """Every figure of the report as PNG, by name."""
    figures = document.figures.items()
    return {name: as_png(draw(figure)) for name, figure in figures if figure.in_report}


def _markdown_text(words: object) -> str:
    """On one line, with nothing left that Markdown or a code host would interpret."""
    line = _SPACES.sub(" ", printable(str(words))).strip()
    line = _MARKUP.sub(r"\\\g<0>", line)
    return _START_OF_LIST.sub(_unlisted, line)


def _unlisted(match: re.Match[str]) -> str:
    return match[0] + "\\" if match[0].isdigit() else "\\" + match[0]


def _fenced(lines: list[str]) -> str:
    code = printable("\n".join(lines))
    most_backticks = max(map(len, re.findall("`+", code)), default=0)
    fence = "`" * max(3, most_backticks + 1)
    return f"{fence}\n{code}\n{fence}"


def _with_red_suits(words: str) -> Markup:
    """The words are escaped first, so the only tags are these."""
    return Markup(RED_CARD.sub(r'<span class="red">\g<0></span>', str(escape(printable(words)))))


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
        "suits": _with_red_suits,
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
        lambda value: value if isinstance(value, _Verbatim) else _markdown_text(value),
        document,
        fenced=lambda lines: _Verbatim(_fenced(lines)),
        verbatim=_Verbatim,
    )
