"""Turns Numba's errors into a line, a plain reason, and what to write instead.

Numba's own words are never passed on: what is not recognised gets a general reason.
"""

import ast
import difflib
import re
from collections.abc import Callable
from types import FunctionType

from belote_sim.game.rules import PackedRules
from belote_sim.plugins.dialect.scopes import as_written
from belote_sim.plugins.dialect.sources import tree_of
from belote_sim.plugins.dialect.wording import (
    NO_TEXT,
    Refusal,
    in_words,
    listed_types,
    only_its_truth,
)
from belote_sim.views.auction import AuctionView
from belote_sim.views.bidding import BidView
from belote_sim.views.bids import Bid
from belote_sim.views.cards import SUIT_IS_NO_NUMBER, SUIT_IS_NO_SET, Card, Cards, Suit
from belote_sim.views.open import OpenView
from belote_sim.views.playing import PlayView

_VIEWS = (AuctionView, BidView, PlayView, OpenView)
_CLASSES = {c.__name__: c for c in (Suit, Card, Cards, Bid, *_VIEWS, PackedRules)}
_CONSTANT = re.compile(r"(Uni)?Tuple\(|ConstantDict\(|readonly array\(")
_CHANGING_METHODS = {*dir(list), *dir(dict), *dir(set)} - {*dir(tuple), "copy", "get", "items"}
_SYMBOLS = {
    **{"add": "+", "sub": "-", "mul": "*", "truediv": "/", "floordiv": "//", "mod": "%"},
    **{"and_": "&", "or_": "|", "xor": "^", "invert": "~", "neg": "-", "pow": "**"},
    **{"iadd": "+=", "isub": "-=", "iand": "&=", "ior": "|=", "ixor": "^=", "contains": "in"},
    **{"eq": "==", "ne": "!=", "lt": "<", "le": "<=", "gt": ">", "ge": ">="},
}
_LINES = (
    r"Raised from .* \((\d+)\)$",
    r"Return of: .* type '(?!Card'|Suit').*\s+File .* line (\d+)",  # of returns of several kinds
)
_ORDERING = {"lt", "le", "gt", "ge", "min", "max", "sorted"}

_NO_MEMORY = (
    "Compiled code cannot change what lies outside the function, or what is given by `arrays=`. "
    "Use a local variable, or `scratch=`. A bot that remembers is a class."
)
_NO_ORDER = (
    "Cards and suits have no order of their own. Use `card.beats(other)`, `cards.lowest()`, "
    "`cards.highest()`, or `key=` with a number such as `card.points`."
)
_NO_SOURCE = (
    "This has to be rewritten before it compiles, and the function's text cannot be found. "
    "Define it in a file or a notebook."
)
ONLY_IN_PYTHON = {
    "calls": "Write `view.passes`, and in Contrée `view.first_bid_of(seat)`, "
    "`view.last_bid_of(seat)` or `view.levels_bid(seat, suit)`.",
    "play": "Write `view.played_in(trick_number)`, `view.played_by(seat)` and `view.leads`.",
}
NO_INDEX = "A set of cards has no index. Use `lowest()`, `highest()`, or `list(cards)[index]`."
NO_CHANCE = "For chance, use `view.random(limit)` or `view.pick(cards)`."
UNKNOWN = (
    "Compiled code has no form for something here. Keep to numbers, cards, tuples, lists, arrays "
    "and your own functions, and write the step out as a loop."
)
STATEMENTS: dict[type[ast.AST], str] = {
    **dict.fromkeys((ast.Global, ast.Nonlocal), _NO_MEMORY),
    **dict.fromkeys(
        (ast.Import, ast.ImportFrom),
        "Compiled code cannot import. Move the import to the top of the file.",
    ),
    ast.With: "Compiled code has no `with`. Read files at the top of the file, into an array.",
    ast.Try: "Compiled code cannot catch one kind of error. Test for the case with `if`.",
    ast.ClassDef: "Compiled code has no classes. Use a tuple, or a NamedTuple made outside it.",
    ast.Match: "Compiled code cannot match this pattern. Write `if` and `elif`.",
    ast.SetComp: "Compiled code has no set comprehension. Write `set([... for ...])`.",
    ast.Starred: "Compiled code can only unpack a tuple with `*`. Pass the items in a list.",
}
_GENERATOR = (
    "A generator compiles only directly inside `any`, `all`, `sum`, `min`, `max`, `next`, "
    "`sorted`, `list` or a `for`, and without `:=`. Write a list: `[... for ...]`."
)


def refusal_for(error: Exception, function: FunctionType) -> Refusal:
    """For an error in compiling this function, or that of the helper in which it lies."""
    text, code = re.sub(r"\x1b\[[0-9;]*m", "", str(error)), function.__code__
    if isinstance(error, Refusal):
        return error
    if refusal := Refusal.within(text):
        return refusal
    line = _line_of(error, text, code.co_filename)
    written = function.__dict__.get("as_written", code)
    tree = tree_of(written)
    for node in ast.walk(tree) if tree else ():
        if type(node) in STATEMENTS and _is_the_cause(node, line):
            return Refusal(STATEMENTS[type(node)], code.co_filename, getattr(node, "lineno", line))
    needs_text = tree is None and re.search(r"yield in a closure|name 'Cards?'|may escape", text)
    reason = _NO_SOURCE if needs_text else _reason_in(text)
    return Refusal(reason, code.co_filename, line or code.co_firstlineno)


