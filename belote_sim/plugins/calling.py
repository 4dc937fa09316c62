"""Lets compiled code call a strategy with a view alone, as Python can."""

from collections.abc import Callable, Collection, Mapping
from types import FunctionType

from belote_sim.plugins.dialect.sources import all_positional


def positional(function: Callable[..., object]) -> FunctionType:
    """The function with no defaults, and no keyword-only arguments."""
    assert isinstance(function, FunctionType)
    code = all_positional(function.__code__)
    return FunctionType(code, function.__globals__, None, None, function.__closure__)


def with_arguments_supplied(
    function: Callable[..., object],
    names: Collection[str],
    scratch: Collection[str],
) -> FunctionType:
    """A function of a view and of `names`, any of which may be left out once `supply` has run.

    Numba freezes globals but cannot take an array as a default, so the function is written out:

        def supplied(view_, weights=None, work=None):
            return function_(view_, weights_ if weights is None else weights,
                             work_.copy() if work is None else work)
    """
    usual = {name: f"{name}_.copy()" if name in scratch else f"{name}_" for name in names}
    declared = "".join(f", {name}=None" for name in names)
    passed = "".join(f", {usual[name]} if {name} is None else {name}" for name in names)
    scope = {"__name__": __name__, "function_": positional(function)}
    exec(f"def supplied(view_{declared}):\n    return function_(view_{passed})", scope)
    supplied = scope["supplied"]
    assert isinstance(supplied, FunctionType)
    return supplied


def supply(supplied: Callable[..., object], values: Mapping[str, object]) -> None:
    """Set what such a function passes for the arguments that are left out."""
    supplied.__globals__.update({f"{name}_": value for name, value in values.items()})
