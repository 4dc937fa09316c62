import json
import multiprocessing
import shlex
import subprocess
import time
from contextlib import suppress
from functools import partial

import numpy as np
import psutil
import pytest

import belote_sim
from belote_sim import PASS, Game, InputError, StrategyError, bidder, player
from reference.dealing import records
from tests.support import COMMAND, cli, timeless, write


class Diary:
    """Every choice depends on everything that this instance has been shown."""

    def __init__(self, boldness: int = 4):
        self.boldness, self.seen = boldness, 0

    def note(self, view):
        self.seen = (31 * self.seen + view.hand.points + view.seat + view.passes) % 9973

    def bid(self, view):
        self.note(view)
        return view.face_up.suit if view.round == 1 and self.seen % 9 < self.boldness else PASS

    def play(self, view):
        self.note(view)
        return list(view.legal)[self.seen % len(view.legal)]


def one_deal_at_a_time(number, boldness):
    game, bots = Game.deal(seed=1, number=number), [Diary(b) for b in boldness * 2]
    while not game.is_over:
        bot = bots[game.to_move]
        game = game.after(bot.bid(game.view()) if game.is_bidding else bot.play(game.view()))
    return game.record(), game.score[0] - game.score[1]


@pytest.mark.parametrize(("boldness", "workers"), [([4, 4], 1), ([2, 5], 2)])
def test_a_bot_with_memory_plays_as_in_a_plain_loop(boldness, workers):
    bot = bidder(player(Diary))
    played = records(*(bot.using(boldness=b) for b in boldness), deals=300, workers=workers)
    for number, record in enumerate(played):
        assert one_deal_at_a_time(number, boldness)[0].items() <= record.items()


def test_a_bot_with_memory_gets_no_short_cut():
    bot = bidder(player(Diary))
    swept = belote_sim.sweep((bot, bot), vary="boldness=4,2", deals=100, seed=1, workers=1)
    assert swept.points[0].margin.value == 0
    compared = belote_sim.compare(bot.using(boldness=2), bot, deals=100, seed=1, workers=1)
    plain = [
        one_deal_at_a_time(n, [2, 4])[1] - one_deal_at_a_time(n, [4, 2])[1] for n in range(100)
    ]
    assert compared.margin.value == pytest.approx(sum(plain) / 200)
    assert swept.points[1].margin == compared.margin
    with pytest.raises(InputError, match="with memory"):
        belote_sim.hands(bot)


def lowest_index(view):
    best = view.legal.lowest()
    for card in view.winning if view.winning and not view.partner_is_winning else view.legal:
        if card.index < best.index or (
            view.winning and not view.partner_is_winning and best not in view.winning
        ):
            best = card
    return best


def two_trumps(view):
    suit = view.face_up.suit
    return suit if view.round == 1 and len(view.hand.of(suit)) >= 2 else PASS


def test_one_policy_plays_the_same_cards_in_all_four_forms():
    class Both:
        def bid(self, view):
            return two_trumps(view)

        def play(self, view):
            return lowest_index(view)

    def bids(batch):
        suit = batch.face_up // 8
        length = batch.hand.reshape(-1, 4, 8).sum(axis=2)[np.arange(len(batch)), suit]
        return np.where((batch.round == 1) & (length >= 2), suit, 4)

    def plays(batch):
        goes_for_it = batch.winning.any(axis=1) & ~batch.partner_is_winning
        return np.where(goes_for_it[:, None], batch.winning, batch.legal).argmax(axis=1)

    forms = [
        (bidder(two_trumps), player(lowest_index)),
        (bidder(compile=False)(two_trumps), player(compile=False)(lowest_index)),
        bidder(player(Both)),
        (bidder(batch=True)(bids), player(batch=True)(plays)),
    ]
    first, *others = (records(form, "random", deals=300, workers=1) for form in forms)
    assert all(other == first for other in others)


