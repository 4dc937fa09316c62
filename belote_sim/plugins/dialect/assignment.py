"""Reading a variable that has no value yet raises in Python. Numba would read zeros."""

import dis
from collections.abc import Sequence

from llvmlite.ir import IRBuilder, Value
from numba import types
from numba.core import ir
from numba.core.analysis import compute_cfg_from_blocks
from numba.core.base import BaseContext
from numba.core.compiler import StateDict
from numba.core.compiler_machinery import FunctionPass, register_pass
from numba.core.ir_utils import build_definitions
from numba.core.typing import Context, Signature
from numba.extending import intrinsic

from belote_sim.native.conditions import require
from belote_sim.native.instructions import Lowering
from belote_sim.native.tracing import Flag


@intrinsic
def _require(typing: Context, is_assigned: types.Type) -> tuple[Signature, Lowering]:
    def lower(
        context: BaseContext, builder: IRBuilder, call: Signature, values: Sequence[Value]
    ) -> Value:
        require(Flag(builder, values[0]), "a variable has no value")
        return context.get_dummy_value()

    return types.none(types.boolean), lower


@register_pass(mutates_CFG=False, analysis_only=False)
class CheckAssignment(FunctionPass):
    """Gives each doubtful variable a flag, which is set with it and checked where it is read."""

    _name = "belote_sim_check_assignment"

    def __init__(self) -> None:
        super().__init__()

    def run_pass(self, state: StateDict) -> bool:
        blocks = state.func_ir.blocks
        doubtful = _doubtful_reads(blocks, exempt=_put_aside_by_comprehensions(state))
        if not doubtful:
            return False
        entry = blocks[min(blocks)]
        names = sorted({name for names in doubtful.values() for name in names})
        flags = {name: entry.scope.redefine("$is_assigned", entry.loc) for name in names}
        for block in blocks.values():
            body = []
            for statement in block.body:
                for name in doubtful.get(id(statement), ()):
                    body += _check_of(flags[name], block.scope, statement.loc)
                body.append(statement)
                if isinstance(statement, ir.Assign) and statement.target.name in flags:
                    body.append(_setting(flags[statement.target.name], True, statement.loc))
            block.body = body
        entry.body[:0] = [_setting(flag, False, entry.loc) for flag in flags.values()]
        state.func_ir._definitions = build_definitions(blocks)
        return True


def _put_aside_by_comprehensions(state: StateDict) -> set[str]:
    """From Python 3.12, a comprehension saves the variables that it hides, assigned or not."""
    instructions = dis.get_instructions(state.func_id.code)
    return {each.argval for each in instructions if each.opname == "LOAD_FAST_AND_CLEAR"}


def _assigned_in(statements: Sequence[ir.Stmt]) -> set[str]:
    return {each.target.name for each in statements if isinstance(each, ir.Assign)}


def _read_by(statement: ir.Stmt) -> set[str]:
    read = statement.value if isinstance(statement, ir.Assign) else statement
    if isinstance(read, ir.Inst):
        return {variable.name for variable in read.list_vars()}
    return {read.name} if isinstance(read, ir.Var) else set()


def _doubtful_reads(blocks: dict[int, ir.Block], exempt: set[str]) -> dict[int, list[str]]:
    """By the id of a statement, the author's variables that it reads and some path leaves unset."""
    graph, assigned = compute_cfg_from_blocks(blocks), {}
    for label, block in blocks.items():
        assigned[label] = {name for name in _assigned_in(block.body) if not name.startswith("$")}
    unset = {label: set[str]() for label in blocks}
    unset[min(blocks)] = set().union(*assigned.values()) - exempt
    waiting = [min(blocks)]
    while waiting:
        label = waiting.pop()
        for following, _ in graph.successors(label):
            if news := unset[label] - assigned[label] - unset[following]:
                unset[following] |= news
                waiting.append(following)
    doubtful = {}
    for label, block in blocks.items():
        for statement in block.body:
            if names := _read_by(statement) & unset[label]:
                doubtful[id(statement)] = sorted(names)
            unset[label] -= _assigned_in([statement])
    return doubtful


def _setting(flag: ir.Var, value: bool, place: ir.Loc) -> ir.Assign:
    return ir.Assign(ir.Const(value, place, use_literal_type=False), flag, place)


def _check_of(flag: ir.Var, scope: ir.Scope, place: ir.Loc) -> list[ir.Assign]:
    function, nothing = scope.make_temp(place), scope.make_temp(place)
    return [
        ir.Assign(ir.Global("require", _require, place), function, place),
        ir.Assign(ir.Expr.call(function, [flag], (), place), nothing, place),
    ]
