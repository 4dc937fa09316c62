"""What kernels need and Numba does not offer. Only compiled code can call these.

Their instructions are in `instructions`, which loads Numba and is imported only to compile.
"""

from collections.abc import Callable

from belote_sim.native.values import CompiledOnly, Intrinsic, Pointer


def _instruction(name: str) -> Callable[[], object]:
    def build() -> object:
        from belote_sim.native import instructions

        return getattr(instructions, name)

    return build


# The place of the lowest and of the highest set bit, which must exist.
lowest_place = Intrinsic(_instruction("lowest_place"))
highest_place = Intrinsic(_instruction("highest_place"))
bit_count = Intrinsic(_instruction("bit_count"))

# `call_routine(address, frame)` calls another routine.
call_routine = Intrinsic(_instruction("call_routine"))

# The data of an array, as a pointer that is cheap to pass and to index.
pointer_to: CompiledOnly[Pointer] = CompiledOnly(_instruction("pointer_to"))


def stack_memory(bits: int, size: int) -> CompiledOnly[Pointer]:
    """`memory(0)` gives `size` uninitialised integers that last until the caller returns."""

    def build() -> object:
        from belote_sim.native import instructions

        return instructions.stack_memory(bits, size)

    return CompiledOnly(build)
