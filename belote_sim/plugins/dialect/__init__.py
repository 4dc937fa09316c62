"""The Python that authors write, made fit for Numba: with the same meaning, or with a refusal.

| module | job |
|---|---|
| `sources`, `scopes` | a function's syntax tree, and the names in it |
| `constants`, `reductions`, `rewriting` | what is rewritten in that tree |
| `tables` | lists and dicts that nothing changes |
| `assignment`, `comparisons`, `narrow`, `pipeline` | passes that hold Numba to Python's meaning |
| `linking` | applies all that to a strategy and its helpers |
| `wording`, `refusals`, `survey` | why something does not compile |
| `identity`, `watching`, `causes` | the same function, run as Python |
"""

from functools import cache
from pathlib import Path

from belote_sim.native.cache import digest_of_files


@cache
def dialect_digest() -> str:
    """Part of the key of every compiled strategy. Reading the files imports none of them."""
    return digest_of_files(Path(__file__).parent.glob("*.py"))
