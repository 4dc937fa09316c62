"""Counts or samples where the unseen cards are."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from belote_sim.commands.study import Study
from belote_sim.engine.deals import Numbers
from belote_sim.engine.table import Table
from belote_sim.errors import unknown
from belote_sim.fields import Named
from belote_sim.notation.cards import sorted_cards, write_card, write_cards, write_suit
from belote_sim.notation.direction import always_differ
from belote_sim.plugins.catalogue import Catalogue
from belote_sim.runs.job import Chunk
from belote_sim.runs.session import Session, Stage
from belote_sim.stats.estimate import Estimate, estimate
from belote_sim.stats.rows import Row
from belote_sim.stats.samples import Sample
from belote_sim.studies.odds import Odds
from belote_sim.studies.odds.counting import Census, Split, count_deals, exact_census
from belote_sim.studies.odds.result import OddsResult, TrumpSplit
from belote_sim.studies.shared.advice.batches import Batches, parse_worlds
from belote_sim.studies.shared.advice.options import REFERENCE_TEAM
from belote_sim.studies.shared.advice.position import read_position, view_in
from belote_sim.views.playing import PlayView
from belote_sim.views.words import word_of
from belote_sim.views.worlds import hidden_from

INFERENCES = NOTHING, BIDS, ALL = ("none", "bids", "all")


class _Chances(NamedTuple):
    worlds: int
    holds: dict[int, list[Estimate]]
    splits: dict[Split, Estimate]


@dataclass
class OddsJob:
    """Its events are that each seat holds each of `cards`, and then each of `splits`. It tallies
    each event's count in a batch, and the square of that."""

    view: PlayView
    batches: Batches
    infer: str
    cards: list[int]
    splits: list[Split]
    chunk_limit: int = 64

    def play(self, table: Table, numbers: Numbers) -> Chunk:
        hands = self.batches.hands(self.view, numbers, self.infer != NOTHING, self.infer == ALL)
        trumps = np.bitwise_count(hands & word_of(self.view.trumps)).T
        events = [hand & card != 0 for card in self.cards for hand in hands]
        events += [(trumps == split).all(axis=1) for split in self.splits]
        counts = self.batches.totals(np.array(events))
        return Chunk({"sums": np.column_stack([counts.sum(axis=1), (counts**2).sum(axis=1)])})


def _exactly(ways: int, all_ways: int) -> Estimate:
    return estimate(ways / all_ways, ways / all_ways, ways / all_ways)


def _counted(census: Census) -> _Chances:
    return _Chances(
        census.ways,
        {card: [_exactly(n, census.ways) for n in ways] for card, ways in census.holds.items()},
        {split: _exactly(ways, census.ways) for split, ways in census.splits.items()},
    )


class OddsStudy(Study[OddsResult]):
    def __init__(self, request: Odds, catalogue: Catalogue) -> None:
        super().__init__(request, catalogue, request.rules)
        self.deal, position = read_position(request, self.rules, always_differ)
        self.infer = str(request.infer).strip().lower()
        if self.infer not in INFERENCES:
            raise unknown("value of infer", request.infer, INFERENCES)
        if self.infer != NOTHING:  # the beliefs rest on this team, so a saved run must know it
            self.teams.append(catalogue.team(REFERENCE_TEAM))
        worlds = parse_worlds(request.worlds)
        self.batches = Batches.covering(worlds)
        self.arguments |= position | {"infer": self.infer, "worlds": worlds}

    def _sampled(self, session: Session, view: PlayView) -> _Chances:
        possible, batches = count_deals(hidden_from(view)), self.batches
        job = OddsJob(view, batches, self.infer, list(possible.holds), sorted(possible.splits))
        stage = Stage(f"batches of {batches.size}", "batches of worlds")
        sums = iter(session.play(stage, job, batches.count)["sums"].tolist())
        done = session.done(stage)

        def next_chance(ways: int) -> Estimate:
            total, squares = next(sums)
            if ways in (0, possible.ways):
                return _exactly(ways, possible.ways)
            return batches.share(Sample(done, total, squares, 1))

        holds = {card: list(map(next_chance, possible.holds[card])) for card in job.cards}
        splits = {split: next_chance(possible.splits[split]) for split in job.splits}
        return _Chances(done * batches.size, holds, splits)

    def play(self, session: Session) -> OddsResult:
        view, trumps = view_in(self.deal, session.table.seed), self.deal.trumps
        census = exact_census(hidden_from(view)) if self.infer == NOTHING else None
        chances = _counted(census) if census else self._sampled(session, view)
        names = self.rules.seating.names
        others = [names[seat] for seat in (view.left, view.partner, view.right)]
        unseen = word_of(view.unseen)
        in_order = [*sorted_cards(unseen & trumps, trumps), *sorted_cards(unseen & ~trumps)]
        holds = Named(
            {
                write_card(card): Named(zip(others, chances.holds[card], strict=True))
                for card in in_order
            }
        )
        likeliest = sorted(
            chances.splits.items(), key=lambda item: (-(item[1].value or 0), item[0])
        )
        splits = [
            TrumpSplit(split=Named(zip(others, split, strict=True)), chance=chance)
            for split, chance in likeliest
        ]
        return OddsResult(
            infer=self.infer,
            exact=census is not None,
            worlds=chances.worlds,
            seat=names[view.seat],
            hand=write_cards(word_of(view.hand), trumps),
            trumps=write_suit(trumps),
            holds=holds,
            trump_splits=splits,
            holders=[
                Row.of(card=card, seat=seat, chance=chance)
                for card, by_seat in holds.items()
                for seat, chance in by_seat.items()
            ],
            splits=[Row.of(**each.split, chance=each.chance) for each in splits],
        )
