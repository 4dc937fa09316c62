import io
from xml.etree import ElementTree

import pytest
from click.testing import CliRunner
from pypdf import PdfReader

import belote_sim
from belote_sim import InputError
from belote_sim.commands.cli import belote_sim as command


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    out = tmp_path_factory.mktemp("paper") / "run"
    belote_sim.sweep("points", vary="threshold=36..52:8", deals=2000, seed=1, out=out)
    return out


@pytest.fixture(scope="module")
def result(folder):
    return belote_sim.load(folder)


def test_report_writes_the_pdf_with_the_method_and_the_figures_and_tables(folder, result):
    forms = ["--pdf", "-", "--figures", "svg", "--tables", "latex"]
    done = CliRunner().invoke(command, ["report", str(folder), *forms], catch_exceptions=False)
    pages = PdfReader(io.BytesIO(done.stdout_bytes), strict=True).pages
    text = " ".join(" ".join(page.extract_text() for page in pages).split())
    assert done.stdout_bytes.startswith(b"%PDF") and len(pages) > 1
    for words in (result.finding, "Which threshold is best?", "with the seats swapped", "--seed 1"):
        assert words in text
    for name in result.plots:
        assert ElementTree.parse(folder / f"figures/{name}.svg").getroot().tag.endswith("svg")
    assert (folder / "tables/every_value.tex").read_text("utf-8") == result.to_latex("every_value")
    assert belote_sim.load(folder) == result


def test_saving_to_the_name_of_a_file_makes_no_folder(result, tmp_path):
    assert result.save(tmp_path / "x.pdf").read_bytes().startswith(b"%PDF")
    with pytest.raises(InputError, match="saved as a folder"):
        result.save(tmp_path / "x.html")
    with pytest.raises(InputError, match="adds PDF"):
        belote_sim.simulate(deals=10, out=tmp_path / "y.pdf")
    assert [file.name for file in tmp_path.iterdir()] == ["x.pdf"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"pdf": "run.json"}, "needs the name"),
        ({"pdf": "nowhere/x.pdf"}, "Cannot write"),
        ({"figures": "eps"}, "svg"),
        ({"tables": "word"}, "latex"),
    ],
)
def test_a_wrong_file_or_format_is_refused(folder, result, monkeypatch, options, message):
    monkeypatch.chdir(folder)
    with pytest.raises(InputError, match=message):
        belote_sim.report(folder, **options)
    assert belote_sim.load(folder) == result


def test_any_table_comes_with_its_intervals(result):
    first = result.points[0]
    assert result.report_tables == ["every_value"]
    assert result.to_markdown() == result.to_markdown("every_value")
    assert f"| **{result.best.params.threshold} \\*** |" in result.to_markdown()
    assert "| threshold | margin | match win |" in result.to_markdown("curve")
    assert f"| 36 | {first.margin} | {first.match_win} |" in result.to_markdown("curve")
    with pytest.raises(InputError, match="curve"):
        result.to_latex("curv")
