"""Plays one numbered deal."""

import numpy as np

from belote_sim.commands.choosing import choice_of
from belote_sim.engine import finished
from belote_sim.engine.form_check import warn_of_differences
from belote_sim.engine.matches import play_matches
from belote_sim.engine.table import LineUp, Table
from belote_sim.errors import InputError
from belote_sim.game import chance
from belote_sim.notation.replay import replay
from belote_sim.notation.rules import parse_rules
from belote_sim.notation.spelling import MAX_COUNT, parse_seed, parse_whole
from belote_sim.plugins.catalogue import Catalogue
from belote_sim.studies.deal import DealAgain
from belote_sim.studies.shared.presentation.replayed import Replayed


def play_again(request: DealAgain) -> Replayed:
    with request.catalogue() as catalogue:
        return _played_again(request, catalogue)


def _played_again(request: DealAgain, catalogue: Catalogue) -> Replayed:
    rules = parse_rules(request.rules, in_matches=request.match is not None)
    number = parse_whole(request.number, "The deal's number", 0, MAX_COUNT - 1)
    numbers = np.array([number])
    teams = catalogue.team(request.a), catalogue.team(request.b)
    choice = choice_of(request, rules)
    if choice and request.match is not None:
        raise InputError("The deals of a match are never chosen. Leave out --match, or the choice.")
    if request.fresh and request.match is not None:
        raise InputError("A match has no fresh deals. Leave out --match, or --fresh.")
    table, line_up = Table(parse_seed(request.seed), teams, choice), LineUp.of(*teams)
    warn_of_differences(table, rules, teams)
    if request.match is None:
        deals = table.deals(chance.FRESH if request.fresh else chance.MAIN, numbers)
        played = table.play_out(rules, line_up, deals)
    else:
        match = parse_whole(request.match, "The match's number", 0, MAX_COUNT - 1)
        history = play_matches(table, rules, line_up, np.array([match]), keep=True).history
        if number >= len(history):
            raise InputError(f"Match {match} has only the deals 0 to {len(history) - 1}.")
        played = history[number]
    (record,) = finished.records(played, rules, {"deal": numbers})
    return Replayed.of(replay(record))
