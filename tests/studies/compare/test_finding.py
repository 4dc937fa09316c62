"""`compare` as a gate, and what it says of the deals on which two teams part."""

import json

import pytest
from click.testing import CliRunner

import belote_sim
from belote_sim import InputError
from belote_sim.commands.cli import belote_sim as command
from tests.support import within, write
from tests.support.studies import ACES


def invoked(*words):
    return CliRunner().invoke(command, list(map(str, words)))


def test_the_status_is_3_unless_the_whole_interval_is_above_the_required_margin():
    margin = belote_sim.compare(*ACES, deals=5000, seed=1).margin
    for required, status, told in [
        (margin.low - 0.01, 0, "Passed: the margin is above"),
        (margin.low + 0.01, 3, "Failed: these deals do not show"),
        (margin.high + 0.01, 3, "Failed: the margin is below"),
    ]:
        words = "compare", *ACES, "--deals", 5000, "--seed", 1, "--require-margin", required
        done, printed = invoked(*words), invoked(*words, "--json")
        assert (done.exit_code, printed.exit_code) == (status, status)
        assert told in done.stdout
        assert json.loads(printed.stdout)["meets_margin"] == (status == 0)


def test_a_margin_of_zero_is_a_requirement_and_too_few_deals_do_not_meet_one():
    assert invoked("compare", *ACES[::-1], "--deals", 5000, "--require-margin", 0).exit_code == 3
    assert invoked("compare", *ACES, "--deals", 3, "--require-margin", -900).exit_code == 3
    assert invoked("compare", *ACES[::-1], "--deals", 5000).exit_code == 0


def test_an_experiment_fails_if_one_of_its_parts_does(tmp_path):
    top = "command = 'compare'\nteams = ['heuristic', 'greedy']\ndeals = 2000\nseed = 1\n"
    parts = "[[part]]\nrequire_margin = 0.5\n[[part]]\nrequire_margin = "
    for required, status in ((1, 0), (100, 3)):
        file = write(tmp_path / "gate.toml", f"{top}{parts}{required}")
        assert invoked("run", file, "--json").exit_code == status


@pytest.mark.parametrize("required", ["nan", "inf", "much", True])
def test_a_required_margin_must_be_a_number(required):
    with pytest.raises(InputError, match="require_margin"):
        belote_sim.compare(*ACES, require_margin=required)


def test_an_early_stop_waits_for_the_required_margin_and_not_for_zero():
    gate = {"until_decided": True, "seed": 1}
    better = belote_sim.compare(*ACES, **gate)
    passed, failed = (belote_sim.compare(*ACES, require_margin=x, **gate) for x in (1.2, 2))
    assert better.margin.low < 1.2 < passed.margin.low and better.deals < passed.deals
    assert (passed.meets_margin, passed.stopped_early) == (True, True)
    assert (failed.meets_margin, failed.stopped_early, failed.verdict) == (False, True, "a")
    assert failed.margin.high < 2


@pytest.mark.parametrize("b", ["points", "points:threshold2=44"])
def test_teams_that_never_differ_soon_pass_a_gate_that_allows_a_small_loss(b):
    gate = {"until_decided": True, "seed": 1, "deals": "1M"}
    allowing, demanding = (
        belote_sim.compare("points", b, require_margin=x, **gate) for x in (-0.1, 0.1)
    )
    assert (allowing.meets_margin, demanding.meets_margin) == (True, False)
    assert allowing.stopped_early and demanding.stopped_early


@pytest.mark.slow
def test_an_early_stop_keeps_its_error_rate_against_the_required_margin():
    """With the true margin required, every early stop is an error. Looking as often with the
    ordinary interval errs far more, so these runs can show the difference."""
    true = belote_sim.compare(*ACES, deals="4M", seed=1000, top=0).margin.value
    run = {"deals": "20k", "top": 0, "workers": 1, "rules": "classic:target=100"}
    wrong = peeking = 0
    for seed in range(100):
        gated = belote_sim.compare(*ACES, until_decided=True, require_margin=true, seed=seed, **run)
        wrong += not within(gated.margin, true)
        assert gated.stopped_early <= (not within(gated.margin, true))
        looks = belote_sim.compare(*ACES, seed=seed, **run).convergence
        peeking += ((looks.margin_low > true) | (looks.margin_high < true)).any()
    assert wrong <= 5 < peeking
