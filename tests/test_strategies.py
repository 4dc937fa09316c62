from dataclasses import replace

import pytest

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
