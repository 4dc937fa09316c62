import os

import pytest

import belote_sim
from belote_sim import InputError, StrategyError
from belote_sim.plugins.catalogue import Catalogue
from reference.dealing import SAMPLE
from tests.support import cli, write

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
