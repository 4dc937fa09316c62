from dataclasses import replace

import pytest

import belote_sim
from belote_sim import Game
from belote_sim.bidders import points
from belote_sim.players import heuristic
from belote_sim.stats.estimate import around
from belote_sim.studies.compare.finding import habit_verdict
from belote_sim.studies.compare.overview import overview
from tests.support.studies import ACES, ACES_FIRST, HABIT

ALWAYS, NEVER = "points:threshold=36", "points:threshold=52"


def first_choices(deals, choices):
    """For each deal and team: whether free play agrees with the first of two choices, the first
    time that they differ."""
    agreed = {}
    for number in range(deals):
        game = Game.deal(1, number)
        while not game.is_over:
            move = (points if game.is_bidding else heuristic)(game.view())
            always, never = choices(game, move)
            if always != never:
                agreed.setdefault((number, game.to_move % 2), move == always)
            game = game.after(move)
    return list(agreed.values())


def test_the_unprompted_rate_of_a_bid_is_that_of_the_deals_played_one_by_one():
    def bids(game, move):
        bidders = (points.using(threshold=each) for each in (36, 52))
        return [each(game.view()) if game.is_bidding else move for each in bidders]

    agreed = first_choices(150, bids)
    result = belote_sim.compare(ALWAYS, "points", opposite=NEVER, deals=150, seed=1)
    assert 0 < sum(agreed) < len(agreed)
    assert result.unprompted_rate.value == pytest.approx(sum(agreed) / len(agreed))


@pytest.mark.parametrize("against", [None, "folk"])
def test_the_margin_over_the_opposite_is_that_of_comparing_the_two(against):
    run = {"against": against, "deals": 2000, "seed": 1}
    result = belote_sim.compare(ALWAYS, "points", opposite=NEVER, **run)
    assert result.margin_over_opposite == belote_sim.compare(ALWAYS, NEVER, **run).margin
    assert result.margin == belote_sim.compare(ALWAYS, "points", **run).margin


def test_a_team_with_a_habit_of_play_always_has_it_and_one_without_never_does():
    with_it, without = ACES
    for free, share in ((with_it, 1), (without, 0)):
        result = belote_sim.compare(with_it, free, opposite=without, deals=300, seed=1)
        assert result.unprompted_rate.value == share


@pytest.mark.parametrize(
    ("lead", "share", "verdict"),
    [
        (-0.05, 0.9, "Nearly always right"),
        (-1, 0.7, "Usually right"),
        (-1, 0.5, "Right about half the time"),
        (-1, 0.2, "Usually wrong"),
        (1, 0.2, "Yes"),
        (-0.05, 0.2, "Too close"),
    ],
)
def test_the_verdict_rests_on_free_play_and_not_on_beating_the_opposite(lead, share, verdict):
    result = belote_sim.compare(ALWAYS, "points", opposite=NEVER, deals=100, seed=1)
    result._run.summary.update(
        margin=around(lead, 0.1),
        unprompted_rate=around(share, 0.01),
        margin_over_opposite=around(9, 0.1),
    )
    assert habit_verdict(type(result)._of(result._run)) == verdict


def test_an_overview_counts_the_verdicts_of_its_table_and_owns_up_to_a_parts_own(run):
    result = run(f'{HABIT}title = "Aces"\nteams = {ACES_FIRST}')

    def worth(lead, doubt):
        figures = {"margin": around(lead, doubt), "habit_worth": around(4 * lead, 4 * doubt)}
        return "", type(result)._of(replace(result._run, summary=result._run.summary | figures))

    told = overview([worth(0, 0.01), worth(1, 0.99), worth(-2, 0.1)])
    assert told.finding.startswith(
        "Of these 3, 1 is false, 1 makes no difference and 1 is too close to call."
    )
    verdicts = [row[1] for row in told.exhibits[0].rows]
    assert verdicts == ["No difference", "Too close (taken alone: true)", "False"]
