import ast
import inspect
import json
import os
import pickle
import re
import subprocess
import sys

import pytest

import belote_sim
from belote_sim import Estimate, InputError
from belote_sim.commands.result import table_rows
from belote_sim.runs.storage.saving import read_run
from tests.support import ROOT, write

RUNS = ROOT / "tests/released/0.1.0/runs"


@pytest.mark.parametrize("folder", sorted(RUNS.iterdir()), ids=lambda folder: folder.name)
def test_a_saved_run_opens_as_its_commands_result_with_every_key_declared(folder):
    def assert_declared(value):
        if isinstance(value, list):
            for item in value:
                assert_declared(item)
        elif isinstance(value, dict):
            assert isinstance(value, Estimate) == (list(value) == ["value", "low", "high"])
            assert_declared(list(value.values()))

    result = belote_sim.load(folder)
    name = result.command.title().replace("-", "") + "Result"
    assert type(result) is getattr(belote_sim, name)
    for part in getattr(result, "parts", [result]):
        declared = {name for kind in type(part).__mro__ for name in inspect.get_annotations(kind)}
        assert {*part.to_json(), *part.tables} <= set(declared)
        assert_declared([getattr(part, key) for key in part.to_json()])


def test_every_attribute_of_a_result_is_documented():
    for file in (ROOT / "belote_sim/studies").glob("*/result.py"):
        for kind in ast.parse(file.read_text(encoding="utf-8")).body:
            body = [*kind.body, None] if isinstance(kind, ast.ClassDef) else []
            for index, line in enumerate(body):
                if isinstance(line, ast.AnnAssign):
                    assert isinstance(body[index + 1], ast.Expr), (file, line.target.id)


def test_an_estimate_is_a_dictionary_too():
    result = belote_sim.load(RUNS / "compare")
    assert result.margin["low"] == result.margin.low < result.margin.value
    assert json.loads(json.dumps(result.margin)) == result.to_json()["margin"]
    assert pickle.loads(pickle.dumps(result)).a == result.a
    with pytest.raises(AttributeError, match="Did you mean 'low'"):
        _ = result.margin.lwo
    with pytest.raises(AttributeError, match="Did you mean 'margin'"):
        _ = result.margn


def test_a_key_that_an_older_run_lacks_reads_as_its_default():
    class Later(belote_sim.CompareResult):
        fit_rate: Estimate | None = None
        deals: int = -1

    older = Later._of(read_run(RUNS / "compare"))
    assert (older.fit_rate, older.deals, table_rows(older, "groups")) == (None, 600, [])
    assert "fit_rate" not in older.to_json()


def test_a_run_of_a_command_that_this_release_lacks_asks_for_an_upgrade(monkeypatch):
    monkeypatch.setattr("belote_sim.commands.result.command_names", list)
    with pytest.raises(InputError, match=r"no command 'compare'\. Upgrade"):
        belote_sim.load(RUNS / "compare")


@pytest.mark.slow
def test_a_type_checker_knows_the_arguments_and_the_results(tmp_path):
    source = """
        import json

        import belote_sim
        from belote_sim import Batch, Estimate, Strategy

        def use(batch: Batch, mine: Strategy) -> Estimate:
            result = belote_sim.compare(mine, "folk", deals="1k", seed=1, rules="ffb")
            print(result.margin["low"] + 1, json.dumps(result.margin), batch.hand)
            print(belote_sim.advise("JH 9H AS 7D 8C", "7H", 2).options[0].bid.upper())
            print(belote_sim.simulate().turns.head(), belote_sim.tournament("a", "b").ratings)
            print(result.margn)  # wrong
            print(result.margin.lwo)  # wrong
            print(batch.hnad)  # wrong
            print(result.a.bidder.nmae)  # wrong
            belote_sim.compare("points", "folk", deal=5)  # wrong
            belote_sim.simulate(seed="one")  # wrong
            belote_sim.simulate("points", "folk", 1000)  # wrong
            belote_sim.simulat()  # wrong
            return result.margin
    """
    file = write(tmp_path / "mine.py", source)
    command = [sys.executable, "-m", "mypy", str(file)]
    environment = os.environ | {"MYPYPATH": str(ROOT)}
    printed = subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, text=True)
    refused = {int(line) for line in re.findall(r"mine\.py:(\d+): error", printed.stdout)}
    lines = enumerate(file.read_text().splitlines(), 1)
    assert refused == {number for number, line in lines if "# wrong" in line}, printed.stdout
