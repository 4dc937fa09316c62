"""A little of everything that depends on the machine. It prints JSON that must not.

`other_machines.py` runs it in an empty folder.
"""

import json
import platform
import sys
from importlib.metadata import version
from pathlib import Path

import belote_sim

TEAM = "always+greedy"
BOT = """
from pathlib import Path
from belote_sim import player

@player(compile=False)
def bot(view):
    from helpers.taste import choose
    return choose(view, Path(__file__).with_name("style.txt").read_text())
"""
TASTE = """
def choose(view, style):
    return view.legal.highest() if style == "high" else view.legal.lowest()
"""


def figures(result: belote_sim.Result) -> object:
    return result.to_json() | {"timing": None}


def saved_and_extended() -> object:
    """Compiled code, the lock, the checkpoint, Parquet, the report and a file that is open."""
    belote_sim.simulate(TEAM, TEAM, deals=1000, seed=1, keep_deals=True, out="run")
    with Path("run/tables/teams.csv").open():  # as a spreadsheet would
        belote_sim.simulate(TEAM, TEAM, deals=3000, seed=1, keep_deals=True, out="run")
    result = belote_sim.report("run")
    return figures(result), result.kept_deals.margin.tolist()


def contree_on_paper() -> object:
    """The other auction with every contract, and a PDF, which a library in Rust makes."""
    result = belote_sim.simulate(
        "random", "random", rules="contree:contracts=all", deals=500, seed=1
    )
    if sys.platform != "win32":  # that library needs bcryptprimitives.dll, which Wine 8 lacks
        result.save_pdf("report.pdf")
        assert Path("report.pdf").read_bytes().startswith(b"%PDF")
    return figures(result)


def plugin_in_python() -> object:
    """A helper in a subfolder, a data file and records. Emulation cannot start worker processes."""
    Path("bot/helpers").mkdir(parents=True)
    for name, text in {"bot.py": BOT, "helpers/taste.py": TASTE, "style.txt": "high"}.items():
        Path("bot", name).write_text(text)
    workers = 1 if platform.machine() == "aarch64" else 2
    result = belote_sim.simulate(
        "always+bot", TEAM, load="bot/bot.py", deals=50, seed=1, workers=workers, records="records"
    )
    return figures(result), Path("records").read_text().splitlines()


if __name__ == "__main__":
    libraries = ", ".join(f"{name} {version(name)}" for name in ("numba", "llvmlite", "numpy"))
    machine = f"{sys.platform} {platform.machine()}, Python {platform.python_version()}"
    found = {
        "saved": saved_and_extended(),
        "plugin": plugin_in_python(),
        "contree": contree_on_paper(),
    }
    print(json.dumps({"machine": f"{machine}, {libraries}", **found}))
