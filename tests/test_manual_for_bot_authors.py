"""What the manual claims of its examples. That they run is tested with the other pages."""

import re
import subprocess
import sys
from importlib import import_module

import numpy as np
import pytest

import belote_sim
from tests.support import ROOT, write
from tests.test_project import imports


def blocks(page):
    text = (ROOT / "docs" / page).read_text(encoding="utf-8")
    return re.findall(r"^```python\n(.*?)^```", text, re.S | re.M)


@pytest.fixture
def files(tmp_path):
    codes = blocks("testing-a-bot.md")
    return [write(tmp_path / code.split()[1], code) for code in codes]


def test_the_manuals_small_policy_improves_on_deals_that_it_was_not_trained_on():
    scope = {}
    exec(blocks("learning.md")[0], scope)

    def margins(weights):
        return np.concatenate([scope["play"](weights, seed)[0] for seed in (10, 11)])

    gains = margins(scope["weights"]) - margins(0 * scope["weights"])
    assert gains.mean() - 3 * gains.std() / len(gains) ** 0.5 > 10


def test_the_manuals_unit_tests_pass_and_its_search_uses_the_public_names_alone(files):
    command = [sys.executable, "-m", "pytest", "-q", "test_tree.py"]
    assert "2 passed" in subprocess.check_output(command, cwd=files[0].parent, text=True)
    for module, name in imports(files[0]):
        assert module in ("math", "numpy") or name in import_module(module).__all__
    assert "._" not in files[0].read_text()


@pytest.mark.slow
def test_the_manuals_tree_search_compiles_and_gains_by_searching(files):
    options = {"load": files[0], "deals": 400, "seed": 1, "workers": 1, "keep_deals": True}
    deep, blind = (
        belote_sim.simulate(f"tree:worlds={worlds}", **options).kept_deals.margin
        for worlds in (300, 1)
    )
    assert (deep - blind).mean() > 2 * (deep - blind).sem()
