import pytest

import belote_sim
from reference.dealing import records
from reference.sure_blunders import checked_search


def test_search_takes_the_parameters_of_the_first_release():
    old_form = "search:worlds=4,tricks=3,prior=2,trick_points=true,trust_bids=false"
    assert records(old_form, "greedy", deals=30) != records("learned", "greedy", deals=30)
    assert records("search:tricks=0", "greedy", deals=30) == records("learned", "greedy", deals=30)


@pytest.mark.slow
def test_search_makes_no_sure_blunder_even_with_few_worlds():
    checked = checked_search.using(worlds=4)
    assert not belote_sim.compare(checked, "search:worlds=4", deals=1000, seed=9).differing_deals
