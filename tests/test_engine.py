import json
import os
import platform
import subprocess
import sys
from collections import Counter
from itertools import combinations_with_replacement, permutations

import numpy as np
import pytest
from llvmlite import ir
from scipy import stats

import belote_sim
from belote_sim.engine.compiling import fields_read, routine_of
from belote_sim.engine.counts import Counts
from belote_sim.engine.cutting import GATHERED
from belote_sim.engine.deals import Deals
from belote_sim.engine.table import LineUp, Table
from belote_sim.game import bits, chance, pack
from belote_sim.native import compiler
from belote_sim.native.cache import Routine
from belote_sim.notation.rules import parse_rules
from belote_sim.plugins.catalogue import Catalogue
from belote_sim.plugins.teams import Partners, Team
from belote_sim.runs import chunks, pace
from belote_sim.runs.job import Chunk
from reference import referee
from reference.dealing import records
from tests.support import cli, timeless

_PLAIN_CPU = {"NUMBA_BOUNDSCHECK": "1", "NUMBA_CPU_NAME": "generic"}


def played(numbers, seed=1):
    team = Catalogue().team("always+greedy")
    deals = Deals.numbered(chance.MAIN, np.asarray(numbers))
    return Table(seed, [team]).play_out(parse_rules("classic"), LineUp.of(team, team), deals)


@pytest.fixture(scope="module")
def shuffles():
    return played(range(400_000))


def test_suit_lengths_match_the_exact_figures(shuffles):
    exact = np.array([6.992, 26.324, 35.830, 22.629, 7.072, 1.078]) / 100
    for seat in range(4):
        for suit in bits.SUIT_CARDS:
            lengths = np.bitwise_count(shuffles.dealt_to(seat) & suit)
            seen = np.bincount(lengths)[:6] / len(lengths)
            assert np.all(np.abs(seen - exact) < 4 * np.sqrt(exact * (1 - exact) / len(lengths)))


def test_somebody_holds_a_given_king_and_queen_in_7_of_31_deals(shuffles):
    for suit in bits.SUIT_CARDS:
        pair = bits.belote_cards(suit)
        held = sum(int((shuffles.dealt_to(seat) & pair == pair).sum()) for seat in range(4))
        assert stats.binomtest(held, 400_000, 7 / 31).pvalue > 1e-3


def test_every_card_is_as_likely_in_every_place_of_the_pack(shuffles):
    for place in range(16):
        cards = pack.cards_at(shuffles.pack, place)
        assert set(np.bitwise_count(cards)) == {5 if place < 4 else 1}
        assert stats.chisquare([(cards & card != 0).sum() for card in bits.CARDS]).pvalue > 1e-4


