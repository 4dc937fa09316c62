"""What compiled code and saved runs are known by: all that bears on them, and nothing else."""

import json
import linecache
import shutil
import sys
from dataclasses import replace

import pytest

import belote_sim
from belote_sim.game.rules import CLASSIC
from belote_sim.plugins.catalogue import Catalogue, shipped
from belote_sim.runs.checkpoint import Checkpoint
from belote_sim.runs.storage.fingerprint import fingerprint
from belote_sim.runs.storage.first_hash import first_hash
from belote_sim.runs.storage.folder import RunFolder
from belote_sim.runs.storage.identity import described, differences, run_id
from tests.support import ROOT, write

FIRST = ROOT / "tests/released/0.1.0"


def manifest_of(run):
    return json.loads((run / "run.json").read_text())


@pytest.mark.parametrize(
    ("key", "name", "value", "why"),
    [
        ("rules", "capot_bonus", 90, None),
        ("arguments", "only", None, None),
        ("arguments", "only", False, None),
        ("arguments", "only", [], None),
        ("rules", "capot_bonus", 100, "its rule capot_bonus was 90, not 100"),
        ("rules", "tie", "held", "its rule tie was fails, not held"),
        ("arguments", "only", 0, "its only was not given, not 0"),
        ("arguments", "only", ["N"], "its only was not given, not ['N']"),
    ],
)
def test_a_rule_or_argument_added_later_counts_only_when_it_is_used(
    monkeypatch, key, name, value, why
):
    stored = manifest_of(FIRST / "unfinished/typed")
    before = run_id(stored)
    monkeypatch.setitem(CLASSIC, "capot_bonus", 90)
    wanted = stored | {key: stored[key] | {name: value}}
    assert list(differences(stored, wanted)) == ([why] if why else [])
    assert (run_id(wanted) == before) == (why is None)
    assert run_id(stored) == before


CAREFUL = """\
import enum
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np

from belote_sim import Cards, player, players

ACES = Cards.parse("AS AH AD AC")
WEIGHTS = np.arange(4)
FROM_TRICK = int(Path(__file__).with_name("from.txt").read_text().split()[0])


class Mood(enum.Enum):
    BOLD = 1


class Plan(NamedTuple):
    mood: Mood


@dataclass
class Notes:
    seen: int = 0


@player(compile=False)
def careful(view):
    if Plan(Mood.BOLD) and Notes().seen + WEIGHTS[1] + view.trick_number > FROM_TRICK:
        return (view.legal & ACES or Cards.parse("7S") & view.legal or view.legal).lowest()
    return players.greedy(view)
"""


def hash_of_careful(folder, source=CAREFUL, data="4\n", line_end="\n"):
    folder.mkdir()
    (folder / "bot.py").write_text(source, newline=line_end)
    (folder / "from.txt").write_text(data, newline=line_end)
    catalogue = Catalogue(folder / "bot.py")
    return described(catalogue.strategies["player"]["careful"], catalogue)["hash"]


def test_a_plugins_hash_is_the_same_on_every_python_and_in_every_release(tmp_path):
    expected = "31d930f7b16bb7528b44dfbe196bdd88289b00e3e4d14d2920688a7009b1356b"
    assert hash_of_careful(tmp_path / "bot") == expected


def test_a_hash_follows_source_and_data_but_not_line_ends_or_the_product(tmp_path, monkeypatch):
    usual = hash_of_careful(tmp_path / "usual")
    assert hash_of_careful(tmp_path / "source", CAREFUL.replace("7S", "8S")) != usual
    assert hash_of_careful(tmp_path / "data", data="4\nmore\n") != usual
    assert hash_of_careful(tmp_path / "windows", line_end="\r\n") == usual
    monkeypatch.setattr(belote_sim.Cards, "lowest", belote_sim.Cards.highest)
    assert hash_of_careful(tmp_path / "later") == usual


def test_a_strategy_defined_in_python_is_known_by_its_source_and_values():
    def made(limit):
        return belote_sim.player(lambda view: view.pick(view.legal, limit))

    other = belote_sim.player(lambda view: view.legal.lowest())
    hashes = [fingerprint(strategy, []) for strategy in (made(1), made(1), made(2), other)]
    assert hashes[0] == hashes[1]
    assert len(set(hashes)) == 3