def _line_of(error: Exception, text: str, file: str) -> int:
    """0 if Numba does not say."""
    place = getattr(error, "loc", None)
    if place and place.filename == file:
        return place.line
    for pattern in (*_LINES, rf" at {re.escape(file)} \((\d+)\)"):
        if found := re.search(pattern, text):
            return int(found[1])
    return 0


def _is_the_cause(node: ast.AST, line: int) -> bool:
    if isinstance(node, ast.Try):
        return any(line in (0, handler.lineno) for handler in node.handlers)
    if isinstance(node, ast.Match):
        return any(line in (0, case.pattern.lineno) for case in node.cases)
    return isinstance(node, ast.Global) or line in (0, getattr(node, "lineno", 0))


def _reason_in(text: str) -> str:
    for pattern, reason in _REASONS.items():
        if found := re.search(pattern, text, re.MULTILINE):
            return reason if isinstance(reason, str) else reason(*found.groups())
    return UNKNOWN


def _without_none(kind: str) -> str:
    return re.sub(r"^OptionalType\((.*)\)$", r"\1", kind)


def unknown_attribute(name: str, kind: str) -> str:
    kind = _without_none(kind)
    if kind.startswith("Either("):
        return only_its_truth(kind)
    if module := re.match(r"Module\(<module '([\w.]+)'", kind):
        called = f"`{module[1].rpartition('.')[2]}.{name}`"
        instead = NO_CHANCE if "random" in module[1] else "Write it out, or leave it out."
        return f"Compiled code does not have {called}. {instead}"
    if _CONSTANT.match(kind) and name in _CHANGING_METHODS:
        return _NO_MEMORY
    if kind.endswith("View") and name in ONLY_IN_PYTHON:
        return f"Compiled code has no `view.{name}`, which is a list. {ONLY_IN_PYTHON[name]}"
    known = [each for each in dir(_CLASSES.get(kind, object)) if not each.startswith("_")]
    nearest = difflib.get_close_matches(name, known, n=1)
    owners = [own for own, cls in _CLASSES.items() if hasattr(cls, name) and name[0] != "_"]
    if elsewhere := _of_another_view(kind, owners):
        instead = elsewhere
    elif owners:
        instead = f"That belongs to {in_words(owners[0])}."
    elif nearest:
        instead = f"Did you mean `{nearest[0]}`?"
    else:
        instead = "See the manual for what it has."
    return f"Unknown attribute '{name}' of {in_words(kind)}. {instead}"


def _of_another_view(kind: str, owners: list[str]) -> str | None:
    if kind == "BidView" and "AuctionView" in owners:
        return (
            "That is Contrée's, and this is a bidder of the face-up game. Mark it "
            '`@bidder(auction="contree")`.'
        )
    if kind == "AuctionView" and "BidView" in owners:
        return (
            "That is the face-up game's. In Contrée, write `view.may_call(Bid(80, suit))`; or "
            "leave out `auction=`."
        )
    if kind not in (view.__name__ for view in _VIEWS) or not owners:
        return None
    whose = {
        "PlayView": "a player's view, and this is a bidder",
        "OpenView": "the view of a player that is marked `sees_all_cards=True`",
    }
    if owners[0] in ("AuctionView", "BidView") and kind in whose:
        return "That belongs to a bidder's view. A player has `taker`, `trump_suit` and `level`."
    return f"That belongs to {whose[owners[0]]}." if owners[0] in whose else None


def _no_such_call(name: str, listed: str) -> str:
    kinds = [_without_none(kind) for kind in listed_types(listed)]
    words = list(map(in_words, kinds))
    if either := next((kind for kind in kinds if kind.startswith("Either(")), None):
        return only_its_truth(either)
    if name.endswith(("setitem", "delitem")) and _CONSTANT.match(kinds[0]):
        return _NO_MEMORY
    if name in _ORDERING and re.search(r"\b(Cards?|Suit)\b", listed):
        return _NO_ORDER
    if name in ("eq", "ne", "contains") and "Suit" in kinds and re.search(r"int|float", listed):
        return SUIT_IS_NO_NUMBER
    if name in ("eq", "ne", "contains") and "text" in words:
        return NO_TEXT
    if name.endswith("getitem"):
        return _no_such_look_up(kinds[0], words[-1])
    instead = "Write the step out, with numbers, cards and `for`."
    if "Cards" in kinds:
        instead = "Sets of cards have `|`, `&`, `-`, `card in cards`, `len` and `of(suit)`."
    elif {"Card", "Suit"} & set(kinds):
        instead = "For a number, take a card's `rank`, `points` or `index`, or a suit's `index`."
    shown = _SYMBOLS.get(name, name)
    if name not in _SYMBOLS and not re.fullmatch(r"[a-z0-9]+", name):
        return UNKNOWN
    return f"`{shown}` does not work on {' and '.join(words) or 'nothing'}. {instead}"


