"""Plays every legal bid out on the same deals of the other cards."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from belote_sim.engine.contracts import Auctions, Keys, results_of
from belote_sim.engine.counts import Counts
from belote_sim.engine.deals import Deals, Numbers
from belote_sim.engine.keys import SCORE, margins
from belote_sim.engine.matches import after_deals, play_matches
from belote_sim.engine.table import LineUp, Table
from belote_sim.game import chance, scoring
from belote_sim.game.contract import take_code
from belote_sim.notation.bidding import TurnToSpeak
from belote_sim.runner.job import Chunk, Tally
from belote_sim.stats.samples import Ints, Paired
from belote_sim.studies.shared.duels import Duel


@dataclass
class AdviceJob:
    """The seat sits N. Its choices are to pass, and then to take each of `suits`.

    The paired quantities are each choice's margin, and at a match score, each one's win.
    """

    duel: Duel
    turn: TurnToSpeak
    suits: list[int]
    score: tuple[int, int] | None
    chunk_limit: int = 1 << 16

    def play(self, table: Table, numbers: Numbers) -> Chunk:
        us, them, rules = self.duel
        five, face_up, passes = self.turn
        dealt = Deals.numbered(chance.MAIN, numbers).dealt_by(self.turn.dealer)
        dealt = dealt.with_cards(passes & 3, five, face_up)
        dealt = dealt.at_score(*(self.score or (0, 0)))
        auctions = Auctions(table, rules, (us.bidders, them.bidders), dealt)
        # The seat's own pass in round 1 is given, whatever its bidder would have said.
        fitting = np.flatnonzero(auctions.reaching(passes, unless=passes - 4))
        deals = dealt.only(fitting)
        takes = [np.full(len(deals), take_code(passes, suit), np.uint32) for suit in self.suits]
        contracts = [auctions.after_passing(passes, fitting), *takes]
        results = results_of(table, rules, (us.players, them.players), deals, contracts)
        quantities: list[Ints | NDArray[np.bool_]] = [margins(keys) for keys in results]
        if self.score:
            for codes, keys in zip(contracts, results, strict=True):
                held = self._held(table, deals, codes, keys)
                quantities.append(self._wins(table, deals, keys, held))
        tally: Tally = {f"scores {index}": Counts.of(keys) for index, keys in enumerate(results)}
        tally |= {"dealt": np.array([len(numbers)]), "paired": Paired.tally(quantities)}
        return Chunk(tally)

    def _held(self, table: Table, deals: Deals, contracts: Keys, keys: Keys) -> Numbers:
        """The points that each deal leaves to the next, which its key does not tell."""
        us, them, rules = self.duel
        tied = np.flatnonzero(SCORE.field(keys, "outcome") == scoring.HELD)
        again = deals.only(tied).with_contracts(contracts[tied])
        held = np.zeros(len(deals), np.int64)
        played = table.play(rules, [LineUp(players=(us.players, them.players))], again, ["held"])
        held[tied] = played[0, 0]
        return held

    def _wins(self, table: Table, deals: Deals, keys: Keys, held: Numbers) -> NDArray[np.bool_]:
        """Play each match on to its end, with the same later deals for every choice."""
        us, them, rules = self.duel
        ours, theirs = self.score or (0, 0)
        before = scoring.Standing(ours, theirs, 0, min(ours, theirs) >= rules.packed.target)
        after, over = after_deals(rules, before, keys.astype(np.int64), held)
        wins, going_on = np.asarray(after.ns > after.ew), np.flatnonzero(np.logical_not(over))
        standing = scoring.Standing._make(np.asarray(column)[going_on] for column in after)
        start = standing, self.turn.dealer + 1
        ends = play_matches(table, rules, LineUp.of(us, them), deals.numbers[going_on], start=start)
        wins[going_on] = ends.ns > ends.ew
        return wins
