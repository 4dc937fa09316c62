"""Plays one numbered deal."""

import numpy as np

from belote_sim.engine import finished
from belote_sim.engine.chosen.choice import Choice
from belote_sim.engine.form_check import check_forms
from belote_sim.engine.matches import play_matches
from belote_sim.engine.table import LineUp, Table
from belote_sim.errors import InputError
from belote_sim.game import chance
from belote_sim.notation.replay import replay
from belote_sim.notation.rules import Rules
from belote_sim.notation.spelling import MAX_COUNT, parse_seed, parse_whole
from belote_sim.plugins.teams import Team
from belote_sim.studies.shared.presentation.replayed import Replayed


def play_again(
    teams: tuple[Team, Team],
    rules: Rules,
    choice: Choice,
    *,
    seed: int,
    number: int,
    match: int | None,
    fresh: bool,
) -> Replayed:
    number = parse_whole(number, "The deal's number", 0, MAX_COUNT - 1)
    numbers = np.array([number])
    if choice and match is not None:
        raise InputError("The deals of a match are never chosen. Leave out --match, or the choice.")
    if choice.book and number >= len(choice.book):
        raise InputError(f"{choice.book.file} has only the deals 0 to {len(choice.book) - 1}.")
    if fresh and match is not None:
        raise InputError("A match has no fresh deals. Leave out --match, or --fresh.")
    table, line_up = Table(parse_seed(seed), teams, choice, rules), LineUp.of(*teams)
    check_forms(table, rules, teams)
    if match is None:
        deals = table.deals(chance.FRESH if fresh else chance.MAIN, numbers)
        played = table.play_out(rules, line_up, deals)
    else:
        match = parse_whole(match, "The match's number", 0, MAX_COUNT - 1)
        history = play_matches(table, rules, line_up, np.array([match]), keep=True).history
        if number >= len(history):
            raise InputError(f"Match {match} has only the deals 0 to {len(history) - 1}.")
        played = history[number]
    (record,) = finished.records(played, rules, {"deal": numbers})
    return Replayed.of(replay(record))
