"""Registers `Belote-v0` with Gymnasium, whichever of the two packages is imported first.

Importing Gymnasium here would slow every command, and it no longer reads entry points.
"""

import sys
from collections.abc import Sequence
from importlib.machinery import ModuleSpec, PathFinder
from types import ModuleType


def _register(gymnasium: ModuleType) -> None:
    gymnasium.register("Belote-v0", "belote_sim.environments:single_env")


class _RegisteringFinder:
    @staticmethod
    def find_spec(
        name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path) if name == "gymnasium" else None
        if spec and spec.loader:
            run = spec.loader.exec_module

            def run_and_register(module: ModuleType) -> None:
                run(module)
                _register(module)

            vars(spec.loader)["exec_module"] = run_and_register
        return spec


def register_the_environment() -> None:
    if gymnasium := sys.modules.get("gymnasium"):
        _register(gymnasium)
    else:
        sys.meta_path.insert(0, _RegisteringFinder())
