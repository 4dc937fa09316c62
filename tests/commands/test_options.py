import pytest

import belote_sim
from belote_sim import InputError


def test_a_run_is_not_overwritten_by_the_word_false(tmp_path):
    first = belote_sim.compare("folk", "never", deals=100, seed=1, out=tmp_path)
    with pytest.raises(InputError, match="overwrite"):
        belote_sim.compare("folk", "always", deals=100, seed=1, out=tmp_path, overwrite="false")
    assert belote_sim.load(tmp_path).margin == first.margin
