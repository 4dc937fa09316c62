"""Lets compiled code call a strategy with a view alone, as Python can."""

from collections.abc import Callable, Mapping, Sequence
from types import FunctionType


def positional(function: Callable[..., object]) -> FunctionType:
    """The function with no keyword-only arguments, which Numba cannot compile by signature."""
    assert isinstance(function, FunctionType)
    code = function.__code__
    code = code.replace(co_argcount=code.co_argcount + code.co_kwonlyargcount, co_kwonlyargcount=0)
    return FunctionType(code, function.__globals__, None, None, function.__closure__)


def with_arguments_supplied(
    function: Callable[..., object],
    names: Sequence[str],
    constants: Mapping[str, object],
    scratch: Mapping[str, object],
) -> FunctionType:
    """A function of a view and of `names`, any of which may be left out.

    Numba freezes globals but cannot take an array as a default, so the function is written out:

        def supplied(view_, weights=None, work=None):
            return function_(view_, weights_ if weights is None else weights,
                             work_.copy() if work is None else work)
    """
    usual = {name: f"{name}_.copy()" if name in scratch else f"{name}_" for name in names}
    declared = "".join(f", {name}=None" for name in names)
    passed = "".join(f", {usual[name]} if {name} is None else {name}" for name in names)
    scope = {f"{name}_": value for name, value in {**constants, **scratch}.items()}
    scope |= {"__name__": __name__, "function_": positional(function)}
    exec(f"def supplied(view_{declared}):\n    return function_(view_{passed})", scope)
    supplied = scope["supplied"]
    assert isinstance(supplied, FunctionType)
    return supplied
