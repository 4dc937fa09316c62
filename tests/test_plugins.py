import json
import os
import subprocess

import numpy as np
import pytest

import belote_sim
from belote_sim import NO_CARD, PASS, SPADES, Cards, InputError, StrategyError, bidder, player
from belote_sim.plugins.catalogue import Catalogue
from reference.dealing import SAMPLE, records
from tests.support import COMMAND, cli, shipped, timeless, write

PICKY = """
    from pathlib import Path
    import numpy as np
    from belote_sim import PASS, bidder
    import helpers.counting
    from helpers import limits

    FROZEN = np.loadtxt(Path(__file__).with_name("frozen.txt"), dtype=int, ndmin=1)

    @bidder(arrays={"declared": np.loadtxt(Path(__file__).with_name("declared.txt"), dtype=int)})
    def picky(view, declared):
        needed = 0 + limits.NEEDED + FROZEN[0] + declared[0]
        suit = view.face_up.suit
        return suit if view.round == 1 and helpers.counting.length(view, suit) >= needed else PASS
"""


def test_editing_a_plugin_its_helpers_or_its_data_changes_the_very_next_run(tmp_path):
    files = {
        "picky.py": PICKY,
        "helpers/limits.py": "NEEDED = 0",
        "helpers/counting.py": """
            import numba

            @numba.njit(cache=True)
            def length(view, suit):
                return len(view.hand.of(suit)) - 0
        """,
        "frozen.txt": "0",
        "declared.txt": "0",
    }
    for name, text in files.items():
        write(tmp_path / name, text)

    def takes():
        result = belote_sim.simulate(
            "picky", "never", deals=20_000, seed=1, load=tmp_path / "picky.py"
        )
        return result.a.take_rate.value

    rates = [takes()]
    for name in files:
        file = tmp_path / name
        before = file.stat()
        head, _, tail = file.read_text().partition("needed = 0" if name == "picky.py" else "0")
        file.write_text(head + ("needed = 1" if name == "picky.py" else "1") + tail)
        os.utime(file, ns=(before.st_atime_ns, before.st_mtime_ns))  # the same size and time
        rates.append(takes())
    assert rates == sorted(set(rates), reverse=True)


def test_a_warm_run_compiles_nothing_and_does_not_import_numba():
    words = ("simulate", "jack:length=2+thrifty", "--load", SAMPLE, "--deals", 1000, "--seed", 1)
    first = cli(*words)
    again = cli(*words, env={"PYTHONPROFILEIMPORTTIME": "1"})
    assert again.stdout == first.stdout
    assert "Compiling" not in again.stderr
    imported = {line.rpartition("|")[2].strip() for line in again.stderr.splitlines()}
    assert "numpy" in imported
    assert not imported & {"numba", "pandas", "matplotlib"}


@pytest.mark.slow
def test_processes_that_start_at_once_on_an_empty_damaged_or_unwritable_cache_agree(tmp_path):
    words = [
        "simulate",
        "always+greedy",
        "always+greedy",
        "--deals",
        "999",
        "--seed",
        "1",
        "--json",
    ]
    expected = timeless(cli(*words).stdout)

    def together(*caches):
        started = [
            subprocess.Popen(
                [*COMMAND, *words],
                env=os.environ | {"BELOTE_SIM_CACHE": str(cache)},
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                text=True,
            )
            for cache in caches
        ]
        outputs = [process.communicate(timeout=300) for process in started]
        assert [timeless(out) for out, _ in outputs] == [expected] * len(caches)
        assert any("Compiling" in err for _, err in outputs)

    cache = tmp_path / "cache"
    together(cache, cache, write(tmp_path / "a-file", "") / "cannot-exist")
    small = sorted(cache.iterdir(), key=lambda file: file.stat().st_size)[:3]
    small[0].write_bytes(small[0].read_bytes()[:-40])
    small[1].write_bytes(small[2].read_bytes())
    small[2].write_bytes(b"")
    together(cache, cache, cache)


def test_functions_from_a_notebook_and_closures_work():
    def taker_on(length):
        scope = {"bidder": bidder, "PASS": PASS, "LENGTH": length}
        source = (
            "@bidder\ndef mine(view):\n    suit = view.face_up.suit\n"
            "    return suit if view.round == 1 and len(view.hand.of(suit)) >= LENGTH else PASS"
        )
        exec(source, scope)
        return scope["mine"]

    def closing_over(length):
        return bidder(name="mine")(
            lambda v: (
                v.face_up.suit
                if v.round == 1 and len(v.hand.of(v.face_up.suit)) >= length
                else PASS
            )
        )

    runs = [
        records(make(n), "never", deals=100) for n in (1, 3) for make in (taker_on, closing_over)
    ]
    assert runs[0] == runs[1] != runs[2] == runs[3]


def test_parameters_arrays_and_scratch_reach_both_forms_alike():
    def weighing(view, weights, work, bias: float = 1, *, flip: bool = False, Shift: int = 0):
        best, most = NO_CARD, -1e9
        for card in view.legal:
            work[card.suit.index] += 1
            value = (
                weights[card.suit.index, card.rank]
                + bias * work[card.suit.index]
                + Shift * card.rank
            )
            value = -value if flip else value
            if value > most:
                best, most = card, value
        return best

    weights = np.random.default_rng(1).integers(0, 9, (8, 4)).astype(np.int8).T
    declared = {"arrays": {"weights": weights}, "scratch": {"work": np.ones(4, np.int32)}}
    compiled, plain = (player(compile=c, **declared)(weighing) for c in (True, False))
    settings = [{}, {"bias": 2.5}, {"flip": True}, {"shift": -3}]
    runs = [records(compiled.using(**params), deals=80) for params in settings]
    assert runs == [records(plain.using(**params), deals=80) for params in settings]
    assert len({json.dumps(run) for run in runs}) == len(settings)


