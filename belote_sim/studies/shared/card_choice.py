"""Ranks the legal cards from what one seat knows, over sampled worlds."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from belote_sim.errors import InputError
from belote_sim.game import starts
from belote_sim.game.deal import Deal
from belote_sim.game.scoring import DEAL_POINTS
from belote_sim.notation.spelling import parse_count
from belote_sim.stats.samples import Paired, Sample
from belote_sim.views.cards import Card
from belote_sim.views.playing import PlayView, play_view
from belote_sim.views.worlds import sample_world, solve_world

MAX_WORLDS = 10**6
_SMALL_SURPRISE = DEAL_POINTS // 4  # for the gap between two cards, which is often nothing


def parse_worlds(worlds: int | str) -> int:
    if (count := parse_count(worlds, "worlds")) > MAX_WORLDS:
        raise InputError(f"worlds must be at most {MAX_WORLDS:,}, not {count:,}.")
    return count


def view_in(deal: Deal, seed: int) -> PlayView:
    """What the seat to play knows, with the random draws of this seed."""
    seeded = replace(deal)
    starts.give_streams(seeded, seed)
    return play_view(seeded)


def tally_worlds(view: PlayView, salts: NDArray[np.int64]) -> NDArray[np.int64]:
    """Each legal card's margin of score, and then each one's margin of trick points."""
    cards, worlds = list(view.legal), []
    for salt in salts.tolist():
        end = solve_world(sample_world(view, salt))
        scores = [end.our_score(card) - end.their_score(card) for card in cards]
        points = [end.our_points(card) - end.their_points(card) for card in cards]
        worlds.append([*scores, *points])
    return Paired.tally(list(np.transpose(worlds)))


class Ranking:
    """The legal cards of a view, the best first, in the order in which `search` would choose."""

    def __init__(self, view: PlayView, products: NDArray[np.int64]) -> None:
        self._paired = Paired(products, DEAL_POINTS)
        self._at = {card: index for index, card in enumerate(view.legal)}
        self.cards = sorted(self._at, key=self._worth, reverse=True)

    def _worth(self, card: Card) -> tuple[int, int]:
        trick_points = self._paired.of(len(self._at) + self._at[card])
        return self.margin(card).total, trick_points.total

    def margin(self, card: Card) -> Sample:
        return self._paired.of(self._at[card])

    def loss(self, card: Card) -> Sample:
        """Against the best card, world by world."""
        return self._paired.gap(self._at[self.cards[0]], self._at[card], _SMALL_SURPRISE)
