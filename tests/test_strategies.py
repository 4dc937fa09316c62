from collections import Counter
from dataclasses import replace

import pytest
from scipy import stats

import belote_sim
from belote_sim.engine.table import Table
from belote_sim.plugins.catalogue import Catalogue
from reference import referee
from reference.dealing import SAMPLE, records
from tests.support import PRESETS

CATALOGUE = Catalogue(SAMPLE)
SAYINGS = [name for name in CATALOGUE.strategies["player"] if name.startswith("saying_")]
SCALAR = ("learned", "search", "oracle", *SAYINGS)
EVERY = [strategy for named in CATALOGUE.strategies.values() for strategy in named.values()]


def slow_if_costly(strategy):
    return pytest.param(
        strategy, marks=[pytest.mark.slow] if strategy.name in ("search", *SAYINGS) else []
    )


@pytest.mark.parametrize("strategy", [slow_if_costly(each) for each in EVERY], ids=repr)
def test_every_strategy_plays_legally_and_alike_compiled_and_in_python(strategy):
    assert strategy.definition.summary
    if strategy.name == "search":
        strategy = strategy.using(worlds=6)
    run = {"deals": 60 if strategy.name not in SCALAR else 4, "workers": 1}
    for rules in [*PRESETS, "ffb:declarations=true"]:
        played = records(strategy, "random", rules=rules, **run)
        assert all(referee.judge(record)["score"] == record["score"] for record in played)
        plain = replace(strategy, definition=replace(strategy.definition, compiled=False))
        assert records(plain, "random", rules=rules, **run) == played


# `tuned` and `expert` are mostly look-ups, so the compiler's choice depends on the CPU.
@pytest.mark.parametrize(
    "strategy", [s for s in EVERY if s.name not in ("tuned", "expert")], ids=repr
)
def test_the_shipped_and_sample_strategies_vectorise(strategy):
    assert Table(1, [CATALOGUE.team(strategy)]).vectorises(strategy) == (
        strategy.name not in SCALAR
    )


@pytest.mark.parametrize(
    ("better", "worse"),
    [
        ("learned", "heuristic"),
        ("heuristic", "greedy"),
        ("greedy", "points+random"),
        ("points", "folk"),
        ("folk", "always"),
    ],
)
def test_the_ladder_holds(better, worse):
    assert belote_sim.compare(better, worse, deals="20k", seed=7).verdict == "a"


def test_no_threshold_beats_the_default_by_more_than_a_fifth_of_a_point():
    result = belote_sim.sweep("points", vary="threshold=30..60", deals="400k", seed=11)
    assert max(point.margin.high for point in result.points) < 0.2


def test_the_second_threshold_moves_only_the_second_round():
    usual = belote_sim.simulate(deals=5000, seed=1).turns.takes
    strict = belote_sim.simulate(*["points:threshold2=999"] * 2, deals=5000, seed=1).turns.takes
    assert list(strict) == [*usual[:4], 0, 0, 0, 0]


def test_always_takes_at_once_and_never_never_does():
    assert {len(record["bids"]) for record in records("always", "always", deals=50)} == {1}
    assert belote_sim.simulate("never", "never", deals=500, seed=1).passed_rate.value == 1


def test_random_strategies_choose_evenly():
    played = records("random", "random", deals=6000)
    assert stats.binomtest(sum(len(r["bids"]) == 1 for r in played), 6000).pvalue > 1e-3
    fifth = Counter(r["bids"][4] for r in played if len(r["bids"]) > 4)
    assert stats.binomtest(fifth["pass"], fifth.total(), 1 / 4).pvalue > 1e-3
    leads = (next(referee.turns(record)) for record in played if record["play"])
    chosen = Counter(sorted(allowed).index(card) for *_, allowed, card in leads)
    assert len(chosen) == 8
    assert stats.chisquare(list(chosen.values())).pvalue > 1e-3
