import ast
import re
import subprocess
import sys
import zipfile
from collections import defaultdict
from graphlib import CycleError, TopologicalSorter
from importlib import import_module

import pytest

from tests.support import ROOT, cli
from tests.support.sources import imports, nodes

LAYERS = """version registration errors language fields native stats game notation search views
    network plugins beliefs engine environments render runs commands studies web bidders players
    __init__ __main__""".split()  # noqa: SIM905

PUBLIC_MODULES = ["belote_sim", "belote_sim.bidders", "belote_sim.network", "belote_sim.players"]
TRAINING = set((ROOT / "training").glob("*.py")) - {ROOT / "training/ordering.py"}
MODULES = sorted((ROOT / "belote_sim").rglob("*.py"))
TESTS = sorted((ROOT / "tests").rglob("test_*.py"))
BESIDE_THE_PACKAGE = {"strategies", "training"}
OF_THE_WHOLE_PROJECT = {
    "api_reference",
    "contract_kinds",
    "forced_take",
    "french",
    "manual",
    "project",
    "released",
}
SEAM = ROOT / "belote_sim/views/words.py"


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


def module_name(file):
    return ".".join(file.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")


def test_no_imports_go_round_in_a_circle():
    """Those inside functions and those for the type checker count too."""
    files = {module_name(file): file for file in MODULES}
    graph = TopologicalSorter()
    for importer, file in files.items():
        for module, name in imports(file):
            graph.add(importer, f"{module}.{name}" if f"{module}.{name}" in files else module)
    try:
        graph.prepare()
    except CycleError as error:
        pytest.fail(" imports ".join(reversed(error.args[1])))


def test_there_are_at_most_sixteen_packages():
    assert len(list((ROOT / "belote_sim").glob("*/__init__.py"))) <= 16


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
        for file in (ROOT / folder).rglob("*.py"):
            assert not others & {module.partition(".")[0] for module, _ in imports(file)}, file


def test_a_test_file_is_named_for_the_module_or_package_that_it_tests():
    for file in TESTS:
        path = file.relative_to(ROOT / "tests").with_name(file.stem.removeprefix("test_"))
        tested = (ROOT if path.parts[0] in BESIDE_THE_PACKAGE else ROOT / "belote_sim") / path
        found = tested.with_suffix(".py").exists() or any(tested.glob("*.py"))
        assert found or str(path) in OF_THE_WHOLE_PROJECT, file


def test_no_test_file_imports_another():
    for file in TESTS:
        assert imported_below(file, "tests") <= {"support"}, file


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
    """Lower the number as they go."""
    names = (node.id for file in MODULES for node in nodes(file) if isinstance(node, ast.Name))
    assert sum(name == "Any" for name in names) <= 55


def test_shipped_strategies_and_their_training_use_the_public_names_alone():
    for file in {*(ROOT / "strategies").glob("*.py"), *TRAINING}:
        for module, name in imports(file):
            if module.startswith("belote_sim") and name:
                assert module in PUBLIC_MODULES and name in import_module(module).__all__, file
        assert not re.search(r"\._[a-z]", file.read_text(encoding="utf-8")), file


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
