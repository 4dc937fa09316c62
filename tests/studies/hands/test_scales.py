import re

import pandas as pd
import pytest

import belote_sim
from belote_sim.commands.result import document_of
from tests.support.studies import CLUB

STUDY = {"deals": "40k", "seed": 1, "repeat_with": "ffb", "no_levels": True}


@pytest.fixture(scope="module")
def studies():
    return {scale: belote_sim.hands(CLUB, scale=scale, **STUDY) for scale in ("fitted", "points")}


@pytest.mark.parametrize(("scale", "key"), [("fitted", "thresholds"), ("points", "break_even")])
def test_every_count_on_the_page_is_on_the_scale_that_it_names(studies, scale, key):
    result = studies[scale]
    page = document_of(result).sections[0].page
    counted = [each for each in page.exhibits if re.search("count|even", each.title)]
    assert len(counted) == 3
    for words in (page.finding, page.notes[0], *(each.title for each in counted)):
        assert f"the {scale} scale" in words
    assert counted[0].rows[0][2] == str(getattr(result, key)[0].count)
    assert "The index card, on the fitted scale (jack = 20)" in str(result)


def test_break_even_points_and_their_shifts_are_a_table_on_both_scales(
    studies, tmp_path, monkeypatch
):
    monkeypatch.setattr(
        "belote_sim.render.report.images_of", lambda document: dict.fromkeys(document.figures, b"")
    )
    result = studies["points"]
    assert result.break_evens.equals(studies["fitted"].break_evens)
    table = pd.read_csv(result.save(tmp_path / "run").parent / "tables/break_evens.csv")
    for scale, turns in (("fitted", result.thresholds), ("points", result.break_even)):
        own, ffb = (
            table.query(f"scale == '{scale}' and case == '{c}'") for c in ("run", "with ffb")
        )
        assert list(own["count"]) == pytest.approx([turn.count.value for turn in turns])
        assert list(ffb["shift"]) == pytest.approx(list(ffb["count"].values - own["count"].values))
        assert (ffb.shift_low < ffb["shift"]).all() and own["shift"].isna().all()


def test_a_scale_is_refused_if_it_is_unknown_or_nothing_is_counted():
    with pytest.raises(belote_sim.InputError, match="points"):
        belote_sim.hands(scale="point")
    with pytest.raises(belote_sim.InputError, match="takes no --scale"):
        belote_sim.hands(rules="contree", scale="points")