def _no_such_look_up(table: str, index: str) -> str:
    if table == "Cards":
        return NO_INDEX
    if table.startswith("ConstantDict("):
        return (
            f"This dict cannot be looked up by {index}. Its keys must all be of that kind, and "
            "its values of one kind, and of one length if they are lists."
        )
    if index == "a whole number" and table.startswith("Tuple("):
        return (
            "An index that varies needs items of one kind, and rows of one length. Fill the short "
            "rows up, or make each a set with `Cards.parse`."
        )
    return (
        f"Compiled code cannot index {in_words(table)} by {index}. Use a whole number, such as "
        "`card.rank` or `suit.index`. To slice by bounds that vary, make it a NumPy array."
    )


def _wrong_argument(function: str, argument: str, kind: str) -> str:
    if kind.startswith("Either("):
        return only_its_truth(kind)
    instead = {
        "suit": "Pass a Suit, such as `view.trump_suit`, `card.suit` or `SUITS[index]`.",
        "card": "Pass one Card. For a suit's cards, write `cards.of(suit)`.",
    }.get(argument, "See the manual for what it takes.")
    operators = {
        "__eq__": "==",
        "__contains__": "in",
        "__and__": "&",
        "__or__": "|",
        "__sub__": "-",
    }
    called = operators.get(function.rpartition(".")[2], f"{function}()")
    return f"In `{called}`, `{argument}` cannot be {in_words(kind)}. {instead}"


def _two_kinds(first: str, second: str, variable: str) -> str:
    what = "This expression" if "$" in variable else f"`{as_written(variable)}`"
    return (
        f"{what} is {in_words(first)} in one case and {in_words(second)} in another. Compiled "
        "code needs one kind: use two variables, or an `if` for each case."
    )


def _unknown_global(name: str, kind: str) -> str:
    if name in ("Card", "Cards", "Suit"):
        return f'In compiled code, `{name}` only parses a constant text, as in `Card.parse("JH")`.'
    if "random" in kind.lower():
        return f"Compiled code does not have `{name}`. {NO_CHANCE}"
    what = "this constant" if name.startswith("constant__") else f"`{name}`"
    return (
        f"Compiled code cannot use {what}. It can use numbers, cards, tuples, lists, dicts and "
        "arrays of those, and plain functions: put what you need of it into one."
    )


def _unassigned(variable: str) -> str:
    return f"`{as_written(variable)}` may be read before it has a value. Give it one at the top."


_REASONS: dict[str, str | Callable[..., str]] = {
    re.escape(SUIT_IS_NO_SET): SUIT_IS_NO_SET,
    r"Cannot convert native (Card|Suit|Bid) to a Python object": lambda kind: (
        f"A dict that the function builds cannot be looked up by {in_words(kind)}. Make "
        f"`{kind.lower()}.index` its key, and loop over the {kind.lower()}s themselves, as in "
        "`max(view.legal, key=lambda card: totals[card.index])`."
    ),
    r"NameError: name '(\w+)'": "The name `{}` is not defined. Define it, or import it.".format,
    r"Variable '(.+?)' is not defined": _unassigned,
    r"Untyped global name '(\w+)': (.*)": _unknown_global,
    r"Unknown attribute '(\w+)' of type (.*)": unknown_attribute,
    r"Cannot unify (.+) and (.+) for '(.+?)'": _two_kinds,
    r"Can't unify return type from the following types: (.*)": lambda kinds: (
        f"It returns {' and also '.join(dict.fromkeys(map(in_words, listed_types(kinds))))}. "
        "Return one kind of thing on every path."
    ),
    r">>> (\w+)\((.*)\)$": _no_such_call,
    r"([\w.]+)\(\): `(\w+)` cannot be (.*)": _wrong_argument,
    r"([\w.]+\(\)): ((?:missing|too many|got an|multiple) .*)": "`{}`: {}. Mend the call.".format,
    r'Cannot bind .* "TypeError: (.*)"': "A call does not fit its function: {}. Mend it.".format,
    r"No type info available for (.*) as a callable": lambda kind: (
        f"This is {in_words(kind)}, and no function. Leave out the `()` after it."
    ),
    r"Invalid use of (?:getiter|exhaust_iter) with parameters \((.*)\)": lambda kind: (
        only_its_truth(kind)
        if kind.startswith("Either(")
        else f"Compiled code cannot loop over {in_words(kind)}. Loop over cards, a list or a range."
    ),
    r"yield in a closure": _GENERATOR,
    r"in a function that may escape": (
        "A local function that reads the variables around it can be called, or be a `key=`, but "
        "not be passed on or kept. Move it out of this function, and pass it what it needs."
    ),
    r"Cannot infer the type of variable": (
        "Nothing is ever put into this list or dict, so its kind is unknown. Leave it out."
    ),
    r"Cannot resolve setattr": _NO_MEMORY,
    r"runaway recursion": "A function that calls itself must first return in a case that does not.",
}
