"""Beliefs about the hidden cards, held against where the cards really were."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from belote_sim import Game, PlayView
from belote_sim.beliefs.worlds import likely_hands
from belote_sim.views.batch import as_flags
from belote_sim.views.words import word_of
from reference.dealing import records
from reference.predictions import NamedTable

_WORLDS = 400

Beliefs = Callable[[PlayView], NDArray[np.integer]]  # the left's and partner's hands in each world


class Claims(NamedTuple):
    """A line for each unseen card of some positions, and a column for each of the other seats."""

    chances: NDArray[np.float64]
    truth: NDArray[np.bool_]

    @property
    def log_loss(self) -> float:
        """In nats a card. Half a world is added to each count, so that no chance is 0."""
        return float(-np.log((_WORLDS * self.chances[self.truth] + 0.5) / (_WORLDS + 1.5)).mean())

    def true_share(self, low: float, high: float) -> tuple[float, float, int]:
        """Of the claims in a range: their mean chance, the share that were true, and how many."""
        chosen = (self.chances >= low) & (self.chances < high)
        return self.chances[chosen].mean(), self.truth[chosen].mean(), int(chosen.sum())


def positions(team: str, deals: int, seed: int, rules: str = "classic") -> list[Game]:
    """One from each deal of a team against itself, at every turn before the last trick."""
    dealt = records(team, team, rules=rules, deals=deals, seed=seed)
    played = [record for record in dealt if record["play"]]
    return [
        Game.from_record(record | {"play": record["play"].split()[: index % 28]}, seed=seed)
        for index, record in enumerate(played)
    ]


def of_a_strategy(draws: int, bids: bool = True, play: bool = True) -> Beliefs:
    """Those of `likely_worlds`, which does not know who the others are."""
    return lambda view: likely_hands(view, _WORLDS, 0, draws, bids, play).T


def of_the_advice(team: str, rules: str = "classic") -> Beliefs:
    """Those of `odds`, with this team named as partner and opponents."""
    table = NamedTable(team, seed=0, rules=rules)
    return lambda view: table.likely(view, _WORLDS).hands[:2]


def claims(games: list[Game], beliefs: Beliefs) -> Claims:
    chances, truth = [], []
    for game in games:
        view, world = game.play_view(), game.open_view()
        unseen = as_flags([word_of(view.unseen)])[0]
        left, partner = beliefs(view)
        drawn = (left, partner, word_of(view.unseen) & ~(left | partner))
        real = [word_of(world.hand_of(seat)) for seat in (view.left, view.partner, view.right)]
        chances.append(np.transpose([as_flags(hands).mean(axis=0)[unseen] for hands in drawn]))
        truth.append(as_flags(real).T[unseen])
    return Claims(np.concatenate(chances), np.concatenate(truth))
