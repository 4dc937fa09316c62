import io
from functools import partial
from unittest.mock import Mock

import numpy as np
import pytest
import typst
from pypdf import PdfReader

from belote_sim.render import style
from belote_sim.render.document import Document, Section
from belote_sim.render.page import Figure, Grid, Listing, Page
from belote_sim.render.pdf import as_pdf

MARKUP = '#panic("ran") $x$ *a* _b_ @c <d> `e` [f] \\ // g'
FRENCH = "Cœur à l’atout ♠ ♥ ♦ ♣"


def document(*exhibits, words="A report", lang="en"):
    page = Page(title=words, finding=words, size="", exhibits=exhibits, notes=[words])
    section = Section("", words, "", page, f"belote-sim --load {words}", words, [(words, words)])
    return Document(words, words, [words], [section], "1.0", lang=lang)


def pages(document):
    return PdfReader(io.BytesIO(as_pdf(document))).pages


def squeezed(text):
    return "".join(text.split())


def test_a_users_text_stays_text_wherever_it_stands():
    grid = Grid(MARKUP, MARKUP, [MARKUP], [[MARKUP]], labels=3, best=[0])
    (page,) = pages(document(grid, Listing(MARKUP, MARKUP, [MARKUP + "\x1b"]), words=MARKUP))
    assert squeezed(page.extract_text()).count(squeezed(MARKUP)) == 16
    assert r"\x1b" in page.extract_text()


def test_french_and_the_suits_need_no_font_of_the_system(monkeypatch):
    report = document(Listing("", "", [FRENCH]), words=FRENCH, lang="fr")
    monkeypatch.setattr(typst, "compile", compiler := Mock(wraps=typst.compile))
    (page,) = pages(report)
    assert compiler.call_args.kwargs["ignore_system_fonts"]
    assert squeezed(page.extract_text()).count(squeezed(FRENCH)) == 10
    assert "viennent ces chiffres" in page.extract_text()


def test_a_heat_map_is_vectors_and_text():
    plot = partial(style.heat_map, values=np.eye(3), label="Margin (points)")
    (page,) = pages(document(Figure("map", "Which is best?", "", plot)))
    assert not page.images
    assert "Which is best?" in page.extract_text()


@pytest.mark.parametrize(("lines", "columns"), [(150, 3), (3, 24)])
def test_a_large_table_loses_no_cell_and_repeats_its_header_and_labels(lines, columns):
    rows = [[f"team {y}", *(f"+{y}.{x:02} ± 0.5" for x in range(columns))] for y in range(lines)]
    header = ["Who", *map(str, range(columns))]
    texts = [page.extract_text() for page in pages(document(Grid("Large", "", header, rows)))]
    whole = "\n".join(texts)
    assert all(cell in whole for row in rows for cell in row)
    assert whole.count("Who") >= 3
    assert f"{len(texts)} / {len(texts)}" in texts[-1]
