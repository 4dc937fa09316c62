"""What compiled code and saved runs are known by: all that bears on them, and nothing else."""

import json

import pytest

from belote_sim.game.rules import CLASSIC
from belote_sim.runs.storage.identity import differences, run_id
from tests.support import ROOT

FIRST = ROOT / "tests/released/0.1.0"


def manifest_of(run):
    return json.loads((run / "run.json").read_text())


@pytest.mark.parametrize(
    ("key", "name", "value", "why"),
    [
        ("rules", "capot_bonus", 90, None),
        ("arguments", "only", None, None),
        ("arguments", "only", False, None),
        ("arguments", "only", [], None),
        ("rules", "capot_bonus", 100, "its rule capot_bonus was 90, not 100"),
        ("rules", "tie", "held", "its rule tie was fails, not held"),
        ("arguments", "only", 0, "its only was not given, not 0"),
        ("arguments", "only", ["N"], "its only was not given, not ['N']"),
    ],
)
def test_a_rule_or_argument_added_later_counts_only_when_it_is_used(
    monkeypatch, key, name, value, why
):
    stored = manifest_of(FIRST / "unfinished/typed")
    before = run_id(stored)
    monkeypatch.setitem(CLASSIC, "capot_bonus", 90)
    wanted = stored | {key: stored[key] | {name: value}}
    assert list(differences(stored, wanted)) == ([why] if why else [])
    assert (run_id(wanted) == before) == (why is None)
    assert run_id(stored) == before
