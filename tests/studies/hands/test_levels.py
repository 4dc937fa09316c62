import numpy as np

from belote_sim.engine.table import Table
from belote_sim.notation.rules import parse_rules
from belote_sim.plugins.catalogue import Catalogue
from belote_sim.studies.hands.job import HandsJob
from belote_sim.studies.hands.levels import LevelJob
from belote_sim.studies.shared.advice.takes import COUNTED
from belote_sim.studies.shared.duels.mirrored import Duel


def test_a_level_has_the_same_turns_but_the_seat_that_bids_still_plays_as_its_own_team():
    strong, weak = map(Catalogue().team, ("folk+learned", "folk+greedy"))
    table, numbers = Table(1, [strong, weak]), np.arange(3000)

    def job_of(team):
        duel = Duel(team, team, parse_rules("classic"))
        return HandsJob(duel, dict.fromkeys(COUNTED, 1), score=None, keep=False)

    jobs = job_of(weak), LevelJob(job_of(weak), weak), LevelJob(job_of(strong), weak)
    all_weak, weak_asker, strong_asker = (job.play(table, numbers).tally["belote"] for job in jobs)
    assert (weak_asker == all_weak).all()
    assert (strong_asker[..., 0] == all_weak[..., 0]).all()
    assert strong_asker[..., 3].sum() > 1.05 * all_weak[..., 3].sum()  # the takes that are made
