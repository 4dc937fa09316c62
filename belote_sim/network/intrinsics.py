"""The network's vector code, as compiled code calls it.

It is written in `instructions`, which loads Numba and is imported only to compile.
"""

from belote_sim.native.values import Intrinsic


def _instruction(name: str) -> Intrinsic:
    def build() -> object:
        # An import statement, since that is what the key of a caller's code follows.
        from belote_sim.network import instructions

        return getattr(instructions, name)

    return Intrinsic(build)


feature_at = _instruction("feature_at")
note_view = _instruction("note_view")
value_slots = _instruction("value_slots")
write_features = _instruction("write_features")
