import ast
import re
import shlex
import subprocess
import sys
import zipfile
from collections import defaultdict
from importlib import import_module

import pytest

import belote_sim
from tests.support import ROOT, cli

LAYERS = """version errors fields native stats game notation search views network plugins beliefs
    engine environments render runs commands studies bidders players __init__
    __main__""".split()  # noqa: SIM905
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]

PUBLIC_MODULES = ["belote_sim", "belote_sim.bidders", "belote_sim.network", "belote_sim.players"]
TRAINING = set((ROOT / "training").glob("*.py")) - {ROOT / "training/ordering.py"}
MODULES = sorted((ROOT / "belote_sim").rglob("*.py"))
SEAM = ROOT / "belote_sim/views/words.py"


def nodes(file):
    return ast.walk(ast.parse(file.read_text(encoding="utf-8")))


def imports(file):
    """Each module that it imports from, with the name that it takes, if any."""
    for node in nodes(file):
        if isinstance(node, ast.ImportFrom):
            assert not node.level, f"{file} has a relative import"
            yield from ((node.module, alias.name) for alias in node.names)
        elif isinstance(node, ast.Import):
            yield from ((alias.name, "") for alias in node.names)


def imported_below(file, package):
    """The first name after `package` in each thing that a file imports from there."""
    dotted = (f"{module}.{name}" for module, name in imports(file))
    inside = [name.removeprefix(f"{package}.") for name in dotted if name.startswith(f"{package}.")]
    return {name.partition(".")[0] for name in inside}


def layer_of(file):
    return file.relative_to(ROOT / "belote_sim").parts[0].removesuffix(".py")


def test_imports_point_down_the_layers():
    for file in MODULES:
        for name in imported_below(file, "belote_sim"):
            layer = name if name in LAYERS else "__init__"
            assert LAYERS.index(layer) <= LAYERS.index(layer_of(file)), (file, name)


def test_no_command_imports_another():
    for file in (ROOT / "belote_sim/studies").rglob("*.py"):
        own = file.relative_to(ROOT / "belote_sim/studies").parts[0]
        assert imported_below(file, "belote_sim.studies") <= {own, "shared"}, file


def test_the_tests_and_the_benchmarks_do_not_import_each_other():
    barred = {
        "tests": {"benchmarks"},
        "benchmarks": {"tests"},
        "reference": {"tests", "benchmarks"},
    }
    for folder, others in barred.items():
        for file in (ROOT / folder).glob("*.py"):
            assert not others & {module.partition(".")[0] for module, _ in imports(file)}, file


def is_private(name):
    return name.startswith("_") and not name.endswith("__")


def names_defined_in(file):
    for node in nodes(file):
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            yield node.name
        elif isinstance(node, ast.Name | ast.Attribute) and isinstance(node.ctx, ast.Store):
            yield node.id if isinstance(node, ast.Name) else node.attr


def test_no_module_reads_another_packages_private_names():
    owners = defaultdict(set)
    for file in MODULES:
        for name in filter(is_private, names_defined_in(file)):
            owners[name].add(layer_of(file))
    strays = []
    for file in set(MODULES) - {SEAM}:
        read = {node.attr for node in nodes(file) if isinstance(node, ast.Attribute)}
        strays += [
            (file, name) for name in read & set(owners) if layer_of(file) not in owners[name]
        ]
        for module, name in imports(file):
            elsewhere = not f"{module}.".startswith(f"belote_sim.{layer_of(file)}.")
            if module.startswith("belote_sim") and elsewhere and is_private(name):
                strays.append((file, name))
    assert not strays


@pytest.mark.parametrize(
    "name",
    ["Table", "Part", "Options", "Block", "Estimate", "Position", "Hands", "rows_of"],
)
def test_a_central_name_means_one_thing(name):
    assert sum(name in names_defined_in(file) for file in MODULES) <= 1


def test_few_things_are_left_untyped():
    source = "".join(file.read_text(encoding="utf-8") for file in MODULES)
    assert len(re.findall(r"\bAny\b", source)) <= 300


def test_shipped_strategies_and_their_training_use_the_public_names_alone():
    for file in {*(ROOT / "strategies").glob("*.py"), *TRAINING}:
        for module, name in imports(file):
            if module.startswith("belote_sim") and name:
                assert module in PUBLIC_MODULES and name in import_module(module).__all__, file
        assert not re.search(r"\._[a-z]", file.read_text(encoding="utf-8")), file


def test_every_public_name_exists_and_is_in_the_manual():
    manual = "".join(page.read_text(encoding="utf-8") for page in PAGES)
    for name in belote_sim.__all__:
        assert getattr(belote_sim, name) is not None
        assert re.search(rf"`[^`\n]*\b{name}\b[^`\n]*`", manual), name


@pytest.mark.slow
def test_a_wheel_runs_from_another_folder(tmp_path):
    build = [sys.executable, "-m", "build", "--wheel", "--no-isolation", "-o", tmp_path, ROOT]
    subprocess.run(build, check=True, capture_output=True)
    zipfile.ZipFile(next(tmp_path.glob("*.whl"))).extractall(tmp_path / "site")
    assert {entry.name.partition("-")[0] for entry in (tmp_path / "site").iterdir()} == {
        "belote_sim"
    }
    installed = {"env": {"PYTHONPATH": str(tmp_path / "site")}, "cwd": tmp_path}
    assert (
        str(tmp_path / "site")
        in cli("simulate", "--deals", 0, "--debug", status=2, **installed).stderr
    )
    cli("run", "base-rates", "--quick", "--out", "out", **installed)
    assert (tmp_path / "out/report.html").exists()
    cli("hands", "--deals", 2000, "--handout", "club.html", "--lang", "fr", **installed)
    assert 'lang="fr"' in (tmp_path / "club.html").read_text(encoding="utf-8")


def test_the_manuals_links_lead_somewhere():
    for page in [*PAGES, *(ROOT / "reports").rglob("*.md")]:
        for target in re.findall(r"\]\((?!http)([^)#]+)", page.read_text(encoding="utf-8")):
            assert (page.parent / target).exists(), (page, target)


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
