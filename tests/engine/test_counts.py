from collections import Counter

import numpy as np

from belote_sim.engine.counts import Counts


def test_counts_equal_a_counter_however_they_are_cut():
    keys = np.random.default_rng(1).integers(0, 60_000, 100_000).astype(np.uint32) * 70_001
    counts = Counts.of(keys[:7]) + Counts.of(keys[7:])
    assert dict(zip(counts.keys.tolist(), counts.counts.tolist(), strict=True)) == Counter(
        keys.tolist()
    )
