import csv
import json
import shlex

import pandas as pd
import pytest
from bs4 import BeautifulSoup

import belote_sim
from belote_sim import InputError
from belote_sim.engine.table import Table
from reference.dealing import SAMPLE
from tests.support import cli, timeless, write

SMALL = {"deals": 600, "seed": 1}


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    folder = tmp_path_factory.mktemp("run")
    return folder, belote_sim.simulate(
        "jack+thrifty", load=SAMPLE, keep_deals=True, out=folder, **SMALL
    )


@pytest.fixture
def copy(saved, tmp_path):
    import shutil

    return shutil.copytree(saved[0], tmp_path / "copy")


def test_a_saved_run_loads_as_the_same_result(saved):
    folder, result = saved
    loaded = belote_sim.load(folder)
    assert (loaded, loaded.to_json(), str(loaded)) == (result, result.to_json(), str(result))
    in_memory = belote_sim.simulate("jack+thrifty", load=SAMPLE, keep_deals=True, **SMALL)
    pd.testing.assert_frame_equal(loaded.kept_deals, in_memory.kept_deals)
    pd.testing.assert_frame_equal(pd.read_parquet(folder / "deals.parquet"), loaded.kept_deals)
    pd.testing.assert_frame_equal(pd.read_csv(folder / "tables/turns.csv"), loaded.turns)
    assert (folder / "plugins/1/sample.py").read_text() == SAMPLE.read_text()


@pytest.mark.slow
def test_a_result_can_be_saved_later_and_again(saved, tmp_path):
    belote_sim.load(saved[0]).save(tmp_path)
    belote_sim.load(tmp_path).save(tmp_path, overwrite=True)
    again = belote_sim.load(tmp_path)
    assert again == saved[1]
    pd.testing.assert_frame_equal(again.kept_deals, saved[1].kept_deals)
    assert (tmp_path / "plugins/1/sample.py").exists()


def test_report_plays_nothing_runs_no_plugin_and_draws_the_same(copy, monkeypatch):
    drawn = [copy / "report.html", copy / "report.md", *(copy / "figures").iterdir()]
    before = [file.read_bytes() for file in drawn]
    for file in drawn:
        file.unlink()
    write(copy / "plugins/1/sample.py", "raise SystemExit")
    monkeypatch.delattr(Table, "play")
    belote_sim.report(copy)
    assert [file.read_bytes() for file in drawn] == before


@pytest.mark.slow
@pytest.mark.parametrize(
    "words",
    [
        [
            "simulate",
            "jack:length=2+thrifty",
            "--load",
            SAMPLE,
            "--deals",
            "1k",
            "--rules",
            "ffb:tie=made",
        ],
        ["compare", "points", "folk", "--until-decided", "--precision", "0.5", "--top", "2"],
        ["match", "--matches", "100"],
        ["tournament", "Points", "folk + greedy", "--deals", "500"],
        [
            "sweep",
            "points",
            "--vary",
            "threshold=40,50",
            "--vary",
            "jack=20,30",
            "--against",
            "folk",
            "--deals",
            "500",
        ],
    ],
    ids=lambda words: words[0],
)
def test_the_command_in_a_report_gives_the_same_summary(words, tmp_path):
    printed = cli(*words, "--out", tmp_path, "--json")
    assert timeless(printed.stdout) == timeless(tmp_path)
    assert str(tmp_path / "report.html") in printed.stderr
    page = BeautifulSoup((tmp_path / "report.html").read_text("utf-8"), "html.parser")
    (command,) = page.select("code")
    assert timeless(cli(*shlex.split(command.text)[1:], "--json").stdout) == timeless(tmp_path)


def test_a_folder_with_other_contents_is_refused_and_overwriting_spares_them(tmp_path):
    notes = write(tmp_path / "tables" / "notes.txt", "mine")
    with pytest.raises(InputError, match=r"holds other files.*--overwrite"):
        belote_sim.match(matches=10, out=tmp_path)
    assert [path.name for path in tmp_path.iterdir()] == ["tables"]
    belote_sim.match(matches=10, out=tmp_path, overwrite=True)
    with pytest.raises(InputError, match="its command was match, not compare"):
        belote_sim.compare("points", "folk", out=tmp_path, **SMALL)
    belote_sim.compare("points", "folk", out=tmp_path, overwrite=True, **SMALL)
    assert notes.read_text() == "mine"
    assert not (tmp_path / "tables/lengths.csv").exists()


@pytest.mark.parametrize(
    ("name", "change", "message"),
    [
        ("run.json", lambda text: text.replace('"format": 2', '"format": 3'), "Upgrade belote-sim"),
        ("run.json", lambda text: text[:50], "run.json is not valid JSON"),
        ("run.json", lambda text: text.replace('"arguments"', '"x"'), "lacks a field"),
        ("run.json", lambda text: text.replace('"report.md"', '"../x"'), "has a wrong one"),
        ("run.json", lambda text: text.replace('"seed": 1', '"seed": 2'), "run.json has changed"),
        ("summary.json", lambda text: text.replace("600", "601"), "summary.json has changed"),
        ("tables.json", lambda text: "[]", "tables.json has changed"),
    ],
)
def test_a_damaged_or_newer_run_gets_a_message(copy, name, change, message):
    (copy / name).write_text(change((copy / name).read_text()))
    with pytest.raises(InputError, match=message):
        belote_sim.load(copy)


def test_a_run_that_travelled_through_windows_still_opens(copy, saved):
    for file in copy.glob("*.json"):
        file.write_bytes(file.read_text().replace("\n", "\r\n").encode("utf-8-sig"))
    assert belote_sim.load(copy) == saved[1]


def test_names_stay_text_in_every_medium(tmp_path):
    name = "=<b>[bold]$\\x$|*a*\x1b"
    bad = belote_sim.bidder(name=name)(lambda view: view.face_up.suit)
    result = belote_sim.tournament(bad, "folk", out=tmp_path, **SMALL)
    assert "=<b>[bold]$\\x$|*a*\\x1b" in str(result)
    assert "<b>" not in (tmp_path / "report.html").read_text()
    assert "=\\<b\\>\\[bold\\]\\$\\\\x\\$\\|\\*a\\*\\\\x1b" in (tmp_path / "report.md").read_text()
    cells = [row["team"] for row in csv.DictReader((tmp_path / "tables/standings.csv").open())]
    assert any(cell.startswith("'=<b>") for cell in cells)
    labels = result.plot("ratings").axes[0].get_yticklabels()
    assert not any(label.get_parse_math() for label in labels)
    assert json.loads((tmp_path / "summary.json").read_text())["ratings"][1]["team"].startswith(
        name
    )


def test_results_show_in_a_notebook(saved):
    result = saved[1]
    assert result._repr_html_().startswith("<iframe")
    assert result.plot()._repr_png_().startswith(b"\x89PNG")
    for name in result.plots:
        axes = result.plot(name).axes[0]
        assert axes.get_xlabel() and axes.get_ylabel()
    with pytest.raises(InputError, match="Did you mean 'scores'"):
        result.plot("score")
