import pytest

import belote_sim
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
    assert "differently the second time" in moody.problem
    assert (looping.ok, looping.vectorised) == (True, False)
