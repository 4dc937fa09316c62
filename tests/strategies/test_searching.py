from reference.dealing import records


def test_search_takes_the_parameters_of_the_first_release():
    old_form = "search:worlds=4,tricks=3,prior=2,trick_points=true,trust_bids=false"
    assert records(old_form, "greedy", deals=30) != records("learned", "greedy", deals=30)
    assert records("search:tricks=0", "greedy", deals=30) == records("learned", "greedy", deals=30)
