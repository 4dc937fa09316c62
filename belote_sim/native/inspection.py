"""What the optimiser left of a compiled function, read from its LLVM text."""

import re
from graphlib import CycleError, TopologicalSorter
from typing import NamedTuple

from numba.core.compiler import CompileResult

from belote_sim.native.values import fields_of

_BLOCK = re.compile(r"^(\S+):\s+; preds = (.*)$", re.MULTILINE)
# Look-ups, calls, and choices between whole structures, which LLVM cannot put in a vector.
_MORE_THAN_ARITHMETIC = re.compile(r" load |unreachable| call (?!.*@llvm\.)|(phi|select.*) \{")


class Inspected(NamedTuple):
    """A function whose first argument is a `Value`."""

    instructions: int
    words_read: list[int]  # of that value; all of them, if it is handed on whole
    is_plain: bool  # it has branches and arithmetic, but no loop, look-up or call


def inspected(function: CompileResult) -> Inspected:
    symbol = function.fndesc.llvm_func_name
    code = function.library.optimise(symbol).get_function(symbol)
    _, _, value, *_ = code.arguments  # after the places for the result and for an exception
    text, name = str(code), re.escape(str(value).split()[-1]) + r"(?![\w.])"
    taken_out = re.findall(rf"= extractvalue {{[^{{}}]*}} {name}, (\d+)", text)
    is_only_taken_apart = len(re.findall(name, text)) == 1 + len(taken_out)
    every_word = range(len(fields_of(function.signature.args[0].cls)))
    words = sorted(set(map(int, taken_out)) if is_only_taken_apart else every_word)
    is_plain = not (_MORE_THAN_ARITHMETIC.search(text) or _has_loop(text))
    return Inspected(text.count(" = ") - len(_BLOCK.findall(text)), words, is_plain)


def _has_loop(text: str) -> bool:
    before = {f"%{block}": earlier.split(", ") for block, earlier in _BLOCK.findall(text)}
    try:
        TopologicalSorter(before).prepare()
    except CycleError:
        return True
    return False
