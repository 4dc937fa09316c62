"""Bots that are other programs. Those here are small Python scripts, run as real processes."""

import json
import re
import shlex
import shutil
import subprocess
import sys
import time
from contextlib import suppress

import oslex
import psutil
import pytest

import belote_sim
from belote_sim import (
    DOUBLE,
    NOBODY,
    PASS,
    REDOUBLE,
    SUITS,
    Bid,
    Card,
    Game,
    InputError,
    StrategyError,
    bidder,
    bidders,
    player,
    players,
)
from belote_sim.plugins.external_bots.command import parse_command
from belote_sim.plugins.external_bots.protocol import Questions
from belote_sim.studies.new import New
from reference.cluster import local_cluster
from reference.dealing import records
from tests.support import COMMAND, ROOT, cli, interrupted_once, write

BOT = """
import json, os, signal, subprocess, sys, time
def note(pid): open(os.path.join(NOTES, f"{pid}.pid"), "w").close()
def helper(**how): note(subprocess.Popen([sys.executable, "-c", "import time; time.sleep(99)"], **how).pid)
def send(**changes): print(json.dumps(reply | changes), flush=True)
note(os.getpid())
START
for line in sys.stdin:
    message = json.loads(line)
    views = message["decisions"]
    answers = [view["legal"][view["random"] % len(view["legal"])] for view in views]
    reply = {"protocol": 1, "id": message["id"], "answers": answers}
    ANSWER
"""  # noqa: E501


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def bot(tmp_path):
    def made(answer="send()", start="", more=()):
        source = BOT.replace("ANSWER", answer).replace("START", start)
        write(tmp_path / "my bot.py", source.replace("NOTES", repr(str(tmp_path))))
        return "mine=" + oslex.join([sys.executable, "-S", "my bot.py", *more])

    return made


def living(folder, within=0.0):
    """Those of the noted processes that are still there."""
    pids, deadline = [int(file.stem) for file in folder.glob("*.pid")], time.monotonic() + within
    assert pids
    while True:
        found = []
        for pid in pids:
            with suppress(psutil.NoSuchProcess):
                found += [pid] if psutil.Process(pid).status() != psutil.STATUS_ZOMBIE else []
        if not found or time.monotonic() >= deadline:
            return found
        time.sleep(0.05)


def by_its_draw(options, view):
    return sorted(options, key=lambda option: option.index)[view.random(2**31) % len(options)]


TWIN = (
    bidder(name="mine", compile=False)(
        lambda view: by_its_draw([*filter(view.may_take, belote_sim.SUITS), PASS], view)
    ),
    player(name="mine", compile=False)(lambda view: by_its_draw(view.legal, view)),
)


@pytest.mark.parametrize("workers", [1, pytest.param(2, marks=pytest.mark.slow)])
def test_a_program_plays_as_its_twin_in_python_and_leaves_no_process(bot, tmp_path, workers):
    command = bot(start="helper(); helper(start_new_session=True)")
    played = records("mine", "points", bot=command, deals=200, workers=workers)
    assert played == records(TWIN, "points", deals=200, workers=1)
    assert not living(tmp_path, within=1)


@pytest.mark.slow
def test_a_program_bids_and_plays_contree_as_its_twin_does(bot):
    @bidder(name="mine", auction="contree", compile=False)
    def twin(view):
        bids = [Bid(level, suit) for level in (*range(80, 170, 10), 250) for suit in SUITS]
        legal = [*filter(view.may_call, [DOUBLE, REDOUBLE, *bids]), PASS]
        return legal[view.random(2**31) % len(legal)]

    options = {"rules": "contree", "deals": 100, "seed": 1, "workers": 1}
    compared = belote_sim.compare("mine", (twin, TWIN[1]), against="folk", bot=bot(), **options)
    assert compared.differing_deals == 0 and compared.a.margin.high < 0


def test_a_message_has_many_decisions_and_a_bot_may_finish_its_work(bot, tmp_path):
    command = bot("send(); log.write(f'{len(views)} ')", "log = open('sizes.log', 'w')")
    belote_sim.decisions("mine", "mine", role="bidder", bot=command, deals=1500, seed=1)
    assert max(map(int, (tmp_path / "sizes.log").read_text().split())) > 1000
    assert len(list(tmp_path.glob("*.pid"))) == 1


def test_a_slow_bot_gets_few_decisions_a_message_and_is_not_taken_for_stalled(bot):
    command = bot("time.sleep(0.01 * len(views)); send()")
    options = {"bot": command, "bot_timeout": 1, "deals": 130, "seed": 1, "role": "bidder"}
    assert len(belote_sim.decisions("mine+greedy", "mine+greedy", **options).choice) >= 130


