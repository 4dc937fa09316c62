"""How strong a hand do you need? The gain of taking over passing, by what the hand holds."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from belote_sim.analysis.duels import Duel
from belote_sim.analysis.estimates import Estimate, Sample, Z, around, columns, estimate, rate
from belote_sim.analysis.study import Findings, Rows, Study
from belote_sim.analysis.takes import COUNTED, Played, Takes, play_takes, refuse_memory
from belote_sim.engine.contracts import NO_SUIT
from belote_sim.engine.deals import Deals
from belote_sim.engine.finished import cards_as_text
from belote_sim.engine.table import Table
from belote_sim.game import bits, chance
from belote_sim.game.contract import TURNS
from belote_sim.game.rules import PRESETS
from belote_sim.notation.rules import parse_rules
from belote_sim.notation.spelling import parse_count, split_settings
from belote_sim.runner.job import Chunk, Tally
from belote_sim.runner.session import NotPlayed, Session
from belote_sim.strategy.catalogue import DEFAULT_TEAM, Catalogue, TeamLike
from belote_sim.strategy.fitted import holdings

# What each table groups the takes by, besides the turn: names, and how many values each takes.
_GROUPS = {
    "holdings": {"jack": 2, "nine": 2, "trumps": 7, "side_aces": 4},
    "belote": {"belote": 2},
    "face_up": {"face_up": 8},
    "counts": {"count": 160},
}
_NEAR = 6  # counts either side of the break-even, through which its line is fitted
_FEWEST = 20


@dataclass
class HandsJob:
    """`values` are those of the count, by which round 2 picks the suit that it would name."""

    duel: Duel
    values: dict[str, int]
    keep: bool
    chunk_limit: int = 1 << 15

    def _count(self, takes: Takes) -> Any:
        return sum(self.values[name] * number for name, number in takes.counted().items())

    def _best_suit(self, takes: Takes) -> Any:
        counts = self._count(takes).reshape(-1, 3 if takes.turn >= 4 else 1)
        return counts.argmax(axis=1) + counts.shape[1] * np.arange(len(counts))

    def _describe(self, takes: Takes) -> dict[str, Any]:
        counted = takes.counted()
        return {
            **{name: counted[name] for name in ("jack", "nine", "belote")},
            "trumps": holdings()["length"][takes.holding()],
            "side_aces": counted["side_ace"],
            "face_up": bits.rank_index(takes.face_up),
            "count": self._count(takes),
        }

    def play(self, table: Table, numbers: NDArray[np.int64]) -> Chunk:
        turns = play_takes(table, self.duel, Deals.numbered(chance.MAIN, numbers), self._best_suit)
        described = [self._describe(played.takes) for played in turns]
        tally: Tally = {}
        for name, sizes in _GROUPS.items():
            cells, sums = math.prod(sizes.values()), []
            for played, facts in zip(turns, described, strict=True):
                cell = np.ravel_multi_index([facts[key] for key in sizes], [*sizes.values()])
                weights = (None, played.gain, played.gain**2, played.made)
                sums.append([np.bincount(cell, weight, cells) for weight in weights])
            tally[name] = np.array(sums).astype(np.int64).transpose(0, 2, 1)
        return Chunk(tally, kept=_arrow_table(numbers, turns, described) if self.keep else None)


def _arrow_table(numbers: Any, turns: list[Played], described: list[dict[str, Any]]) -> Any:
    import pyarrow as pa

    parts = [
        {
            "deal": numbers[played.takes.index],
            "round": np.full(len(played.gain), played.takes.turn // 4 + 1),
            "position": np.full(len(played.gain), played.takes.turn % 4 + 1),
            "hand": played.takes.five,
            **facts,
            "face_up": played.takes.face_up,
            "suit": np.array([*bits.SUIT_LETTERS])[played.takes.suit],
            "bidder_took": played.takes.bid != NO_SUIT,
            "margin_taking": played.taking,
            "margin_passing": played.passing,
            "gain": played.gain,
            "made": played.made,
        }
        for played, facts in zip(turns, described, strict=True)
    ]
    order = np.argsort(np.concatenate([part["deal"] for part in parts]), kind="stable")
    table = {name: np.concatenate([part[name] for part in parts])[order] for name in parts[0]}
    texts = {"hand": cards_as_text(table["hand"], 5), "face_up": cards_as_text(table["face_up"], 1)}
    return pa.table(table | texts)


class HandStudy(Study):
    command = "hands"
    teams_wanted = "at most one"
    can_keep_deals = True

    def __init__(
        self,
        catalogue: Catalogue,
        team: TeamLike = DEFAULT_TEAM,
        *,
        against: TeamLike | None = None,
        repeat_with: str | Sequence[str] = (),
        rules: str = "classic",
        deals: int | str = "2M",
    ) -> None:
        super().__init__(catalogue, rules)
        own = self.add_team(team)
        self.duel = Duel(
            own, own if against is None else self.add_team(against, "against"), self.rules
        )
        names = [repeat_with] if isinstance(repeat_with, str) else list(map(str, repeat_with))
        self.variants = {name: self._variant(name) for name in names}
        refuse_memory("hands", *self.teams)
        self.deals = parse_count(deals, "deals")
        self.arguments |= {"repeat_with": names, "deals": self.deals}
        self.values = {
            name: int(str(catalogue.strategies["bidder"]["points"].params[name]))
            for name in COUNTED
        }

    def _variant(self, name: str) -> Duel:
        """Other rules, or another team on both sides."""
        if split_settings(name.partition("+")[0])[0] in PRESETS:
            return self.duel._replace(rules=parse_rules(name))
        self.teams.append(team := self.catalogue.team(name))
        return Duel(team, team, self.rules)

    def play(self, session: Session) -> Findings:
        tally = session.play(
            "deals", HandsJob(self.duel, self.values, self.keeps_deals), self.deals
        )
        counts = {"": tally["counts"]}
        for name, duel in self.variants.items():
            job = HandsJob(duel, self.values, False)
            try:
                counts[name] = session.play(f"deals with {name}", job, self.deals)["counts"]
            except NotPlayed:
                break
        even = {
            name: [_turn(turn) | {"count": _break_even(sums[turn])} for turn in range(TURNS)]
            for name, sums in counts.items()
        }
        card = self.catalogue.strategies["bidder"].get("table")
        summary = {
            "deals": session.done("deals"),
            "team": self.duel.a.describe(),
            "against": self.duel.b.describe(),
            "count_values": self.values,
            "break_even": even.pop(""),
            "repeats": [
                {"with": name, "team": self.variants[name].a.describe(), "break_even": turns}
                for name, turns in even.items()
            ],
            "index_card": card.params if card else None,
        }
        tables = {f"by_{name}": _rows(tally[name], sizes) for name, sizes in _GROUPS.items()}
        by_round = tally["holdings"].reshape(2, 4, *tally["holdings"].shape[1:]).sum(axis=1)
        pooled = _rows(by_round, _GROUPS["holdings"])
        tables["chart"] = [
            {"round": row["position"]} | {k: v for k, v in row.items() if k not in _turn(0)}
            for row in pooled
        ]
        return Findings(summary, tables)


def _turn(turn: int) -> dict[str, Any]:
    return {"round": turn // 4 + 1, "position": turn % 4 + 1}


def _rows(sums: NDArray[np.int64], sizes: dict[str, int]) -> Rows:
    rows = []
    for turn, cell in np.argwhere(sums[:, :, 0]).tolist():
        hands, total, squares, made = sums[turn, cell].tolist()
        facts: dict[str, Any] = dict(
            zip(sizes, map(int, np.unravel_index(cell, [*sizes.values()])), strict=True)
        )
        if "face_up" in facts:
            facts["face_up"] = bits.RANK_LETTERS[facts["face_up"]]
        gain = columns("gain", Sample(hands, total, squares).estimate())
        rows.append(
            _turn(turn) | facts | {"hands": hands} | gain | columns("made_rate", rate(made, hands))
        )
    return rows


def _break_even(sums: NDArray[np.int64]) -> Estimate:
    """Where a line through the nearby counts' gains crosses zero, by the delta method."""
    best = int(np.argmax(sums[::-1, 1].cumsum()[::-1]))  # the threshold that gains most
    near = [
        (x, *sums[x, :3].tolist())
        for x in range(max(best - _NEAR, 0), min(best + _NEAR, len(sums)))
    ]
    size, along, along_2 = (sum(n * x**power for x, n, _, _ in near) for power in range(3))
    total, cross = (sum(t * x**power for x, _, t, _ in near) for power in range(2))
    if size < _FEWEST or size * along_2 == along**2:
        return estimate(None)
    spread = along_2 - along**2 / size
    slope, noise = (
        (cross - along * total / size) / spread,
        Sample(size, total, sum(r[3] for r in near)).error,
    )
    if slope <= Z * noise * math.sqrt(size / spread):
        return estimate(None)
    offset = -total / size / slope
    return around(
        along / size + offset, Z * noise / slope * math.sqrt(1 + size * offset**2 / spread)
    )
