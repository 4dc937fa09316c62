import json

import belote_sim
from reference import referee
from tests.support import ROOT

CASES = [json.loads(line) for line in (ROOT / "tests/data/rule_cases.jsonl").open()]


def test_every_rule_case_replays_as_expected():
    assert len(CASES) > 200
    for case in CASES:
        (result,) = belote_sim.replay(case["record"])
        assert {key: result[key] for key in case["expect"]} == case["expect"], case["name"]


def test_the_naive_referee_agrees_with_the_finished_cases():
    for case in CASES:
        if case["expect"]["outcome"] != "unfinished":
            verdict = referee.judge(case["record"])
            assert {key: verdict[key] for key in case["expect"]} == case["expect"], case["name"]