def plainly(game):
    """The decision that the manual describes, from one view."""

    def named(cards):
        return ["789TJQKA"[i % 8] + "SHDC"[i // 8] for i in sorted(card.index for card in cards)]

    view = game.view()
    numbers = ["seat", "dealer", "position", "round", "passes", "our_score", "their_score", "held"]
    decision = {"hand": named(view.hand)}
    if view.rules.is_contree:
        numbers += ["calls", "level", "is_doubled", *([] if game.is_bidding else ["is_redoubled"])]
    else:
        decision["face_up"] = named([view.face_up])[0]
    if game.is_bidding and view.rules.is_contree:
        decision["legal"] = [str(call) if call else "pass" for call in game.legal]
        decision["standing"] = str(view.standing) if view.standing else None
        decision["holder"] = view.holder if view.standing else None
    elif game.is_bidding:
        decision["legal"] = [[*"SHDC", "pass", "NT", "AT"][suit.index] for suit in game.legal]
    else:
        numbers += ["taker", "trick_number", "partner_is_winning"]
        counted = ("points", "tricks", "declarations")
        numbers += [f"{whose}_{what}" for whose in ("our", "their") for what in counted]
        play = game.record().get("play", "").split()
        decision |= {name: named(getattr(view, name)) for name in ("legal", "winning", "masters")}
        decision |= {
            "trump_suit": [*"SHDC", None, "NT", "AT"][view.trump_suit.index],
            "play": play,
            "played_by": [s for c in play for s in range(4) if Card.parse(c) in view.played_by(s)],
            "trick": play[len(play) // 4 * 4 :],
            "winner": None if view.winner == NOBODY else view.winner,
            "belote": None if view.belote == NOBODY else view.belote,
            "may_hold": [named(view.may_hold(seat)) for seat in range(4)],
            "declared_by": [named(view.declared_by(seat)) for seat in range(4)],
        }
        if view.rules.has_all_contracts:
            decision["announced"] = named(view.announced)
    return decision | {n: getattr(view, n) for n in numbers} | {"random": view.random(2**31)}


@pytest.mark.parametrize("role", ["bidder", "player"])
@pytest.mark.parametrize(
    "rules", ["ffb:declarations=true", "coinche:target=1000", "coinche:target=1000,contracts=all"]
)
def test_a_message_says_what_each_view_says_and_the_manual_has_every_key(role, rules):
    expected, is_contree = [], rules.startswith("coinche")
    bid = bidders.contree_random if is_contree else bidders.random
    data = belote_sim.decisions("random", "random", role=role, deals=20, seed=1, rules=rules)
    for number in range(20):
        game = Game.deal(1, number, rules)
        while not game.is_over:
            if game.is_bidding == (role == "bidder"):
                expected.append(plainly(game))
            game = game.after((bid if game.is_bidding else players.random)(game.view()))
    questions = Questions(data.batch)
    message = json.loads(questions.message(7, questions.decisions))
    assert message["decisions"] == expected
    assert (message["rules"]["declarations"], message["rules"]["target"]) == (True, 1000)
    assert ("capot_bid" in message["rules"]) == message["rules"].get("is_contree", 0) == is_contree
    manual = (ROOT / "docs/other-languages.md").read_text(encoding="utf-8")
    assert [key for key in [*message, *expected[0]] if f"`{key}`" not in manual] == []


@pytest.mark.slow
def test_a_bot_plays_no_trump_and_all_trump_only_if_it_says_that_it_knows_them(bot):
    asked = {"rules": "contree:contracts=all", "deals": 40, "seed": 1, "workers": 1}
    with pytest.raises(StrategyError, match=r'written for suits.*add "contracts": "all"'):
        belote_sim.simulate("mine", "random", bot=bot("send()"), **asked)
    kinds = belote_sim.simulate("mine", "random", bot=bot("send(contracts='all')"), **asked).kinds
    assert kinds[kinds.team == "A"].contracts.all()


@pytest.mark.parametrize(
    ("start", "answer", "message"),
    [
        ("", "1 / 0", r"(?s)ended with status 1 before.*standard error:.*ZeroDivisionError"),
        ("helper()", "os._exit(3)", "ended with status 3"),
        ("helper(); time.sleep(99)", "pass", r"did not answer within 1 s.*--bot-timeout"),
        ("print('hello', flush=True)", "send()", r"wrote 'hello', which is not.*standard error"),
        ("while True: print(end='x' * 9999)", "pass", "wrote 'xxx"),
        ("", "send(); send()", "answered message 1 when it was asked message 2"),
        ("", "send(protocol=2)", "speaks protocol 2, and this belote-sim speaks 1"),
        ("", "send(answers=[])", "it gave 0 for 1"),
        ("", "send(answers=[[]] * len(views))", r'answered \[\], not a bid.*\n\{"hand"'),
    ],
)
def test_a_bot_that_dies_stalls_or_answers_wrongly_ends_the_run(
    bot, tmp_path, start, answer, message
):
    options = {"bot": bot(answer, start), "bot_timeout": 1 if "sleep" in start else 30}
    with pytest.raises(StrategyError, match=message):
        belote_sim.compare("mine", "points", deals=500, workers=1, **options)
    assert not living(tmp_path, within=1)


@pytest.mark.slow
def test_a_bot_that_crashes_is_told_with_the_deal_and_the_seed_that_kill_it(bot, tmp_path, capsys):
    command = bot("assert not any('JH' in v['legal'] and v['winner'] == 3 for v in views); send()")
    options = {"bot": command, "seed": 5}
    with pytest.raises(StrategyError, match=r"(?s)AssertionError.*of seed 5, as [NS]") as fault:
        belote_sim.simulate("points+mine", deals=300, workers=1, **options)
    assert not living(tmp_path) and capsys.readouterr().err.count("AssertionError") <= 2
    view = Game.from_record(json.loads(fault.value.record)).view()
    assert Card.parse("JH") in view.legal and view.winner == 3
    with pytest.raises(StrategyError, match=re.escape(fault.value.account)):
        belote_sim.deal(fault.value.deal_arguments[0], "points+mine", **options)


def test_a_bot_that_dies_of_no_one_decision_is_told_with_the_first_of_its_message(bot):
    command = bot("len(views) > 1 and os._exit(3); send()")
    with pytest.raises(StrategyError, match=r"(?s)none fatal alone.*This was deal \d+ of seed 1"):
        belote_sim.decisions("mine", bot=command, deals=300, seed=1)


def test_a_bot_that_stops_reading_cannot_block_a_long_message(bot, tmp_path):
    command = bot("send(); len(views) > 60 and time.sleep(99)")
    with pytest.raises(StrategyError, match="did not answer within 2 s"):
        belote_sim.decisions("points+mine", bot=command, bot_timeout=2, deals=2000, seed=1)
    assert not living(tmp_path)


def test_an_illegal_card_is_told_with_the_command_for_its_deal(bot):
    command = bot("send(answers=[view['hand'][0] for view in views])")
    with pytest.raises(StrategyError, match=r"The player mine played .*must") as fault:
        belote_sim.simulate("points+mine", bot=command, deals=50, seed=1, workers=1)
    words = shlex.split(re.search("only that deal: belote-sim (.*)", str(fault.value))[1])
    assert words[-2:] == ["--bot", command]
    with pytest.raises(StrategyError, match=re.escape(fault.value.account)):
        belote_sim.deal(*words[1:4], seed=1, bot=command)


def test_no_shell_sees_the_command(bot, tmp_path):
    command = bot(start="json.dump(sys.argv[1:], open('words.log', 'w'))")
    belote_sim.deal(0, "mine", seed=1, bot=command + ' "a b" $HOME *.py ; ./x')
    assert json.loads((tmp_path / "words.log").read_text()) == ["a b", "$HOME", "*.py", ";", "./x"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"bot": "node bot.js"}, "A bot is NAME=COMMAND"),
        ({"bot": "a+b=node"}, "A bot is NAME=COMMAND"),
        ({"bot": 5}, "A bot is NAME=COMMAND"),
        ({"bot": "mine="}, "needs a command"),
        ({"bot": 'mine=node "bot.js'}, "Cannot split"),
        ({"bot": "mine=no-such-program"}, "'no-such-program', was not found"),
        ({"bot": f"mine={oslex.quote(__file__)}"}, "may not be run"),
        ({"bot": f"greedy={oslex.quote(sys.executable)}"}, "A player is named greedy already"),
        ({"bot_timeout": 0}, "bot_timeout must be above 0"),
    ],
)
def test_a_wrong_command_is_refused_before_any_play(options, message):
    with pytest.raises(InputError, match=message):
        belote_sim.simulate(**options)


