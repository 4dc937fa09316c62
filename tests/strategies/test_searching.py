import pytest

import belote_sim
from belote_sim import Card, Game
from belote_sim.players import search
from reference.dealing import records
from reference.sure_blunders import checked_search
from training.no_suit_bidders import no_suit_bids


def test_search_takes_the_parameters_of_the_first_release():
    old_form = "search:worlds=4,tricks=3,prior=2,trick_points=true,trust_bids=false"
    assert records(old_form, "greedy", deals=30) != records("learned", "greedy", deals=30)
    assert records("search:tricks=0", "greedy", deals=30) == records("learned", "greedy", deals=30)


@pytest.mark.parametrize(("level", "lead"), [(80, "AS"), (90, "TD")])
def test_search_cashes_an_ace_that_makes_a_doubled_80_but_not_for_a_doubled_90(level, lead):
    """South has 72 points, the ace of spades and the ten of trumps. The ace of trumps is out."""
    hands = {
        "N": "JS 9S 8S AH JH 7H JD 8C",
        "E": "QS 7S QH 8H 8D AC KC 9C",
        "S": "AS KH 9H TD QD 9D QC 7C",
        "W": "TS KS TH AD KD 7D TC JC",
    }
    play = "QD KD JD 8D AH 8H KH TH 7H QH 9H TC AC 7C JC 8C KC QC TS 8S 9C 9D KS JS"
    bids = [f"{level}D", "double", "pass", "pass", "pass"]
    record = {"rules": "contree", "dealer": "E", "hands": hands, "bids": bids, "play": play}
    view = Game.from_record(record, seed=1).play_view()
    by_play_outs_alone = search(view, worlds=32, prior=0, trust_bids=False, trust_play=False)
    assert by_play_outs_alone == Card.parse(lead)


@pytest.mark.slow
def test_search_makes_no_sure_blunder_even_with_few_worlds():
    checked = checked_search.using(worlds=4)
    assert not belote_sim.compare(checked, "search:worlds=4", deals=1000, seed=9).differing_deals


@pytest.mark.slow
def test_search_makes_no_sure_blunder_at_no_trump_and_all_trump():
    teams = ((no_suit_bids, each.using(worlds=4)) for each in (checked_search, search))
    result = belote_sim.compare(*teams, rules="contree:contracts=all", deals=300, seed=9)
    assert not result.differing_deals
