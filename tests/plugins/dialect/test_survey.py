"""A refusal names the line, and what it says to write there compiles."""

import importlib
import re

import pytest

import belote_sim
from belote_sim import StrategyError
from tests.support import write

HEAD = """import collections, enum, random, typing
from collections import Counter
from belote_sim import Cards, player
class Role(enum.Enum):
    NS, EW = 0, 1
class Weights(typing.NamedTuple):
    low: float = 1.0
    high: float = 2.0
@player
def mine(view):
"""
BY_INDEX = (
    "counts = [0] * 4\nfor card in view.hand:\n    counts[card.suit.index] += 1\nx = counts[0]"
)

# The faulty line is marked. After each come the words of the cure, and the cured code.
CURES = {
    "weights = Weights(low=3.0)  # here\nx = weights.high": (
        "add `high=2.0`",
        "x = Weights(low=3.0, high=2.0).high",
    ),
    "totals = {card: 0.0 for card in view.legal}\nfor card in view.legal:\n"
    "    totals[card] += card.points  # here\nx = len(totals)": (
        "Make `card.index` its key",
        "totals = {card.index: 0.0 for card in view.legal}\nfor card in view.legal:\n"
        "    totals[card.index] += card.points\n"
        "x = max(view.legal, key=lambda card: totals[card.index])",
    ),
    "x = Role(view.seat & 1) == Role.NS  # here": (
        "compare it with `Role.NS.value`",
        "x = view.seat & 1 == Role.NS.value",
    ),
    "x = len(Counter(card.suit for card in view.hand))  # here": ("`counts = [0] * 4`", BY_INDEX),
    "x = len(collections.Counter([1]))  # here": ("`counts = [0] * 4`", BY_INDEX),
    "x = Cards([view.led])  # here": ('`Cards.parse("")`', 'x = Cards.parse("") | view.led'),
}


def play(file, body):
    lines = [*body.splitlines(), "return view.legal.lowest() if x else view.legal.highest()"]
    write(file, HEAD + "".join(f"    {line}\n" for line in lines))
    return belote_sim.decisions("always+mine", load=file, deals=1, seed=1)


@pytest.mark.parametrize("body", CURES, ids=range(len(CURES)))
def test_a_refusal_has_the_line_of_the_cause_and_a_cure_that_compiles(tmp_path, body):
    cure, cured = CURES[body]
    with pytest.raises(StrategyError, match=re.escape(cure)) as caught:
        play(tmp_path / "faulty.py", body)
    assert "# here" in str(caught.value) and "Also" not in str(caught.value)
    assert len(play(tmp_path / "cured.py", cured).choice) == 32


def test_all_the_faults_that_show_in_the_text_are_told_at_once(tmp_path):
    body = "import math\nx = view.hand.lowest().pionts\nx = random.choice([1])"
    body += "\nx = view.play\nx = view.legal[0]"
    with pytest.raises(StrategyError) as caught:
        play(tmp_path / "mine.py", body)
    assert re.findall(r"line (\d+)", str(caught.value)) == ["11", "12", "13", "14", "15"]
    assert re.search(r"(?s)import.*`points`\?.*view.pick.*played_in.*no index", str(caught.value))


def test_a_module_that_was_edited_is_refused_until_it_is_reloaded(tmp_path, monkeypatch):
    source = f"{HEAD}    return max(view.legal, key=lambda card: card.points)\n"
    write(tmp_path / "edited_bot.py", source)
    monkeypatch.syspath_prepend(tmp_path)
    module = importlib.import_module("edited_bot")
    write(tmp_path / "edited_bot.py", source.replace("points", "rank"))
    with pytest.raises(StrategyError, match=r"edited since.*importlib.reload\(edited_bot\)"):
        belote_sim.decisions(module.mine, deals=1, seed=1)
    assert len(
        belote_sim.decisions(("always", importlib.reload(module).mine), deals=1, seed=1).choice
    )
