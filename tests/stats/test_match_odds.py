from functools import cache

import numpy as np
import pytest

from belote_sim.engine.counts import Counts
from belote_sim.engine.keys import SCORE
from belote_sim.notation.rules import parse_rules
from belote_sim.studies.shared.duels.match_chance import win_chance
from belote_sim.studies.shared.duels.outcomes import Scores


@pytest.mark.parametrize("both_reach", ["higher", "extra_deal"])
@pytest.mark.parametrize("target", [1, 90, 330])
def test_match_odds_equal_a_plain_recursion(both_reach, target):
    results = {  # by dealing team: A's score, B's score, count
        0: [(0, 0, 3), (162, 0, 4), (81, 81, 2), (60, 102, 5), (0, 252, 1), (112, 70, 3)],
        1: [(0, 0, 1), (0, 162, 4), (102, 60, 6), (81, 81, 1), (272, 0, 1)],
    }

    @cache
    def chance(a, b, dealer, extra_owed, deals_left):
        total = 0.0
        for gain, loss, count in results[dealer] if deals_left else ():
            x, y, owed, over = a + gain, b + loss, extra_owed, False
            if gain + loss and min(x, y) >= target and owed:
                owed = False
            elif gain + loss:
                over = max(x, y) >= target and x != y
            total += count * (x > y if over else chance(x, y, 1 - dealer, owed, deals_left - 1))
        return total / sum(count for *_, count in results[dealer])

    nothing = SCORE.zeros
    counted = {
        SCORE.pack(
            **nothing | {"ns": a, "ew": b, "outcome": a + b > 0, "dealing_team": team}
        ): count
        for team, rows in results.items()
        for a, b, count in rows
    }
    scores = Scores(Counts.summed(np.array(list(counted)), np.array(list(counted.values()))))
    rules = parse_rules(f"classic:target={target},both_reach={both_reach}")
    expected = np.mean([chance(0, 0, d, both_reach == "extra_deal", 40) for d in (0, 1)])
    assert win_chance(scores, rules) == pytest.approx(expected, abs=1e-9)
