"""The language of `--given`: a few kinds of Python expression, about the first cards of a deal.

Python parses the text, and never runs it. `_Reader` walks the tree and knows only the forms and the
names that are listed here. It does not branch on the cards (see `native.words`), so the same walk
checks an expression on one deal, and compiles it on traced words.
"""

import ast
import inspect
import operator
from collections.abc import Callable
from dataclasses import dataclass
from functools import reduce
from itertools import pairwise
from typing import get_type_hints

from belote_sim.engine.chosen.first_cards import FirstCards
from belote_sim.errors import InputError, quoted, unknown
from belote_sim.game import bits
from belote_sim.native.values import Value, words_of
from belote_sim.native.words import FULL, no, where
from belote_sim.views.cards import CLUBS, DIAMONDS, HEARTS, SPADES, Card, Cards, Suit

MAX_LENGTH, MAX_DEPTH = 1000, 50

_SIGN = 1 << 31
_LARGEST_MEMBER = 255  # no member of `Cards`, `Card` or `Suit` gives a larger number
_OF_THE_DEAL = ("north", "east", "south", "west", "face_up")
_SUITS = {"SPADES": SPADES, "HEARTS": HEARTS, "DIAMONDS": DIAMONDS, "CLUBS": CLUBS}

_Operation = Callable[[int, int], int]
_ARITHMETIC: dict[type[ast.operator], tuple[_Operation, _Operation]] = {
    # What it does to two numbers, and to the bounds on their sizes.
    ast.Add: (operator.add, operator.add),
    ast.Sub: (operator.sub, operator.add),
    ast.Mult: (operator.mul, operator.mul),
    ast.BitAnd: (operator.and_, operator.add),
    ast.BitOr: (operator.or_, operator.add),
}
_OF_SETS = {ast.BitAnd: Cards.__and__, ast.BitOr: Cards.__or__, ast.Sub: Cards.__sub__}
_ORDERS = {ast.Lt: operator.lt, ast.LtE: operator.le, ast.Gt: operator.gt, ast.GtE: operator.ge}


@dataclass(frozen=True)
class _Number:
    """A signed word, which lies between `-bound` and `bound`. A truth is 0 or 1, as in Python."""

    word: int
    bound: int


_Term = _Number | Value
_KINDS = {_Number: "a number", Cards: "a set of cards", Card: "a card", Suit: "a suit"}


def _counted(truth: bool) -> _Number:
    return _Number(where(truth, 1, 0), 1)


def _is_true(term: _Term) -> bool:
    return (term.word if isinstance(term, _Number) else words_of(term)[0]) != 0


def _members(kind: type) -> dict[str, object]:
    """Its public properties and methods. `parse` is static, and so left out."""
    return {
        name: member
        for name, member in vars(kind).items()
        if not name.startswith("_") and (isinstance(member, property) or inspect.isfunction(member))
    }


def _in_words(annotation: type) -> str:
    """The first kind of term that fits the annotation of an argument."""
    return next(words for kind, words in _KINDS.items() if issubclass(kind, annotation))


def _refusal(node: ast.AST, reason: str) -> InputError:
    return InputError(f"{quoted(ast.unparse(node))} {reason}")


