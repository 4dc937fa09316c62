"""What users stored with a release must open in every later one. Never edit those files."""

import json
import re
import shlex
import shutil

import pytest
from click.testing import CliRunner

import belote_sim
from belote_sim import network
from belote_sim.commands.cli import belote_sim as belote_sim_command
from tests.support import ROOT, timeless
from tests.support.table import served


@pytest.fixture
def released(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(ROOT / "tests/released", tmp_path / "released"))
    return tmp_path / "released"


def test_its_saved_run_opens_whole_and_is_drawn_again(released):
    result = belote_sim.report("run")
    assert timeless(result) == timeless(released / "run")
    assert (len(result.kept_deals), len(result.differences)) == (80, 1)
    assert "A study of release 0.1.0" in (released / "run/report.html").read_text()


@pytest.mark.slow
def test_its_experiment_and_plugin_give_what_they_gave(released):
    again, stored = belote_sim.run("experiment.toml"), belote_sim.load("run")
    assert again.margin == stored.margin
    assert again.kept_deals[stored.kept_deals.columns].equals(stored.kept_deals)


def test_its_records_replay_to_their_scores(released):
    scores = [json.loads(line)["score"] for line in (released / "records.jsonl").open()]
    assert [deal.score for deal in belote_sim.replay("records.jsonl")] == scores


def test_its_fitted_bidder_bids_as_it_did(released):
    teams = "fitted+greedy", "never+greedy"
    assert (
        belote_sim.simulate(*teams, deals=1000, seed=1, load="fitted.py").a.take_rate.value == 0.815
    )


FIRST = ROOT / "tests/released/0.1.0"
COMMANDS = json.loads((FIRST / "commands.json").read_text())
MAY_GET_STRONGER = {"learned", "search", "table"}
# The clock, the CPU and the pace decide these.
NOT_PROMISED = {"timing", "vectorised"}
# It counted on the plain interval, by which an extended comparison gives too many false verdicts.
NOT_PROMISED |= {"more_deals_needed"}
# `hands` gave an index card that was not its run's, and a chart that pooled opposite decisions.
NOT_PROMISED_BY = {"check": {"deals", "decisions_compared"}, "hands": {"index_card", "chart"}}
# These relied on defaults that gave wrong advice, and must now name what they played.
AS_IT_WAS_PLAYED = {
    "advise-default": "--partner points+heuristic --opponents points+heuristic",
    "hands-default": "points+heuristic",
    "review": "--method open",
    "suggest": "--method open",
}


@pytest.fixture
def first(released, monkeypatch):
    monkeypatch.chdir(released / "0.1.0")
    return released / "0.1.0"


