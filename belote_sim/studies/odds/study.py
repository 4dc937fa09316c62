"""Counts or samples where the unseen cards are."""

from dataclasses import dataclass
from functools import partial
from typing import NamedTuple, TypedDict

import numpy as np

from belote_sim.beliefs.history import History
from belote_sim.beliefs.reading import Reader
from belote_sim.commands.study import Study
from belote_sim.engine.deals import Numbers
from belote_sim.engine.table import Table
from belote_sim.errors import unknown
from belote_sim.fields import Named
from belote_sim.game import denominations
from belote_sim.game.contree import CONTREE
from belote_sim.game.face_up import FACE_UP
from belote_sim.notation.cards import sorted_cards, write_card, write_cards, write_suit
from belote_sim.notation.direction import always_differ
from belote_sim.notation.rules import Rules
from belote_sim.plugins.catalogue import Catalogue
from belote_sim.runs.job import Chunk, Tally
from belote_sim.runs.session import Session, Stage
from belote_sim.stats.estimate import Estimate, estimate
from belote_sim.stats.rows import Row
from belote_sim.studies.odds import Odds
from belote_sim.studies.odds.counting import (
    Census,
    SuitSplit,
    count_deals,
    exact_census,
    watched_suits,
)
from belote_sim.studies.odds.result import OddsResult, TrumpSplit
from belote_sim.studies.shared.advice.at_score import read_score, write_score
from belote_sim.studies.shared.advice.batches import (
    Batches,
    Pools,
    parse_worlds,
    tally_of_batches,
    tally_of_pool,
)
from belote_sim.studies.shared.advice.company import Company, TheOthers, asking, refuse_the_others
from belote_sim.studies.shared.advice.position import read_position, view_in
from belote_sim.studies.shared.advice.results import OddMove
from belote_sim.views.playing import PlayView
from belote_sim.views.words import word_of
from belote_sim.views.worlds import hidden_from, stream_of

INFERENCES = NOTHING, BIDS, ALL = ("none", "bids", "all")


class _OfNoSuit(TypedDict, total=False):
    suit_splits: Named[list[TrumpSplit]]


class _Chances(NamedTuple):
    worlds: int
    holds: dict[int, list[Estimate]]
    splits: dict[SuitSplit, Estimate]
    fits_teams: bool
    never_chosen: list[OddMove]


@dataclass
class OddsJob:
    """Each number is a batch of `size` worlds. It counts those in which each seat holds each of
    `cards`, and then those with each of `splits`."""

    reader: Reader
    view: PlayView
    rules: Rules
    size: int
    cards: list[int]
    splits: list[SuitSplit]
    chunk_limit: int = 1

    def play(self, table: Table, numbers: Numbers) -> Chunk:
        return tally_of_batches(partial(self._batch, table), numbers)

    def _batch(self, table: Table, number: int) -> Tally:
        stream = stream_of(self.view, number)
        likely = self.reader.likely(asking(table, self.rules), self.size, stream)
        lengths = {suit: np.bitwise_count(likely.hands & suit).T for suit, _ in self.splits}
        events = [hand & card != 0 for card in self.cards for hand in likely.hands]
        events += [(lengths[suit] == split).all(axis=1) for suit, split in self.splits]
        counts = np.sum(events, axis=1, dtype=np.int64)
        return {"counts": counts, **tally_of_pool(self.reader.history, likely)}


def _exactly(ways: int, all_ways: int) -> Estimate:
    return estimate(ways / all_ways, ways / all_ways, ways / all_ways)


def _counted(census: Census) -> _Chances:
    return _Chances(
        census.ways,
        {card: [_exactly(n, census.ways) for n in ways] for card, ways in census.holds.items()},
        {split: _exactly(ways, census.ways) for split, ways in census.splits.items()},
        fits_teams=True,
        never_chosen=[],
    )


