import signal
import subprocess
import sys
import time

import pytest

from tests.support import write

ENDLESS = """
    from belote_sim import player, sample_world
    from belote_sim.players import heuristic

    @player
    def rollout(view, one_in: int = 1):
        world = sample_world(view)
        while not world.is_over and view.random(one_in) == 0:
            world.after(heuristic(world.seen()))
        return view.legal.highest() if world.is_over else view.legal.lowest()
"""
# It says when a call has lasted a second, and is then left to end as any script would.
SCRIPT = """
    import signal, sys
    import belote_sim
    from belote_sim.engine import stuck

    signal.signal(signal.SIGINT, signal.default_int_handler)
    stuck._PATIENCE_SECONDS = 1
    if sys.argv[1] == "check":
        print(belote_sim.check("endless.py")[0].problem)
    else:
        name = stuck.Watch._name
        def naming(self, *given):
            print("stuck", flush=True)
            stuck.Watch._name, stuck._PATIENCE_SECONDS = name, 1000
        stuck.Watch._name = naming
        belote_sim.simulate(sys.argv[1], load="endless.py", deals="10M", seed=1, workers=2)
"""


@pytest.fixture
def start(tmp_path):
    write(tmp_path / "endless.py", ENDLESS)
    script, started = write(tmp_path / "script.py", SCRIPT), []
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}

    def starting(word):
        started.append(subprocess.Popen([sys.executable, script, word], cwd=tmp_path, **pipes))
        return started[0]

    yield starting
    started[0].kill()


@pytest.mark.slow
@pytest.mark.parametrize("team", ["rollout", "rollout:one_in=20000"], ids=["at once", "rarely"])
def test_ctrl_c_ends_a_script_whose_compiled_strategy_is_stuck_and_names_it(start, team):
    process = start(team)
    assert process.stdout.readline() == "stuck\n"
    time.sleep(0.1)
    process.send_signal(signal.SIGINT)
    _, messages = process.communicate(timeout=30)
    assert f"The player {team} has not answered" in messages


@pytest.mark.slow
def test_the_check_fails_a_strategy_that_is_stuck(start):
    assert "The player rollout has not answered" in start("check").communicate(timeout=120)[0]
