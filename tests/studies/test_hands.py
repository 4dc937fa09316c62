import numpy as np
import pytest

import belote_sim
from belote_sim import BidView, bidders
from belote_sim.studies.shared.advice.takes import COUNTED
from tests.support import shipped
from tests.support.studies import CLUB, passing_at


@pytest.fixture(scope="module")
def club_study():
    return belote_sim.hands(CLUB, deals="150k", seed=1)


@pytest.fixture(scope="module")
def strong_study():
    return belote_sim.hands(deals="150k", seed=1, no_levels=True)


def test_the_chart_keeps_apart_the_positions_and_a_jack_in_hand_from_one_face_up(strong_study):
    cells = strong_study.chart.query("round == 1 and jack and not nine and trumps == 2")
    cells = cells[cells.side_aces == 0].set_index(["position", "face_up"])
    in_hand, face_up, as_dealer = cells.loc[1, "other"], cells.loc[1, "J"], cells.loc[4, "other"]
    assert in_hand.gain_high < 0 < face_up.gain_low
    assert as_dealer.gain_low > in_hand.gain_high
    assert len([name for name in strong_study.plots if name.startswith("chart_")]) == 8


def test_the_chart_marks_the_cells_that_another_level_disputes(club_study):
    disputed = club_study.chart[~club_study.chart.holds]
    assert disputed.disputed_by.str.contains("beginners|strong players").all()
    assert not disputed.disputed_by.str.contains("club players").any()
    assert disputed.hands.min() >= 30
    assert not club_study.holds
    charts = (club_study.plot(name) for name in club_study.plots if name.startswith("chart"))
    assert any("*" in text.get_text() for chart in charts for text in chart.axes[0].texts)


def test_the_index_card_is_fitted_to_its_run_and_is_the_one_count_printed(club_study):
    card = club_study.index_card
    assert str(club_study).count("Trumps: J") == 1
    assert f"Trumps: J {card.jack}, 9 {card.nine}" in str(club_study)
    assert card.round1_1 == np.ceil(club_study.thresholds[0]["count"].value)
    assert club_study.face_up_bonus.jack > 0
    as_bidder = shipped("bidder", "table").using(**card)
    assert belote_sim.compare(as_bidder, "folk", deals="100k", seed=2).margin.low > 0
    other = {"rules": "classic:belote_counts=false", "deals": "150k", "no_levels": True}
    assert belote_sim.hands(CLUB, **other, seed=1).index_card.belote < card.belote


def test_the_hand_studys_rows_are_the_deals_that_each_choice_leads_to():
    run = {"deals": 6000, "seed": 1, "keep_deals": True}
    study = belote_sim.hands(CLUB, no_levels=True, **run)
    rows, plain = study.kept_deals, belote_sim.simulate(**run).kept_deals.set_index("deal")
    actual = rows.margin_taking.where(rows.bidder_took, rows.margin_passing)
    clear = (rows["round"] == 1) | ~rows.bidder_took  # of two equal suits, either may be named
    assert list(actual[clear]) == list(plain.margin[rows.deal[clear]])
    assert list(rows.bidder_took) == list(
        rows["count"] >= shipped("bidder", "points").params["threshold"]
    )
    assert set(study.count_values) == set(COUNTED)

    told = passing_at(1)
    second = rows.query("round == 1 and position == 2")
    for take, column in ((True, "margin_taking"), (False, "margin_passing")):
        forced = belote_sim.simulate(told.using(take=take), **run).kept_deals
        assert list(second[column]) == list(forced.margin[second.deal])
    keys = ["round", "position", "jack", "nine", "trumps", "side_aces"]
    assert list(study.by_holdings.gain) == pytest.approx(list(rows.groupby(keys).gain.mean()))


def test_the_break_even_counts_lie_about_the_best_threshold():
    study = belote_sim.hands(
        CLUB, deals="300k", repeat_with=["ffb", "points+greedy"], no_levels=True, seed=1
    )
    assert all(34 < turn["count"].low < turn["count"].high < 52 for turn in study.break_even)
    assert "With ffb, the break-even counts move by" in str(study)


def test_the_index_card_takes_a_lone_face_up_jack_as_expert_does():
    """`make bidders` drops the correction that the heading of table.py describes."""
    view = BidView.of(hand="8S 7S 8D 7D 7C", face_up="JH", position=1, round=1)
    assert bidders.table(view) == bidders.expert(view) == view.face_up.suit


def test_hands_at_several_scores_say_where_to_be_bolder(run):
    top = 'command = "hands"\nteams = ["points+heuristic"]\nno_levels = true\noverview = true\n'
    parts = "".join(f'[[part]]\nscore = "{score}"\n' for score in ("0-0", "430-430", "350-470"))
    result = run(f'{top}deals = "40k"\n{parts}')
    start, close, behind = (f"{part.break_even[0].count.value:.0f}" for part in result.parts)
    assert result.finding.splitlines()[0] == (
        f"On the points scale (jack = 28), the forehand needs {start} at 0-0. "
        f"Be boldest at 430-430: take from {close}. Be wariest at 350-470: wait for {behind}."
    )
    assert result.plot("counts_needed").axes


def test_hands_gives_no_range_between_a_turn_and_itself():
    from belote_sim.stats.estimate import around
    from belote_sim.studies.hands.figures import BreakEven
    from belote_sim.studies.hands.headline import _counts
    from belote_sim.studies.hands.scales import Scale

    finding = _counts(
        [BreakEven(round=1, position=2, count=around(40, 3))], Scale("points", {"jack": 28})
    )
    assert "from" not in finding
    assert finding.count("in second position in round 1") == 1
