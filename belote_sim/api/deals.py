"""Single deals: replaying records, and playing one again by its number."""

import logging
from collections.abc import Iterator
from typing import Any

import numpy as np

from belote_sim.api.result import Fields, wrapped
from belote_sim.engine import finished
from belote_sim.engine.deals import Deals
from belote_sim.engine.matches import play_matches
from belote_sim.engine.table import LineUp, Table
from belote_sim.errors import InputError
from belote_sim.game import chance
from belote_sim.notation import replay as replaying
from belote_sim.notation.reading import Records, each_record
from belote_sim.notation.records import parse_record
from belote_sim.notation.rules import parse_rules
from belote_sim.notation.spelling import MAX_COUNT, parse_seed, parse_whole
from belote_sim.render.deals import deal_lines
from belote_sim.strategy.catalogue import DEFAULT_TEAM, Catalogue, Loads, TeamLike

_log = logging.getLogger("belote_sim")


class Replayed(Fields):
    """A line of `replay --json`. `record` is the deal as written, and printing shows its tricks."""

    def __init__(self, replay: replaying.Replay) -> None:
        super().__init__(wrapped(replaying.state_json(replay.deal)))
        self._replay = replay

    @property
    def record(self) -> dict[str, Any]:
        return self._replay.record.to_json()

    def __str__(self) -> str:
        return "\n".join(deal_lines(self._replay))


def replay_each(records: Records, rules: str) -> Iterator[tuple[str, Replayed]]:
    for place, played in each_record(records, rules, lambda *r: replaying.replay(parse_record(*r))):
        result, stated = Replayed(played), played.record.notes.get("score")
        if stated is not None and stated != result.get("score", stated):
            _log.warning("%s: the record gives another score than its play does.", place)
        yield place, result


def replay(file: Records, *, rules: str = "classic") -> list[Replayed]:
    """Check and score each record of a file, or records given as dictionaries.

    `rules` apply to the records that name none.
    """
    return [result for _, result in replay_each(file, rules)]


def deal(
    number: int,
    a: TeamLike = DEFAULT_TEAM,
    b: TeamLike = DEFAULT_TEAM,
    *,
    seed: int,
    match: int | None = None,
    fresh: bool = False,
    rules: str = "classic",
    load: Loads = (),
) -> Replayed:
    """Play one deal of a run again, by its number, counting from 0.

    With `match`, it is that deal of that match. `fresh` takes it from the deals on which a sweep
    measures its best value again.
    """
    catalogue, parsed = Catalogue(load), parse_rules(rules)
    numbers = np.array([parse_whole(number, "The deal's number", 0, MAX_COUNT - 1)])
    teams = catalogue.team(a), catalogue.team(b)
    table = Table(parse_seed(seed), teams)
    if match is None:
        deals = Deals.numbered(chance.FRESH if fresh else chance.MAIN, numbers)
        played = table.play_out(parsed, LineUp.of(*teams), deals)
    else:
        which = np.array([parse_whole(match, "The match's number", 0, MAX_COUNT - 1)])
        history = play_matches(table, parsed, LineUp.of(*teams), which, keep=True).history
        if numbers[0] >= len(history):
            raise InputError(f"Match {match} has only the deals 0 to {len(history) - 1}.")
        played = history[numbers[0]]
    return Replayed(replaying.replay(next(finished.records(played, parsed, {"deal": numbers}))))
