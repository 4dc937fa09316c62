import ast
import json
import re
import subprocess
from pathlib import Path

import pytest

import belote_sim
from tests.support import COMMAND, cli, write


def test_a_full_disk_behind_standard_output_is_named():
    with Path("/dev/full").open("w") as full:
        done = subprocess.run([*COMMAND, "new", "-"], stdout=full, stderr=subprocess.PIPE)
    assert (done.returncode, done.stderr) == (
        1,
        b"Error: No space left on device: standard output\n",
    )


CHATTY = """
    import os
    from belote_sim import player

    print("loading")

    @player(compile=False)
    def chatty(view):
        print("thinking")
        os.write(1, b"from a library\\n")
        return view.legal.lowest()
"""


@pytest.mark.parametrize(
    ("line", "read"),
    [
        ("simulate chatty --deals 1 --workers 1 --seed 1 --records -", json.loads),
        ("deal 0 chatty --seed 1 --json", json.loads),
        ("strategies --json", json.loads),
        ("best-reply chatty --deals 20 --steps 1 --workers 1 --seed 1 --save -", ast.parse),
    ],
)
def test_what_a_bot_prints_stays_off_standard_output(tmp_path, line, read):
    done = cli(*line.split(), "--load", write(tmp_path / "chatty.py", CHATTY))
    assert "loading" in done.stderr
    assert not re.search("loading|thinking|from a library", done.stdout)
    assert read(done.stdout)


def test_records_on_standard_output_are_clean_from_python_too(tmp_path, capsys):
    load = write(tmp_path / "chatty.py", CHATTY)
    belote_sim.simulate("chatty", load=load, deals=2, seed=1, workers=1, records="-")
    assert [json.loads(line)["deal"] for line in capsys.readouterr().out.splitlines()] == [0, 1]
