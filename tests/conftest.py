import os
import shutil
from pathlib import Path

# The tests' throwaway strategies stay out of the user's own cache.
os.environ.setdefault("BELOTE_SIM_CACHE", str(Path(__file__).parents[1] / ".compile_cache"))
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
os.environ.pop("PYTHONUNBUFFERED", None)  # commands buffer their output, as they do for users

import pytest
from hypothesis import settings

pytest.register_assert_rewrite("tests.support")
settings.register_profile("quick", derandomize=True, max_examples=200, deadline=None, database=None)
settings.load_profile("quick")


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    names = ("chromium", "chromium-browser", "google-chrome")
    path = next(filter(None, map(shutil.which, names)), None)
    if path is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(
            "no Chromium on PATH to open reports in"
        )
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)
