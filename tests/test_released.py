"""What users stored with release 0.1.0 must open in every later one. Never edit those files."""

import json
import shutil

import pytest

import belote_sim
from tests.support import ROOT, timeless


@pytest.fixture
def released(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(ROOT / "tests/released", tmp_path / "released"))
    return tmp_path / "released"


def test_its_saved_run_opens_whole_and_is_drawn_again(released):
    result = belote_sim.report("run")
    assert timeless(result) == timeless(released / "run")
    assert (len(result.kept_deals), len(result.differences)) == (80, 1)
    assert "A study of release 0.1.0" in (released / "run/report.html").read_text()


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
