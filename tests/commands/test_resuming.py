import sys
from functools import partial

import numpy as np
import pytest

import belote_sim
from belote_sim import PASS, InputError, bidder
from belote_sim.commands.outputs import Outputs
from belote_sim.plugins.catalogue import shipped
from tests.support import write

simulate = partial(belote_sim.simulate, seed=1, workers=1, out="run")


@pytest.fixture(autouse=True)
def _in_a_folder_without_reports(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("belote_sim.commands.reports.report_files", lambda result: {})


OUTSIDE = """
    from pathlib import Path
    from belote_sim import PASS, bidder

    def load():
        return int((Path(__file__).parents[1] / "models/length.txt").read_text())

    @bidder(compile=False, setup=load)
    def net(view, model):
        suit = view.face_up.suit
        return suit if view.round == 1 and len(view.hand.of(suit)) + 1 >= model else PASS
"""


@pytest.mark.parametrize("deals", [20, 40])
def test_a_model_outside_the_plugins_folder_is_neither_stale_nor_blended(tmp_path, deals):
    net = partial(simulate, "net", load=write(tmp_path / "bots/net.py", OUTSIDE))
    write(tmp_path / "models/length.txt", "1")
    first = net(deals=20)
    write(tmp_path / "models/length.txt", "3")
    with pytest.raises(InputError, match=r"reads .*length\.txt, which has changed"):
        net(deals=deals)
    with pytest.raises(InputError, match="its figures differ"):
        net(deals=deals, out=None).save("run")
    assert belote_sim.load("run") == first


PROGRAM = """
    import json, sys
    from policy import choose

    for line in sys.stdin:
        asked = json.loads(line)
        answers = ["pass" if asked["type"] == "bid" else choose(d) for d in asked["decisions"]]
        print(json.dumps({"protocol": 1, "id": asked["id"], "answers": answers}), flush=True)
"""


@pytest.mark.parametrize("opening", [300, 1], ids=["seen at once", "missed by the sample"])
def test_a_finished_run_of_a_program_is_played_again(tmp_path, monkeypatch, caplog, opening):
    monkeypatch.setattr("belote_sim.runs.session._OPENING", opening)
    command = f"mine={sys.executable} -B {write(tmp_path / 'bot.py', PROGRAM)}"
    play = partial(simulate, "points+mine", bot=command, deals=60)
    policy = "def choose(d): return d['legal'][-1 if {} else 0]"
    write(tmp_path / "policy.py", policy.format("False"))
    assert play() == play()
    assert "the files that a --bot reads cannot be seen" in caplog.text
    write(tmp_path / "policy.py", policy.format("{'JH', '9H', 'AH'} <= set(d['hand'])"))
    with pytest.raises(InputError, match="go otherwise" if opening > 1 else "played again, its"):
        play()


@pytest.mark.parametrize("is_finished", [True, False])
def test_a_run_does_not_go_on_once_the_weights_behind_a_saying_change(monkeypatch, is_finished):
    def stop(self, chunk):
        raise KeyboardInterrupt

    if is_finished:
        simulate("saying_singleton", deals=50)
    else:
        with monkeypatch.context() as stopping, pytest.raises(KeyboardInterrupt):
            stopping.setattr(Outputs, "take", stop)
            simulate("saying_singleton", deals=50)
    (weights,) = shipped("player", "learned").definition.declared.values()
    monkeypatch.setattr(weights, "_source", np.zeros_like(weights.now()))
    with pytest.raises(InputError, match="a strategy has changed"):
        simulate("saying_singleton", deals=100)


def taking_from(length):
    @bidder(compile=False)
    def mine(view):
        suit = view.face_up.suit
        return suit if view.round == 1 and len(view.hand.of(suit)) >= length else PASS

    return mine


def test_a_change_of_values_that_the_first_deals_miss_is_found_by_a_replay(monkeypatch, caplog):
    monkeypatch.setattr("belote_sim.runs.session._OPENING", 1)
    simulate(taking_from(4), deals=200)
    simulate(taking_from(4), deals=300)
    assert "played again" not in caplog.text
    with pytest.raises(InputError, match="played again, its"):
        simulate(taking_from(5), deals=400)
    assert simulate(taking_from(3.5), deals=400) == simulate(taking_from(4), deals=400, out=None)
