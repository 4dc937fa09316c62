import re
import time

import pytest

import belote_sim
from belote_sim import PASS, InputError, bidder, player
from tests.support import write


@pytest.mark.slow
def test_the_check_finds_what_is_illegal_under_one_preset_unrepeatable_or_slow(tmp_path):
    source = """
        import random
        from belote_sim import player

        @player(compile=False)
        def lenient(view):
            return view.hand.lowest() if view.rules.target == 1000 else view.legal.lowest()

        @player(compile=False)
        def moody(view):
            return random.choice(list(view.legal))

        @player
        def looping(view):
            best = view.legal.lowest()
            for card in view.legal:
                best = card if card.index < best.index else best
            return best
    """
    lenient, moody, looping = belote_sim.check(write(tmp_path / "mine.py", source))
    assert "must" in lenient.problem
    assert "dice of its own" in moody.problem
    assert (looping.ok, looping.vectorised) == (True, False)


@pytest.mark.slow
def test_a_bidder_is_tried_under_its_own_auction_and_a_player_under_both():
    @player(compile=False)
    def blind(view):
        return view.legal.lowest() if view.face_up else None

    passing = bidder(auction="contree", compile=False)(lambda view: PASS)
    (of_contree,) = belote_sim.check(passing, seconds=9)
    assert of_contree.legal_under == ["contree", "coinche"]
    assert re.search(
        '(?s)under contree.*auction="face_up"', belote_sim.check(blind, seconds=9)[0].problem
    )
    assert belote_sim.check(blind, rules="ffb", seconds=9)[0].legal_under == ["ffb"]
    with pytest.raises(InputError, match="None of these strategies knows the face-up game"):
        belote_sim.check(passing, rules="ffb")
    with pytest.raises(InputError, match="Mark a function"):
        belote_sim.check(blind.py_func)


@pytest.mark.slow
def test_a_slow_strategy_is_tried_for_as_long_as_its_time_lasts_and_says_so(capsys):
    asked = []

    @player(compile=False)
    def slow(view, pause: float = 0.02):
        asked.append(time.sleep(pause))
        return view.legal.lowest()

    (found,) = belote_sim.check(slow, seconds=5, progress=True)
    assert (found.ok, found.finished, found.legal_under[0]) == (True, False, "classic")
    assert len(asked) <= 260 and "After" in capsys.readouterr().err
    (found,) = belote_sim.check(slow.using(pause=0.2), seconds=0.5)
    assert not found.ok and "--seconds" in found.problem and len(asked) <= 265