def test_a_strategy_may_allocate_recurse_and_build_on_another():
    greedy = shipped("player", "greedy")

    def depth(n):
        return 0 if n == 0 else 1 + depth(n - 1)

    def elaborate(view):
        if np.arange(len(view.hand)).sum() + depth(view.trick_size) > 12:
            return greedy(view)
        return view.legal.lowest()

    assert records(player(elaborate), deals=60) == records(
        player(compile=False)(elaborate), deals=60
    )


def revokes(view):
    return view.hand.lowest()


def plays_nothing(view):
    return view.winning.lowest()


def divides(view):
    return view.pick(view.legal, 8 // (view.trick_number - 3))


def forgets(view):
    if view.is_leading:
        return view.legal.lowest()


TABLE = np.zeros(7, np.int64)


def overruns(view):
    return view.pick(view.legal, TABLE[len(view.hand)])


def names_spades(view):
    return SPADES


@pytest.mark.parametrize("compile", [True, False])
@pytest.mark.parametrize(
    ("role", "function", "message"),
    [
        (player, revokes, r"played .*: [NS] must .*Legal: "),
        (player, plays_nothing, "played NO_CARD"),
        (player, divides, r"(?s)test_plugins.py\", line \d+.*ZeroDivisionError.*trick 3"),
        (player, forgets, "returned None, not one card"),
        (player, overruns, "IndexError"),
        (bidder, names_spades, "illegal bid: in round 1 only the face-up suit"),
    ],
)
def test_a_faulty_strategy_stops_the_run_with_its_name_and_the_deal(
    role, function, message, compile
):
    with pytest.raises(StrategyError, match=message) as caught:
        belote_sim.simulate(role(compile=compile)(function), deals=1000, seed=1)
    text = str(caught.value)
    assert function.__name__ in text
    assert "of seed 1" in text
    (position,) = belote_sim.replay(json.loads(text.splitlines()[-1]))
    assert position.get("to_play", position.get("to_bid")) in "NS"


def test_an_error_on_a_turn_that_never_comes_does_not_count():
    @bidder
    def first_turn(view, spare: int = 0):
        return view.face_up.suit  # illegal in round 2, which it never lets come

    swept = belote_sim.sweep(first_turn, vary="spare=1..3", against="folk", deals=500, seed=1)
    assert swept.points[0].margin == belote_sim.compare("always", "folk", deals=500, seed=1).margin


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("return sorted({view: open('x')})[0]", "does not compile"),
        ("return view.legl.lowest()", "Unknown attribute 'legl'"),
        ("return view.legal.of(3).lowest()", "`suit` cannot be"),
        ("return view._hand", "Unknown attribute '_hand'"),
    ],
)
def test_a_plugin_that_does_not_compile_is_told_the_line_and_about_plain_python(
    tmp_path, body, message
):
    source = f"from belote_sim import player\n@player\ndef mine(view):\n    {body}\n"
    with pytest.raises(StrategyError, match=message) as caught:
        belote_sim.simulate("mine", deals=10, load=write(tmp_path / "mine.py", source))
    assert "mine.py, line 4" in str(caught.value)
    assert "compile=False" in str(caught.value)


def test_returning_a_set_for_a_card_is_named():
    with pytest.raises(StrategyError, match="must return one card, but returns Cards"):
        belote_sim.simulate(player(name="lazy")(lambda view: view.legal), deals=10)
    with pytest.raises(StrategyError, match=r"returned \{J♥\}, not one card"):
        wrong = player(name="lazy", compile=False)(lambda view: Cards.parse("JH"))
        belote_sim.simulate(wrong, deals=10, seed=1)


def test_a_plugin_that_does_not_load_is_named_with_its_line(tmp_path):
    with pytest.raises(StrategyError, match=r"(?s)broken.py\", line 2.*No module named 'nowhere'"):
        Catalogue(write(tmp_path / "broken.py", "x = 1\nimport nowhere"))
    with pytest.raises(InputError, match="defines no strategy"):
        Catalogue(write(tmp_path / "empty.py", "x = 1"))
    with pytest.raises(InputError, match="no such file"):
        Catalogue(tmp_path / "absent.py")


def test_two_strategies_of_one_name_and_role_are_refused_unless_labelled(tmp_path):
    copy = write(tmp_path / "copy.py", SAMPLE.read_text())
    with pytest.raises(InputError, match=r"Two bidders are named jack.*LABEL=PATH"):
        Catalogue([SAMPLE, copy])
    team = Catalogue([f"old={SAMPLE}", f"new={tmp_path}"]).team("old.jack:length=2+new.thrifty")
    assert str(team) == "old.jack:length=2+new.thrifty"


def test_nothing_is_loaded_from_the_working_directory_unasked(tmp_path):
    write(tmp_path / "strategies" / "mine.py", SAMPLE.read_text())
    assert "thrifty" not in cli("strategies", cwd=tmp_path).stdout
    assert "thrifty" in cli("strategies", "--load", "strategies", cwd=tmp_path).stdout
