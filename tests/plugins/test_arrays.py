import numpy as np
import pytest

import belote_sim
from belote_sim import InputError, player
from belote_sim.bidders import tuned
from belote_sim.native.notices import compilations
from belote_sim.plugins.own_modules import load_work
from belote_sim.plugins.transport import pack_for_worker
from reference.dealing import records


def salted(view, weights):
    return view.pick(view.legal, weights[view.seat, 1])


def plays(strategy, **options):
    return records(strategy, deals=6, **({"workers": 1} | options))


@pytest.mark.parametrize("compile", [True, False])
@pytest.mark.parametrize("layout", [np.array, np.asfortranarray, np.ndarray.tolist])
def test_a_change_in_place_is_seen_by_the_next_run(compile, layout):
    def made_of(weights):
        return player(compile=compile, arrays={"weights": weights})(salted)

    weights = layout(np.zeros((4, 2), int))
    strategy = made_of(weights)
    before = plays(strategy)
    for row in weights:
        row[1] = 7
    assert before != plays(strategy) == plays(made_of(np.full((4, 2), 7)))


def test_a_change_in_place_reaches_a_strategy_that_calls_this_one():
    weights = np.zeros((4, 2), int)
    inner = player(arrays={"weights": weights})(salted)
    outer = player(name="outer")(lambda view: inner(view))
    before = plays(outer)
    weights += 7
    assert before != plays(outer) == plays(inner)


def test_using_swaps_an_array_without_compiling_and_leaves_the_original(tmp_path):
    old = player(arrays={"weights": np.zeros((4, 2), int)})(salted)
    before = plays(old)
    compiled = compilations()
    new = old.using(weights=np.full((5, 3), 7))
    assert plays(new) != before == plays(old)
    assert compilations() == compiled
    assert belote_sim.compare(new, old, deals=20, seed=1).differing_deals
    belote_sim.simulate(old, deals=6, seed=1, out=tmp_path / "run")
    with pytest.raises(InputError, match="has changed"):
        belote_sim.simulate(new, deals=12, seed=1, out=tmp_path / "run")


def test_a_worker_is_sent_the_swapped_array_of_a_shipped_strategy():
    flat = tuned.using(tables=np.zeros_like(tuned.definition.arrays["tables"]))
    arrived = load_work(pack_for_worker(flat, with_files=True, run="one"))
    assert plays(arrived) == plays(flat) != plays(tuned)


@pytest.mark.parametrize(
    ("tables", "message"), [("text", "must hold numbers"), ([1, 2], "must keep the shape")]
)
def test_a_wrong_array_is_refused(tables, message):
    with pytest.raises(InputError, match=message):
        tuned.using(tables=tables)