@pytest.mark.slow
def test_the_files_that_a_command_names_are_in_its_hash(bot, tmp_path, monkeypatch):
    monkeypatch.setattr("belote_sim.commands.reports.report_files", lambda document: {})
    weights, log = write(tmp_path / "net.txt", "1\n2\n"), write(tmp_path / "bot.log", "")
    run = {"bot": bot(more=["--net=net.txt", "bot.log"]), "seed": 1, "workers": 1}
    belote_sim.simulate("mine", deals=4, out="out", **run)
    weights.write_bytes(b"1\r\n2\r\n"), log.write_text("more")
    longer = belote_sim.simulate("mine", deals=8, out="out", **run)
    assert longer == belote_sim.simulate("mine", deals=8, **run)
    assert json.loads((tmp_path / "out/run.json").read_text())["bot"] == [run["bot"]]

    hashes = {parse_command(run["bot"]).digest(), parse_command(run["bot"] + " -x").digest()}
    hashes.add(parse_command(bot("send() ", more=["--net=net.txt", "bot.log"])).digest())
    assert len(hashes) == 3
    bot(), weights.write_text("3")
    with pytest.raises(InputError, match=r"bidder mine \(its source or data\) has changed"):
        belote_sim.simulate("mine", deals=12, out="out", **run)


