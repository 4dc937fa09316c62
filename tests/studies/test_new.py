import json

import pytest

import belote_sim
from belote_sim.studies.new import New
from tests.support import cli


@pytest.mark.parametrize("form", ["compiled", "python", "class", "batch"])
@pytest.mark.parametrize("rules", ["classic", "contree"])
@pytest.mark.slow
def test_each_starter_passes_the_check(tmp_path, form, rules):
    cli("new", tmp_path / "mine.py", "--form", form, "--rules", rules)
    found = json.loads(cli("check", tmp_path / "mine.py", "--json").stdout)["strategies"]
    assert {(s["form"], s["ok"], s["vectorised"]) for s in found} == {
        (form, True, form == "compiled")
    }
    assert "exists already" in cli("new", tmp_path / "mine.py", status=2).stderr


@pytest.mark.parametrize("form", ["python", "class", "batch"])
def test_a_starter_for_contree_takes_contracts(tmp_path, form):
    New(str(tmp_path / "mine.py"), form=form, rules="coinche").answer()
    options = {"load": tmp_path / "mine.py", "rules": "coinche", "deals": 40, "seed": 1}
    assert len(set(belote_sim.decisions("mine", "never", **options).deal)) > 10


def test_a_starter_that_goes_to_standard_output_names_no_file():
    done = cli("new", "-")
    assert "@player" in done.stdout
    assert not done.stderr
