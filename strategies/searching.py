"""The strongest fair player: it imagines where the cards are, and plays each choice out."""

import numpy as np
from learned import WEIGHTS
from numpy.typing import NDArray

from belote_sim import Card, Cards, OpenView, PlayView, likely_worlds, player
from belote_sim.network import PER_POINT, Ranking, rank_cards

Weights = NDArray[np.uint8]

_WORTH_TRYING = 12 * PER_POINT  # a card that the network puts further behind is not tried
_MOST_TRIED = 4
_PARTS = 4  # of a point, in which margins are counted
# A draw takes 125 bytes while a card is chosen, and there are `worlds` times `draws` of them.
_RANGES = {"worlds": (0, 10_000), "draws": (0, 200), "tricks": (0, 8), "prior": (0, 1_000_000)}


def _candidates(view: PlayView, ranking: Ranking) -> Cards:
    """The few cards that the network values most."""
    chosen = view.legal - view.legal
    for card in view.legal:
        better = 0
        for other in view.legal:
            better += ranking.shortfall(other) < ranking.shortfall(card)
        if better < _MOST_TRIED and ranking.shortfall(card) < _WORTH_TRYING:
            chosen |= card
    return chosen


def _margin_after(world: OpenView, card: Card, weights: Weights, trick_points: bool) -> int:
    """With the network in all four seats, each of which sees only its own cards."""
    end = world.after(card)
    while not end.is_over:
        forced = len(end.legal) == 1
        end = end.after(end.legal.lowest() if forced else rank_cards(end.seen(), weights).best)
    points = end.points_of(world.seat) - end.points_of(world.left)
    score = end.score_of(world.seat) - end.score_of(world.left)
    # Far from the end, whether the contract is made is mostly luck, and trick points say more.
    by_points = _PARTS if trick_points else min(max(len(world.hand) - 3, 0), _PARTS - 1)
    return by_points * points + (_PARTS - by_points) * score


def _are_alike(one: OpenView, other: OpenView) -> bool:
    left_is_alike = one.hand_of(one.left) == other.hand_of(one.left)
    return left_is_alike and one.hand_of(one.partner) == other.hand_of(one.partner)


def _total_after(worlds: list[OpenView], card: Card, weights: Weights, trick_points: bool) -> int:
    total = margin = 0
    for index, world in enumerate(worlds):
        if index == 0 or not _are_alike(world, worlds[index - 1]):
            margin = _margin_after(world, card, weights, trick_points)
        total += margin
    return total


@player(arrays={"weights": WEIGHTS}, ranges=_RANGES)
def search(
    view: PlayView,
    weights: Weights,
    worlds: int = 256,
    tricks: int = 6,
    prior: int = 128,
    trick_points: bool = False,
    trust_bids: bool = True,
    trust_play: bool = True,
    draws: int = 6,
) -> Card:
    """Draw `worlds` likely deals of the hidden cards, and play the card that does best in them.

    Each world is chosen among `draws` uniform ones, by how well it explains the bids (unless
    `trust_bids` is off) and the cards played (unless `trust_play` is). The network's best few cards
    are then played out in every world. Play-outs are noisy, so each card's result is averaged with
    the value that the network gives it. With four cards in hand, that value weighs as much as
    `prior` play-outs. It weighs more earlier in the deal, when play-outs are noisier.

    It searches only in the last `tricks` tricks, and plays as `learned` before them. It aims at
    the deal's score, or at trick points if `trick_points` is set.
    """
    ranking = rank_cards(view, weights)
    candidates, best = _candidates(view, ranking), ranking.best
    if len(candidates) == 1 or len(view.hand) > tricks or worlds < 1:
        return best
    likely = likely_worlds(view, worlds, 0, worlds * max(draws, 1), trust_bids, trust_play)
    most = -(2**62)
    for card in candidates:
        total = PER_POINT // _PARTS * _total_after(likely, card, weights, trick_points)
        total -= prior * ranking.shortfall(card) * len(view.hand) ** 2 // 4**2
        if total > most or (total == most and card == ranking.best):
            best, most = card, total
    return best
