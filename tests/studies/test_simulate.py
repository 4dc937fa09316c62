import json
from collections import Counter

import pytest

import belote_sim
from reference import referee


@pytest.mark.parametrize("rules", ["classic", "ffb:rounding=10"])
def test_the_summary_tables_and_kept_deals_say_what_the_records_say(rules, tmp_path):
    file = tmp_path / "records.jsonl"
    arguments = {"deals": 3000, "seed": 2, "rules": rules}
    result = belote_sim.simulate(
        "points", "folk+greedy", records=file, keep_deals=True, **arguments
    )
    assert result == belote_sim.simulate("points", "folk+greedy", **arguments)
    played = [json.loads(line) for line in file.open()]
    verdicts, kept = [referee.judge(record) for record in played], result.kept_deals
    for row, record, verdict in zip(kept.itertuples(), played, verdicts, strict=True):
        assert (row.deal, row.dealer, row.face_up) == (
            record["deal"],
            record["dealer"],
            record["face_up"],
        )
        assert (row.five_e, row.outcome, row.held) == (
            record["hands"]["E"],
            verdict["outcome"],
            verdict["held"],
        )
        assert (row.points_ew, row.tricks_ew, row.score_ns) == (
            verdict["points"]["EW"],
            verdict["tricks"]["EW"],
            verdict["score"]["NS"],
        )
        if deal := referee.contract(record):
            taker, trumps, hands = deal
            seen = [*record["hands"][taker].split(), record["face_up"]]
            assert (row.taker, row.trumps, set(row.hand_w.split())) == (
                taker,
                trumps,
                set(hands["W"]),
            )
            assert 4 * row.round + row.position - 4 == len(record["bids"])
            assert row.taker_trumps == sum(card[1] == trumps for card in hands[taker])
            assert (row.taker_jack, row.bid_nine) == (
                "J" + trumps in hands[taker],
                "9" + trumps in seen,
            )
            assert row.bid_side_aces == sum(c[0] == "A" and c[1] != trumps for c in seen)

    took = kept.taker.isin(["E", "W"])
    expected = {
        "score": kept.score_ew.mean(),
        "win_rate": (kept.margin < 0).mean(),
        "take_rate": took.mean(),
        "made_rate": (kept.outcome[took] == "made").mean(),
        "failed_rate": (kept.outcome[took] == "failed").mean(),
        "capot_rate": (kept.tricks_ew == 8).mean(),
        "belote_rate": kept.belote.isin(["E", "W"]).mean(),
    }
    assert {name: result.b[name].value for name in expected} == pytest.approx(expected)
    assert result.margin.value == pytest.approx(kept.margin.mean())
    assert result.held_points.value == pytest.approx(kept.held.mean())
    assert result.passed_rate.value == pytest.approx(kept.taker.isna().mean())

    def counted(table, by, column):
        return {k: n for k, n in table.set_index(by)[column].items() if n}

    assert counted(result.scores, "score", "a") == Counter(kept.score_ns)
    assert counted(result.trick_points, "taker_points", "b") == Counter(kept.taker_points[took])
    assert counted(result.trumps_held, "trumps_held", "takes") == Counter(
        kept.taker_trumps.dropna()
    )
    made = kept[kept.outcome == "made"]
    assert counted(result.face_up, "face_up", "made") == Counter(card[0] for card in made.face_up)
    by_turn = made.groupby(["round", "position"]).size().to_dict()
    assert counted(result.turns, ["round", "position"], "made") == by_turn
    running = [kept.margin[:n].mean() for n in result.convergence.deals]
    assert list(result.convergence.margin) == pytest.approx(running)