@pytest.mark.parametrize("role", ["bidder", "player"])
def test_training_data_is_what_a_batch_strategy_is_shown(role):
    names = dir(belote_sim.decisions(role=role, deals=1, seed=1).batch)
    seen = []

    def rows(batch, choices):
        values = [getattr(batch, name) for name in names]
        arrays = [v for v in values if isinstance(v, np.ndarray)] + [batch.random(1000), choices]
        return np.column_stack(arrays).tolist()

    def watching(batch):
        choices = (
            batch.legal * (1 + (np.arange(batch.legal.shape[1]) + batch.random(5)[:, None]) % 7)
        ).argmax(1)
        seen.extend(rows(batch, choices))
        return choices

    team, rules = getattr(belote_sim, role)(batch=True)(watching), "ffb:declarations=true"
    data = belote_sim.decisions(team, team, role=role, deals=150, seed=1, rules=rules)
    assert sorted(rows(data.batch, data.choice)) == sorted(seen)
    margins = belote_sim.simulate(
        team, team, deals=150, seed=1, rules=rules, workers=1, keep_deals=True
    ).kept_deals.margin
    assert list(data.margin) == list(margins[data.deal] * (1 - 2 * (data.batch.seat % 2)))


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        (lambda batch: batch.legal, r"returned bool of shape \(\d+, 32\), not integers"),
        (lambda batch: batch.legal.argmax(1) / 1, "returned float64"),
        (lambda batch: None, "returned None"),
        (lambda batch: np.full(len(batch), -1), "returned -1, not an index from 0 to 31"),
        (lambda batch: (~batch.hand).argmax(1), "Legal: "),
        (lambda batch: batch.hands, "A batch has no 'hands'"),
    ],
)
def test_a_wrong_batch_is_named(answer, message):
    with pytest.raises(StrategyError, match=message):
        belote_sim.simulate(player(name="net", batch=True)(answer), deals=50, seed=1, workers=1)


BOT = """
    from pathlib import Path
    from belote_sim import player
    import taste

    def load(weights):
        with Path(__file__).with_name("loads.log").open("a") as log:
            log.write("x")
        return int(weights.read_text())

    @player(setup=load)
    def bot(view, model, weights=Path(__file__).with_name("weights.txt")):
        return view.legal.highest() if taste.HIGH != model else view.legal.lowest()
"""


def version(folder, high=0, weights=0):
    write(folder / "taste.py", f"HIGH = {high}")
    write(folder / "weights.txt", str(weights))
    return write(folder / "bot.py", BOT)


@pytest.mark.parametrize("change", [{"high": 1}, {"weights": 1}, {}])
def test_two_versions_that_differ_only_in_a_helper_or_in_weights_are_told_apart(tmp_path, change):
    load = [f"old={version(tmp_path / 'old')}", f"new={version(tmp_path / 'new', **change)}"]
    result = belote_sim.compare(
        "new.bot", "old.bot", load=load, deals=200, seed=1, workers=1, out=tmp_path / "out"
    )
    assert bool(result.differing_deals) == bool(change)
    assert (tmp_path / "old/loads.log").read_text() == "x"
    assert (
        belote_sim.compare("new.bot", "old.bot", load=load, deals=200, seed=1, workers=2) == result
    )
    write(tmp_path / "old/weights.txt", "7")
    with pytest.raises(InputError, match=r"player old\.bot \(its source or data\) has changed"):
        belote_sim.compare("new.bot", "old.bot", load=load, deals=200, out=tmp_path / "out")


def test_against_a_third_team_the_margin_is_the_paired_difference():
    run = {"deals": 3000, "seed": 1}
    both = belote_sim.compare(
        "points", "points:threshold=50", against="folk", keep_deals=True, **run
    )
    alone = [
        belote_sim.compare(team, "folk", **run).margin for team in ("points", "points:threshold=50")
    ]
    assert [both.a.margin, both.b.margin] == alone
    kept = both.kept_deals
    gaps = (kept.margin * (1 - 2 * kept.swapped) * (1 - 2 * kept.is_b)).groupby(kept.deal).sum() / 2
    assert both.margin.value == pytest.approx(gaps.mean())
    assert both.margin.high - both.margin.value == pytest.approx(1.96 * gaps.sem(), rel=0.02)


@pytest.mark.parametrize("command", [("simulate", "--deals"), ("match", "--matches")])
def test_a_bot_that_raises_gets_its_traceback_and_the_command_for_that_deal(tmp_path, command):
    source = """
        from belote_sim import player

        @player
        class Shaky:
            def play(self, view):
                print("thinking")
                assert view.random(300) != 0, "lost my place"
                return view.legal.lowest()
    """
    words = (
        command[0],
        "shaky",
        "--load",
        write(tmp_path / "shaky.py", source),
        command[1],
        5000,
        "--seed",
        1,
    )
    done = cli(*words, "--workers", 2, status=1)
    assert not done.stdout
    error = done.stderr[done.stderr.index("Error: The player") :]
    assert 'shaky.py", line 7' in error
    again = next(line for line in error.splitlines() if line.startswith("To play only that deal"))
    repeated = cli(*shlex.split(again.partition(": belote-sim ")[2]), status=1).stderr
    assert "lost my place" in repeated
    assert json.loads(repeated.splitlines()[-1]) == json.loads(error.splitlines()[-1])


