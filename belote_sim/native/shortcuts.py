"""Spares Numba work whose result is known. None of this changes what the code does."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache
from importlib import import_module

from numba import types
from numba.core.registry import cpu_target
from numba.core.typing import Signature
from numba.core.utils import OPERATORS_TO_BUILTINS
from numba.np import linalg

_SCALAR = types.Number | types.Boolean
_resolve = cpu_target.typing_context.resolve_function_type


@contextmanager
def _replaced(owner: object, name: str, function: Callable[..., object]) -> Iterator[None]:
    usual = getattr(owner, name)
    setattr(owner, name, function)
    try:
        yield
    finally:
        setattr(owner, name, usual)


@cache
def _operator_type(function: types.Type, operands: tuple[types.Type, ...]) -> Signature | None:
    return _resolve(function, operands, {})


def _call_type(
    function: types.Type, given: Sequence[types.Type], named: Mapping[str, types.Type]
) -> Signature | None:
    """Numba tries each `+` against every rule that it has, NumPy's too, and many times over."""
    is_operator = (
        isinstance(function, types.Function) and function.typing_key in OPERATORS_TO_BUILTINS
    )
    if is_operator and all(isinstance(kind, _SCALAR) for kind in given):
        return _operator_type(function, tuple(given))
    return _resolve(function, given, named)


@contextmanager
def taken() -> Iterator[None]:
    """Hold Numba's lock."""
    # It imports SciPy's linear algebra only to see that it is there, as it is wherever we are.
    with _replaced(linalg, "ensure_blas", lambda: None):
        import_module("numba.np.arraymath")
    with _replaced(cpu_target.typing_context, "resolve_function_type", _call_type):
        yield
