import belote_sim


def test_no_threshold_beats_the_default_by_more_than_a_fifth_of_a_point():
    result = belote_sim.sweep("points", vary="threshold=30..60", deals="400k", seed=11)
    assert max(point.margin.high for point in result.points) < 0.2


def test_the_second_threshold_moves_only_the_second_round():
    usual = belote_sim.simulate(deals=5000, seed=1).turns.takes
    strict = belote_sim.simulate(*["points:threshold2=999"] * 2, deals=5000, seed=1).turns.takes
    assert list(strict) == [*usual[:4], 0, 0, 0, 0]
