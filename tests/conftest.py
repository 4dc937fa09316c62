import os
from pathlib import Path

# The tests' throwaway strategies stay out of the user's own cache.
os.environ.setdefault("BELOTE_SIM_CACHE", str(Path(__file__).parents[1] / ".compile_cache"))
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

from hypothesis import settings

settings.register_profile("quick", derandomize=True, max_examples=200, deadline=None, database=None)
settings.load_profile("quick")
