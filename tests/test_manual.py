"""The manual's links, examples and recipes, and what it claims of them."""

import re
import shlex
import shutil
import subprocess
import sys
from importlib import import_module

import numpy as np
import pytest

import belote_sim
from tests.support import ROOT, cli, write
from tests.support.commands import typed
from tests.support.sources import imports

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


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


def test_the_manuals_recipe_adds_a_command(tmp_path, monkeypatch):
    manual = (ROOT / "docs/extending.md").read_text(encoding="utf-8")
    for name, code in re.findall(r"^```python\n# (\S+)\n(.*?)^```", manual, re.S | re.M):
        write(tmp_path / name, code)
    folders = [*belote_sim.studies.__path__, str(tmp_path / "belote_sim/studies")]
    monkeypatch.setattr("belote_sim.studies.__path__", folders)
    monkeypatch.setattr(belote_sim, "__all__", [*belote_sim.__all__, "capots", "CapotsResult"])

    result = belote_sim.capots("folk", deals=500, seed=1)
    assert isinstance(result, belote_sim.CapotsResult)
    assert result.capot_rate == belote_sim.simulate("folk", "folk", deals=500, seed=1).capot_rate
    assert "How often does one team win every trick?" in typed("--help")
    out = tmp_path / "out"
    assert result.finding in typed("capots", "folk", "--deals", 500, "--seed", 1, "--out", out)
    assert belote_sim.load(out) == result
    study = 'command = "capots"\nteams = ["folk"]\ndeals = 500\nseed = 1'
    assert belote_sim.run(write(tmp_path / "study.toml", study)) == result


def test_the_first_step_of_the_manuals_recipe_lets_a_rule_be_spelled_and_read(tmp_path):
    package = shutil.copytree(ROOT / "belote_sim", tmp_path / "belote_sim")
    source = (package / "game/rules.py").read_text(encoding="utf-8")
    option = '    "dry_nine": RuleOption(_YES_OR_NO, classic=False),\n'
    write(
        package / "game/rules.py",
        source.replace('    "must_ruff":', option + '    "must_ruff":', 1),
    )
    code = (
        "from belote_sim.notation.rules import parse_rules as rules\n"
        "for each in map(rules, ['ffb', 'ffb:dry_nine=yes']):\n"
        "    print(each, each.packed._is('dry_nine', True))"
    )
    printed = subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path, text=True)
    assert printed.splitlines() == ["ffb False", "ffb:dry_nine=true True"]


def test_every_public_name_exists_and_is_in_the_manual():
    manual = "".join(page.read_text(encoding="utf-8") for page in PAGES)
    for name in belote_sim.__all__:
        assert getattr(belote_sim, name) is not None
        assert re.search(rf"`[^`\n]*\b{name}\b[^`\n]*`", manual), name


def anchors_in(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.M)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def test_the_manuals_links_lead_somewhere():
    for page in [*PAGES, ROOT / "CHANGELOG.md", *(ROOT / "reports").rglob("*.md")]:
        links = re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8"))
        for name, anchor in links:
            target = page.parent / name if name else page
            assert target.exists() and (not anchor or anchor in anchors_in(target)), (page, name)


def test_the_manual_stays_short():
    assert sum(len(page.read_text(encoding="utf-8").split()) for page in PAGES) <= 25_000


@pytest.mark.slow
@pytest.mark.parametrize(
    "page",
    [PAGES[0], *(pytest.param(page, marks=pytest.mark.slow) for page in PAGES[1:])],
    ids=lambda page: page.name,
)
def test_the_manuals_examples_run(page, tmp_path, monkeypatch):
    """A block that starts with `# name.ext` is that file. Other Python and `sh` blocks are run."""
    text = page.read_text(encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    scope = {}
    for language, code in re.findall(r"^```(\w*)\n(.*?)^```", text, re.S | re.M):
        if named := re.match(r"# (\S+\.\w+)\n", code):
            (tmp_path / named[1]).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / named[1]).write_text(code, encoding="utf-8")
        elif language == "json":
            (tmp_path / "deal.json").write_text(code, encoding="utf-8")
        elif language == "python":
            exec(code, scope)
        elif language == "sh":
            for line in code.replace("\\\n", " ").splitlines():
                if line.startswith("belote-sim "):
                    cli(*shlex.split(line, comments=True)[1:])
