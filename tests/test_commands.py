"""A command is declared once, and all else follows from its request and its result."""

import ast
import inspect
import json
import os
import pickle
import re
import shutil
import subprocess
import sys

import pytest
from click.testing import CliRunner

import belote_sim
from belote_sim import Estimate, InputError, Result
from belote_sim.commands import discovery, options
from belote_sim.commands.cli import belote_sim as command_line
from belote_sim.commands.result import table_rows
from belote_sim.plugins import catalogue
from belote_sim.runs import checkpoint
from belote_sim.runs.checkpoint import Checkpoint
from belote_sim.runs.session import Stage
from belote_sim.runs.storage.saving import read_run
from tests.support import ROOT, cli, write

REQUESTS = discovery.requests()
RUNS = ROOT / "tests/released/0.1.0/runs"


def typed(*words):
    done = CliRunner().invoke(command_line, list(map(str, words)))
    assert done.exit_code == 0, done.exception
    return done.stdout


@pytest.mark.parametrize("name", REQUESTS)
def test_every_option_is_explained_in_the_help_and_in_the_docstring(name):
    request = REQUESTS[name]
    if request.topic:
        shown = re.sub(r"\s", "", typed(name, "--help"))
        for option in request.options.values():
            assert (option.description.replace(" ", "") in shown) == option.on_command_line
    if name != "new":
        function = getattr(belote_sim, request.function_name())
        assert pickle.loads(pickle.dumps(function)) is function
        explained = re.findall(r"^    (\w+): \S", function.__doc__, re.M)
        assert explained == list(inspect.signature(function).parameters)


def test_a_misspelt_keyword_is_refused_with_the_functions_name():
    with pytest.raises(TypeError, match=r"simulate\(\).*'deal'"):
        belote_sim.simulate(deal=5)


def test_the_default_team_is_the_one_that_fills_a_lone_name():
    assert str(catalogue.Catalogue().team("points")) == options.DEFAULT_TEAM


def test_a_warm_simulate_imports_nothing_that_is_slow_to_start():
    belote_sim.simulate(deals=100)
    imported = cli("simulate", "--deals", 100, env={"PYTHONPROFILEIMPORTTIME": "1"}).stderr
    assert not re.findall(r"\| +(numba|pandas|matplotlib|pydantic)$", imported, re.M)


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
        declared = inspect.get_annotations(type(part)) | inspect.get_annotations(Result)
        assert {*part.to_json(), *part.tables} <= set(declared)
        assert_declared([getattr(part, key) for key in part.to_json()])


def test_every_attribute_of_a_result_is_documented():
    for file in (ROOT / "belote_sim/studies").glob("*/result.py"):
        for kind in ast.parse(file.read_text(encoding="utf-8")).body:
            body = [*getattr(kind, "body", []), None]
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


def test_a_run_goes_on_although_its_progress_title_has_changed(tmp_path, monkeypatch):
    monkeypatch.setattr("belote_sim.commands.reports.report_files", lambda document: {})
    belote_sim.simulate(deals=100, out=tmp_path)
    monkeypatch.setattr("belote_sim.studies.simulate.study.DEALS", Stage("main", "donnes"))
    monkeypatch.delattr("belote_sim.engine.table.Table.play")
    assert belote_sim.simulate(deals=100, out=tmp_path).deals == 100


def test_the_stages_of_a_first_release_checkpoint_get_their_keys(monkeypatch):
    keys = {
        "0 deals ": "0 main",
        "1 worlds ": "1 main",
        "0 fresh deals a+b against c+d under ffb": "0 fresh a+b|c+d|ffb",
        "0 fresh deals 1000": "0 fresh 1000",
        "0 pairs of matches a+b against c+d under ffb 1 True": "0 odds a+b|c+d|ffb 1 True",
        "0 deals of step 2 1000": "0 step 2 1000",
        "0 deals with folk + greedy ": "0 repeat folk + greedy",
        "0 worlds of deal 3 12": "0 review 3 12",
    }
    with monkeypatch.context() as first_release:
        first_release.setattr(checkpoint, "FORMAT", 1)
        content = Checkpoint({title: (1, {}) for title in keys}).to_bytes("run")
    assert list(Checkpoint.from_bytes(content, "run").phases) == list(keys.values())


def test_the_manuals_recipe_adds_a_command(tmp_path, monkeypatch):
    manual = (ROOT / "docs/extending.md").read_text(encoding="utf-8")
    for name, code in re.findall(r"^```python\n# (\S+)\n(.*?)^```", manual, re.S | re.M):
        write(tmp_path / name, code)
    folders = [*belote_sim.studies.__path__, str(tmp_path / "belote_sim/studies")]
    monkeypatch.setattr("belote_sim.studies.__path__", folders)
    monkeypatch.setattr(belote_sim, "__all__", [*belote_sim.__all__, "capots", "CapotsResult"])

    result = belote_sim.capots("folk", deals=500, seed=1)
    assert isinstance(result, belote_sim.CapotsResult)
    assert result.capot_rate == belote_sim.simulate("folk", "folk", deals=500, seed=1).capot_rate
    assert "How often does one team win every trick?" in typed("--help")
    out = tmp_path / "out"
    assert result.finding in typed("capots", "folk", "--deals", 500, "--seed", 1, "--out", out)
    assert belote_sim.load(out) == result
    study = 'command = "capots"\nteams = ["folk"]\ndeals = 500\nseed = 1'
    assert belote_sim.run(write(tmp_path / "study.toml", study)) == result


def test_the_first_step_of_the_manuals_recipe_lets_a_rule_be_spelled_and_read(tmp_path):
    package = shutil.copytree(ROOT / "belote_sim", tmp_path / "belote_sim")
    source = (package / "game/rules.py").read_text(encoding="utf-8")
    option = '    "dry_nine": RuleOption(_YES_OR_NO, classic=False),\n'
    write(
        package / "game/rules.py",
        source.replace('    "must_ruff":', option + '    "must_ruff":', 1),
    )
    code = (
        "from belote_sim.notation.rules import parse_rules as rules\n"
        "for each in map(rules, ['ffb', 'ffb:dry_nine=yes']):\n"
        "    print(each, each.packed._is('dry_nine', True))"
    )
    printed = subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path, text=True)
    assert printed.splitlines() == ["ffb False", "ffb:dry_nine=true True"]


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
