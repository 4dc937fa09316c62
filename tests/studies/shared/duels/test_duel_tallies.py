from collections import Counter

import numpy as np

from belote_sim.engine.keys import SCORE
from belote_sim.game.scoring import HELD, PASSED
from belote_sim.studies.shared.duels.duel_tallies import EW_TOOK, FATES, KEY_BITS, tally_duels

DEALS = 3000  # with more distinct results than the first hash table has room for


def plays(chance):
    ns, ew = chance.integers(0, 2600, (2, 2, DEALS))
    outcome = chance.integers(PASSED, HELD + 1, (2, DEALS))
    dealing, taking, bid = chance.integers(0, 2, (3, 2, DEALS))
    teams = {"dealing_team": dealing, "taking_team": taking * (outcome != PASSED)}
    return SCORE.pack(ns=ns, ew=ew, outcome=outcome, bid=bid, **teams).astype(np.uint32)


def test_a_duel_that_starts_from_its_neighbour_is_tallied_as_it_would_be_alone():
    chance = np.random.default_rng(1)
    duels = [plays(chance)]
    for share_changed in (0.1, 0, 1):
        duels.append(np.where(chance.random((2, DEALS)) < share_changed, plays(chance), duels[-1]))
    tally, sums = tally_duels([tuple(duel) for duel in duels])

    results = Counter()
    for index, duel in enumerate(duels):
        home, away = map(SCORE.unpack, duel.astype(np.int64))
        scores = home["ns"] + away["ew"]
        margins = scores - home["ew"] - away["ns"]
        moments = [[DEALS, own.sum(), own @ own] for own in (margins, scores)]
        first, second = (own["outcome"] + EW_TOOK * own["taking_team"] for own in (home, away))
        assert np.array_equal(sums[index], margins)
        assert tally["pairs"][index].tolist() == [np.count_nonzero(margins), *np.ravel(moments)]
        assert np.array_equal(tally["fates"][index], np.bincount(first + FATES * second, None, 64))
        as_ns = {"ns": away["ew"], "ew": away["ns"], "dealing_team": 1 - away["dealing_team"]}
        as_ns["taking_team"] = (away["outcome"] != PASSED) - away["taking_team"]
        for own in (home, away | as_ns):
            results.update((SCORE.pack(**own | {"bid": 0}) | index << KEY_BITS).tolist())
    counted = zip(tally["scores"].keys.tolist(), tally["scores"].counts.tolist(), strict=True)
    assert list(counted) == sorted(results.items())
