import json
import re
import subprocess

import mslex
import pytest

import belote_sim
from belote_sim.commands.discovery import requests
from belote_sim.engine.faults import StrategyFault
from tests.support import COMMAND, cli, interrupted_once, timeless, write


def test_help_and_version_import_nothing_heavy():
    done = cli("--help", env={"PYTHONPROFILEIMPORTTIME": "1"})
    assert all(command in done.stdout for command, request in requests().items() if request.topic)
    assert "numpy" not in done.stderr
    assert cli("--version").stdout == f"belote-sim {belote_sim.__version__}\n"


def test_json_is_what_the_function_gives_and_the_seed_is_drawn_if_absent():
    printed = timeless(cli("simulate", "folk", "--deals", "2k", "--rules", "ffb", "--json").stdout)
    assert printed == timeless(
        belote_sim.simulate("folk", deals=2000, rules="ffb", seed=printed["seed"])
    )
    assert {"score", "win_rate", "take_rate", "made_rate", "capot_rate"} <= set(printed["b"])


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["simulate", "--deals", "0"], "at least 1"),
        (["simulat"], "Did you mean 'simulate'"),
        (["simulate", "--keep-deals"], "needs --out"),
        (["deal", "0", "--seed", "1", "--match", "0", "--fresh"], "A match has no fresh deals"),
        (["best-reply", "--form", "card", "--name", "len"], "Choose another name"),
        (["replay", "absent.jsonl"], "Cannot read absent.jsonl"),
        (["simulate", "\x1b[31m"], "\\x1b[31m"),
    ],
)
def test_wrong_input_exits_with_2(words, message):
    done = cli(*words, status=2)
    assert message in done.stderr
    assert not done.stdout


@pytest.mark.slow
def test_a_strategys_fault_exits_with_1_and_spares_an_existing_file(tmp_path):
    source = "from belote_sim import player\n@player(compile=False)\ndef bad(view):\n    exit()"
    kept = write(tmp_path / "records.jsonl", "precious")
    words = ("simulate", "bad", "--load", write(tmp_path / "bad.py", source), "--records", kept)
    assert 'bad.py", line 4' in cli(*words, status=1).stderr
    assert "Traceback" in cli(*words, "--debug", status=1).stderr
    assert kept.read_text() == "precious"
    assert len(list(tmp_path.iterdir())) == 2


def test_a_full_disk_exits_with_1():
    assert (
        "No space left on device: /dev/full"
        in cli("simulate", "--deals", 999, "--records", "/dev/full", status=1).stderr
    )


def test_a_printed_command_is_quoted_for_the_shell_of_its_system(monkeypatch):
    fault = StrategyFault("", "", ["0", "folk with points"], ["--load", r"C:\My bots\a.py"])
    assert r"'folk with points' --load 'C:\My bots\a.py'" in str(fault)
    monkeypatch.setattr("oslex.join", mslex.join)  # as it is on Windows
    assert r'"folk with points" --load "C:\My bots\a.py"' in str(fault)


def test_a_closed_pipe_ends_the_run_quietly():
    words = [*COMMAND, "simulate", "--deals", "1G", "--records", "-"]
    with subprocess.Popen(
        words, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    ) as process:
        process.stdout.readline()
        process.stdout.close()
        assert "Error" not in process.stderr.read()
        assert process.wait(60) == 0


def test_ctrl_c_prints_the_result_so_far_and_how_to_go_on(tmp_path):
    words = ("simulate", "--deals", "100G", "--out", tmp_path, "--json")
    out, err = interrupted_once(tmp_path / "checkpoint", *words)
    assert json.loads(out)["partial"]
    assert f"To go on: belote-sim simulate --deals 100G --out {tmp_path}" in err


def test_a_warm_simulate_imports_nothing_that_is_slow_to_start():
    belote_sim.simulate(deals=100)
    imported = cli("simulate", "--deals", 100, env={"PYTHONPROFILEIMPORTTIME": "1"}).stderr
    assert not re.findall(r"\| +(numba|pandas|matplotlib|pydantic)$", imported, re.M)