class _Reader:
    def __init__(self, dealt: FirstCards) -> None:
        self._names: dict[str, Value] = {name: getattr(dealt, name) for name in _OF_THE_DEAL}
        self._names |= _SUITS

    def truth(self, node: ast.expr) -> bool:
        """Where only its truth counts, `and` and `or` may join terms of different kinds."""
        if isinstance(node, ast.BoolOp):
            join = operator.and_ if isinstance(node.op, ast.And) else operator.or_
            return reduce(join, map(self.truth, node.values))
        return _is_true(self.term(node))

    def term(self, node: ast.expr) -> _Term:
        match node:
            case ast.Constant(value=int(number)):
                return _bounded(node, number, number)
            case ast.Name(id=name):
                if name not in self._names:
                    raise unknown("name", name, [*self._names, "len(...)"])
                return self._names[name]
            case ast.Attribute():
                return self._member(node, None)
            case ast.Call(func=ast.Attribute() as method, keywords=[]):
                return self._member(method, [self.term(argument) for argument in node.args])
            case ast.Call(func=ast.Name(id="len"), args=[counted], keywords=[]):
                if not isinstance(cards := self.term(counted), Cards):
                    raise _refusal(counted, f"is {_KINDS[type(cards)]}, which has no len.")
                return _Number(cards.__len__(), len(bits.CARDS))
            case ast.Call():
                raise _refusal(node, "cannot be called. Only len(cards) and methods of cards can.")
            case ast.UnaryOp(op=ast.Not()):
                return _counted(no(self.truth(node.operand)))
            case ast.UnaryOp(op=ast.USub()):
                return self.term(ast.BinOp(ast.Constant(0), ast.Sub(), node.operand))
            case ast.BinOp(op=sign) if type(sign) in _ARITHMETIC:
                return self._combined(node)
            case ast.BoolOp():
                return self._first_that_decides(node)
            case ast.IfExp():
                then, otherwise = self.term(node.body), self.term(node.orelse)
                return _chosen(node, self.truth(node.test), then, otherwise)
            case ast.Compare():
                return _counted(self._compared(node))
        raise _refusal(node, "is not allowed in a condition.")

    def _member(self, node: ast.Attribute, arguments: list[_Term] | None) -> _Term:
        """A property, or with `arguments` a method."""
        owner = self.term(node.value)
        members = _members(type(owner))
        if node.attr not in members:
            raise unknown(f"attribute of {_KINDS[type(owner)]}", node.attr, members)
        member = members[node.attr]
        if isinstance(member, property):
            if arguments is not None:
                raise _refusal(node, "is written without brackets.")
            found = member.__get__(owner)
            gives = get_type_hints(member.fget)["return"]
        else:
            assert callable(member)
            *wanted, gives = get_type_hints(member).values()
            fitting = arguments is not None and len(arguments) == len(wanted)
            if arguments is None or not fitting or not all(map(isinstance, arguments, wanted)):
                kinds = ", ".join(map(_in_words, wanted)) or "nothing"
                raise _refusal(node, f"needs brackets with {kinds} in them.")
            found = member(owner, *arguments)
        if gives is bool:
            return _counted(found)
        return _Number(found, _LARGEST_MEMBER) if gives is int else found

    def _combined(self, node: ast.BinOp) -> _Term:
        left, right, sign = self.term(node.left), self.term(node.right), type(node.op)
        if isinstance(left, _Number) and isinstance(right, _Number):
            on_words, on_bounds = _ARITHMETIC[sign]
            word = on_words(left.word, right.word)
            return _bounded(node, word, on_bounds(left.bound, right.bound))
        if isinstance(left, Cards) and isinstance(right, Cards | Card) and sign in _OF_SETS:
            return _OF_SETS[sign](left, right)
        raise _mismatch(node, left, right)

    def _first_that_decides(self, node: ast.BoolOp) -> _Term:
        """`and` and `or` give one of their terms."""
        *earlier, chosen = map(self.term, node.values)
        for term in reversed(earlier):
            decides = _is_true(term) if isinstance(node.op, ast.Or) else no(_is_true(term))
            chosen = _chosen(node, decides, term, chosen)
        return chosen

    def _compared(self, node: ast.Compare) -> bool:
        """Each term is read once, or nested chains would double the work at every level."""
        *inner, last = node.comparators
        terms = [self.term(each) for each in (node.left, *inner)]
        links = zip(node.ops, pairwise(terms), strict=False)
        truths = [_related(node, sign, left, right) for sign, (left, right) in links]
        sign = node.ops[-1]
        if isinstance(last, ast.Tuple | ast.List) and isinstance(sign, ast.In | ast.NotIn):
            equal = (_related(node, ast.Eq(), terms[-1], self.term(each)) for each in last.elts)
            is_there = reduce(operator.or_, equal, False)
            truths.append(is_there if isinstance(sign, ast.In) else no(is_there))
        else:
            truths.append(_related(node, sign, terms[-1], self.term(last)))
        return reduce(operator.and_, truths)


