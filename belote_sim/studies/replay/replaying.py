"""Checks and scores each record of a file."""

import logging
from collections.abc import Iterator

from belote_sim.notation.reading import Records, each_record
from belote_sim.notation.records import parse_record
from belote_sim.notation.replay import Replay, replay
from belote_sim.notation.rules import Rules
from belote_sim.studies.shared.replayed import Replayed

_log = logging.getLogger("belote_sim")


def _replay(written: object, rules: Rules) -> Replay:
    return replay(parse_record(written, rules))


def replay_each(records: Records, rules: str) -> Iterator[tuple[str, Replayed]]:
    """Each record's place in the file, and how it went."""
    for place, played in each_record(records, rules, _replay):
        deal, stated = Replayed.of(played), played.record.notes.get("score")
        if stated is not None and "score" in deal and stated != deal.score:
            _log.warning("%s: the record gives another score than its play does.", place)
        yield place, deal
