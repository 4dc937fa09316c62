"""No trump and all trump in Contrée: as openings, and as raises of partner's."""

from dataclasses import dataclass

import numpy as np

from belote_sim.engine.deals import Indices, Numbers
from belote_sim.engine.keys import SCORE, margins
from belote_sim.engine.table import Table
from belote_sim.game import calls, chance
from belote_sim.game.auction import PASS
from belote_sim.game.denominations import NO_SUIT
from belote_sim.game.scoring import MADE
from belote_sim.native.words import as_one
from belote_sim.runs.job import Chunk
from belote_sim.stats.rows import Row
from belote_sim.studies.hands.contree import job
from belote_sim.studies.hands.no_suit.tables import added_up, honours_of
from belote_sim.studies.shared.duels.mirrored import Duel

_FEWEST_TOPS = 2  # nobody opens with fewer, and those hands would take most of the time


def chart_of(openings: list[Row]) -> Numbers:
    """By position and cell, the level to open in a suit; 0 for a pass."""
    levels = np.zeros((4, *job.CELLS.values()), np.int64)
    for row in openings:
        levels[row.whole("position") - 1, *map(row.whole, job.CELLS)] = row.whole("opening")
    return levels.reshape(4, -1)


def _gains(turn: job.Turn, at: Indices, named: int, levels: list[int], usual: int) -> Numbers:
    """Those of each level over the `usual` call, added up."""
    keys = np.array([turn.keys_after(at, calls.bid(level, named)) for level in levels])
    made = (SCORE.field(keys, "outcome") == MADE) & (SCORE.field(keys, "taking_team") == 0)
    return added_up(turn.hands[at], named, margins(keys) - turn.margins_after(at, usual), made)


@dataclass
class NoSuitOpeningsJob:
    """N-S's gain by each opening over the call of the suits' `chart`, and by each raise over a
    pass. They are tried at the turns of an `OpeningsJob`."""

    duel: Duel
    chart: Numbers
    chunk_limit: int = 1 << 14

    def play(self, table: Table, numbers: Numbers) -> Chunk:
        turns = list(job.turns_of(table, self.duel, table.deals(chance.FRESH, numbers)))
        openings, raises, all_passed = [], [], np.ones(len(numbers), bool)
        for chart, turn, after, answer in zip(
            self.chart, turns, turns[1:], turns[2:], strict=False
        ):
            is_due = all_passed & (np.asarray(turn.deal.turn) & 1 == 0)
            suits, of_turn = job.best_suits(turn.hands), []
            level = chart[job.cells_of(turn.hands, suits)]
            charted = np.where(level, calls.bid(as_one(level), as_one(suits)), PASS)
            for named in NO_SUIT:
                at = np.flatnonzero(is_due & (honours_of(turn.hands, named)[0] >= _FEWEST_TOPS))
                of_turn.append(_gains(turn, at, named, [*job.OPENINGS], as_one(charted)))
            openings.append(of_turn)

            opened = calls.level_of(as_one(turn.call))
            may_raise = is_due & (opened <= job.HIGHEST_RAISED) & (after.call == PASS)
            levels, of_position = [opened + step for step in job.RAISES], []
            for named in NO_SUIT:
                at = np.flatnonzero(may_raise & (calls.suit_of(as_one(turn.call)) == named))
                of_position.append(_gains(answer, at, named, levels, PASS))
            raises.append(of_position)
            all_passed &= turn.call == PASS
        return Chunk({"openings": np.array(openings), "raises": np.sum(raises, axis=0)})