def _bounded(node: ast.expr, word: int, bound: int) -> _Number:
    if bound >= _SIGN:
        raise _refusal(node, f"may be too large: numbers go up to {_SIGN - 1:,}.")
    return _Number(word & FULL, bound)


def _mismatch(node: ast.expr, left: _Term, right: _Term) -> InputError:
    kinds = type(left), type(right)
    hint = " To count cards, write len(...)." if set(kinds) == {Cards, _Number} else ""
    return _refusal(node, f"cannot do that with {_KINDS[kinds[0]]} and {_KINDS[kinds[1]]}.{hint}")


def _related(node: ast.expr, sign: ast.cmpop, left: _Term, right: _Term) -> bool:
    match sign, left, right:
        case ast.NotEq(), _, _:
            return no(_related(node, ast.Eq(), left, right))
        case ast.NotIn(), _, _:
            return no(_related(node, ast.In(), left, right))
        case ast.In(), Card() as card, Cards() as cards:
            return cards.__contains__(card)
        case ast.Eq(), _Number(word=one), _Number(word=other):
            return one == other
        case ast.Eq(), Value(), Value() if type(left) is type(right):
            return left == right
        case _, _Number(word=one), _Number(word=other) if type(sign) in _ORDERS:
            return _ORDERS[type(sign)](one ^ _SIGN, other ^ _SIGN)  # words compare without a sign
        case ast.Is() | ast.IsNot(), _, _:
            raise _refusal(node, "is not allowed in a condition. Write == or != for is.")
    raise _mismatch(node, left, right)


def _chosen(node: ast.expr, condition: bool, then: _Term, otherwise: _Term) -> _Term:
    if isinstance(then, _Number) and isinstance(otherwise, _Number):
        word = where(condition, then.word, otherwise.word)
        return _Number(word, max(then.bound, otherwise.bound))
    if isinstance(then, Value) and isinstance(otherwise, Value) and type(then) is type(otherwise):
        pairs = zip(words_of(then), words_of(otherwise), strict=True)
        return type(then)(*(where(condition, one, other) for one, other in pairs))
    raise _mismatch(node, then, otherwise)


def _depth(tree: ast.AST) -> int:
    depth, level = 0, [tree]
    while level:
        depth, level = depth + 1, [child for node in level for child in ast.iter_child_nodes(node)]
    return depth


def _tree(text: str) -> ast.expr:
    if len(text) > MAX_LENGTH:
        raise InputError(f"it has {len(text):,} characters, and the limit is {MAX_LENGTH:,}.")
    if "#" in text:
        raise InputError("it may have no comment.")
    try:
        tree = ast.parse(" ".join(text.split()), mode="eval").body
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        cause = error.msg if isinstance(error, SyntaxError) else "it cannot be read"
        raise InputError(f'{cause}. Write a condition such as "len(north.aces) >= 2".') from None
    if _depth(tree) > MAX_DEPTH:
        raise InputError(f"it is nested more than {MAX_DEPTH} deep.")
    return tree


def holds(expression: str, dealt: FirstCards) -> bool:
    """Whether an expression is true of a deal, whose words may be traced."""
    return _Reader(dealt).truth(_tree(expression))


def checked(text: str) -> str:
    """The expression on one line. Every part of it is read, whatever the cards."""
    try:
        holds(text, FirstCards(0, 0, 0, 0, 0))
    except InputError as error:
        raise InputError(f"In the condition {quoted(text)}: {error}") from None
    return " ".join(text.split())
