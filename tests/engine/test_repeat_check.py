import sys

import pytest

import belote_sim
from belote_sim import StrategyError
from tests.support import write

BOTS = """
    import random
    from belote_sim import player

    @player(compile=False)
    def dice(view):
        return random.choice(list(view.legal))

    @player(compile=False, repeatable=False)
    def honest(view):
        return random.choice(list(view.legal))

    @player
    class Shared:
        aces = {}

        def play(self, view):
            self.aces[view.seat] = view.hand.aces
            if view.is_leading and view.trick_number > 1 and self.aces.get(view.partner):
                return (view.legal.in_suits_of(self.aces[view.partner]) or view.legal).lowest()
            return view.legal.highest()
"""
PROGRAM = """
    import json, random, sys

    for line in sys.stdin:
        asked = json.loads(line)
        answers = [random.choice(each["legal"]) for each in asked["decisions"]]
        reply = {"protocol": 1, "id": asked["id"], "answers": answers}
        print(json.dumps(reply | {"repeatable": not sys.argv[1:]}), flush=True)
"""
RUN = {"deals": 8, "seed": 1, "workers": 1}


@pytest.fixture
def bots(tmp_path):
    return write(tmp_path / "bots.py", BOTS)


@pytest.mark.parametrize(("name", "cause"), [("dice", "dice of its own"), ("shared", "shares")])
def test_a_run_stops_at_a_strategy_that_does_not_answer_from_its_view(bots, name, cause):
    with pytest.raises(StrategyError, match=f"(?s)player {name} does not .*of seed 1.*{cause}"):
        belote_sim.simulate(name, load=bots, **RUN)


@pytest.mark.slow
def test_the_check_fails_both_kinds_unless_they_are_declared(bots):
    found = {each.name: (each.ok, each.repeatable) for each in belote_sim.check(bots)}
    assert found == {"dice": (False, True), "honest": (True, False), "shared": (False, True)}


def test_a_declared_one_plays_and_its_result_claims_no_command(bots, tmp_path, monkeypatch):
    monkeypatch.setattr("belote_sim.render.report.images_of", lambda document: {})
    monkeypatch.setattr("belote_sim.render.report.as_html", lambda *_: "")
    for deals in (8, 16):
        result = belote_sim.simulate(
            "honest", load=bots, out=tmp_path / "run", deals=deals, workers=1
        )
    assert (result.deals, result.unrepeatable) == (16, ["honest"])
    assert "Declared unrepeatable: honest" in str(result)
    assert "belote-sim simulate" not in (tmp_path / "run/report.md").read_text()
    assert belote_sim.simulate(**RUN).unrepeatable is None


def test_a_program_declares_it_in_its_answers(tmp_path):
    command = f"dice={sys.executable} {write(tmp_path / 'dice.py', PROGRAM)}"
    with pytest.raises(StrategyError, match='"repeatable": false in its answers'):
        belote_sim.simulate("dice", bot=command, **RUN)
    assert belote_sim.simulate("dice", bot=f"{command} declared", **RUN).unrepeatable == ["dice"]
