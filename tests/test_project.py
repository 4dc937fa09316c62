import ast
import re
import shlex
import subprocess
import sys
import zipfile

import pytest

import belote_sim
from tests.support import ROOT, cli

LAYERS = [
    *(
        "version",
        "errors",
        "fields",
        "native",
        "stats",
        "game",
        "notation",
        "search",
        "views",
        "strategy",
        "engine",
    ),
    *(
        "runner",
        "analysis",
        "render",
        "api",
        "storage",
        "cli",
        "players",
        "bidders",
        "__init__",
        "__main__",
    ),
]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def imports(file):
    for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
        if isinstance(node, ast.ImportFrom):
            yield from ((node.module, alias.name) for alias in node.names)


def test_imports_point_down_the_layers():
    for file in (ROOT / "belote_sim").rglob("*.py"):
        own = file.relative_to(ROOT / "belote_sim").parts[0].removesuffix(".py")
        for module, _ in imports(file):
            if module.startswith("belote_sim."):
                assert LAYERS.index(module.split(".")[1]) <= LAYERS.index(own), file


def test_shipped_strategies_use_the_public_names_alone():
    for file in (ROOT / "strategies").glob("*.py"):
        for module, name in imports(file):
            if module.startswith("belote_sim"):
                assert (module, name in belote_sim.__all__) == ("belote_sim", True), file
        assert not re.search(r"\._[a-z]", file.read_text(encoding="utf-8")), file


def test_every_public_name_exists_and_is_in_the_manual():
    manual = "".join(page.read_text(encoding="utf-8") for page in PAGES)
    for name in belote_sim.__all__:
        assert getattr(belote_sim, name) is not None
        assert re.search(rf"`[^`\n]*\b{name}\b[^`\n]*`", manual), name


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


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_manuals_examples_run_and_its_links_lead_somewhere(page, tmp_path, monkeypatch):
    """A block that starts with `# name.ext` is that file. Other Python and `sh` blocks are run."""
    text = page.read_text(encoding="utf-8")
    for target in re.findall(r"\]\((?!http)([^)#]+)", text):
        assert (page.parent / target).exists(), target
    monkeypatch.chdir(tmp_path)
    scope = {}
    for language, code in re.findall(r"^```(\w*)\n(.*?)^```", text, re.S | re.M):
        if named := re.match(r"# (\S+\.\w+)\n", code):
            (tmp_path / named[1]).parent.mkdir(exist_ok=True)
            (tmp_path / named[1]).write_text(code, encoding="utf-8")
        elif language == "json":
            (tmp_path / "deal.json").write_text(code, encoding="utf-8")
        elif language == "python":
            exec(code, scope)
        elif language == "sh":
            for line in code.replace("\\\n", " ").splitlines():
                if line.startswith("belote-sim "):
                    cli(*shlex.split(line, comments=True)[1:])
