import pytest

import belote_sim
from reference import referee
from reference.dealing import records

KINDS = {"NT": "no trump", "AT": "all trump"}


@pytest.mark.parametrize("rules", ["classic:contracts=all", "contree:contracts=all"])
def test_each_kind_of_contract_has_the_figures_that_the_referee_counts(rules):
    teams, asked = ("random", "random+greedy"), {"rules": rules, "deals": 1500}
    result = belote_sim.simulate(*teams, seed=1, keep_deals=True, **asked)
    taken = [record for record in records(*teams, seed=1, **asked) if record["play"]]
    for row in result.kinds.itertuples():
        side = {"A": "NS", "B": "EW"}[row.team]
        own = [
            referee.judge(record)
            for record in taken
            if (contract := referee.contract(record))[0] in side
            and KINDS.get(contract[1], "suit") == row.kind
        ]
        leads = [each["score"][side] - each["score"][referee.OTHER[side]] for each in own]
        made = sum(each["outcome"] == "made" for each in own)
        assert row.contracts == len(own) > 0
        assert row.made_rate == pytest.approx(made / len(own))
        assert row.taker_margin == pytest.approx(sum(leads) / len(own))
    assert "Suits, no trump and all trump" in str(result)
    assert set(result.kept_deals.trumps.dropna()) == {*"SHDC", *KINDS}


def test_a_comparison_and_a_match_have_them_too_and_suits_have_none():
    teams, rules = ("random", "random+greedy"), "classic:contracts=all"
    compared = belote_sim.compare(*teams, rules=rules, deals=2000, seed=1)
    for result in (compared, belote_sim.match(*teams, rules=rules, matches=300, seed=1)):
        assert result.kinds.contracts.all() and len(result.kinds) == 6
    assert belote_sim.compare(*teams, deals=200, seed=1).kinds is None


def test_a_search_in_the_face_up_game_pays_for_its_table_of_kinds_from_its_budget():
    asked = {"against": "random+greedy", "rules": "classic:contracts=all", "deals": 4000}
    result = belote_sim.tune("points+greedy", vary="threshold=30..60", seed=1, **asked)
    assert list(result.kinds.team.unique()) == ["Best", "Start", "Against"]
    assert result.kinds.deals.max() == 100 and 3900 < result.deals <= 4000
