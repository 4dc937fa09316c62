"""Finds the gain of taking over passing, and the count at which it turns."""

import math

import numpy as np
from numpy.typing import NDArray

from belote_sim.commands.study import Study
from belote_sim.fields import Named
from belote_sim.game import bits
from belote_sim.game.rules import PRESETS
from belote_sim.game.scoring import DEAL_POINTS
from belote_sim.notation.rules import parse_rules
from belote_sim.notation.spelling import parse_count, split_settings
from belote_sim.runner.session import DEALS, NotPlayed, Session, Stage
from belote_sim.stats.estimate import Estimate, around, estimate
from belote_sim.stats.rows import Row
from belote_sim.stats.samples import Sample, Z, rate
from belote_sim.strategy.catalogue import Catalogue
from belote_sim.strategy.definition import Strategy
from belote_sim.studies.hands import Hands
from belote_sim.studies.hands.job import GROUPS, HandsJob
from belote_sim.studies.hands.result import BreakEven, HandsResult, Repeat
from belote_sim.studies.shared.duels import Duel
from belote_sim.studies.shared.index_card import THRESHOLDS
from belote_sim.studies.shared.takes import COUNTED, position_of, refuse_memory, round_of
from belote_sim.studies.shared.teams import info_of

Sums = NDArray[np.int64]

_NEAR = 6  # counts either side of the break-even, through which its line is fitted
_FEWEST = 20


def _whole_params(bidder: Strategy, names: tuple[str, ...]) -> Named[int]:
    return Named({name: int(str(bidder.params[name])) for name in names})


class HandStudy(Study[HandsResult]):
    def __init__(self, request: Hands, catalogue: Catalogue) -> None:
        super().__init__(request, catalogue, request.rules)
        own = self.add_team(request.team)
        against = own if request.against is None else self.add_team(request.against, "against")
        self.duel = Duel(own, against, self.rules)
        given = request.repeat_with
        changes = [given] if isinstance(given, str) else list(map(str, given))
        self.repeats = {change: self._changed(change) for change in changes}
        refuse_memory("hands", *self.teams)
        self.deals = parse_count(request.deals, "deals")
        self.arguments |= {"repeat_with": changes, "deals": self.deals}
        self.values = _whole_params(catalogue.strategies["bidder"]["points"], COUNTED)

    def _changed(self, change: str) -> Duel:
        """Other rules, or another team on both sides."""
        name, _ = split_settings(change.partition("+")[0])
        if name in PRESETS:
            return self.duel._replace(rules=parse_rules(change))
        team = self.catalogue.team(change)
        self.teams.append(team)
        return Duel(team, team, self.rules)

    def play(self, session: Session) -> HandsResult:
        tally = session.play(DEALS, HandsJob(self.duel, self.values, self.keeps_deals), self.deals)
        card = self.catalogue.strategies["bidder"].get("table")
        return HandsResult(
            deals=session.done(DEALS),
            team=info_of(self.duel.a),
            against=info_of(self.duel.b),
            count_values=self.values,
            break_even=_break_evens(tally["counts"]),
            repeats=self._play_repeats(session),
            index_card=_whole_params(card, (*COUNTED, *THRESHOLDS)) if card else None,
            by_holdings=_by_turn(tally["holdings"], "holdings"),
            by_belote=_by_turn(tally["belote"], "belote"),
            by_face_up=_by_turn(tally["face_up"], "face_up"),
            by_counts=_by_turn(tally["counts"], "counts"),
            chart=_by_round(tally["holdings"], "holdings"),
        )

    def _play_repeats(self, session: Session) -> list[Repeat]:
        repeats = []
        for change, duel in self.repeats.items():
            stage = Stage(f"repeat {change}", f"deals with {change}")
            try:
                tally = session.play(stage, HandsJob(duel, self.values, keep=False), self.deals)
            except NotPlayed:
                break
            repeat = Repeat(team=info_of(duel.a), break_even=_break_evens(tally["counts"]))
            repeats.append(Repeat.from_json({"with": change, **repeat}))
        return repeats


def _by_turn(sums: Sums, group: str) -> list[Row]:
    return [
        Row.of(round=round_of(turn), position=position_of(turn), **row)
        for turn, cells in enumerate(sums)
        for row in _rows(cells, group)
    ]


def _by_round(sums: Sums, group: str) -> list[Row]:
    rounds = {1: sums[:4].sum(axis=0), 2: sums[4:].sum(axis=0)}
    return [Row.of(round=round, **row) for round in rounds for row in _rows(rounds[round], group)]


def _rows(cells: Sums, group: str) -> list[Row]:
    """One for each cell that some hand fell in."""
    sizes, rows = GROUPS[group], []
    for cell in np.flatnonzero(cells[:, 0]).tolist():
        hands, total, squares, made = cells[cell].tolist()
        values = np.unravel_index(cell, [*sizes.values()])
        facts = Row(zip(sizes, map(int, values), strict=True))
        if "face_up" in facts:
            facts["face_up"] = bits.RANK_LETTERS[facts.whole("face_up")]
        gain = Sample(hands, total, squares, DEAL_POINTS).estimate()
        rows.append(Row.of(**facts, hands=hands, gain=gain, made_rate=rate(made, hands)))
    return rows


def _break_evens(sums: Sums) -> list[BreakEven]:
    return [
        BreakEven(round=round_of(turn), position=position_of(turn), count=_break_even(by_count))
        for turn, by_count in enumerate(sums)
    ]


def _break_even(by_count: Sums) -> Estimate:
    """Where a line through the nearby counts' gains crosses zero, by the delta method."""
    gain_from = by_count[::-1, 1].cumsum()[::-1]  # of taking at each count and above
    best = int(np.argmax(gain_from))
    near = range(max(best - _NEAR, 0), min(best + _NEAR, len(by_count)))
    counts = np.array(near, object)  # Python's integers, which cannot overflow
    hands, gains, squares, _ = by_count[near].astype(object).T
    size, total = hands.sum(), gains.sum()
    count_sum, count_squares = hands @ counts, hands @ counts**2
    if size < _FEWEST or size * count_squares == count_sum**2:
        return estimate(None)
    spread = count_squares - count_sum**2 / size
    slope = (gains @ counts - count_sum * total / size) / spread
    noise = Sample(size, total, squares.sum(), DEAL_POINTS).error
    if slope <= Z * noise * math.sqrt(size / spread):
        return estimate(None)
    offset = -total / size / slope
    half_width = Z * noise / slope * math.sqrt(1 + size * offset**2 / spread)
    return around(count_sum / size + offset, half_width)
