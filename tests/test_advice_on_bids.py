import numpy as np
import pytest

import belote_sim
from belote_sim import PASS, bidder
from belote_sim.stats.estimate import surely_above
from tests.support import shipped

REFERENCE, CLUB = "expert+learned", "points+heuristic"
QUICK = {"deals": 300, "seed": 1, "no_levels": True}
HAND = "JH 9H AS 7D 8C", "7S"


def test_advice_fills_a_role_from_the_reference_team_and_other_commands_do_not():
    advice = belote_sim.advise(*HAND, opponents="folk", **QUICK)
    assert (advice.partner.team, advice.opponents.team) == (REFERENCE, "folk+learned")
    study = belote_sim.hands("greedy", against=CLUB, repeat_with="folk", **QUICK)
    teams = study.team, study.against, study.repeats[0].team
    assert [each.team for each in teams] == ["expert+greedy", CLUB, "folk+learned"]
    assert belote_sim.hands(**QUICK).team.team == REFERENCE
    assert belote_sim.simulate("folk", deals=1).a.team == "folk+heuristic"


def test_a_face_up_jack_with_one_ace_is_a_take_at_a_good_table_and_a_pass_at_the_club():
    result = belote_sim.advise("AS 8S 8D 7D 7C", "JH", deals="20k", seed=1)
    levels = {level.team: level for level in result.levels}
    assert (result.best, result.too_close, result.holds) == ("H", False, False)
    assert levels[REFERENCE].options == result.options
    assert levels[CLUB].best == "pass"
    assert levels[CLUB].options[1].gain.value == pytest.approx(-19.4, abs=3)
    assert f"among club players ({CLUB}), pass is better by" in result.finding
    assert "± is the luck of the sample, not doubt about how people play." in str(result)


def test_advice_that_no_level_disputes_says_that_it_holds():
    result = belote_sim.advise("JH 9H AH AS 8C", "7H", deals=2000, seed=1)
    assert result.holds
    assert "holds at every level of play that we tried" in result.finding
    alone = belote_sim.advise("JH 9H AH AS 8C", "7H", deals=2000, seed=1, no_levels=True)
    assert alone.options == result.options
    assert not {"levels", "holds"} & set(alone.to_json())


def test_me_sits_north_and_partner_south():
    def options(**teams):
        return belote_sim.advise(*HAND, **teams, **QUICK).options

    unlike = options(me="folk+greedy", partner=CLUB)
    assert unlike == options(partner=f"folk+greedy with {CLUB}") != options(partner=CLUB)
    assert options(me=CLUB, partner=CLUB) == options(partner=CLUB)


def test_cards_left_to_chance_are_uniform_among_the_others():
    from scipy import stats

    seen = []

    @bidder(compile=False)
    def watching(view):
        if view.seat == 0 and view.round == 1:
            seen.append([card.index for card in view.hand])
        return PASS

    teams = {"me": (watching, "greedy"), "partner": "never+greedy", "opponents": "never+greedy"}
    result = belote_sim.advise("JH ? 9H ??", "7S", **teams, **QUICK | {"deals": 2000}, workers=1)
    counts = np.bincount(np.ravel(seen), minlength=32)
    assert result.hand == "JH 9H ? ? ?"
    assert [(counts == count).sum() for count in (len(seen), 0)] == [2, 1]
    assert stats.chisquare(counts[(counts > 0) & (counts < len(seen))]).pvalue > 1e-4


def test_a_turn_that_good_bidders_never_reach_is_still_answered_and_says_how():
    result = belote_sim.advise("AS 8S 8D 7D 7C", "JH", 4, **QUICK)
    assert result.deals >= 300
    assert result.reached_rate.high < 0.01
    assert f"they want {result.wariness} more points" in " ".join(str(result).split())
    assert belote_sim.advise(*HAND, 4, **QUICK).wariness == 0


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


def test_the_chart_marks_the_cells_that_another_level_disputes(club_study, strong_study):
    keys = ["round", "position", "jack", "nine", "trumps", "side_aces", "face_up"]
    both = club_study.chart.merge(strong_study.chart, on=keys, suffixes=("", "_strong"))
    both = both[np.minimum(both.hands, both.hands_strong) >= 30]
    opposed = np.where(both.gain > 0, both.gain_high_strong < 0, both.gain_low_strong > 0)
    assert list(both.disputed_by.str.contains("strong players")) == list(opposed)
    assert opposed.any()
    assert not club_study.holds
    labels = [text.get_text() for text in club_study.plot("chart_1").axes[0].texts]
    assert any("*" in label for label in labels)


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


def test_at_a_score_the_gain_is_that_in_the_chance_of_the_match():
    def study(score, **options):
        return belote_sim.hands(score=score, deals="10k", seed=1, no_levels=True, **options)

    ahead, behind = study("470-300", keep_deals=True), study("300-470")
    assert set(ahead.kept_deals.gain) == {-100, 0, 100}
    wins_at_once = ahead.kept_deals[ahead.kept_deals.made & (ahead.kept_deals.margin_taking > 0)]
    assert (wins_at_once.gain >= 0).all()
    assert ahead.index_card != behind.index_card
    assert "opponents who watch the score too" in " ".join(str(ahead).split())
    assert not belote_sim.hands(CLUB, score="470-300", **QUICK).against_watches_score


def test_at_a_score_the_opponents_see_it_from_their_side():
    scores = []

    @bidder(compile=False)
    def watching(view):
        if view.seat == 1:
            scores.append((view.our_score, view.their_score))
        return shipped("bidder", "points")(view)

    options = QUICK | {"deals": 4, "workers": 1}
    study = belote_sim.hands(CLUB, against=(watching, "greedy"), score="470-300", **options)
    assert (scores[0], study.against_watches_score) == ((300, 470), True)


@pytest.mark.slow
def test_the_review_of_a_bid_agrees_with_advise_and_says_for_whom_it_was_right():
    hands = {
        "N": "AS 8S 8D 7D 7C",
        "E": "9H AH TH AD KS",
        "S": "QS JS 9S TD KD",
        "W": "AC TC KC QC JC",
    }
    stock = "TS 7S KH QH 8H 7H QD JD 9D 9C 8C"
    record = {"dealer": "W", "hands": hands, "face_up": "JH", "stock": stock, "bids": ["pass", "H"]}
    result = belote_sim.review(record, worlds=3000, seed=1)
    passed, took = result.reviews[0].bids
    advice = belote_sim.advise(hands["N"], "JH", deals="30k", seed=1, no_levels=True)
    assert (passed.verdict, passed.best, passed.expected_loss) == ("mistake", "H", advice.lead)
    assert "club players" in passed.right_among
    assert (took.verdict, surely_above(took.expected_loss, 0)) == ("sound", False)
    assert "N's pass in round 1" in result.finding

    all_passed = belote_sim.review(record | {"bids": ["pass"] * 8}, worlds=50, seed=1)
    last = all_passed.reviews[0].bids[-1]
    assert (len(all_passed.bids), last.verdict, last.best, last.holds) == (8, "mistake", "C", True)
    assert "All passed" in str(all_passed)
