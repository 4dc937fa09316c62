"""How each team's contracts went, by level and by kind: what is counted, and its tables."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TypedDict

import numpy as np

from belote_sim.commands.result import Frame, Result
from belote_sim.engine.counts import Counts
from belote_sim.engine.deals import Numbers
from belote_sim.engine.keys import BID, DOUBLE, KIND, NO_GAIN, NO_LEAD, swapped
from belote_sim.engine.table import LineUp, Table
from belote_sim.game import chance, denominations
from belote_sim.game.calls import LEVELS
from belote_sim.game.scoring import CAPOT_BONUS, DEAL_POINTS, FAILED, MADE
from belote_sim.notation.rules import Rules
from belote_sim.plugins.teams import Team
from belote_sim.runs.job import Chunk, Tally
from belote_sim.runs.session import NotPlayed, Session, Stage
from belote_sim.runs.storage.identity import digest
from belote_sim.stats.rows import Row
from belote_sim.stats.samples import rate
from belote_sim.studies.shared.duels.mirrored import Duel
from belote_sim.studies.shared.duels.outcomes import Marks, Outcomes, Scores
from belote_sim.studies.shared.duels.stakes import stakes_of

_LAYOUTS = {"take_key": BID, "double_key": DOUBLE, "kind_key": KIND}
MOST_DEALS = 100_000  # they give a level that is bid on one deal in a hundred to within 6 %


class ResultWithContracts(Result):
    """Under Contrée's auction, it has three more tables, and under `contracts=all` one."""

    contracts: Frame | None = None
    """For each team: its contracts, how many were made and doubled, and what they earned; and its
    doubles, how many won or were redoubled, and what they earned."""
    levels: Frame | None = None
    """The same for each level. A capot bid has the level 250."""
    level_points: Frame | None = None
    """How often each team's taker won each number of trick points, at each level."""
    kinds: Frame | None = None
    """For each team and each `kind` (suit, no trump, all trump): its contracts, how many were made,
    doubled or ended in its capot, the taker's trick points, and what they earned."""


class ContractTables(TypedDict, total=False):
    contracts: Frame
    levels: Frame
    level_points: Frame
    kinds: Frame


Contracts = Mapping[str, Counts]
"""The counted keys of a team's deals, in which it is team 0."""


def keys_of(rules: Rules) -> tuple[str, ...]:
    """The fields of `Lane` that its tables are made of."""
    of_levels = ("score_key", "take_key", "double_key") if rules.packed.is_contree else ()
    return (*of_levels, "kind_key") if rules.has_all_contracts else of_levels


def _of_opponents(counted: Contracts) -> Contracts:
    def theirs(name: str, own: Counts) -> Counts:
        if name == "score_key":
            return Counts.summed(swapped(own.keys), own.counts)
        return Counts.summed(own.keys ^ _LAYOUTS[name].mask("taking_team"), own.counts)

    return {name: theirs(name, own) for name, own in counted.items()}


class _Reader:
    def __init__(self, counted: Contracts, rules: Rules) -> None:
        swing = stakes_of(rules).swing
        self._scores = Scores(counted["score_key"], swing)
        self._bids = Outcomes(counted["take_key"], BID, swing)
        self._doubles = Outcomes(counted["double_key"], DOUBLE, swing)

    def figures(self, rungs: Sequence[int]) -> Row:
        """Of the contracts at these rungs."""
        scores, bids, doubles = self._scores, self._bids, self._doubles

        def taken_by(team: int, outcomes: Outcomes, field: str = "rung") -> Marks:
            return outcomes.taken_by(team) & np.isin(getattr(outcomes, field), rungs)

        own, doubled = taken_by(0, bids), taken_by(1, doubles)
        return Row.of(
            deals=bids.total,
            contracts=bids.count(own),
            bid_rate=bids.rate(own),
            made_rate=bids.rate(bids.outcome == MADE, own),
            doubled_rate=bids.rate(bids.doubling > 0, own),
            taker_margin=scores.mean(scores.margin, taken_by(0, scores, "bid")),
            doubles=doubles.count(doubled),
            double_rate=rate(doubles.count(doubled), bids.count(taken_by(1, bids))),
            defeated_rate=doubles.rate(doubles.outcome == FAILED, doubled),
            redoubled_rate=doubles.rate(doubles.doubling == 2, doubled),
            double_gain=doubles.mean(doubles.gain - NO_GAIN, doubled),
        )

    def points(self) -> list[Row]:
        bids, own = self._bids, self._bids.taken_by(0)
        counted = Counts.summed(bids.rung[own] << 8 | bids.taker_points[own], bids.counts[own])
        return [
            Row.of(level=LEVELS[key >> 8], taker_points=key & 0xFF, contracts=count)
            for key, count in zip(counted.keys.tolist(), counted.counts.tolist(), strict=True)
        ]


