import belote_sim


def test_three_things_that_vary_are_listed_as_in_a_sentence():
    vary = ["threshold=42,44", "threshold2=42,44", "player=greedy,heuristic"]
    result = belote_sim.sweep("points", vary=vary, deals=200, seed=1)
    assert "Sweep of threshold, threshold2 and player" in result._document.sections[0].title
