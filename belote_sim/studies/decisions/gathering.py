"""Plays some deals, and takes them apart into their decisions."""

import numpy as np
from numpy.typing import NDArray

from belote_sim.engine.decisions import decisions_of
from belote_sim.engine.form_check import warn_of_differences
from belote_sim.engine.table import LineUp, Table
from belote_sim.errors import InputError, unknown
from belote_sim.fields import Fields
from belote_sim.notation.rules import parse_rules
from belote_sim.notation.spelling import MAX_COUNT, parse_count, parse_seed, parse_whole
from belote_sim.plugins.definition import ROLES
from belote_sim.studies.decisions import MAX_DEALS, GatherDecisions
from belote_sim.views.batch import Batch


class Decisions(Fields):
    """What `decisions` gives. Each array has an item for each decision."""

    batch: Batch
    """What the seat knew, as a batch strategy would get it."""
    choice: NDArray[np.int64]
    """The index that was chosen."""
    deal: NDArray[np.int64]
    """The deal's number."""
    outcome: NDArray[np.str_]
    """How the deal ended."""
    margin: NDArray[np.int64]
    """The deal's margin for the team that chose."""
    margins_after: NDArray[np.float32] | None
    """With `play_out`: by card index, that team's margin if the card is played and the same teams
    play on. It is NaN for a card that was not played out."""
    hidden_hands: NDArray[np.bool_] | None
    """If asked for, `bool[n, 3, 32]`: the cards that the left, the partner and the right held at
    that moment. While bidding, those are their first five."""


def gather(request: GatherDecisions) -> Decisions:
    if request.role not in ROLES:
        raise unknown("role", request.role, ROLES)
    count = parse_whole(parse_count(request.deals, "deals"), "deals", 1, MAX_DEALS)
    numbers = parse_whole(request.first, "first", 0, MAX_COUNT) + np.arange(count)
    catalogue, rules = request.catalogue(), parse_rules(request.rules)
    teams = catalogue.team(request.a), catalogue.team(request.b)
    seats = [rules.seating.parse(letter) for letter in str(request.play_out) if letter.isalnum()]
    if seats and (request.role != "player" or any(team.has_memory for team in teams)):
        raise InputError(
            "play_out is for the decisions of players, and imposes cards, which a bot with memory "
            "would not know of."
        )
    table = Table(parse_seed(request.seed), teams)
    warn_of_differences(table, rules, teams)
    line_up = LineUp.of(*teams)
    with catalogue:
        found = decisions_of(
            table, rules, line_up, numbers, request.role, seats, request.hidden_hands
        )
    return Decisions(**found)
