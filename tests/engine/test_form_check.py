"""The comparison of a strategy's two forms, and arrays that change between runs."""

import json

import numpy as np
import pytest

import belote_sim
from belote_sim import Game, InputError, StrategyError, player
from belote_sim.plugins.catalogue import Catalogue
from tests.support import ROOT, write

DIFFERING = """
    import numpy as np
    from belote_sim import PASS, bidder, player

    SMALL = np.array([100, 110, 120, 125], np.int8)

    def times(item, factor):
        return item * factor

    @player
    def uneven(view, case: int = 0):
        if case == 0:
            salt = int(times(SMALL[view.seat], 3)) if view.trick_number == 3 else 0
        elif case == 1:
            salt = int(view.hand.points**15 > 0)
        elif case == 2:
            salt = int(~view.we_took < 0)
        elif case == 3:
            salt = int(8 * 2 ** (view.seat - 4))
        elif case == 4:
            salt = int((view.seat - 4.0) ** 0.5 > 0)
        elif case == 5:
            salt = np.random.randint(99)
        else:
            salt = 0
        return view.pick(view.legal, salt)

    @bidder
    def behind(view):
        is_behind = int(times(SMALL[0], 1 + (view.their_score > 500))) > 100
        return view.face_up.suit if is_behind and view.round == 1 else PASS
"""


@pytest.fixture
def differing(tmp_path):
    return write(tmp_path / "differing.py", DIFFERING)


@pytest.mark.slow
def test_the_check_gives_the_first_position_in_which_the_forms_differ(differing):
    uneven, behind = belote_sim.check(differing)
    assert not uneven.ok and not behind.ok
    assert "deal 0 of seed 1" in uneven.problem and "trick 3" in uneven.problem
    assert "The match stood at" in behind.problem

    view = Game.from_record(json.loads(uneven.problem.splitlines()[-1]), seed=1).view()
    with np.errstate(over="ignore"):
        plain = Catalogue(differing).strategies["player"]["uneven"](view)
    compiled = view.pick(view.legal, 3 * [100, 110, 120, 125][view.seat])
    assert f"Compiled, it chose {compiled}; as Python, it chose {plain}." in uneven.problem


@pytest.mark.filterwarnings("ignore:Bitwise inversion")
@pytest.mark.parametrize(
    ("case", "cause", "line"),
    [
        (0, "NumPy does this sum in int8", "item * factor"),
        (1, "passes 64 bits", "points**15"),
        (2, "Write `not`", "~view.we_took"),
        (3, "negative power", "2 ** (view.seat - 4)"),
        (4, "becomes complex", "** 0.5"),
        (5, "generator of its own", "randint"),
    ],
)
def test_a_run_stops_with_the_position_and_the_true_cause(differing, case, cause, line):
    with pytest.raises(StrategyError, match="differs between its forms") as caught:
        belote_sim.simulate(f"uneven:case={case}", deals=9, seed=1, load=differing)
    after_the_position = str(caught.value).partition(" of seed 1, as ")[2]
    assert cause in after_the_position and line in after_the_position


def test_an_environment_and_a_question_to_a_player_stop_too(differing):
    assert belote_sim.simulate("uneven:case=6", deals=9, seed=1, load=differing).deals == 9
    with pytest.raises(StrategyError, match="The player uneven differs between its forms"):
        belote_sim.vector_env(4, opponents="uneven", load=differing)
    position = {"hand": "AS 7S KD 8D TC 9C 7H 8H", "dealer": "W", "taker": "S", "trumps": "H"}
    with pytest.raises(StrategyError, match="The player uneven differs between its forms"):
        belote_sim.suggest(**position, worlds=10, seed=1, player="uneven", load=differing)


def test_a_run_does_not_wait_for_a_form_that_never_answers():
    @player
    def wrapping(view):
        number = 1 + view.seat
        while number:  # only 64 bits ever come to 0
            number <<= 1
        return view.legal.lowest()

    assert belote_sim.simulate(wrapping, deals=9, seed=1).deals == 9


@pytest.mark.slow
def test_the_check_passes_a_shipped_file_and_counts_what_it_compared():
    found = belote_sim.check(ROOT / "strategies/counting.py")
    assert [(each.name, each.ok, each.vectorised) for each in found] == [
        ("points", True, True),
        ("folk", True, True),
    ]
    assert all(each.decisions_compared > 500 for each in found)


@pytest.mark.parametrize(
    "file", sorted((ROOT / "strategies").glob("[!_]*.py")), ids=lambda f: f.name
)
def test_each_shipped_file_loads_beside_the_shipped_strategies(file):
    assert Catalogue(file).plugins[0].strategies


def test_one_file_may_be_loaded_twice_but_an_edited_copy_needs_a_label(differing, tmp_path):
    assert Catalogue([differing, tmp_path]).team("uneven")
    edited = (ROOT / "strategies/counting.py").read_text().replace("= 44", "= 45")
    write(tmp_path / "other/_no_suit.py", (ROOT / "strategies/_no_suit.py").read_text())
    with pytest.raises(InputError, match="Two bidders are named points"):
        Catalogue(write(tmp_path / "other/counting.py", edited))