class OddsStudy(Study[OddsResult]):
    auctions = FACE_UP, CONTREE

    def __init__(self, request: Odds, catalogue: Catalogue) -> None:
        super().__init__(request, catalogue, request.rules)
        self.deal, position = read_position(request, self.rules, always_differ)
        self.infer = str(request.infer).strip().lower()
        if self.infer not in INFERENCES:
            raise unknown("value of infer", request.infer, INFERENCES)
        self.company, self.score = None, read_score(request.score, self.rules)
        if self.infer == NOTHING:
            refuse_the_others(request, self.catalogue, "infer none")
        else:
            self.company = Company.named_in(request, self)
            self.arguments["score"] = write_score(self.score)
        worlds = parse_worlds(request.worlds)
        self.batches = Batches.covering(worlds)
        self.arguments |= position | {"infer": self.infer, "worlds": worlds}

    def _sampled(self, session: Session, view: PlayView) -> _Chances:
        possible, history = count_deals(hidden_from(view)), History([view])
        reader = Reader(history, (), ())
        if self.company:
            reader = self.company.reader(history, self.rules, reads_play=self.infer == ALL)
        events = list(possible.holds), sorted(possible.splits)
        job = OddsJob(reader, view, self.rules, self.batches.size, *events)
        tally = session.play(
            Stage(f"batches of {job.size}", "batches of worlds"), job, self.batches.count
        )
        counts, pools = iter(tally["counts"].tolist()), Pools(tally)

        def next_chance(ways: int) -> Estimate:
            count = next(counts)
            return (
                _exactly(ways, possible.ways) if ways in (0, possible.ways) else pools.share(count)
            )

        holds = {card: list(map(next_chance, possible.holds[card])) for card in job.cards}
        splits = {split: next_chance(possible.splits[split]) for split in job.splits}
        never = pools.never_chosen(history, self.rules.seating.names)
        return _Chances(pools.worlds, holds, splits, pools.fit, never)

    def play(self, session: Session) -> OddsResult:
        view, trumps = view_in(self.deal, session.table.seed, self.score), self.deal.trumps
        census = exact_census(hidden_from(view)) if self.infer == NOTHING else None
        chances = _counted(census) if census else self._sampled(session, view)
        names = self.rules.seating.names
        others = [names[seat] for seat in (view.left, view.partner, view.right)]
        unseen, ruffs = word_of(view.unseen), denominations.ruffing(trumps)
        in_order = [*sorted_cards(unseen & ruffs, trumps), *sorted_cards(unseen & ~ruffs, trumps)]
        holds = Named(
            {
                write_card(card): Named(zip(others, chances.holds[card], strict=True))
                for card in in_order
            }
        )
        likeliest = sorted(
            chances.splits.items(), key=lambda item: (-(item[1].value or 0), item[0])
        )
        splits: dict[str, list[TrumpSplit]] = {write_suit(s): [] for s in watched_suits(trumps)}
        for (suit, split), chance in likeliest:
            by_seat = Named(zip(others, split, strict=True))
            splits[write_suit(suit)].append(TrumpSplit(split=by_seat, chance=chance))
        return OddsResult(
            infer=self.infer,
            exact=census is not None,
            worlds=chances.worlds,
            seat=names[view.seat],
            hand=write_cards(word_of(view.hand), trumps),
            trumps=write_suit(trumps),
            score=write_score(self.score),
            **(self.company.described() if self.company else TheOthers()),
            fits_teams=chances.fits_teams,
            never_chosen=chances.never_chosen,
            holds=holds,
            trump_splits=splits.get(write_suit(trumps), []),
            holders=[
                Row.of(card=card, seat=seat, chance=chance)
                for card, by_seat in holds.items()
                for seat, chance in by_seat.items()
            ],
            splits=[
                Row.of(**({} if ruffs else {"suit": suit}), **each.split, chance=each.chance)
                for suit, ways in splits.items()
                for each in ways
            ],
            **(_OfNoSuit() if ruffs else _OfNoSuit(suit_splits=Named(splits))),
        )
