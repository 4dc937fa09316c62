"""An expression of `--given` means what it would in Python, and can do nothing else."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import belote_sim
from belote_sim import FirstCards, InputError
from belote_sim.engine.chosen import expressions, tries
from belote_sim.engine.chosen.routines import TryStep
from belote_sim.game import bits
from tests.support import write

SUITS = {name: getattr(belote_sim, name) for name in ("SPADES", "HEARTS", "DIAMONDS", "CLUBS")}
EXPRESSIONS = [
    "len(north.aces) - len(south.aces) < -1 or -len(west.tens) * 3 + 4 > 2",
    "1 <= len(north.of(face_up.suit) | east.jacks) - 1 < 3 != len(south.singletons)",
    "(north.aces or south.aces or west.kings).highest().suit in (HEARTS, face_up.suit)",
    "(len(north.nines) and 5) + (not east.sevens) + face_up.is_ace >= 2",
    "(north | face_up).with_trumps(face_up.suit).points > (40 if face_up.is_jack else 30)",
    "north.lowest() not in north.of(CLUBS) - north.eights and face_up.rank not in [0, 1]",
    "north.highest().beats(face_up) | (south.pattern(SPADES) & 8 > 0) & (face_up.index > 9)",
    "west.unbeaten_by(east).queens != west.in_suits_of(face_up).queens or east.beating(face_up)",
    "face_up.suit.index == DIAMONDS.index or north.jacks and len(south.jacks) or 0",
]


def dealt_from(cards):
    return FirstCards(*(sum(cards[at : at + 5]) for at in (0, 5, 10, 15)), cards[20])


def in_python(expression, deal):
    names = {name: getattr(deal, name) for name in ("north", "east", "south", "west", "face_up")}
    return bool(eval(expression, names | SUITS))


@pytest.mark.parametrize("expression", EXPRESSIONS)
def test_a_compiled_expression_agrees_with_python(expression):
    random = np.random.default_rng(1)
    deals = [dealt_from(random.permutation(bits.CARDS).tolist()) for _ in range(tries.LANES)]
    block = np.ones((tries.ROWS, tries.LANES), np.uint32)
    block[tries.FIRST_CARDS :] = np.transpose([[getattr(d, s) for s in d.__slots__] for d in deals])
    frame = np.array([block.ctypes.data])
    TryStep("a test", tries.step_that_tests(expression)).routine.call(frame.ctypes.data)
    expected = [in_python(expression, deal) for deal in deals]
    assert block[tries.FITS].tolist() == expected and len(set(expected)) == 2


NUMBERS = st.recursive(
    st.sampled_from(["0", "1", "7", "True", "len(north.aces)", "face_up.rank", "east.points"]),
    lambda inner: (
        st.builds(
            "({} {} {})".format, inner, st.sampled_from([*"+-&|<>", "and", "or", "=="]), inner
        )
        | st.builds("({} {})".format, st.sampled_from(["-", "not", "3 *"]), inner)
        | st.builds("({} if {} else {})".format, inner, inner, inner)
        | st.builds("({} <= {} != {})".format, inner, inner, inner)
    ),
    max_leaves=8,
)


@given(NUMBERS, st.permutations(bits.CARDS))
def test_any_arithmetic_gives_pythons_number(number, cards):
    deal = dealt_from(cards)
    value = eval(number, {"north": deal.north, "east": deal.east, "face_up": deal.face_up})
    assert expressions.holds(f"{number} == {value}", deal)
    assert not expressions.holds(f"{number} < {value}", deal)


@pytest.mark.parametrize(
    ("expression", "cause"),
    [
        ("", "invalid syntax"),
        ("len(north) = 5", "invalid syntax"),
        ("north; south", "invalid syntax"),
        ("north\0", "null bytes"),
        ("north # and south", "no comment"),
        ("nord.aces", "Did you mean 'north'"),
        ("north.ace", "Did you mean 'aces'"),
        ("north._cards", "Unknown attribute"),
        ("north.__class__", "Unknown attribute"),
        ("north.parse(HEARTS)", "Unknown attribute"),
        ("len(north).real", "Unknown attribute of a number"),
        ("len", "Unknown name"),
        ("print(north)", "cannot be called"),
        ("False and abs(1)", "cannot be called"),
        ("north.of(suit=HEARTS)", "cannot be called"),
        ("len(*north)", "not allowed"),
        ("[card for card in north]", "not allowed"),
        ("lambda: north", "not allowed"),
        ("(x := north)", "not allowed"),
        ("'JH' in north", "not allowed"),
        ("north[0]", "not allowed"),
        ("9 ** 9 ** 9", "not allowed"),
        ("len(north) > 1.5", "not allowed"),
        ("face_up.suit is HEARTS", "Write == or !="),
        ("north.aces >= 2", r"write len\("),
        ("north.of(HEARTS) == face_up", "a set of cards and a card"),
        ("len(face_up)", "has no len"),
        ("north.of(face_up)", "brackets with a suit"),
        ("north.lowest", "brackets with nothing"),
        ("north.aces()", "without brackets"),
        ("north.points * 99999 * 99999", "too large"),
        ("north or " * 200 + "south", "limit is 1,000"),
        ("-" * 900 + "1", "nested more than 50"),
        ("(" * 400 + "1" + ")" * 400, "too many nested"),
    ],
    ids=lambda text: repr(text[:30]),
)
def test_anything_else_is_refused_with_its_cause(expression, cause):
    with pytest.raises(InputError, match=cause):
        belote_sim.simulate(deals=10, given=expression)


def test_an_experiments_condition_is_never_run(tmp_path):
    mark = (tmp_path / "mark").as_posix()
    study = f"command = \"simulate\"\ngiven = \"open('{mark}', 'w')\""
    with pytest.raises(InputError, match="cannot be called"):
        belote_sim.run(write(tmp_path / "study.toml", study))
    assert not (tmp_path / "mark").exists()
