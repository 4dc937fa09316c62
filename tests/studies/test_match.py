import numpy as np
import pytest

import belote_sim
from belote_sim.stats.estimate import gap


def test_matches_under_other_rules_count_what_their_kept_deals_show():
    cut, arguments = "classic:shuffle=cut", {"matches": 3000, "seed": 1}
    result = belote_sim.match("points", "folk", repeat_with=cut, **arguments)
    assert [course.rules for course in result.by_rules] == ["classic", cut]
    for course in result.by_rules:
        alone = belote_sim.match("points", "folk", rules=course.rules, keep_deals=True, **arguments)
        kept = alone.kept_deals
        taken = kept[kept.taker.notna()]
        hands = np.concatenate([taken[f"hand_{seat}"] for seat in "nesw"])
        voids = [len({card[1] for card in hand.split()}) < 4 for hand in hands]
        assert course.win_rate == alone.a.win_rate
        assert course.deals_per_match == alone.deals_per_match
        assert course.passed_rate.value == pytest.approx(kept.taker.isna().mean())
        assert course.failed_rate.value == pytest.approx((taken.outcome == "failed").mean())
        assert course.capot_rate.value == pytest.approx(taken.tricks_ns.isin([0, 8]).mean())
        assert course.void_rate.value == pytest.approx(np.mean(voids))
        by_match = (taken.made - taken.made.mean()).groupby(taken.match).sum()
        error = np.sqrt((by_match**2).sum()) / len(taken)
        rate = course.failed_rate
        assert (rate.high - rate.low) / 2 == pytest.approx(1.96 * error, rel=0.01)
    shuffled, only_cut = (f"{100 * each.void_rate.value:.1f} %" for each in result.by_rules)
    assert "only cut between deals" in result.finding
    assert f"{only_cut} of hands lack a suit (not {shuffled})" in result.finding


def test_a_repeat_is_paired_with_the_run_match_by_match():
    result = belote_sim.match("points", "folk", repeat_with="classic:tie=made", matches=300, seed=1)
    usual, other = result.by_rules
    for name in ("win_rate", "failed_rate", "deals_per_match"):
        change, unpaired = other.changes[name], gap(other[name], usual[name])
        assert change.value == pytest.approx(unpaired.value)
        assert change.high - change.low < (unpaired.high - unpaired.low) / 2


def test_the_other_rules_may_be_the_path_of_a_clubs_file(tmp_path):
    (club := tmp_path / "club.toml").write_text('preset = "classic"\ntie = "made"')
    result = belote_sim.match("points", "folk", repeat_with=club, matches=30, seed=1)
    assert [course.rules for course in result.by_rules] == ["classic", "classic:tie=made"]
