import json
import shlex

import numpy as np
import pytest

import belote_sim
from belote_sim import NO_CARD, SPADES, Cards, StrategyError, bidder, player
from belote_sim.engine.table import Table
from tests.support import cli, write

TABLE = np.zeros(7, np.int64)


@pytest.mark.slow
@pytest.mark.parametrize("command", [("simulate", "--deals"), ("match", "--matches")])
def test_a_bot_that_raises_gets_its_traceback_and_the_command_for_that_deal(tmp_path, command):
    source = """
        from belote_sim import player

        @player
        class Shaky:
            def play(self, view):
                print("thinking")
                assert view.random(300) != 0, "lost my place"
                return view.legal.lowest()
    """
    words = (
        command[0],
        "shaky",
        "--load",
        write(tmp_path / "shaky.py", source),
        command[1],
        5000,
        "--seed",
        1,
    )
    done = cli(*words, "--workers", 2, status=1)
    assert not done.stdout
    error = done.stderr[done.stderr.index("Error: The player") :]
    assert 'shaky.py", line 7' in error
    again = next(line for line in error.splitlines() if line.startswith("To play only that deal"))
    repeated = cli(*shlex.split(again.partition(": belote-sim ")[2]), status=1).stderr
    assert "lost my place" in repeated
    assert json.loads(repeated.splitlines()[-1]) == json.loads(error.splitlines()[-1])


def test_a_failure_that_does_not_recur_is_still_reported(monkeypatch):
    @belote_sim.player
    def empty_handed(view: belote_sim.PlayView) -> belote_sim.Card:
        return belote_sim.NO_CARD

    monkeypatch.setattr(Table, "play_plainly", lambda *arguments: None)
    with pytest.raises(belote_sim.StrategyError, match="not when the same deals were played again"):
        belote_sim.simulate(empty_handed, deals=10, workers=1)


def revokes(view):
    return view.hand.lowest()


def plays_nothing(view):
    return view.winning.lowest()


def divides(view):
    return view.pick(view.legal, 8 // (view.trick_number - 3))


def forgets(view):
    if view.is_leading:
        return view.legal.lowest()


def overruns(view):
    return view.pick(view.legal, TABLE[len(view.hand)])


def gives_up(view):
    return view.legal.lowest() if view.trick_number < 8 else NO_CARD


def names_spades(view):
    return SPADES


@pytest.mark.parametrize("compile", [True, False])
@pytest.mark.parametrize(
    ("role", "function", "message"),
    [
        (player, revokes, r"played .*: [NS] must .*Legal: "),
        (player, plays_nothing, "played NO_CARD"),
        (player, divides, r"(?s)test_faults.py\", line \d+.*ZeroDivisionError.*trick 3"),
        (player, forgets, "returned None, not one card"),
        (player, gives_up, r"(?s)played NO_CARD.*trick 8"),
        (player, overruns, "IndexError"),
        (bidder, names_spades, "illegal bid: in round 1 only the face-up suit"),
    ],
)
def test_a_faulty_strategy_stops_the_run_with_its_name_and_the_deal(
    role, function, message, compile
):
    with pytest.raises(StrategyError, match=message) as caught:
        belote_sim.simulate(role(compile=compile)(function), deals=1000, seed=1)
    text = str(caught.value)
    assert function.__name__ in text
    assert "of seed 1" in text
    (position,) = belote_sim.replay(json.loads(text.splitlines()[-1]))
    assert position.get("to_play", position.get("to_bid")) in "NS"


def test_an_error_on_a_turn_that_never_comes_does_not_count():
    @bidder
    def first_turn(view, spare: int = 0):
        return view.face_up.suit  # illegal in round 2, which it never lets come

    swept = belote_sim.sweep(first_turn, vary="spare=1..3", against="folk", deals=500, seed=1)
    assert swept.points[0].margin == belote_sim.compare("always", "folk", deals=500, seed=1).margin


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("return sorted({view: open('x')})[0]", "does not compile"),
        ("return view.legl.lowest()", "Unknown attribute 'legl'"),
        ("return view.legal.of(3).lowest()", "`suit` cannot be"),
        ("return view._hand", "Unknown attribute '_hand'"),
    ],
)
def test_a_plugin_that_does_not_compile_is_told_the_line_and_about_plain_python(
    tmp_path, body, message
):
    source = f"from belote_sim import player\n@player\ndef mine(view):\n    {body}\n"
    with pytest.raises(StrategyError, match=message) as caught:
        belote_sim.simulate("mine", deals=10, load=write(tmp_path / "mine.py", source))
    assert "mine.py, line 4" in str(caught.value)
    assert "compile=False" in str(caught.value)


def test_returning_a_set_for_a_card_is_named():
    with pytest.raises(StrategyError, match="must return one card, but returns Cards"):
        belote_sim.simulate(player(name="lazy")(lambda view: view.legal), deals=10)
    with pytest.raises(StrategyError, match=r"returned \{J♥\}, not one card"):
        wrong = player(name="lazy", compile=False)(lambda view: Cards.parse("JH"))
        belote_sim.simulate(wrong, deals=10, seed=1)