def _of_kind(counted: Contracts, kind: int, rules: Rules) -> Row:
    kinds = Outcomes(counted["kind_key"], KIND, stakes_of(rules).swing)
    own = kinds.taken_by(0) & (kinds.kind == kind)
    doubled = {"doubled_rate": kinds.rate(kinds.doubling > 0, own)}
    return Row.of(
        deals=kinds.total,
        contracts=kinds.count(own),
        bid_rate=kinds.rate(own),
        made_rate=kinds.rate(kinds.outcome == MADE, own),
        **(doubled if rules.packed.is_contree else {}),
        capot_rate=kinds.rate(kinds.taker_points == DEAL_POINTS + CAPOT_BONUS, own),
        taker_points=kinds.mean(kinds.taker_points, own),
        taker_margin=kinds.mean(kinds.lead - NO_LEAD, own),
    )


def contract_tables(teams: Mapping[str, Contracts], rules: Rules) -> ContractTables:
    tables = _by_level(teams, rules) if rules.packed.is_contree else ContractTables()
    if rules.has_all_contracts:
        tables["kinds"] = Frame(
            Row(team=team, kind=name, **_of_kind(counted, kind, rules))
            for kind, name in enumerate(denominations.KINDS)
            for team, counted in teams.items()
        )
    return tables


def _by_level(teams: Mapping[str, Contracts], rules: Rules) -> ContractTables:
    readers = [(team, _Reader(counted, rules)) for team, counted in teams.items()]
    every_rung = range(len(LEVELS))
    return {
        "contracts": Frame(Row(team=team, **own.figures(every_rung)) for team, own in readers),
        "levels": Frame(
            Row(team=team, level=level, **own.figures([rung]))
            for rung, level in enumerate(LEVELS)
            for team, own in readers
        ),
        "level_points": Frame(
            Row(team=team, **row) for team, own in readers for row in own.points()
        ),
    }


def tables_of_both_sides(tally: Tally, rules: Rules) -> ContractTables:
    """From a tally that has the `keys_of` A, sitting N-S, against B."""
    counted = {name: tally[name] for name in keys_of(rules)}
    return contract_tables({"A": counted, "B": _of_opponents(counted)}, rules)


@dataclass
class ContractsJob:
    """Plays each deal once, so that contracts are independent. Each round of dealers goes to the
    next of the `seatings`, which are indices of `teams`: the one that sits N-S, and the other."""

    teams: list[Team]
    seatings: list[tuple[int, int]]
    rules: Rules
    series: int
    chunk_limit: int = 1 << 17

    def play(self, table: Table, numbers: Numbers) -> Chunk:
        deals, turns = table.deals(self.series, numbers), (numbers >> 2) % len(self.seatings)
        names = keys_of(self.rules)
        tally = {
            f"{team} {name}": Counts.empty() for team in range(len(self.teams)) for name in names
        }
        for turn in np.unique(turns):
            seated = self.seatings[turn]
            line_up = LineUp.of(*(self.teams[team] for team in seated))
            (keys,) = table.play(
                self.rules, [line_up], deals.only(np.flatnonzero(turns == turn)), names
            )
            counted = dict(zip(names, map(Counts.of, keys), strict=True))
            for team, own in zip(seated, (counted, _of_opponents(counted)), strict=True):
                for name, counts in own.items():
                    tally[f"{team} {name}"] += counts
        return Chunk(tally)


def tables_of_meetings(
    session: Session,
    teams: Mapping[str, Team],
    pairs: Sequence[tuple[int, int]],
    rules: Rules,
    deals: int,
    series: int = chance.MAIN,
) -> ContractTables:
    """A stage of its own, of up to `deals` deals. `pairs` are the teams that met, by index."""
    if not keys_of(rules):
        return {}
    seatings = [seating for one, other in pairs for seating in ((one, other), (other, one))]
    job = ContractsJob(list(teams.values()), seatings, rules, series)
    key = digest([series, *(Duel(job.teams[ns], job.teams[ew], rules).key for ns, ew in seatings)])
    book = session.table.source.choice.book
    try:
        stage = Stage(f"contracts {key}", "deals followed for their contracts")
        tally = session.play(stage, job, min(deals, len(book) if book else deals, MOST_DEALS))
    except NotPlayed:
        return {}
    counted = {
        name: {key: tally[f"{team} {key}"] for key in keys_of(rules)}
        for team, name in enumerate(teams)
    }
    return contract_tables(counted, rules)
