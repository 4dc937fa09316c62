"""Checks and scores each record of a file."""

import logging
from collections.abc import Iterator
from pathlib import Path

from belote_sim.notation.files import within
from belote_sim.notation.reading import Records, each_record
from belote_sim.notation.replay import replay_written
from belote_sim.studies.replay.score_sheet import ScoreSheet
from belote_sim.studies.shared.presentation.replayed import Replayed

_log = logging.getLogger("belote_sim")


def replay_each(
    records: Records, rules: str | Path, as_match: bool
) -> Iterator[tuple[str, Replayed]]:
    """Each record's place in the file, and how it went."""
    sheet = ScoreSheet()
    for place, played in each_record(records, rules, replay_written, in_matches=as_match):
        with within(place):
            deal = sheet.enter(played) if as_match else Replayed.of(played)
        stated = played.record.notes.get("score")
        if stated is not None and deal.score and stated != deal.score:
            _log.warning("%s: the record gives another score than its play does.", place)
        yield place, deal
