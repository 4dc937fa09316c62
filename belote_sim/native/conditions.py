"""What branch-free code may ask of a condition, besides choosing by it with `where`."""

import numpy as np


def settled(condition: object) -> bool | None:
    """Its truth, if that is known now and the same for every item of an array. Otherwise None."""
    if isinstance(condition, int | np.bool_):
        return bool(condition)
    if isinstance(condition, np.ndarray) and (condition.all() or not condition.any()):
        return bool(condition.all())
    return None


def require(condition: object, complaint: str) -> None:
    """Raise a `ValueError` unless the condition holds.

    Compiled code keeps no message: it only fails, and whoever called it runs it again as Python.
    """
    if isinstance(condition, int | np.bool_ | np.ndarray):
        if not np.all(condition):
            raise ValueError(complaint)
        return
    from numba.core.callconv import RETCODE_EXC

    from belote_sim.native.tracing import Flag

    assert isinstance(condition, Flag)
    builder = condition.builder
    with builder.if_then(builder.not_(condition.value), likely=False):
        builder.ret(RETCODE_EXC)