def test_the_compiled_shuffle_equals_inserting_cards_into_a_list():
    seed, numbers = 2**63 + 12345, [0, 1, 2**32 - 1, 2**32, 2**32 + 1, 10**13 - 1]
    deals = played(numbers, seed)
    for index, number in enumerate(numbers):
        key, counter = [seed % 2**32, seed // 2**32], [number % 2**32, number // 2**32, 0]
        words = [word for draw in range(7) for word in chance.philox([*counter, draw], key)]
        places = [0] * 5
        for place, word in zip([*sorted([1, 2, 3] * 5), *range(4, 16)], words, strict=False):
            places.insert(word * (len(places) + 1) >> 32, place)
        planes = [int(plane[index]) for plane in deals.pack]
        assert [
            sum((p >> bit & 1) << k for k, p in enumerate(planes)) for bit in range(32)
        ] == places
    assert len({tuple(plane[i] for plane in deals.pack) for i in range(6)}) == 6


def test_a_deal_is_the_same_cards_whatever_the_teams_and_rules():
    def cards(played):
        return [[deal[key] for key in ("dealer", "hands", "face_up", "stock")] for deal in played]

    first = records("random", "never", deals=300)
    assert cards(first) == cards(records("folk", "always+greedy", rules="ffb", deals=300))
    assert cards(first) != cards(records("random", "never", deals=300, seed=2))
    assert Counter(deal["dealer"] for deal in first) == dict.fromkeys("NESW", 75)


def test_a_seed_gives_the_deals_that_it_always_gave():
    result = belote_sim.simulate("random", "always+greedy", deals=1000, seed=1)
    assert (result.a.score.value, result.b.score.value) == (
        79.215,
        92.175,
    )  # else raise ENGINE_VERSION


def test_any_deal_can_be_played_again_by_its_number():
    played = records("random", "points+random", deals=200, seed=5)
    for number in (0, 127, 128, 199):
        assert belote_sim.deal(number, "random", "points+random", seed=5).record == played[number]


@pytest.mark.parametrize(
    "run",
    [
        lambda **o: belote_sim.simulate("random", "folk", deals=70_001, **o),
        lambda **o: belote_sim.compare("points", "folk+random", deals=30_001, rules="ffb", **o),
        lambda **o: belote_sim.compare("points:threshold=47", "points", until_decided=True, **o),
        lambda **o: belote_sim.compare("greedy", "heuristic", precision=0.5, **o),
        lambda **o: belote_sim.match("random", "folk", matches=3001, rules="ffb", **o),
        lambda **o: belote_sim.tournament("random", "folk", "points", deals=9001, **o),
        lambda **o: belote_sim.sweep("points", vary="threshold=40..50:2", deals=9001, **o),
    ],
)
def test_results_do_not_depend_on_workers_or_chunks(run, monkeypatch):
    alone = run(seed=3, workers=1)
    assert run(seed=3, workers=3) == alone
    monkeypatch.setattr(chunks, "_FIRST_CHUNK", 977)
    monkeypatch.setattr(pace, "_CHUNK_SECONDS", 0.004)
    assert run(seed=3, workers=2) == alone
    assert run(seed=4, workers=2) != alone


class _Summing:
    chunk_limit = 1000

    def __init__(self, records):
        self.records = records

    def play(self, table, numbers):
        assert len(numbers) <= self.chunk_limit
        return Chunk({"sum": numbers.sum()}, list(numbers) if self.records else [])


class _TenThousandASecond(chunks.Pool):
    def __init__(self, workers):
        self.workers = workers

    def start(self, table, job):
        return lambda first, end: (
            chunks.play_timed(table, job, first, end)[0],
            (end - first) / 1e4,
        )

    def result(self, future):
        return future


@pytest.mark.parametrize(
    ("workers", "records", "longest"),
    [(2, False, 2500), (50, False, 10_000), (200, False, 20_000), (50, True, 1000)],
)
def test_more_workers_get_longer_chunks_in_bounded_pieces(workers, records, longest):
    count, pool = 10 * workers * longest, _TenThousandASecond(workers)
    played = chunks.play_chunks(pool, Table(1, []), _Summing(records), 0, [count])
    ends, parts = zip(*played, strict=True)
    assert longest - 130 < np.diff(ends).max() <= longest
    assert sum(part.tally["sum"] for part in parts) == count * (count - 1) // 2
    assert sum(len(part.records) for part in parts) == count * records


@pytest.mark.slow
def test_bounds_checks_and_a_cpu_without_wide_vectors_change_nothing():
    words = ("sweep", "points+random", "--vary", "threshold=40,45,50", "--against", "folk")
    words += ("--deals", 3001, "--seed", 1, "--json")
    assert timeless(cli(*words, env=_PLAIN_CPU).stdout) == timeless(cli(*words).stdout)


@belote_sim.player
def remembering(view: belote_sim.PlayView) -> belote_sim.Card:
    """Its card depends on every field that the engine may neglect."""
    seen = len(view.played_in(2)) + view.played_in(1).points + view.leads.points + view.held
    known = len(view.may_hold(view.left)) + len(view.declared_by(view.right)) + view.our_score
    return view.pick(view.legal, seen + known + view.their_declarations + view.our_tricks)


@pytest.mark.parametrize("rules", ["classic", "casual:declarations=true"])
@pytest.mark.parametrize("wanted", [("score_key", "play_key", "take_key"), ("held", *GATHERED)])
def test_sorting_the_lanes_and_neglecting_unread_fields_changes_no_deal(rules, wanted):
    names = ("points+heuristic", "folk+greedy", "random+random")
    teams = [Catalogue().team(name) for name in names]
    unlike = Partners(remembering, teams[0].players.first)
    teams += [Team(teams[2].bidders, unlike), Team(teams[1].bidders, unlike)]
    numbers = np.arange(1000)
    deals = Deals.numbered(chance.MAIN, numbers).at_score(numbers, 2 * numbers, numbers % 7)
    table = Table(1, teams)
    for line_ups in (
        *([LineUp.of(a, b)] for a, b in combinations_with_replacement(teams, 2)),
        [LineUp.of(a, b) for a, b in permutations(teams, 2)],
    ):
        arguments = parse_rules(rules), line_ups, deals, wanted
        assert np.array_equal(table.play(*arguments), table.play_plainly(*arguments))


def test_the_engine_knows_which_fields_a_strategy_can_depend_on():
    def neglected(strategy):
        return {"streams", "ruled_out", "trick_numbers"} - fields_read(routine_of(strategy))

    shipped = Catalogue().strategies["player"]
    assert neglected(shipped["greedy"]) == {"streams", "ruled_out", "trick_numbers"}
    assert neglected(shipped["heuristic"]) == {"streams", "trick_numbers"}
    assert neglected(shipped["random"]) == {"ruled_out", "trick_numbers"}
    assert neglected(remembering) == set()


def test_a_failure_that_does_not_recur_is_still_reported(monkeypatch):
    @belote_sim.player
    def empty_handed(view: belote_sim.PlayView) -> belote_sim.Card:
        return belote_sim.NO_CARD

    monkeypatch.setattr(Table, "play_plainly", lambda *arguments: None)
    with pytest.raises(belote_sim.StrategyError, match="not when the same deals were played again"):
        belote_sim.simulate(empty_handed, deals=10, workers=1)


@pytest.mark.slow
def test_strategies_vectorise_on_a_cpu_without_masked_loads_or_wide_vectors():
    """`generic` is SSE2 on x86, and plain NEON on ARM."""
    script = """
from belote_sim.engine.table import Table
from belote_sim.plugins.catalogue import Catalogue
teams = [Catalogue().team(name) for name in ("points+heuristic", "folk+greedy")]
table = Table(1, teams)
print(*sorted({s.name for team in teams for s in team.strategies if table.vectorises(s)}))
"""
    command, env = [sys.executable, "-c", script], os.environ | _PLAIN_CPU
    printed = subprocess.check_output(command, env=env, text=True)
    assert printed.split() == ["folk", "greedy", "heuristic", "points"]


def test_counts_equal_a_counter_however_they_are_cut():
    keys = np.random.default_rng(1).integers(0, 60_000, 100_000).astype(np.uint32) * 70_001
    counts = Counts.of(keys[:7]) + Counts.of(keys[7:])
    assert dict(zip(counts.keys.tolist(), counts.counts.tolist(), strict=True)) == Counter(
        keys.tolist()
    )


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


def test_no_record_is_lost_when_a_job_plays_one_number_at_a_time():
    job = _Summing(records=True)
    job.chunk_limit = 1
    played = chunks.play_chunks(_TenThousandASecond(2), Table(1, []), job, 0, [9])
    assert [record for _, part in played for record in part.records] == list(range(9))


@pytest.mark.skipif(platform.machine() != "x86_64", reason="only wide vectors need it")
def test_machine_code_aligns_its_stack_to_a_cache_line_however_deep_it_is_called():
    def stack_pointer(context, builder, arguments):
        read = ir.Function(builder.module, ir.FunctionType(ir.PointerType(), []), "llvm.stacksave")
        return builder.ptrtoint(builder.call(read, []), ir.IntType(64))

    def called_at(depth):  # a generator is resumed through C, so each level moves the stack
        return next(called_at(depth - 1) for _ in [0]) if depth else routine.call(None)

    with compiler.compiling():
        routine = Routine(compiler.entry_point([], stack_pointer))
    pointers = {called_at(depth) for depth in range(8)}
    assert len(pointers) == 8
    assert {pointer % 64 for pointer in pointers} == {0}
