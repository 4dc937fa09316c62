import os
import sys
from importlib import import_module

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

from benchmarks.measuring import machine

USUAL = [
    "engine",
    "chosen",
    "parts",
    "growth",
    "start_up",
    "studies",
    "reports",
    "solver",
    "bots",
    "environment",
    "cluster",
]

if __name__ == "__main__":
    print(machine())
    for name in sys.argv[1:] or USUAL:
        module = import_module(f"benchmarks.{name}")
        print(f"\n{name}: {str(module.__doc__).splitlines()[0]}")
        module.main()