def test_a_process_that_dies_ends_the_run_with_a_message(tmp_path):
    source = "import os, belote_sim\n@belote_sim.player(compile=False)\ndef dies(v): os._exit(3)"
    done = cli(
        "simulate", "dies", "--load", write(tmp_path / "dies.py", source), "--workers", 2, status=1
    )
    assert "A worker process died" in done.stderr


SLOW = """
    import os, time
    from pathlib import Path
    from belote_sim import player

    @player(compile=False)
    def slow(view):
        Path(__file__).with_name(f"{os.getpid()}.pid").touch()
        time.sleep(60)
"""


def test_workers_do_not_outlive_a_killed_parent(tmp_path):
    words = ("simulate", "slow", "--load", write(tmp_path / "slow.py", SLOW), "--workers", "2")
    with subprocess.Popen([*COMMAND, *words], stderr=subprocess.DEVNULL) as parent:
        while not (files := list(tmp_path.glob("*.pid"))):
            assert parent.poll() is None
            time.sleep(0.05)
        worker = psutil.Process(int(files[0].stem))
        parent.kill()
    deadline = time.monotonic() + 20
    with suppress(psutil.NoSuchProcess):
        while worker.status() != psutil.STATUS_ZOMBIE:
            assert time.monotonic() < deadline
            time.sleep(0.05)


def test_a_python_bot_plays_on_threads_inside_a_pool_of_processes(tmp_path):
    play = partial(belote_sim.simulate, "bot", load=version(tmp_path), deals=20, seed=1)
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        assert pool.apply(play, kwds={"workers": 2}) == play(workers=1)


@pytest.mark.parametrize("form", ["compiled", "python", "class", "batch"])
@pytest.mark.slow
def test_each_starter_passes_the_check(tmp_path, form):
    cli("new", tmp_path / "mine.py", "--form", form)
    found = json.loads(cli("check", tmp_path / "mine.py", "--json").stdout)["strategies"]
    assert {(s["form"], s["ok"], s["vectorised"]) for s in found} == {
        (form, True, form == "compiled")
    }
    assert "exists already" in cli("new", tmp_path / "mine.py", status=2).stderr


@pytest.mark.slow
def test_the_check_finds_what_is_illegal_under_one_preset_unrepeatable_or_slow(tmp_path):
    source = """
        import random
        from belote_sim import player

        @player(compile=False)
        def lenient(view):
            return view.hand.lowest() if view.rules.target == 1000 else view.legal.lowest()

        @player(compile=False)
        def moody(view):
            return random.choice(list(view.legal))

        @player
        def looping(view):
            best = view.legal.lowest()
            for card in view.legal:
                best = card if card.index < best.index else best
            return best
    """
    lenient, moody, looping = belote_sim.check(write(tmp_path / "mine.py", source))
    assert "must" in lenient.problem
    assert "differently the second time" in moody.problem
    assert (looping.ok, looping.vectorised) == (True, False)


def test_a_package_registers_strategies_through_an_entry_point(tmp_path):
    from reference.dealing import SAMPLE

    write(tmp_path / "their_bots.py", SAMPLE.read_text())
    write(tmp_path / "theirs-1.0.dist-info/METADATA", "Name: theirs\nVersion: 1.0\n")
    entries = "[belote_sim.strategies]\nbots = their_bots\nbroken = nowhere\n"
    write(tmp_path / "theirs-1.0.dist-info/entry_points.txt", entries)
    done = cli(
        "simulate",
        "jack+thrifty",
        "--deals",
        99,
        "--seed",
        1,
        "--json",
        env={"PYTHONPATH": str(tmp_path)},
    )
    assert timeless(done.stdout) == timeless(
        belote_sim.simulate("jack+thrifty", deals=99, seed=1, load=SAMPLE)
    )
    assert "Cannot load the installed strategies nowhere" in done.stderr