def test_an_imported_strategy_is_known_by_the_code_that_runs(tmp_path):
    def hashes(source, edited_to=None):
        file, scope = write(tmp_path / "mine.py", source), {"__name__": "mine"}
        exec(compile(source, file, "exec"), scope)
        write(file, edited_to or source)
        linecache.checkcache()
        return [fingerprint(belote_sim.player(function), []) for function in scope["both"]]

    source = "both = lambda view: view.legal.lowest(), lambda view: view.legal.highest()\n"
    edited = source.replace("legal", "winning")
    low, high = hashes(source)
    assert low != high
    assert hashes("# a comment above\n" + source) == [low, high]
    assert hashes(source, edited_to=edited) != hashes(edited)


@pytest.mark.parametrize(("name", "matters"), [("greedy", False), ("learned", True)])
def test_only_a_shipped_strategy_that_may_get_stronger_is_known_by_its_source(
    tmp_path, monkeypatch, name, matters
):
    strategy, source = shipped("player", name), CAREFUL.replace("greedy", name)
    before = fingerprint(strategy, []), hash_of_careful(tmp_path / "before", source)
    function = shipped("player", "heuristic").definition.function
    rewritten = replace(strategy, definition=replace(strategy.definition, function=function))
    monkeypatch.setattr(f"belote_sim.players.{name}", rewritten)
    after = fingerprint(rewritten, []), hash_of_careful(tmp_path / "after", source)
    assert [old != new for old, new in zip(before, after, strict=True)] == [matters, matters]


def go_on(run, plugin):
    """Claim a first-release run as its command would, and give the folder's new manifest."""
    stored, catalogue = manifest_of(run), Catalogue(plugin)
    strategies = [catalogue.strategies[s["role"]][s["name"]] for s in stored["strategies"]]
    wanted = stored | {"strategies": [described(strategy, catalogue) for strategy in strategies]}
    with RunFolder.claim(run, overwrite=False) as folder:
        folder.begin(wanted, {f"plugins/1/{plugin.name}": plugin.read_bytes()}, strategies)
        assert folder.checkpoint.phases
    return manifest_of(run)


@pytest.fixture
def first(tmp_path):
    return shutil.copytree(FIRST, tmp_path / "first", ignore=shutil.ignore_patterns("runs"))


on_the_python_of_the_saved_runs = pytest.mark.skipif(
    sys.version_info[:2] != (3, 11), reason="the first release's hashes were of 3.11's bytecode"
)


def test_a_first_release_checkpoint_takes_the_new_id_along_with_its_manifest(first):
    run = first / "unfinished/typed"
    manifest = go_on(run, first / "typed.py")
    assert {entry["hash_format"] for entry in manifest["strategies"]} == {2}
    assert Checkpoint.from_bytes((run / "checkpoint").read_bytes(), run_id(manifest)).phases
    assert go_on(run, first / "typed.py")["strategies"] == manifest["strategies"]


@on_the_python_of_the_saved_runs
def test_the_first_releases_hash_of_a_plugin_that_names_cards_is_found_again(first):
    stored = manifest_of(first / "unfinished/typed")["strategies"][1]
    strategy = Catalogue(first / "typed.py").strategies["player"][stored["name"]]
    assert first_hash(strategy, strategy.plugin.sources.values(), []) == stored["hash"]


@pytest.mark.parametrize("same_python", [True, False])
@pytest.mark.parametrize(
    ("run", "plugin", "file", "old", "new"),
    [
        ("typed", "typed.py", "typed.py", "lowest", "highest"),
        ("data", "weighed/bot.py", "weighed/from.txt", "4", "5"),
    ],
)
def test_a_first_release_run_whose_plugin_or_data_changed_is_refused_and_left_alone(
    first, monkeypatch, same_python, run, plugin, file, old, new
):
    monkeypatch.setattr(
        "belote_sim.runs.storage.first_runs.shows_this_python", lambda _: same_python
    )
    (first / file).write_text((first / file).read_text().replace(old, new))
    with pytest.raises(belote_sim.InputError, match=r"\(its source or data\) has changed"):
        go_on(first / "unfinished" / run, first / plugin)
    for name in ("run.json", "checkpoint"):
        now, then = (folder / "unfinished" / run / name for folder in (first, FIRST))
        assert now.read_bytes() == then.read_bytes()


def test_on_another_python_a_first_release_run_goes_on_by_its_copy_of_the_plugin(
    first, monkeypatch
):
    monkeypatch.setattr(
        "belote_sim.runs.storage.first_runs.first_hash", lambda *_: "other bytecode"
    )
    monkeypatch.setattr("belote_sim.runs.storage.first_runs.shows_this_python", lambda _: False)
    assert go_on(first / "unfinished/typed", first / "typed.py")["strategies"][1]["hash_format"]
