"""`simulate --by` gives what pandas would make of the kept deals."""

import numpy as np
import pandas as pd
import pytest

import belote_sim
from belote_sim import InputError
from belote_sim.commands.running import checked_study
from belote_sim.engine.columns import deal_columns
from belote_sim.engine.table import LineUp, Table
from belote_sim.notation.rules import parse_rules
from belote_sim.studies.shared.duels.detail import Detail
from belote_sim.studies.simulate import Simulate
from belote_sim.studies.simulate.study import SimulationJob

FEW_VALUED = [
    name for name, column in deal_columns(parse_rules("classic")).items() if column.values
]
RUN = {"deals": 3000, "seed": 1, "rules": "ffb:declarations=true,direction=counterclockwise"}


@pytest.fixture(scope="module")
def deals():
    return belote_sim.simulate(**RUN, keep_deals=True).kept_deals


@pytest.mark.parametrize("by", [*FEW_VALUED, "position,round", "face_up, belote,made"])
def test_each_group_has_the_figures_of_its_kept_deals(by, deals):
    columns = by.replace(" ", "").split(",")
    groups = belote_sim.simulate(**RUN, by=by).groups
    found = {tuple(group[name] for name in columns): group for group in groups}
    expected = deals.groupby(columns, dropna=False, observed=True)
    assert len(found) == len(expected) > 1
    for values, own in expected:
        group = found[tuple(None if pd.isna(value) else value for value in values)]
        taken = own[own.taker.notna()]
        assert (group.deals, group.takes) == (len(own), len(taken))
        assert group.margin.value == pytest.approx(own.margin.mean())
        if len(taken):
            to_the_taker = taken.margin.where(taken.taker.isin(["N", "S"]), -taken.margin)
            assert group.made_rate.value == pytest.approx(taken.made.mean())
            assert group.taker_margin.value == pytest.approx(to_the_taker.mean())
        else:
            assert group.made_rate.value is None
        if len(taken) > 300:
            half_width = group.margin.high - group.margin.value
            assert half_width == pytest.approx(1.96 * own.margin.sem(), rel=0.05)


def test_grouping_changes_no_other_figure_and_adds_a_table_and_plots():
    plain, grouped = (belote_sim.simulate(**RUN, by=by) for by in ((), ["bid_trumps", "bid_jack"]))
    assert all(grouped.to_json()[k] == v for k, v in plain.to_json().items() if k != "timing")
    assert grouped.by_group.deals.sum() == 3000 and "By bid_trumps and bid_jack" in str(grouped)
    assert set(grouped.plots) - set(plain.plots) == {"groups", "groups_made", "groups_taker"}
    axes = grouped.plot("groups_made").axes[0]
    assert axes.get_xlabel() == "Trumps in the taker's five and the face-up card"
    assert axes.get_legend_handles_labels()[1] == ["bid_jack=0", "bid_jack=1"]


@pytest.mark.parametrize("by", ["outcome", "face_up,taker,round"])
@pytest.mark.parametrize("count", [1, 20_000])
def test_a_breakdown_with_few_deals_or_many_groups_is_still_shown(by, count):
    result = belote_sim.simulate(deals=count, seed=1, by=by)
    assert len(result.plot("groups").axes[0].get_xticks()) <= 32
    assert len(str(result).splitlines()) < 180


def test_the_tally_of_a_breakdown_does_not_grow_with_the_deals():
    study = checked_study(Simulate(by="position,round"))
    job = SimulationJob(study.rules, LineUp.of(study.a, study.b), Detail(), study.grouping)
    few, many = (job.play(Table(1, ()), np.arange(count)) for count in (10, 5000))
    assert few.tally["groups"].shape == many.tally["groups"].shape and many.kept is None


@pytest.mark.parametrize(
    ("by", "cause"),
    [
        ("margin", "too many values"),
        ("five_n", "too many values"),
        ("taker_trump", "Did you mean 'taker_trumps'"),
        ("round,", "Unknown column ''"),
        ("round,round", "twice"),
        ("face_up,held,taker", "limit is 20,000"),
    ],
)
def test_a_wrong_column_is_refused_with_its_cause(by, cause):
    with pytest.raises(InputError, match=cause):
        belote_sim.simulate(deals=10, by=by)