def kept_of(now, then, left_out):
    """`now` with only the keys that `then` has, at every depth: a later release may add keys."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {
            key: then[key] if key in left_out else kept_of(now[key], then[key], left_out)
            for key in then
            if key in now
        }
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return [kept_of(*pair, left_out) for pair in zip(now, then, strict=True)]
    return now


def assert_keeps(now, then, command):
    assert kept_of(now, then, NOT_PROMISED | NOT_PROMISED_BY.get(command, set())) == then


def json_values(text):
    """Those of a text that has one value, or one a line."""
    return [json.loads(part) for part in re.split(r"\n(?=\{)", text.strip())]


def run_in_process(line, *more):
    """What the command prints with `--json`."""
    done = CliRunner().invoke(belote_sim_command, [*shlex.split(line), *more, "--json"])
    assert done.exit_code == 0, done.exception
    return json_values(done.stdout)


@pytest.fixture
def no_reports(monkeypatch):
    monkeypatch.setattr("belote_sim.commands.reports.report_files", lambda result: {})


def played_again(line, name, folder, release):
    """Give a saved run its own command. Yields each file that it now has, and had."""
    run_in_process(line, "--out", f"runs/{name}")
    for file in ("summary.json", "tables.json"):
        yield (json.loads((at / "runs" / name / file).read_text()) for at in (folder, release))


@pytest.mark.parametrize("name", COMMANDS["runs"])
def test_a_command_gives_the_json_and_tables_that_it_gave(first, name, no_reports):
    line = f"{COMMANDS['runs'][name]} {AS_IT_WAS_PLAYED.get(name, '')}"
    for now, then in played_again(line, name, first, FIRST):
        assert_keeps(now, then, line.split()[0])


@pytest.mark.slow
@pytest.mark.parametrize("name", COMMANDS["printed"])
def test_a_command_without_a_folder_prints_what_it_printed(first, name, no_reports):
    now = run_in_process(COMMANDS["printed"][name])
    then = json_values((first / f"printed/{name}.json").read_text())
    if name == "strategies":
        for role, listed in then[0].items():
            then[0][role] = [entry for entry in listed if entry["name"] not in MAY_GET_STRONGER]
            names = [entry["name"] for entry in then[0][role]]
            now[0][role] = [entry for entry in now[0][role] if entry["name"] in names]
    assert_keeps(now, then, name)


@pytest.mark.parametrize("name", COMMANDS["runs"])
def test_a_saved_run_of_every_command_opens_and_reads(first, name):
    result = belote_sim.load(f"runs/{name}")
    assert timeless(result) == timeless(first / "runs" / name)
    assert set(result.tables) == set(json.loads((first / f"runs/{name}/tables.json").read_text()))
    assert result.finding.splitlines()[0] in str(result)
    assert all(result.plot(plot).axes for plot in result.plots)


@pytest.mark.parametrize("name", COMMANDS["unfinished"])
def test_a_half_finished_run_goes_on(first, name, no_reports):
    line = COMMANDS["unfinished"][name]
    now = run_in_process(line, "--out", f"unfinished/{name}")
    assert_keeps(now, json_values((first / f"printed/unfinished-{name}.json").read_text()), line)


@pytest.mark.slow
@pytest.mark.parametrize("name", AS_IT_WAS_PLAYED)
def test_a_run_under_a_corrected_default_goes_on_once_it_is_named(first, name, no_reports):
    words = shlex.split(COMMANDS["runs"][name])
    size = next(at + 1 for at, word in enumerate(words) if word in ("--deals", "--worlds"))
    words[size] = str(int(words[size]) + 5)
    refused = CliRunner().invoke(belote_sim_command, [*words, "--out", f"runs/{name}"])
    assert re.search(r"its \w+ was .*(open|points\+heuristic)", str(refused.exception))
    went_on = run_in_process(f"{shlex.join(words)} {AS_IT_WAS_PLAYED[name]} --out runs/{name}")
    afresh = run_in_process(f"{shlex.join(words)} {AS_IT_WAS_PLAYED[name]}")
    assert [timeless(json.dumps(run[0])) for run in (went_on, afresh)] == [
        timeless(first / "runs" / name)
    ] * 2


@pytest.mark.slow
@pytest.mark.parametrize("name", ["advise", "hands"])
def test_advice_that_named_both_roles_goes_on_by_its_own_command(first, name, no_reports):
    line = COMMANDS["runs"][name].replace("0 --seed", "9 --seed")
    went_on, afresh = run_in_process(line, "--out", f"runs/{name}"), run_in_process(line)
    assert timeless(json.dumps(went_on[0])) == timeless(json.dumps(afresh[0]))


def test_saved_odds_open_and_are_counted_as_they_were(released):
    folder = released / "0.2.0/runs/odds"
    stored, manifest = belote_sim.load(folder), json.loads((folder / "run.json").read_text())
    arguments = {name: value for name, value in manifest["arguments"].items() if name != "teams"}
    assert belote_sim.odds(**arguments, seed=stored.seed).holds == stored.holds
    assert stored.finding in " ".join(str(stored).split())
    assert stored.plot().axes


SECOND_COMMANDS = json.loads((ROOT / "tests/released/0.2.0/commands.json").read_text())


@pytest.mark.parametrize("name", SECOND_COMMANDS)
def test_a_run_of_the_second_release_opens_and_goes_on(released, name, no_reports):
    folder, line = released / "0.2.0/runs" / name, SECOND_COMMANDS[name]
    stored = belote_sim.load(folder)
    assert stored.finding in " ".join(str(stored).split())
    assert_keeps(run_in_process(line), [stored.to_json()], name)

    extended = ["--extended"] if line.startswith("compare") else []
    (afresh,) = run_in_process(f"{line}0", *extended)  # ten times as long
    (went_on,) = run_in_process(f"{line}0", "--out", str(folder))
    assert timeless(json.dumps(went_on)) == timeless(json.dumps(afresh))


SECOND = ROOT / "tests/released/0.2.0"
EVERY_COMMAND = json.loads((SECOND / "every_command.json").read_text())
# These call on `learned` or `expert`, which may get stronger.
MAY_ANSWER_OTHERWISE = {
    *("advise-default", "hands-default", "odds-inferred"),
    *("review", "review-remembered", "suggest"),
    "simulate-counterclockwise",  # the first partner sat W, not E: see engine/test_line_ups.py
}


@pytest.fixture
def second(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(SECOND, tmp_path / "second"))
    return tmp_path / "second"


@pytest.mark.parametrize("name", EVERY_COMMAND["runs"])
def test_a_second_release_run_of_every_command_opens_and_reads(second, name):
    result = belote_sim.load(f"runs/{name}")
    assert timeless(result) == timeless(second / "runs" / name)
    assert set(result.tables) == set(json.loads((second / f"runs/{name}/tables.json").read_text()))
    assert result.finding.splitlines()[0].split()[0] in str(result)


@pytest.mark.parametrize("name", sorted(EVERY_COMMAND["runs"].keys() - MAY_ANSWER_OTHERWISE))
def test_a_command_gives_what_the_second_release_gave(second, name, no_reports):
    # What too few hands cannot fit is taken from the card of `table`, which may get stronger.
    exempt = {*NOT_PROMISED, "index_card", "by_card_count"} if name == "hands" else NOT_PROMISED
    for now, then in played_again(EVERY_COMMAND["runs"][name], name, second, SECOND):
        assert kept_of(now, then, exempt) == then


@pytest.mark.slow
@pytest.mark.parametrize("name", sorted(EVERY_COMMAND["printed"].keys() - {"strategies"}))
def test_a_command_prints_what_the_second_release_printed(second, name, no_reports):
    then = json_values((second / f"printed/{name}.json").read_text())
    assert_keeps(run_in_process(EVERY_COMMAND["printed"][name]), then, name)


@pytest.mark.parametrize("name", EVERY_COMMAND["unfinished"])
def test_a_run_that_the_second_release_left_unfinished_goes_on(second, name, no_reports):
    line = EVERY_COMMAND["unfinished"][name]
    now = run_in_process(line, "--out", f"unfinished/{name}")
    assert_keeps(now, json_values((second / f"printed/unfinished-{name}.json").read_text()), line)


def test_the_second_releases_records_replay_to_their_scores(second):
    scores = [json.loads(line)["score"] for line in (second / "records.jsonl").open()]
    assert [deal.score for deal in belote_sim.replay("records.jsonl")] == scores


THIRD = ROOT / "tests/released/0.3.0"
THIRD_COMMANDS = json.loads((THIRD / "commands.json").read_text())


@pytest.fixture
def third(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(THIRD, tmp_path / "third"))
    return tmp_path / "third"


@pytest.mark.parametrize("name", THIRD_COMMANDS["repeatable"] | THIRD_COMMANDS["may_change"])
def test_a_run_of_the_third_release_opens_and_reads(name):
    result = belote_sim.load(folder := THIRD / "runs" / name)
    assert timeless(result) == timeless(folder)
    assert set(result.tables) == set(json.loads((folder / "tables.json").read_text()))
    assert result.finding.split()[0] in str(result)


@pytest.mark.parametrize("name", THIRD_COMMANDS["repeatable"])
def test_a_command_gives_what_the_third_release_gave(third, name, no_reports):
    then = json.loads((third / f"runs/{name}/summary.json").read_text())
    assert_keeps(run_in_process(THIRD_COMMANDS["repeatable"][name], "--out", "again"), [then], name)


@pytest.mark.parametrize("name", THIRD_COMMANDS["unfinished"])
def test_a_run_that_the_third_release_left_unfinished_goes_on(third, name, no_reports):
    now = run_in_process(THIRD_COMMANDS["unfinished"][name], "--out", f"unfinished/{name}")
    assert_keeps(now, json_values((third / f"printed/unfinished-{name}.json").read_text()), name)


@pytest.mark.parametrize("file", ["records.jsonl", "table/match-0000.jsonl"])
def test_the_third_releases_records_replay_to_their_scores(file):
    scores = [json.loads(line)["score"] for line in (THIRD / file).open()]
    assert [deal.score for deal in belote_sim.replay(THIRD / file)] == scores != []


def test_a_match_at_the_third_releases_table_goes_on(third):
    with served(third / "table") as client:
        assert_keeps(
            client.table["picture"], json.loads((third / "printed/table.json").read_text()), "play"
        )
        assert client.finish_the_deal(choose=lambda picture: picture["legal"][0])["picture"][
            "result"
        ]
    assert len(belote_sim.replay("table/match-0000.jsonl")) == 2


def test_the_third_releases_weights_open():
    assert network.load_weights(THIRD / "learned.npz").any()
    assert network.load_call_weights(THIRD / "contree_expert.npz").any()
