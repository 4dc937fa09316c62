import pytest

import belote_sim
from tests.support import write


@pytest.fixture
def run(tmp_path):
    def running(text, **options):
        return belote_sim.run(write(tmp_path / "study.toml", text), seed=1, **options)

    return running
