"""What `suggest` predicts for the card that was played, held against what then happened."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from belote_sim import Card, Game
from belote_sim.engine.table import Table
from belote_sim.notation.rules import parse_rules
from belote_sim.plugins.catalogue import Catalogue
from belote_sim.stats.estimate import Estimate, around
from belote_sim.stats.samples import Z
from belote_sim.studies.shared.advice.card_choice import REAL, Ranking, valuing_by
from belote_sim.studies.shared.advice.options import REFERENCE_TEAM
from reference.dealing import records


class Errors(NamedTuple):
    """The mean of what was predicted less what happened."""

    positions: int
    margin: Estimate
    made_rate: Estimate


def prediction_errors(deals: int, seed: int, worlds: int = 10_000) -> dict[str, Errors]:
    """For the taker's side and the defence, at one turn of each deal of the reference team.

    A position gets one of the batches that `suggest` would average over with so many worlds. The
    mean of that is the same, and the luck of the real deal is by far the larger noise.
    """
    team = Catalogue().team(REFERENCE_TEAM)
    table = Table(seed, [team])
    valuing = valuing_by(REAL, worlds, parse_rules("classic"), team.players)
    errors: dict[str, list[tuple[float, float]]] = {"the taker's side": [], "the defence": []}
    played = records(REFERENCE_TEAM, REFERENCE_TEAM, deals=deals, seed=seed)
    for number, record in enumerate(each for each in played if each["play"]):
        cards, turn = record["play"].split(), number % 28
        view = Game.from_record(record | {"play": cards[:turn]}, seed=seed).play_view()
        ranking = Ranking(view, valuing.tally(table, view, np.arange(1)), valuing.batches)
        card = next(each for each in view.legal if each == Card.parse(cards[turn]))
        end = Game.from_record(record)
        margin = end.score[view.seat & 1] - end.score[view.left & 1]
        made = (ranking.made_rate(card).value or 0) - (end.outcome == "made")
        side = "the taker's side" if view.we_took else "the defence"
        errors[side].append((ranking.margin(card).mean - margin, made))
    return {side: _mean_errors(found) for side, found in errors.items()}


def _mean_errors(errors: list[tuple[float, float]]) -> Errors:
    return Errors(len(errors), *map(mean_of, zip(*errors, strict=True)))


def mean_of(values: Sequence[float]) -> Estimate:
    return around(float(np.mean(values)), Z * float(np.std(values)) / len(values) ** 0.5)
