import io
import tomllib
from contextlib import redirect_stdout

import pytest

import belote_sim
from belote_sim import InputError
from belote_sim.commands.experiments.files import bundled_experiments
from belote_sim.engine.table import Table
from belote_sim.notation.files import read_toml
from reference.dealing import SAMPLE
from tests.support import cli, timeless, write

SWEEP = """title = "How strong a hand do you need?"
command = "sweep"
teams = ["points+heuristic"]
against = "points+heuristic"
vary = ["threshold=30..60:5"]
deals = "2k"
seed = 1
"""


@pytest.mark.slow
@pytest.mark.parametrize("name", bundled_experiments())
def test_every_bundled_experiment_runs_quickly_and_says_so(name):
    result = belote_sim.run(name, quick=True)
    assert "Quick run" in str(result)
    assert bundled_experiments()[name] in str(result)


@pytest.mark.slow
def test_run_alone_lists_the_bundled_experiments():
    assert "threshold" in cli("run").stdout
    assert "Did you mean 'ladder'" in cli("run", "lader", status=2).stderr


@pytest.mark.parametrize(
    "content",
    [
        SWEEP.encode(),
        SWEEP.replace("\n", "\r\n\r\n").encode("utf-8-sig"),
        SWEEP.encode("utf-16"),
        (SWEEP + 'format = "1"').encode(),
        SWEEP.replace("command", "Command")
        .replace("sweep", "SWEEP")
        .replace('"2k"', "2e3")
        .encode(),
        SWEEP.replace("[", "").replace("]", "").encode(),
    ],
)
def test_an_experiment_mirrors_the_command_line_however_it_was_saved(tmp_path, content):
    (tmp_path / "study.toml").write_bytes(content)
    direct = belote_sim.sweep("points", vary="threshold=30..60:5", deals=2000, seed=1)
    assert belote_sim.run(tmp_path / "study.toml") == direct


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252"]
)
@pytest.mark.parametrize(
    "title", ["Prise DÉJÀ", "Prendre à ≥44", "Le 9♠", "«\xa0passé\xa0»", "Cœur"]
)
def test_a_short_french_title_is_read_in_each_encoding(tmp_path, title, encoding):
    content = f'title = "{title}"\r'.encode(encoding, "replace")
    (tmp_path / "study.toml").write_bytes(content)
    assert read_toml(tmp_path / "study.toml") == tomllib.loads(content.decode(encoding)[:-1])


def test_a_float_reaches_the_study_as_it_was_spelled(tmp_path):
    text = "command = 'compare'\nteams = ['points', 'folk']\nprecision = 0.5\ndeals = "
    with pytest.raises(InputError, match=r"deals.*10\.000"):
        belote_sim.run(write(tmp_path / "a.toml", text + "10.000"))
    result = belote_sim.run(write(tmp_path / "b.toml", text + "2e3"), seed=1)
    assert (result.deals, result.precision) == (2000, 0.5)


@pytest.mark.parametrize(
    ("lines", "same"),
    [
        ("command = 'simulate'\nteams = ['always+bot:data=high.txt']", ["high"]),
        ("command = 'simulate'\nteams = ['bot:shift=0, Data = in\\low.txt with bot']", ["in/low"]),
        ("command = 'sweep'\nteams = 'bot'\nvary = 'data=high.txt,in/low.txt'", ["high", "in/low"]),
    ],
)
def test_a_path_parameter_is_relative_to_the_experiment(tmp_path, monkeypatch, lines, same):
    source = """
        from pathlib import Path
        from belote_sim import player

        @player(compile=False)
        def bot(view, shift: int = 0, data: Path = Path(__file__)):
            print(data.as_posix())
            return view.legal.lowest()
    """
    for name, text in {"bot.py": source, "high.txt": "high", "in/low.txt": "low"}.items():
        write(tmp_path / "study" / name, text)
    write(tmp_path / "high.txt", "another file of that name")
    write(tmp_path / "study/e.toml", f"load = 'bot.py'\ndeals = 4\n{lines}")
    monkeypatch.chdir(tmp_path)
    with redirect_stdout(io.StringIO()) as printed:
        belote_sim.run("study/e.toml", seed=1, workers=1)
    read = {line for line in printed.getvalue().splitlines() if line.endswith(".txt")}
    assert read == {f"study/{name}.txt" for name in same}


@pytest.mark.slow
def test_parts_share_the_top_of_the_file_and_plugins_lie_beside_it(tmp_path):
    write(tmp_path / "study/bots/mine.py", SAMPLE.read_text())
    text = """
        title = "Two <parts>"
        load = ["my=bots/mine.py"]
        teams = ["my.jack", "folk"]
        deals = 500
        seed = 3

        [[part]]
        command = "compare"

        [[part]]
        title = "Whole matches"
        command = "match"
        matches = 50
        seed = 4
    """
    write(tmp_path / "study/two.toml", text)
    cli("run", "study/two.toml", "--out", "out", cwd=tmp_path)
    first, second = belote_sim.load(tmp_path / "out").parts
    load = f"my={SAMPLE}"
    assert first == belote_sim.compare("my.jack", "folk", deals=500, seed=3, load=load)
    assert timeless(second) == timeless(
        belote_sim.match("my.jack", "folk", matches=50, seed=4, load=load)
    )
    assert (tmp_path / "out/tables/2-lengths.csv").exists()
    assert "<h1>Two &lt;parts&gt;</h1>" in (tmp_path / "out/report.html").read_text()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (SWEEP.replace("deals", "deal"), "Unknown key 'deal'. Did you mean 'deals'"),
        (SWEEP.replace('"2k"', "true"), "deals must be a count"),
        (SWEEP.replace("title = ", "title "), r"Not valid TOML.*line 1"),
        (SWEEP.replace('"sweep"', "“sweep”"), "straight quotes"),
        (SWEEP.replace('"sweep"', '"swep"'), "Did you mean 'sweep'"),
        (SWEEP.replace('teams = ["points+heuristic"]', "teams = []"), "sweep takes one"),
        (SWEEP.replace("vary", "#"), "sweep needs the key vary"),
        (SWEEP.replace(" = ", "\xa0= "), "no-break spaces"),
        (SWEEP + "matches = 5", "sweep does not take the key matches"),
        (SWEEP + "format = 2", "newer belote-sim"),
        (SWEEP + "[[part]]\n[[part]]\nvary = 'threshold=9..1'", "part 2: The range"),
        (SWEEP + "x = " + "[" * 5000, "nested too deeply"),
        (SWEEP + "#" * 2**20, "at most 1 MB"),
        (SWEEP + "a." * 20_000 + "a = 1", "Line 8 has a dotted key of more than 50 parts"),
        (SWEEP + "[" + "\"a.\" . 'b'.\t" * 3000 + "a]", "dotted key"),
        (SWEEP + "workers = 1", "workers is not a key of an experiment: --workers is for the"),
        (SWEEP + "[[part]]\nload = 'a.py'", "part 1: The key load belongs at the top"),
    ],
    ids=range(17),
)
def test_a_wrong_experiment_is_named_before_any_part_is_played(
    tmp_path, monkeypatch, text, message
):
    monkeypatch.delattr(Table, "play")
    with pytest.raises(InputError, match=f"study.toml: .*{message}"):
        belote_sim.run(write(tmp_path / "study.toml", text), out=tmp_path / "out")
    assert not (tmp_path / "out").exists()
