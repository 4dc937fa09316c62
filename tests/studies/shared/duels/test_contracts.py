"""The studies under Contrée, and the tables that they share."""

import re
from functools import cache

import pandas as pd
import pytest

import belote_sim
from belote_sim import InputError

CONTREE = {"rules": "contree", "seed": 1, "workers": 1}
NINE_THIRD = {
    "hold": "N=9H 8H 7H AS 7S 8D 7D",
    "given": "len(north.of(HEARTS)) == 3",
    "dealer": "W",
}
STUDIES = {
    "simulate": (("points", "folk"), {"deals": 4000}),
    "compare": (("points", "folk"), {"deals": 4000}),
    "match": (("points", "folk"), {"matches": 300}),
    "tournament": (("points", "folk", "always"), {"deals": 4000}),
    "sweep": (("points",), {"vary": "threshold=44..64:10", "deals": 4000}),
    "tune": (("points",), {"vary": "threshold=40..70", "against": "folk", "deals": 40_000}),
}


def run(command, **options):
    teams, usual = STUDIES[command]
    return getattr(belote_sim, command)(*teams, **CONTREE | usual | options)


@cache
def usual(command):
    return run(command)


def contracts_of(kept, team):
    """The kept deals that N-S (A) or E-W (B) took, with the taker's margin."""
    own = kept[kept.taker.isin(list("NS" if team == "A" else "EW"))]
    return own.assign(earned=own.margin if team == "A" else -own.margin)


@pytest.mark.parametrize("command", ["simulate", "match"])
@pytest.mark.parametrize("team", ["A", "B"])
def test_the_levels_are_those_of_the_kept_deals(command, team):
    result = run(command, keep_deals=True)
    assert result.levels.equals(usual(command).levels)
    kept = result.kept_deals
    own = contracts_of(kept, team).assign(doubled=lambda own: own.doubling > 0).groupby("level")
    levels = result.levels.query("team == @team and contracts > 0").set_index("level")
    assert levels.index.tolist() == list(own.groups)
    assert levels.bid_rate.tolist() == pytest.approx((own.size() / len(kept)).tolist())
    for ours, theirs in {
        "made_rate": "made",
        "doubled_rate": "doubled",
        "taker_margin": "earned",
    }.items():
        assert levels[ours].tolist() == pytest.approx(own[theirs].mean().tolist())
    points = result.level_points.query("team == @team").set_index(["level", "taker_points"])
    assert points.contracts.to_dict() == own.taker_points.value_counts().to_dict()


def test_a_double_gains_or_loses_the_bid_when_only_the_bid_scores():
    result = run("simulate", rules="contree:scoring=bid", keep_deals=True)
    of_b = contracts_of(result.kept_deals, "B")
    doubled = of_b.query("doubling > 0")
    (row,) = result.contracts.query("team == 'A'").itertuples()
    assert row.doubles == len(doubled) > 30
    assert row.double_rate == pytest.approx(len(doubled) / len(of_b))
    assert row.defeated_rate == pytest.approx(1 - doubled.made.mean())
    assert row.double_gain == pytest.approx((doubled.level * (1 - 2 * doubled.made)).mean())


def test_a_mirrored_study_gives_each_team_its_own_contracts_from_both_sides():
    result = belote_sim.tournament("never", "always", "points", deals=1600, dealer="W", **CONTREE)
    teams = result.contracts.set_index("team")
    assert teams.deals.tolist() == [3200] * 3
    assert teams.contracts["never"] == teams.doubles["never"] == teams.doubles["always"] == 0
    assert teams.doubles["points"] > 0
    assert result.levels.query("team == 'always' and contracts > 0").level.tolist() == [80]


@pytest.mark.parametrize("command", STUDIES)
def test_a_report_answers_the_questions_of_contree_and_none_of_the_face_up_game(command):
    result = usual(command)
    assert {"levels", "levels_made", "levels_earned", "level_points", "doubling"} < set(
        result.plots
    )
    assert all(isinstance(table, pd.DataFrame) for table in (result.contracts, result.levels))
    assert "What doubling earns" in str(result)
    everything = " ".join([str(result), *result.plots, *result.tables, str(result.to_json())])
    assert not re.findall(r"(?i)face.up|round [12]|first five|held|\bturns\b", everything)


