import json
import math

import pytest

import belote_sim
from belote_sim import InputError, StrategyError, bidder, bidders
from tests.support import write

UNLIMITED = """
    import math
    from belote_sim import bidder, bidders

    @bidder
    def keen(view, limit=math.inf, floor=math.nan):
        return bidders.points(view) if limit > 1 else bidders.never(view)
"""


@pytest.mark.parametrize(
    "ask",
    [
        lambda **run: belote_sim.simulate("keen", **run),
        lambda **run: belote_sim.sweep("keen", vary="limit=0,2", **run),
        lambda **run: belote_sim.tune("keen", vary="limit=0..2", **run),
    ],
)
def test_a_default_that_json_has_no_number_for_is_saved_as_text(tmp_path, ask, monkeypatch):
    monkeypatch.setattr("belote_sim.commands.reports.report_files", lambda result: {})
    load = write(tmp_path / "keen.py", UNLIMITED)
    result = ask(load=load, deals=3000, seed=1, out=tmp_path / "run")
    assert '{"limit": "inf", "floor": "nan"}' in json.dumps(result.to_json(), allow_nan=False)
    assert "keen+heuristic" in str(belote_sim.load(tmp_path / "run"))


@pytest.mark.parametrize(
    ("team", "message"),
    [
        ("search:worlds=1,draws=20000000", "draws of search must be from 0 to 200"),
        ("search:worlds=-5", "worlds of search must be from 0 to 10,000"),
    ],
)
def test_a_parameter_is_refused_outside_the_range_that_its_strategy_declares(team, message):
    with pytest.raises(InputError, match=message):
        belote_sim.simulate(team)


@pytest.mark.parametrize("ranges", [{"other": (0, 1)}, {"share": (1, 2)}, {"share": 1}])
def test_a_range_must_lie_around_the_default_of_a_parameter(ranges):
    def careful(view, share=0.5):
        return bidders.never(view)

    assert bidder(ranges={"share": (0, math.inf)})(careful).using(share=9).params == {"share": 9}
    with pytest.raises(StrategyError, match=r"must be \(least, most\)"):
        bidder(ranges=ranges)(careful)
