"""The network's vector code, as compiled code calls it.

It is written in `instructions` and `addresses`, which load Numba and are imported only to compile.
"""

from belote_sim.native.values import CompiledOnly, Intrinsic, Pointer


def _instruction(name: str) -> Intrinsic:
    def build() -> object:
        # An import statement, since that is what the key of a caller's code follows.
        from belote_sim.network import instructions

        return getattr(instructions, name)

    return Intrinsic(build)


def _of_addresses(name: str) -> Intrinsic:
    def build() -> object:
        from belote_sim.network import addresses

        return getattr(addresses, name)

    return Intrinsic(build)


note_view = _instruction("note_view")
value_group = _instruction("value_group")
value_view = _instruction("value_view")
write_features = _instruction("write_features")

address_of_array = _of_addresses("address_of_array")
is_writable = _of_addresses("is_writable")
words_at: CompiledOnly[Pointer] = CompiledOnly(_of_addresses("words_at").build)
