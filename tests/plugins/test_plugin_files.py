"""Which files are a plug-in's, and that they are hashed, copied and sent."""

import shutil
import textwrap
from pathlib import Path

import pytest

import belote_sim
from belote_sim import Game, InputError, StrategyError
from belote_sim.commands.outputs import Outputs
from belote_sim.plugins.catalogue import Catalogue, shipped
from belote_sim.plugins.observing import observed
from belote_sim.plugins.own_modules import load_work
from belote_sim.plugins.plugin_files import PluginFiles
from belote_sim.plugins.transport import pack_for_worker
from tests.support import write

HEAD = """\
import logging, os
from pathlib import Path
from belote_sim import player
HERE = Path(__file__).parent
"""

LATE = HEAD + textwrap.dedent("""
    TRACE = HERE / "trace.txt"

    @player
    class Bot:
        def __init__(self, book: str = "first.bin"):
            self.high = (HERE / "style.txt").read_text() == "high"
            self.book = (HERE / book).read_text()

        def play(self, view):
            from parts import helper
            with TRACE.open("a") as trace:
                trace.write("x")
            return helper.choose(view, self.high)
    """)

FILES = {
    "bot.py": LATE,
    "parts/helper.py": "def choose(v, up): return v.legal.highest() if up else v.legal.lowest()",
    "style.txt": "low",
    "first.bin": "",
    "second.bin": "",
}


@pytest.fixture
def late(tmp_path, monkeypatch):
    monkeypatch.setattr("belote_sim.commands.reports.report_files", lambda result: {})
    for name, text in FILES.items():
        write(tmp_path / "home" / name, text)
    return tmp_path / "home"


def play(home, deals, team="bot:book=second.bin", **more):
    return belote_sim.simulate(team, deals=deals, seed=1, workers=1, load=home / "bot.py", **more)


@pytest.mark.parametrize("name", ["parts/helper.py", "style.txt", "second.bin"])
@pytest.mark.parametrize("deals", [4, 8])
def test_a_run_is_neither_extended_nor_shown_again_for_a_late_helper_or_data_that_changed(
    late, name, deals
):
    play(late, 4, out=late / "run")
    assert (late / "run/plugins/1" / name).read_text() == FILES[name]
    write(late / name, FILES[name] + " # edited")
    with pytest.raises(InputError, match=f"a strategy reads .*{name}, which has changed"):
        play(late, deals, out=late / "run")


def test_a_plugin_in_a_busy_folder_goes_on(late, monkeypatch):
    monkeypatch.chdir(late)
    play(late, 4, out="run")
    play(late, 4, out="another run", records="deals.jsonl")
    for name in (".git/HEAD", ".venv/pyvenv.cfg", "notes.txt", "another_bot.py", "photos/a.png"):
        write(late / name, "new")
    assert play(late, 8, out="run") == play(late, 8)
    copies = {file.relative_to(late / "run/plugins/1") for file in (late / "run").rglob("1/**/*.*")}
    assert copies == set(map(Path, FILES)) - {Path("first.bin")}


def test_two_loads_have_their_own_late_helpers(late):
    other = shutil.copytree(late, late.with_name("other"))
    write(other / "parts/helper.py", "def choose(v, high): return v.legal.highest()")
    load = [f"old={late / 'bot.py'}", f"new={other / 'bot.py'}"]
    assert belote_sim.compare(
        "new.bot", "old.bot", load=load, deals=8, seed=1, workers=1
    ).differing_deals


def test_a_worker_is_sent_what_was_seen_to_be_read_wherever_it_lies(late):
    write(late.parent / "models/far.bin", "far")
    strategy = Catalogue(late / "bot.py").strategies["player"]["bot"]
    strategy = strategy.using(book="../models/far.bin")
    game = Game.deal(seed=1, number=0)
    view = game.after(game.view().face_up.suit).view()
    with observed() as opened:
        strategy.py_func(**strategy.params).play(view)
    PluginFiles([strategy.plugin], [strategy]).add(opened, strategy.plugin)
    parcel = pack_for_worker(strategy, with_files=True, run="")
    for folder in (late, late.parent / "models"):
        shutil.rmtree(folder)
    arrived = load_work(parcel)
    instance = arrived.py_func(**arrived.params)
    assert (instance.book, instance.play(view)) == ("far", view.legal.lowest())


