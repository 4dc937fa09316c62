import importlib
import sys

import numpy as np
import pytest

import belote_sim
from belote_sim.native import cache
from belote_sim.native.reach import Reach, builder_digest
from reference.dealing import records
from tests.support import shipped, write

ELSEWHERE = {
    "kernels": """
        from belote_sim.native.kernel import kernel
        from belote_sim.native.subroutine import subroutine
        from belote_sim.native.values import Intrinsic, traced
        from elsewhere import helpers
        from elsewhere.pairs import Pair

        def build():
            from elsewhere.late import written
            return written()

        late = Intrinsic(build)

        @traced
        def spread(word: int) -> int:
            return Pair.twice(word).total

        @kernel("a kernel elsewhere")
        def answer(word: int) -> int:
            return helpers.shifted(spread(word)) + helpers.WEIGHTS[1] + late()

        @subroutine("a subroutine elsewhere")
        def apart(one: int) -> Pair:
            return Pair(one, 7)

        def caller(word):
            return apart(word).total
        """,
    "helpers": """
        import numpy as np

        WEIGHTS = np.array([0, 100])
        STEP = 1000

        def shifted(word):
            return word + 10

        def unused():
            return "a page"
        """,
    "pairs": """
        from dataclasses import dataclass
        from belote_sim.native.values import Value

        BONUS = 1

        @dataclass(slots=True)
        class Pair(Value):
            first: int
            second: int

            @staticmethod
            def twice(word):
                return Pair(word, word)

            @property
            def total(self) -> int:
                return self.first + self.second + BONUS

            def __repr__(self):
                return "a pair"
        """,
    "late": """
        from numba import types
        from numba.extending import intrinsic
        from elsewhere.helpers import STEP

        def written():
            @intrinsic
            def constant(typing):
                return types.int64(), lambda context, *_: context.get_constant(types.int64, STEP)
            return constant
        """,
}


@pytest.fixture
def elsewhere(tmp_path, monkeypatch):
    """Imports a package afresh, with one edit to its source, and gives its kernels' module."""
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)

    def forget():
        for name in [name for name in sys.modules if name.startswith("elsewhere")]:
            del sys.modules[name]

    def imported(old="", new=""):
        assert not old or "".join(ELSEWHERE.values()).count(old) == 1
        forget()
        for name, source in {"__init__": "", **ELSEWHERE}.items():
            write(tmp_path / f"elsewhere/{name}.py", source.replace(old, new))
        importlib.invalidate_caches()
        return importlib.import_module("elsewhere.kernels")

    yield imported
    forget()


def test_editing_what_a_kernel_outside_the_product_reaches_never_runs_stale_code(elsewhere):
    assert elsewhere().answer(2) == 1115
    assert elsewhere("BONUS = 1", "BONUS = 2").answer(2) == 1116


@pytest.mark.parametrize(
    ("old", "new", "matters"),
    [
        ("word + 10", "word + 20", True),
        ("[0, 100]", "[0, 200]", True),
        ("self.first + self.second", "self.first - self.second", True),
        ("Pair(word, word)", "Pair(word, 0)", True),
        ("spread(word: int) -> int", "spread(word: int) -> bool", True),
        ("types.int64, STEP", "types.int64, -STEP", True),
        ("STEP = 1000", "STEP = 2000", True),
        ("a page", "another page", False),
        ("a pair", "two words", False),
        ("import numpy as np", "import numpy as np  # moves every line\n", False),
    ],
)
def test_a_kernels_key_changes_with_what_it_reaches_and_nothing_else(elsewhere, old, new, matters):
    before = Reach(elsewhere().answer._function).digest
    after = Reach(elsewhere(old, new).answer._function).digest
    assert (before != after) == matters
    assert "elsewhere.late" not in sys.modules


@pytest.mark.parametrize(
    ("old", "new", "matters"),
    [
        ("self.first + self.second", "self.first - self.second", True),
        ("second: int", "extra: int\n            second: int", True),
        ("apart(one: int) -> Pair", "apart(one: int) -> int", True),
        ("apart(one: int)", "apart(one: int, other: int)", True),
        ("Pair(one, 7)", "Pair(one, 8)", False),
    ],
)
def test_a_callers_key_follows_a_subroutines_interface_alone(elsewhere, old, new, matters):
    before = Reach(elsewhere().caller).digest
    assert (before != Reach(elsewhere(old, new).caller).digest) == matters


def test_a_compiled_strategys_key_covers_the_methods_of_its_view(monkeypatch):
    keys = []

    def noting(key, title, build, routine=cache.routine):
        if "greedy" in title:
            monkeypatch.setattr("belote_sim.native.reach._builder_digests", {})
            keys.append(builder_digest(build))
            with monkeypatch.context() as edited:
                edited.setattr("belote_sim.native.reach._builder_digests", {})
                edited.setattr(belote_sim.Cards, "lowest", belote_sim.Cards.highest)
                keys.append(builder_digest(build))
        return routine(key, title, build)

    monkeypatch.setattr(cache, "routine", noting)
    belote_sim.simulate("points+greedy", "points+greedy", deals=10, seed=1, workers=1)
    assert keys[0] != keys[1]


def test_a_constant_slice_is_part_of_a_strategys_key():
    """From Python 3.14, a slice of constants is itself a constant of the code."""
    counts = np.arange(4)

    def with_the_first_two(view):
        return view.legal.highest() if counts[:2].sum() > 1 else view.legal.lowest()

    def with_the_first_three(view):
        return view.legal.highest() if counts[:3].sum() > 1 else view.legal.lowest()

    def played(function):
        team = shipped("bidder", "always"), belote_sim.player(function)
        return records(team, "always+greedy", deals=20)

    assert Reach(with_the_first_two).digest != Reach(with_the_first_three).digest
    assert played(with_the_first_two) != played(with_the_first_three)
