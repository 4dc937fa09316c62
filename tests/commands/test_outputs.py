import subprocess
import sys
from pathlib import Path

import pytest

import belote_sim
from belote_sim import InputError
from belote_sim.runs.session import Session
from tests.support import COMMAND, timeless, write

RUN = {"deals": 20, "seed": 1, "workers": 1}
PLUGIN = """
    from pathlib import Path
    from belote_sim import player
    from helper import choose

    @player(compile=False)
    def mine(view, data=Path("data.txt")):
        return choose(view)
"""


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("belote_sim.commands.reports.report_files", lambda result: {})
    write(tmp_path / "mine.py", PLUGIN)
    write(tmp_path / "helper.py", "def choose(view):\n    return view.legal.lowest()\n")
    write(tmp_path / "data.txt", "1")
    write(tmp_path / "bot.py", "")
    (tmp_path / "link.py").symlink_to("mine.py")


def contents(folder="."):
    return {file: file.read_bytes() for file in Path(folder).rglob("*") if file.is_file()}


@pytest.mark.parametrize("name", ["mine.py", "link.py", "helper.py", "data.txt", "bot.py"])
@pytest.mark.parametrize(
    "ask",
    [
        lambda name, **run: belote_sim.simulate("mine", records=name, **run),
        lambda name, **run: belote_sim.compare("mine", "greedy", differences=name, **run),
        lambda name, **run: belote_sim.best_reply("mine", save=name, **run),
        lambda name, **run: belote_sim.hands("points+mine", handout=name, **run),
    ],
)
def test_no_output_replaces_a_file_that_the_command_reads(ask, name):
    before = contents()
    with pytest.raises(InputError, match=f"This command reads {name}"):
        ask(name, load="mine.py", bot=f"other={sys.executable} bot.py", **RUN)
    assert {file: contents()[file] for file in before} == before


def test_a_saved_run_does_not_replace_the_bidder_that_it_was_given():
    belote_sim.best_reply("points", steps=1, out="run", **RUN)
    before = contents("run")
    with pytest.raises(InputError, match=r"reads .*bidder\.py, which its saved run would replace"):
        belote_sim.best_reply("points", load="run/bidder.py", out="run", overwrite=True, **RUN)
    with pytest.raises(InputError, match="needs the name"):
        belote_sim.simulate(records="run/tables/reply.csv", out="run", overwrite=True, **RUN)
    assert {file: contents("run")[file] for file in before} == before


@pytest.mark.parametrize("name", ["/dev/stdout", "/dev/fd/1", "/dev/stderr"])
def test_the_file_behind_a_stream_is_added_to_and_never_replaced(name):
    out, err = write(Path("out.log"), "earlier\n"), write(Path("err.log"), "earlier\n")
    with out.open("a") as stdout, err.open("a") as stderr:
        words = [*COMMAND, "simulate", "--deals", "2", "--records", name]
        subprocess.run(words, stdout=stdout, stderr=stderr, check=True)
    records, answer = (err, out) if "err" in name else (out, err)
    assert [line[:7] for line in records.read_text().splitlines()] == ["earlier", *['{"forma'] * 2]
    assert answer.read_text().startswith("earlier\n")
    assert "2 deals" in answer.read_text()


def stopped_after(played, monkeypatch, **run):
    play = Session.play

    def stopping(session, stage, job, count):
        def stop(tally):
            session.on_chunk.__self__._folder.save_progress()
            raise KeyboardInterrupt

        return play(session, stage, job, count, [played], stop)

    with monkeypatch.context() as patch:
        patch.setattr(Session, "play", stopping)
        with pytest.raises(KeyboardInterrupt):
            belote_sim.simulate(**run)


@pytest.mark.parametrize("was_finished", [False, True])
def test_records_never_cost_a_folder_the_deals_that_it_holds(was_finished, monkeypatch):
    run = {"seed": 1, "keep_deals": True, "out": "run"}
    if was_finished:
        belote_sim.simulate(deals=10, **run)
    stopped_after(100, monkeypatch, deals=1000, **run)
    before = contents("run")
    with pytest.raises(InputError, match="already holds 100 deals, more than the 10"):
        belote_sim.simulate(deals=10, records="x.jsonl", **run)
    stopped_after(50, monkeypatch, deals=1000, records="x.jsonl", **run)
    assert contents("run") == before
    assert not Path("x.jsonl").exists()

    result = belote_sim.simulate(deals=200, records="x.jsonl", **run)
    assert timeless(result) == timeless(belote_sim.simulate(deals=200, seed=1))
    assert len(result.kept_deals) == len(belote_sim.replay("x.jsonl")) == 200
