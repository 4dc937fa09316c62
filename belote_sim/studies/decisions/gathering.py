"""Plays some deals, and takes them apart into their decisions."""

import numpy as np
from numpy.typing import NDArray

from belote_sim.engine.decisions import decisions_of
from belote_sim.engine.form_check import check_forms
from belote_sim.engine.table import LineUp, Table
from belote_sim.environments.actions import FIRST_ACTION, masks_of
from belote_sim.environments.observations import observation_of
from belote_sim.environments.variants import Variant
from belote_sim.errors import InputError, unknown
from belote_sim.fields import Fields
from belote_sim.notation.rules import Rules
from belote_sim.plugins.definition import ROLES
from belote_sim.plugins.teams import Team
from belote_sim.views.batch import Batch
from belote_sim.views.words import view_of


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
    observation: NDArray[np.int8] | None
    """With `observations`: what an environment would show the seat."""
    action_mask: NDArray[np.int8] | None
    """With `observations`: 1 for each action that was legal."""
    action: NDArray[np.int64] | None
    """With `observations`: the choice as an action."""


def gather(
    teams: tuple[Team, Team],
    rules: Rules,
    seed: int,
    numbers: range,
    *,
    role: str,
    play_out: str,
    hidden_hands: bool,
    observations: bool,
    from_trick: int,
) -> Decisions:
    if role not in ROLES:
        raise unknown("role", role, ROLES)
    seats = [rules.seating.parse(letter) for letter in str(play_out) if letter.isalnum()]
    if seats and (role != "player" or any(team.has_memory for team in teams)):
        raise InputError(
            "play_out is for the decisions of players, and imposes cards, which a bot with memory "
            "would not know of."
        )
    table = Table(seed, teams, rules=rules)
    check_forms(table, rules, teams)
    line_up, deals = LineUp.of(*teams), np.array(numbers)
    found = decisions_of(table, rules, line_up, deals, role, seats, hidden_hands, from_trick)
    seen = mask = action = None
    if observations:
        seen = observation_of(Variant.of(rules.packed), view_of(found["batch"]))
        mask = masks_of(Variant.of(rules.packed), role, found["batch"])
        action = FIRST_ACTION[role] + found["choice"]
    return Decisions(**found, observation=seen, action_mask=mask, action=action)
