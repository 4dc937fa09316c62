import pytest

from tests.support import ROOT
from tests.support.studies import margin

OLD = f"old={ROOT / 'tests/released/0.1.0/old_network/learned.py'}"


@pytest.mark.slow
def test_learned_and_search_beat_the_network_of_the_first_release():
    assert margin("learned", "old.learned", deals="60k", load=OLD).low > 0
    assert margin("search:worlds=64", "old.learned", deals=1500, load=OLD).low > 2
