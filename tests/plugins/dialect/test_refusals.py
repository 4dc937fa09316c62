"""What does not compile gets its line, a plain reason, and what to write instead."""

import re

import pytest

import belote_sim
from belote_sim import StrategyError, player
from tests.support import write

HEAD = """import logging, numba, random
from belote_sim import Card, player
SEEN, RAGGED = [1, 2], [[1], [2, 3]]
def helper(view):
    return view.legal.of(view.trumps).lowest()  # within
@player
def mine(view):
"""

INNER_NAMES = r"\$|Numba|int64|float64|Literal|Optional|UniTuple|unicode|nopython|Either|\w__"
# The line at fault is the last one, unless another is marked.
REFUSED = {
    "SEEN.append(1)": "cannot change what lies outside.*`scratch=`",
    "SEEN[0] = 1": "cannot change what lies outside",
    "global SEEN  # here\nSEEN = 1": "cannot change what lies outside",
    "return RAGGED[view.seat][0]": "rows of one length",
    "return min(view.legal)": r"no order of their own.*lowest\(\)",
    "return view.legal[0]": r"has no index.*list\(cards\)",
    "return view.led.suit == 1": r"with a number.*view\.trump_suit",
    "return view.led.suit in (0, 1)": r"with a number.*view\.trump_suit",
    "return view.trumps != view.led.suit": r"with a set of cards.*view\.trump_suit",
    "return view.winning is view.legal": "Write `==`",
    "return view.led == 'JH'": "text.*Card.parse",
    "return str(view.led)": "cannot turn cards into text",
    "return Card.parse('JH' if view.seat else 'AS')": "only parses a constant text",
    "return Card.parse('ZZ')": "ZZ",
    "import math": "Move the import to the top",
    "with open('x') as file: pass": "has no `with`",
    "with numba.objmode():  # here\n    SEEN.copy()\nreturn view.led": "has no `with`",
    "try:  # here\n    return view.led\nexcept IndexError:\n    pass": "Test for the case",
    "cards = (card for card in view.legal)": "A generator compiles only.*Write a list",
    "return random.choice(list(view.legal))": r"`random.choice`.*view\.pick",
    "logging.info('x')": "does not have `logging.info`",
    "return view.led or 'none'": "This expression is a Card in one case and text in another",
    "x = view.winning and view.we_took\nreturn x.lowest()": "only its truth can be used",
    "best = 0\nfor card in view.legal: best = card\nreturn best": "a whole number.*NO_CARD",
    "if view.seat:\n    return 'x'  # here\nreturn view.led": "Return one kind",
    "if view.seat:\n    return view.legal  # here\nreturn view.led": r"Cards.*lowest\(\)",
    "return view.hand.points()": r"Leave out the `\(\)`",
    "return view.hand.is_ace": "belongs to a Card",
    "return (view.hand + view.trick).lowest()": r"`\+` does not work.*`\|`",
    "return helper(view, 1)": "too many positional arguments",
    "return helper(view)": r"`suit` cannot be Cards.*view\.trump_suit",
    "return max(view.legal, key=lambda card: card.pionts)": "Did you mean `points`",
    "for card in view.hand:\n    x = last  # here\n    last = card": "`last` may be read before",
    "return nothing": "`nothing` is not defined",
}


@pytest.mark.parametrize(("body", "reason"), REFUSED.items(), ids=range(len(REFUSED)))
def test_a_refusal_has_the_line_the_reason_and_the_way_out(tmp_path, body, reason):
    lines = [*HEAD.splitlines(), *(f"    {line}" for line in body.splitlines())]
    mark = "# within" if body == "return helper(view)" else "# here"
    number = next((at for at, line in enumerate(lines, 1) if mark in line), len(lines))
    with pytest.raises(StrategyError, match=f"(?s){reason}") as caught:
        belote_sim.simulate("mine", deals=1, load=write(tmp_path / "mine.py", "\n".join(lines)))
    message = str(caught.value).replace(str(tmp_path), "")
    assert f"mine.py, line {number}\n    {lines[number - 1].strip()}" in message
    assert not re.search(INNER_NAMES, message)


def test_a_function_is_never_rewritten_from_a_file_that_was_edited_since(tmp_path):
    source = "def mine(view):\n    return view.pick(view.legal, sum(c.rank for c in view.hand))\n"
    file, scope = write(tmp_path / "mine.py", source.replace("rank", "index")), {}
    exec(compile(source, str(file), "exec"), scope)
    with pytest.raises(StrategyError, match=r"mine.py has been edited since.*importlib.reload"):
        belote_sim.simulate(player(scope["mine"]), deals=1)


@pytest.mark.parametrize(
    ("rules", "answer", "reason"),
    [
        ("contree", "len(view.calls)", r"no `view.calls`.*view\.last_bid_of\(seat\)"),
        ("contree", "view.may_take(HEARTS)", r"face-up game's.*may_call\(Bid\(80, suit\)\)"),
        ("contree", "view.trumps", "a player's view, and this is a bidder"),
        ("classic", "view.standing", r'Contrée\'s.*@bidder\(auction="contree"\)'),
        ("classic", "Bid(80, HEARTS)", r'returns a Bid.*@bidder\(auction="contree"\)'),
    ],
)
def test_a_bidder_is_told_what_its_own_auction_has(tmp_path, rules, answer, reason):
    options = 'auction="contree"' * (rules == "contree")
    source = f"from belote_sim import HEARTS, Bid, bidder\n@bidder({options})\ndef mine(view):\n"
    file = write(tmp_path / "mine.py", f"{source}    return {answer}")
    with pytest.raises(StrategyError, match=f"(?s){reason}"):
        belote_sim.compare("mine", "never", rules=rules, deals=1, load=file)
