import pytest

import belote_sim


def test_a_list_of_results_becomes_a_row_each_with_the_settings_that_differ():
    results = [
        belote_sim.compare(f"points:threshold={n}", "folk", deals=200, seed=1, workers=1)
        for n in (40, 50)
    ]
    frame = belote_sim.to_frame(results)
    assert frame.a_bidder_threshold.tolist() == [40, 50]
    assert frame.a.tolist() == [result.a.team for result in results]
    assert frame.margin_low.tolist() == [result.margin.low for result in results]
    assert [name for name in frame if name.startswith(("rule_", "timing"))] == []
    assert not frame.map(lambda cell: isinstance(cell, dict | list)).any(axis=None)
    assert belote_sim.to_frame({"bold": results[0]}).label.tolist() == ["bold"]
    with pytest.raises(belote_sim.InputError, match="takes results"):
        belote_sim.to_frame([results[0].margin])