def test_an_experiment_plays_a_bot_that_it_is_given_but_cannot_name_a_command(bot, tmp_path):
    study = 'command = "simulate"\nteams = ["mine"]\ndeals = 4\nseed = 1\n'
    with pytest.raises(InputError, match="--bot is for the command line"):
        belote_sim.run(write(tmp_path / "bad.toml", f"{study}bot = {json.dumps(bot())}"))
    assert not list(tmp_path.glob("*.pid"))
    result = belote_sim.run(write(tmp_path / "good.toml", study), bot=bot(), workers=1)
    assert result.margin == belote_sim.simulate(TWIN, deals=4, seed=1, workers=1).margin


def test_another_machine_is_sent_the_named_files_but_no_installed_program(bot, tmp_path):
    write(tmp_path / "data/net.txt", "weights"), write(tmp_path / "other.txt", "unnamed")
    command, files = parse_command(bot(more=["--net=data/net.txt", __file__])).packed()
    assert list(files) == ["my bot.py", "data/net.txt", ".elsewhere-0/test_external_bots.py"]
    assert command.arguments()[:4] == [sys.executable, "-S", "./my bot.py", "--net=./data/net.txt"]


@pytest.mark.slow
def test_a_cluster_plays_a_bot_without_our_disk_and_then_ends_it(bot, tmp_path):
    write(tmp_path / "data/net.txt", "weights")
    start = f"assert open('data/net.txt').read() and os.getcwd() != {str(tmp_path)!r}"
    command = bot(start=start, more=["--net=data/net.txt"])
    (tmp_path / "far").mkdir()
    with local_cluster(tmp_path / "far", workers=1) as cluster:
        played = records("mine", bot=command, deals=50, scheduler=cluster.address)
        assert not living(tmp_path)
    assert played == records(TWIN, deals=50, workers=1)


@pytest.mark.slow
@pytest.mark.parametrize("workers", [1, 2])
def test_ctrl_c_ends_a_stalled_bot_and_its_children(bot, tmp_path, workers):
    command = bot(start="helper(); open('ready', 'w'); time.sleep(99)")
    words = "simulate", "mine", "--bot", command, "--workers", workers
    assert interrupted_once(tmp_path / "ready", *words)[1].strip().endswith("Stopped.")
    assert not living(tmp_path, within=1)


@pytest.mark.slow
def test_a_stalled_bot_does_not_outlive_a_killed_run(bot, tmp_path):
    command = bot(start="helper(); sys.stdin.readline(); open('ready', 'w'); time.sleep(99)")
    with subprocess.Popen([*COMMAND, "simulate", "mine", "--bot", command, "--workers=1"]) as run:
        while not (tmp_path / "ready").exists():
            assert run.poll() is None
            time.sleep(0.05)
        run.kill()
    assert not living(tmp_path, within=10)


@pytest.mark.slow
def test_a_bot_that_dies_on_a_worker_ends_the_command_with_its_message(bot, tmp_path):
    done = cli("simulate", "mine", "--bot", bot("os._exit(3)", "helper()"), "--workers=2", status=1)
    assert "Error: The bidder mine ended with status 3" in done.stderr
    assert not living(tmp_path, within=1)


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("node"), reason="needs Node.js")
def test_the_javascript_starter_passes_the_check_and_beats_random_play():
    New("bot.js").answer()
    checked = belote_sim.check(bot="mine=node bot.js")
    assert [(each.role, each.form, each.ok) for each in checked] == [
        ("bidder", "program", True),
        ("player", "program", True),
    ]
    assert all(each.ok for each in belote_sim.check(bot="mine=node bot.js", rules="coinche"))
    options = {"bot": "mine=node bot.js", "deals": 200, "seed": 1, "workers": 1}
    assert belote_sim.simulate("mine", "random", **options).margin.low > 0
    assert belote_sim.compare("mine", "never+random", rules="contree", **options).margin.low > 40