def test_a_path_parameter_travels_as_its_file_and_as_no_one_systems_path(tmp_path):
    source = f"{HEAD}@player(compile=False)\ndef bot(view, data=HERE / 'bot.py'): pass"
    loaded = Catalogue(write(tmp_path / "bot/bot.py", source)).strategies["player"]["bot"]
    defined_here = belote_sim.player(compile=False)(lambda view, data=Path(__file__): None)
    data = write(tmp_path / "elsewhere.txt", "weights")
    strategies = [each.using(data=data) for each in (loaded, defined_here)]
    parcel = pack_for_worker([*strategies, shipped("player", "learned")], with_files=True, run="")
    data.unlink()
    assert type(data).__name__.encode() not in parcel
    assert [each.params["data"].read_text() for each in load_work(parcel)[:2]] == ["weights"] * 2


def copies_in(run):
    return {file.name for file in (run / "plugins").rglob("*") if file.is_file()}


def test_a_file_that_is_only_mentioned_is_not_copied_nor_is_a_hidden_one(late):
    source = LATE + "IS_JSON = 'a'.endswith('.json')\nKEY = (HERE / '.env').read_text()"
    for name, text in {"bot.py": source, "taxes.json": "{}", ".env": "secret"}.items():
        write(late / name, text)
    play(late, 4, out=late / "run")
    assert copies_in(late / "run") == {"bot.py", "helper.py", "style.txt", "second.bin"}


def test_a_file_past_the_limit_is_checked_but_not_copied(late, monkeypatch, caplog):
    monkeypatch.setattr("belote_sim.plugins.plugin_files.MAX_MEGABYTES", 1)
    write(late / "second.bin", "x" * 10**6)
    play(late, 4, out=late / "run")
    assert "second.bin is not copied" in caplog.text
    assert "second.bin" not in copies_in(late / "run")
    write(late / "second.bin", "y" * 10**6)
    with pytest.raises(InputError, match=r"second\.bin, which has changed"):
        play(late, 8, out=late / "run")


def test_declared_files_count_though_nothing_is_seen_to_open_them(late):
    write(late / "bot.py", LATE.replace("@player", "@player(files=['net.onnx', 'shelf'])"))
    with pytest.raises(InputError, match=r"needs the missing file .*net\.onnx"):
        play(late, 4)
    for name in ("net.onnx", "shelf/a.db"):
        write(late / name, "one")
    play(late, 4, out=late / "run")
    assert {"net.onnx", "a.db"} < copies_in(late / "run")
    write(late / "shelf/a.db", "two")
    with pytest.raises(InputError, match=r"shelf/a\.db differs"):
        play(late, 8, out=late / "run")


def test_a_file_that_changes_during_a_run_stops_it(late, monkeypatch):
    def take(self, chunk, take=Outputs.take):
        take(self, chunk)
        write(late / "style.txt", "high")

    monkeypatch.setattr(Outputs, "take", take)
    with pytest.raises(StrategyError, match=r"two versions of .*style\.txt"):
        play(late, 200)


def test_a_run_goes_on_in_another_folder_and_with_other_line_ends(late, caplog):
    play(late, 4, out=late / "run")
    moved = late.rename(late.with_name("moved"))
    (moved / "bot.py").write_bytes((moved / "bot.py").read_bytes().replace(b"\n", b"\r\n"))
    assert play(moved, 8, out=moved / "run") == play(moved, 8)
    assert "played again" not in caplog.text


def test_a_sweep_does_not_go_on_once_a_file_that_it_varies_has_changed(tmp_path):
    source = """
        from pathlib import Path

        from belote_sim import PASS, bidder

        @bidder(compile=False)
        def reader(view, model: Path = Path(__file__)):
            takes = model.read_text() == "take"
            return view.face_up.suit if takes and view.round == 1 else PASS
    """
    load = write(tmp_path / "bot/reader.py", source)
    models = [write(tmp_path / "models" / name, "take") for name in ("one.txt", "two.txt")]
    run = {"vary": {"model": models}, "load": load, "workers": 1, "out": tmp_path / "out"}
    belote_sim.sweep("reader", deals=8, seed=1, **run)
    models[1].write_text("pass")
    with pytest.raises(belote_sim.InputError, match="changed"):
        belote_sim.sweep("reader", deals=12, seed=1, **run)
