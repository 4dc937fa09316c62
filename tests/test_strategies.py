from dataclasses import replace

import pytest

import belote_sim
from belote_sim.engine.table import Table
from belote_sim.game.contree import CONTREE
from belote_sim.game.face_up import FACE_UP
from belote_sim.plugins.catalogue import Catalogue, knows
from reference import referee
from reference.dealing import SAMPLE
from tests.support import PRESETS
from tests.support.contree import records

CATALOGUE = Catalogue(SAMPLE)
SAYINGS = [name for name in CATALOGUE.strategies["player"] if name.startswith("saying_")]
SCALAR = ("learned", "search", "oracle", "doubler", "coached", *SAYINGS)
RULES = {FACE_UP: [*PRESETS, "ffb:declarations=true"], CONTREE: ["contree", "coinche"]}
EVERY = list(
    dict.fromkeys(
        strategy
        for auction in RULES
        for named in CATALOGUE.under(auction).strategies.values()
        for strategy in named.values()
    )
)


def title(strategy):
    return f"{strategy!r} of Contree" if not knows(strategy, FACE_UP) else repr(strategy)


def slow_if_costly(strategy):
    return pytest.param(
        strategy, marks=[pytest.mark.slow] if strategy.name in ("search", *SAYINGS) else []
    )


@pytest.mark.parametrize("strategy", [slow_if_costly(each) for each in EVERY], ids=title)
def test_every_strategy_plays_legally_and_alike_compiled_and_in_python(strategy):
    assert strategy.definition.summary
    if strategy.name == "search":
        strategy = strategy.using(worlds=6)
    deals = 60 if strategy.name not in SCALAR else 4
    for rules in (each for auction in RULES if knows(strategy, auction) for each in RULES[auction]):
        played = records(strategy, "random", rules, deals)
        assert all(referee.judge(record)["score"] == record["score"] for record in played)
        plain = replace(strategy, definition=replace(strategy.definition, compiled=False))
        assert records(plain, "random", rules, deals) == played


# `tuned` and `expert` are mostly look-ups, so the compiler's choice depends on the CPU.
@pytest.mark.parametrize(
    "strategy", [s for s in EVERY if s.name not in ("tuned", "expert")], ids=title
)
def test_the_shipped_and_sample_strategies_vectorise(strategy):
    assert Table(1, []).vectorises(strategy) == (strategy.name not in SCALAR)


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
