import os
import subprocess

import pytest

from tests.support import COMMAND

GATE = "compare points+greedy points+heuristic --deals 200 --seed 1 --require-margin 0"


@pytest.mark.parametrize(
    ("line", "status"),
    [
        (GATE, 3),
        (f"{GATE} --json --top 100 --differences -", 3),
        (f"{GATE} --json --top 1 --differences -", 3),
        ("simulate nobody", 2),
    ],
)
def test_a_reader_that_has_gone_does_not_turn_a_failure_into_a_success(line, status):
    reading, writing = os.pipe()
    os.close(reading)
    unbuffered = os.environ | {"PYTHONUNBUFFERED": "1"}
    done = subprocess.run([*COMMAND, *line.split()], stdout=writing, stderr=writing, env=unbuffered)
    os.close(writing)
    assert done.returncode == status
