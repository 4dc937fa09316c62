import pytest

from belote_sim.native import cache
from belote_sim.web.waiting import Waiting


def test_it_notices_when_the_engine_compiles_until_the_action_ends(tmp_path, monkeypatch):
    class Enough(Exception):
        pass

    def build():
        raise Enough

    monkeypatch.setenv("BELOTE_SIM_CACHE", str(tmp_path))
    waiting = Waiting()
    with waiting.for_one_action():
        assert not waiting.is_compiling
        with pytest.raises(Enough):
            cache.routine("never built", "a test", build)
        assert waiting.is_compiling
    assert not waiting.is_compiling
