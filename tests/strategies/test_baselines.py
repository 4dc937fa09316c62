from collections import Counter

from scipy import stats

import belote_sim
from reference import referee
from reference.dealing import records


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
