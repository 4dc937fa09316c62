"""What compiled code and saved runs are known by: all that bears on them, and nothing else."""

import json
import linecache
from dataclasses import replace

import pytest

import belote_sim
from belote_sim.game.rules import CLASSIC
from belote_sim.plugins.catalogue import Catalogue, shipped
from belote_sim.runs.storage.fingerprint import fingerprint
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