@pytest.mark.parametrize("command", ["simulate", "compare", "match"])
def test_the_face_up_game_has_no_levels(command):
    result = run(command, rules="classic")
    assert result.levels is None
    assert "level" not in " ".join(result.plots)


@pytest.mark.slow
@pytest.mark.parametrize("teams", [("points", "folk"), ("never", "never"), ("random", "never")])
def test_a_saved_run_opens_whole_with_every_figure(teams, tmp_path):
    result = belote_sim.simulate(*teams, deals=2000, **CONTREE)
    assert "Contracts by level" in result.save(tmp_path).read_text(encoding="utf-8")
    assert belote_sim.load(tmp_path) == result


@pytest.mark.slow
@pytest.mark.parametrize("command", ["compare", "match", "sweep"])
def test_a_run_that_goes_on_ends_like_one_that_was_played_at_once(command, tmp_path):
    size = "matches" if command == "match" else "deals"
    options = {"out": tmp_path}
    run(command, **options | {size: STUDIES[command][1][size] // 3})
    longer, whole = run(command, **options, workers=2), usual(command)
    assert longer.levels.equals(whole.levels)
    assert longer.contracts.equals(whole.contracts)


def test_chosen_deals_are_chosen_by_all_eight_cards():
    result = run("simulate", **NINE_THIRD, by="opener,opening", keep_deals=True)
    hands = result.kept_deals.hand_n.str.split()
    assert all(set(hand) > {"9H", "8H", "7H", "AS", "7S", "8D", "7D"} for hand in hands)
    assert all(sum(card.endswith("H") for card in hand) == 3 for hand in hands)
    assert 0.75 < result.fit_rate.value < 0.85  # 20 of the other 25 cards are no hearts
    opened = result.kept_deals.groupby(["opener", "opening"], observed=True).size()
    by = {(group.opener, group.opening): group.deals for group in result.groups if group.opener}
    assert by == opened.to_dict()


@pytest.mark.parametrize("command", ["compare", "tournament", "sweep", "tune"])
def test_the_contracts_of_a_mirrored_study_are_those_of_its_chosen_deals(command):
    result = run(command, hold="N=JH 9H AH TH KH QH 8H 7H")
    assert (result.level_points.query("level >= 140").contracts.sum()) > 0
    assert result.contracts.made_rate.max() > usual(command).contracts.made_rate.max()
    assert result.fit_rate.value == 1


def test_tune_counts_the_deals_of_its_tables_in_its_budget():
    assert 39_000 < usual("tune").deals <= 40_000


def test_a_sweep_finds_the_bidders_of_contree():
    result = run("sweep", vary="against.bidder=folk,never")
    assert [point.params["against.bidder"] for point in result.points] == ["folk", "never"]


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("sweep", {"vary": "rules.auction=contree,face_up"}),
        ("sweep", {"vary": "rules.auction=contree", "rules": "classic"}),
        ("match", {"repeat_with": "ffb"}),
        ("match", {"repeat_with": "coinche", "rules": "classic"}),
    ],
)
def test_one_run_cannot_mix_two_auctions(command, options):
    with pytest.raises(InputError, match="each has bidders of its own"):
        run(command, **options)


def test_matches_can_be_repeated_under_coinche():
    contree, coinche = run("match", repeat_with="coinche").by_rules
    assert coinche.deals_per_match.low > contree.deals_per_match.high


@pytest.mark.parametrize("rules", ["contree", "coinche:shuffle=cut"])
def test_the_records_of_a_match_replay_to_its_kept_scores(rules, tmp_path):
    file = tmp_path / "deals.jsonl"
    kept = run("match", rules=rules, matches=5, records=file, keep_deals=True).kept_deals
    assert [deal.score["NS"] for deal in belote_sim.replay(file)] == kept.score_ns.tolist()
