import ast
import json
import re
import subprocess
from pathlib import Path
from types import SimpleNamespace

import mslex
import pytest

import belote_sim
from belote_sim.commands.discovery import requests
from belote_sim.engine.faults import StrategyFault
from belote_sim.native import cache
from belote_sim.render.progress import progress_display
from tests.support import COMMAND, RECORD, cli, interrupted_once, timeless, write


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


def test_records_on_standard_output_replay_from_standard_input():
    written = cli("simulate", "--deals", 30, "--seed", 1, "--records", "-")
    assert "seed 1" in written.stderr
    replayed = cli("replay", "-", "--json", input=written.stdout).stdout
    scores = [
        [json.loads(line)["score"] for line in text.splitlines()]
        for text in (written.stdout, replayed)
    ]
    assert scores[0] == scores[1]
    assert cli("deal", 29, "--seed", 1, "--json").stdout == written.stdout.splitlines(True)[29]


def test_a_replay_is_readable_with_or_without_unicode():
    assert (
        "1. N J♥   E Q♥   S 8♥   W 7♥   N wins 23"
        in cli("replay", "-", input=json.dumps(RECORD)).stdout
    )
    narrow = {"PYTHONIOENCODING": "ascii"}
    assert "N JH " in cli("replay", "-", input=json.dumps(RECORD), env=narrow).stdout
    assert "+/-" in cli("simulate", "--deals", 100, env=narrow).stdout


def test_strategies_lists_names_and_parameters():
    listing = json.loads(cli("strategies", "--json").stdout)
    assert "threshold" in next(b for b in listing["bidders"] if b["name"] == "points")["params"]
    assert {"random", "greedy", "heuristic"} <= {player["name"] for player in listing["players"]}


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


def test_a_starter_that_goes_to_standard_output_names_no_file():
    done = cli("new", "-")
    assert "@player" in done.stdout
    assert not done.stderr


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


def test_compiling_does_not_count_towards_the_rate_or_the_time_left(monkeypatch, capsys, tmp_path):
    clock = SimpleNamespace(now=100.0, monotonic=lambda: clock.now)

    def build():
        clock.now += 30
        return cache.MachineCode(b"", "", [], True, resident=SimpleNamespace(address=1))

    monkeypatch.setattr(cache, "time", clock)
    monkeypatch.setattr(cache, "_seconds_compiling", 0.0)
    with progress_display(True) as report:
        report("deals", 0, 1000)
        cache.routine(str(tmp_path), "a kernel", build)
        clock.now += 2
        report("deals", 200, 1000)
    assert capsys.readouterr().err.endswith("200 of 1,000 deals, 100/s, 0:00:08 left\n")
