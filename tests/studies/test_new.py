import json

import pytest

from tests.support import cli


@pytest.mark.parametrize("form", ["compiled", "python", "class", "batch"])
@pytest.mark.slow
def test_each_starter_passes_the_check(tmp_path, form):
    cli("new", tmp_path / "mine.py", "--form", form)
    found = json.loads(cli("check", tmp_path / "mine.py", "--json").stdout)["strategies"]
    assert {(s["form"], s["ok"], s["vectorised"]) for s in found} == {
        (form, True, form == "compiled")
    }
    assert "exists already" in cli("new", tmp_path / "mine.py", status=2).stderr


def test_a_starter_that_goes_to_standard_output_names_no_file():
    done = cli("new", "-")
    assert "@player" in done.stdout
    assert not done.stderr
