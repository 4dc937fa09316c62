"""Which files are a plug-in's, and that they are hashed, copied and sent."""

import json
import pickle
import shutil
import textwrap
from pathlib import Path

import pytest

import belote_sim
from belote_sim import Game, InputError
from belote_sim.plugins.belongings import MAX_FILES, MAX_MEGABYTES
from belote_sim.plugins.catalogue import Catalogue, shipped
from belote_sim.plugins.transport import pack_for_worker, plugin_files
from tests.support import write

HEAD = """\
import logging, os
from pathlib import Path
from belote_sim import player
HERE = Path(__file__).parent
"""

BESIDE = {
    "helper.py": "from parts import deep",
    "parts/__init__.py": "",
    "parts/deep.py": "from . import deeper\nNAME = 'table.csv'",
    "parts/deeper.py": "",
    "parts/table.csv": "",
    "parts/unused.py": "",
    "other.py": "",
    "bot.npy": "",
    "w_1.npz": "",
    "w_2.npz": "",
    "style.txt": "",
    "settings.json": '{"weights": "w_2.npz"}',
    "books/a.bin": "",
    "books/more/b.bin": "",
    "books/.git/c.bin": "",
    "books/env/pyvenv.cfg": "",
    "books/run/run.json": json.dumps({"format": 1, "version": "0.1.0"}),
    "bot.log": "",
    ".secret": "",
}
HELPERS = "helper.py parts/__init__.py parts/deep.py parts/deeper.py parts/table.csv"
BOOKS = "books/a.bin books/more/b.bin"


@pytest.mark.parametrize(
    ("code", "names"),
    [
        ("import helper", HELPERS),
        ("open(HERE / 'style.txt')", "style.txt"),
        ("open(os.path.join(os.path.dirname(__file__), 'books', 'a.bin'))", "books/a.bin"),
        ("open(f'{HERE}/books/a.bin')", "books/a.bin"),
        ("Path(__file__).with_suffix('.npy')", "bot.npy"),
        ("HERE / f'w_{view.seat}.npz'", "w_1.npz w_2.npz"),
        ("'w_%d.npz' % 1", "w_1.npz w_2.npz"),
        ("'w_' + str(1) + '.npz'", "w_1.npz w_2.npz"),
        ("HERE.glob('*.npz')", "w_1.npz w_2.npz"),
        ("HERE.rglob('*.bin')", BOOKS),
        ("(HERE / 'books').iterdir()", BOOKS),
        ("shelf = 'books'; HERE / shelf", BOOKS),
        ("open('settings.json')", "settings.json w_2.npz"),
        ("print('books', f'{view}s', 'other', '.secret', 'bot.log', '../outside.txt')", ""),
        ("open(HERE / 'style.txt', 'a')", ""),
        ("log = HERE / 'style.txt'; log.exists() or log.write_text('')", ""),
        ("flag = HERE / 'style.txt'; flag.exists()", "style.txt"),
        ("logging.basicConfig(filename='style.txt')", ""),
        ("notes = HERE / 'books'; notes.mkdir(); (notes / 'a.bin').write_text('')", ""),
        ("file = HERE / 'style.txt'; file.write_text(file.read_text())", "style.txt"),
    ],
)
def test_a_plugin_has_the_files_that_its_code_names(tmp_path, code, names):
    for name, text in {**BESIDE, "../outside.txt": ""}.items():
        write(tmp_path / "bot" / name, text)
    source = f"{HEAD}@player(compile=False)\ndef bot(view):\n    {code}\n"
    source += "if __name__ == '__main__':\n    import other\n"
    strategy = Catalogue(write(tmp_path / "bot/bot.py", source)).strategies["player"]["bot"]
    found = [file.relative_to(tmp_path / "bot").as_posix() for file in plugin_files(strategy)]
    assert found == ["bot.py", *names.split()]


@pytest.mark.parametrize("listing", ["HERE.iterdir()", "os.listdir(HERE)", "HERE.glob('*')"])
def test_a_plugin_that_lists_its_folder_has_every_file_beside_it(tmp_path, listing):
    for name in ("a.bin", "b.log", "below/c.bin"):
        write(tmp_path / name, "")
    source = f"{HEAD}@player(compile=False)\ndef bot(view): {listing}"
    strategy = Catalogue(write(tmp_path / "bot.py", source)).strategies["player"]["bot"]
    assert [file.name for file in plugin_files(strategy)] == ["bot.py", "a.bin"]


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
    with pytest.raises(InputError, match=f"player bot .* has changed .*{name} differs"):
        play(late, deals, out=late / "run")


def test_a_plugin_in_a_busy_folder_goes_on(late, monkeypatch):
    monkeypatch.chdir(late)
    play(late, 4, out="run")
    play(late, 4, out="another run", records="deals.jsonl")
    for name in (".git/HEAD", ".venv/pyvenv.cfg", "notes.txt", "another_bot.py", "photos/a.png"):
        write(late / name, "new")
    assert play(late, 8, out="run") == play(late, 8)
    copies = {file.relative_to(late / "run/plugins/1") for file in (late / "run").rglob("1/**/*.*")}
    assert copies == set(map(Path, FILES))


def test_two_loads_have_their_own_late_helpers(late):
    other = shutil.copytree(late, late.with_name("other"))
    write(other / "parts/helper.py", "def choose(v, high): return v.legal.highest()")
    load = [f"old={late / 'bot.py'}", f"new={other / 'bot.py'}"]
    assert belote_sim.compare(
        "new.bot", "old.bot", load=load, deals=8, seed=1, workers=1
    ).differing_deals


def test_a_worker_is_sent_the_late_helper_and_data(late):
    strategy = Catalogue(late / "bot.py").strategies["player"]["bot"].using(book="second.bin")
    parcel = pack_for_worker(strategy, with_files=True, run="")
    shutil.rmtree(late)
    game = Game.deal(seed=1, number=0)
    view = game.after(game.view().face_up.suit).view()
    arrived = pickle.loads(parcel)
    assert arrived.py_func(**arrived.params).play(view) == view.legal.lowest()


def test_a_path_parameter_travels_as_its_file_and_as_no_one_systems_path(tmp_path):
    source = f"{HEAD}@player(compile=False)\ndef bot(view, data=HERE / 'bot.py'): pass"
    loaded = Catalogue(write(tmp_path / "bot/bot.py", source)).strategies["player"]["bot"]
    defined_here = belote_sim.player(compile=False)(lambda view, data=Path(__file__): None)
    data = write(tmp_path / "elsewhere.txt", "weights")
    strategies = [each.using(data=data) for each in (loaded, defined_here)]
    parcel = pack_for_worker([*strategies, shipped("player", "learned")], with_files=True, run="")
    data.unlink()
    assert b"PosixPath" not in parcel and b"WindowsPath" not in parcel
    assert [each.params["data"].read_text() for each in pickle.loads(parcel)[:2]] == ["weights"] * 2


@pytest.mark.parametrize(("count", "size"), [(MAX_FILES, 0), (1, MAX_MEGABYTES * 10**6)])
def test_a_plugin_that_names_too_much_is_refused_before_it_is_read(late, count, size):
    write(late / "bot.py", LATE + "SHELF = HERE / 'shelf'")
    (late / "shelf").mkdir()
    for number in range(count):
        with (late / f"shelf/{number}").open("wb") as file:
            file.truncate(size)
    with pytest.raises(InputError, match=r"names too much beside it.*2,000 files and 500 MB"):
        play(late, 4)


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
