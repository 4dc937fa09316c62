import shutil
from functools import partial

import pytest

import belote_sim
from belote_sim import InputError
from belote_sim.commands.outputs import Outputs
from belote_sim.engine.counts import Counts
from belote_sim.runs.checkpoint import Checkpoint
from tests.support import ROOT

simulate = partial(belote_sim.simulate, load="weighed/bot.py", workers=1, seed=1)
finished = partial(simulate, "points+late_riser", "points+greedy")
unfinished = partial(
    belote_sim.compare,
    *("points+late_riser", "points+greedy"),
    **{"deals": 900, "load": "weighed/bot.py", "top": 1, "workers": 1, "seed": 1},
)
BOTH = [
    (partial(finished, deals=400), "runs/simulate-data"),
    (unfinished, "unfinished/compare"),
]


@pytest.fixture(autouse=True)
def _released(tmp_path, monkeypatch):
    for name in ("weighed", "runs/simulate-data", "unfinished/compare"):
        shutil.copytree(ROOT / "tests/released/0.2.0" / name, tmp_path / name)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("belote_sim.render.report.images_of", lambda document: {})
    monkeypatch.setattr("belote_sim.render.report.as_html", lambda *_: "")


def contents(folder):
    files = (file for file in folder.rglob("*") if file.is_file() and "lock" not in file.name)
    return {file: file.read_bytes() for file in files}


@pytest.mark.parametrize(("play", "out"), BOTH)
def test_a_run_of_another_version_is_played_again_once_and_says_so(play, out, caplog):
    assert play(out=out) == play() == belote_sim.load(out)
    assert "played again from its start" in caplog.text
    assert "gave what the folder held" in caplog.text
    caplog.clear()
    play(out=out)
    assert "only shown again" in caplog.text


@pytest.mark.parametrize(("play", "out"), BOTH)
def test_a_run_that_is_not_reproduced_is_left_as_it_was(play, out, tmp_path):
    before = contents(tmp_path / out)
    (tmp_path / "weighed/from.txt").write_text("6")
    with pytest.raises(InputError, match="holds another run: played again, its"):
        play(out=out)
    assert contents(tmp_path / out) == before


def test_a_replay_agrees_whatever_the_layout_of_the_stored_keys(monkeypatch):
    read = Checkpoint.from_bytes

    def with_other_keys(content, run):
        checkpoint = read(content, run)
        for _, tally in checkpoint.stages.values():
            for name, item in tally.items():
                if isinstance(item, Counts):
                    tally[name] = Counts.summed(~item.keys, item.counts)
            tally["an item that has gone"] = tally[name]
        return checkpoint

    monkeypatch.setattr(Checkpoint, "from_bytes", with_other_keys)
    assert unfinished(out="unfinished/compare") == unfinished()


def test_a_replay_that_has_agreed_goes_on_after_ctrl_c(monkeypatch, caplog):
    def stop_once_agreed(self, chunk):
        if "gave what the folder held" in caplog.text:
            raise KeyboardInterrupt

    with monkeypatch.context() as stopping, pytest.raises(KeyboardInterrupt):
        stopping.setattr(Outputs, "take", stop_once_agreed)
        finished(deals=900, out="runs/simulate-data")
    assert belote_sim.load("runs/simulate-data").deals == 300
    caplog.clear()
    assert finished(deals=900, out="runs/simulate-data") == finished(deals=900)
    assert "played again" not in caplog.text
