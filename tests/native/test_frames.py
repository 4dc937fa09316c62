import platform

import pytest
from llvmlite import ir

from belote_sim.native import compiler
from belote_sim.native.cache import Routine


@pytest.mark.skipif(platform.machine() != "x86_64", reason="only wide vectors need it")
def test_machine_code_aligns_its_stack_to_a_cache_line_however_deep_it_is_called():
    def stack_pointer(context, builder, arguments):
        read = ir.Function(builder.module, ir.FunctionType(ir.PointerType(), []), "llvm.stacksave")
        return builder.ptrtoint(builder.call(read, []), ir.IntType(64))

    def called_at(depth):  # a generator is resumed through C, so each level moves the stack
        return next(called_at(depth - 1) for _ in [0]) if depth else routine.call(None)

    with compiler.compiling():
        routine = Routine(compiler.entry_point([], stack_pointer))
    pointers = {called_at(depth) for depth in range(8)}
    assert len(pointers) == 8
    assert {pointer % 64 for pointer in pointers} == {0}
