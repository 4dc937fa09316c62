"""A typical position of a situation, judged on what its seat knew.

The candidates are simply the first on which the two differed. Each is valued over many ways that
the hidden cards may have lain, so how they really lay plays no part. The one that is shown is then
valued again, on other worlds.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from belote_sim.beliefs.history import History
from belote_sim.beliefs.reading import Reader
from belote_sim.game import chance, pack, starts
from belote_sim.game.deal import Deal
from belote_sim.plugins.definition import Role, Strategy
from belote_sim.plugins.teams import Team
from belote_sim.stats.estimate import Estimate, surely_above
from belote_sim.stats.samples import Sample, moments
from belote_sim.studies.explain.job import Choices, choices_in, played
from belote_sim.studies.explain.yardstick import Positions, Yardstick, strategy_at
from belote_sim.studies.shared.advice.company import asking
from belote_sim.studies.shared.duels.stakes import stakes_of
from belote_sim.views.open import deal_in
from belote_sim.views.playing import play_view
from belote_sim.views.worlds import stream_of

CANDIDATES = 8
_SCREENING = 8  # a candidate gets this many times fewer worlds than the position that is shown
_SHUFFLES_A_WORLD = 20  # for a call, since only those that explain the earlier calls are kept


@dataclass(frozen=True)
class Disagreement:
    role: Role
    number: int
    deal: Deal  # before the move
    chose: int
    better: int


def _each_of(choices: Choices) -> Iterator[Disagreement]:
    for index, number in enumerate(choices.positions.numbers.tolist()):
        deal = choices.positions.only(np.array([index])).state
        for name, field in vars(deal).items():
            words = [int(np.ravel(word)[0]) for word in (field if type(field) is list else [field])]
            setattr(deal, name, words if type(field) is list else words[0])
        chose, better = int(choices.chose[index]), int(choices.better[index])
        yield Disagreement(choices.role, number, deal, chose, better)


def candidates(
    yardstick: Yardstick, team: Team, cells: Sequence[int], deals: int
) -> dict[int, list[Disagreement]]:
    """The first of each cell, among so many deals."""
    found: dict[int, list[Disagreement]] = {cell: [] for cell in cells}
    numbers = np.arange(deals)
    for side in range(2):
        end = played(yardstick, team, side, numbers)
        for choices in map(Choices.differing, choices_in(yardstick, side, numbers, end)):
            for cell in cells:
                first = np.flatnonzero(choices.cells == cell)[:CANDIDATES]
                found[cell] += _each_of(choices.only(first))
    return {cell: sorted(own, key=lambda d: d.number)[:CANDIDATES] for cell, own in found.items()}


@dataclass(frozen=True)
class Judge:
    yardstick: Yardstick
    team: Team
    worlds: int

    def typical(self, found: list[Disagreement]) -> tuple[Disagreement, Estimate] | None:
        """Half of their loss is in positions that are at least as bad. If that one is not clearly
        a mistake, it is the next worse that is."""
        losses = [self._loss(each, self.worlds // _SCREENING, salt=0).value or 0 for each in found]
        ranked = np.argsort(np.negative(losses), kind="stable")
        reached = np.maximum(losses, 0)[ranked].cumsum()
        middle = int(np.searchsorted(reached, reached[-1] / 2)) if found else -1
        for index in reversed(ranked[: middle + 1].tolist()):
            if surely_above(loss := self._loss(found[index], self.worlds, salt=1), 0):
                return found[index], loss
        return None

    def _loss(self, at: Disagreement, count: int, salt: int) -> Estimate:
        draw = self._before_a_call if at.role == "bidder" else self._before_a_card
        worlds = draw(at.deal, count, salt)
        better, chosen = (
            self.yardstick.margins_after(at.role, worlds, np.full(len(worlds.numbers), move))
            for move in (at.better, at.chose)
        )
        losses = chosen - better if at.deal.turn & 1 else better - chosen
        return Sample(*moments(losses), stakes_of(self.yardstick.rules).swing).estimate()

    def _bidder(self, deal: Deal, seat: int) -> Strategy:
        """The one by which a seat's calls are read. One with memory cannot be asked out of turn."""
        rules = self.yardstick.rules
        own = strategy_at(rules, self.team, "bidder", seat)
        if seat == deal.turn ^ 2 and not own.definition.has_memory:
            return own
        return strategy_at(rules, self.yardstick.team, "bidder", seat)

    def _before_a_card(self, deal: Deal, count: int, salt: int) -> Positions:
        table, rules, view = self.yardstick.table, self.yardstick.rules, play_view(deal)
        history = History([view])
        bidders = [self._bidder(deal, seat) for seat in history.others]
        players = [strategy_at(rules, self.yardstick.team, "player", s) for s in history.others]
        reader = Reader(history, bidders, players)
        worlds = deal_in(reader.likely(asking(table, rules), count, stream_of(view, salt)).worlds)
        numbers = salt * self.worlds + np.arange(count)
        starts.give_streams(worlds, table.seed, numbers)  # type: ignore[arg-type]
        return Positions(numbers, worlds)

    def _before_a_call(self, deal: Deal, count: int, salt: int) -> Positions:
        table, rules = self.yardstick.table, self.yardstick.rules
        auction, own = rules.auction, deal.first_cards(deal.turn)
        numbers = np.arange(_SHUFFLES_A_WORLD * count) + salt * _SHUFFLES_A_WORLD * self.worlds
        state = starts.shuffled(rules.packed, table.seed, chance.FRESH, numbers)
        for place, cards in ((deal.position_of(deal.turn), own), (pack.FACE_UP, deal.face_up)):
            state.pack = pack.with_cards_at(state.pack, place, cards, cards.bit_count())
        state.dealer = deal.dealer
        auction.open(state)
        worlds = Positions(numbers, state)
        for call in auction.calls(deal):
            if (seat := worlds.state.turn) != deal.turn:
                bidding = replace(self.yardstick, team=self._alone(self._bidder(deal, seat)))
                worlds = worlds.only(worlds.where(bidding.choices("bidder", worlds) == call))
            auction.take(worlds.state, call)
        return worlds.only(np.arange(min(count, len(worlds.numbers))))

    def _alone(self, bidder: Strategy) -> Team:
        return Team.of(bidder, self.yardstick.team.players.first)
