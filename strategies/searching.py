"""The strongest fair player: it imagines where the cards are, and plays each choice out."""

import numpy as np
from learned import WEIGHTS
from numpy.typing import NDArray

from belote_sim import (
    Card,
    Cards,
    OpenView,
    PlayView,
    Solution,
    likely_worlds,
    player,
    sample_world,
    solve_world,
)
from belote_sim.network import PER_POINT, Ranking, best_card, rank_cards, worth_playing

Weights = NDArray[np.uint8]

_WORTH_TRYING = 12 * PER_POINT  # a card that the network puts further behind is not tried
_MOST_TRIED = 4
_PARTS = 4  # of a point, in which margins are counted
_CHECKED_TRICKS, _CHECKED_WORLDS = 5, 24  # in the search for a sure blunder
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
        end = end.after(best_card(end.seen(), weights))
    points = end.points_of(world.seat) - end.points_of(world.left)
    score = end.score_of(world.seat) - end.score_of(world.left)
    # Far from the end, whether a take is made is mostly luck, and trick points say more. They say
    # too little of a contract with a level, which may be doubled.
    by_luck = 0 if world.level else min(max(len(world.hand) - 3, 0), _PARTS - 1)
    by_points = _PARTS if trick_points else by_luck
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


def _best_by_play_outs(
    view: PlayView,
    ranking: Ranking,
    worlds: list[OpenView],
    weights: Weights,
    prior: int,
    trick_points: bool,
) -> Card:
    cards = [card for card in _candidates(view, ranking)]  # noqa: C416, from the cheapest
    totals = [_total_after(worlds, card, weights, trick_points) for card in cards]
    best, most = 0, -(2**62)
    for index, card in enumerate(cards):
        doubt = prior * ranking.shortfall(card) * len(view.hand) ** 2 // 4**2
        if PER_POINT // _PARTS * totals[index] - doubt > most:
            best, most = index, PER_POINT // _PARTS * totals[index] - doubt
    return cards[totals.index(totals[best])]


def _solved_margin(end: Solution, card: Card, trick_points: bool) -> int:
    if trick_points:
        return end.our_points(card) - end.their_points(card)
    return end.our_score(card) - end.their_score(card)


def _surely_better(view: PlayView, own: Card, trick_points: bool) -> Cards:
    """The cards that do better with open cards in each of some worlds. One world mostly tells."""
    rivals = view.legal - own
    for salt in range(_CHECKED_WORLDS):
        if rivals:
            end = solve_world(sample_world(view, salt))
            for card in rivals:
                if _solved_margin(end, card, trick_points) <= _solved_margin(
                    end, own, trick_points
                ):
                    rivals = rivals - card
    return rivals


@player(arrays={"weights": WEIGHTS}, ranges=_RANGES, contracts="all")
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
    `prior` play-outs. It weighs more earlier in the deal, when play-outs are noisier. Of cards
    whose play-outs score alike it plays the cheapest. In the last five tricks it gives up a card
    that another beats, with open cards, in each of 24 uniform worlds.

    It searches only in the last `tricks` tricks, and plays as `learned` before them. It aims at
    the deal's score, or at trick points if `trick_points` is set.
    """
    if len(view.hand) > tricks or worlds < 1:
        return best_card(view, weights)
    # A score that is settled still leaves trick points to play for.
    choice = view.only(view.legal if trick_points else worth_playing(view))
    ranking = rank_cards(choice, weights)
    best = ranking.best
    if len(_candidates(choice, ranking)) > 1:
        likely = likely_worlds(view, worlds, 0, worlds * max(draws, 1), trust_bids, trust_play)
        best = _best_by_play_outs(choice, ranking, likely, weights, prior, trick_points)
    while len(view.hand) <= _CHECKED_TRICKS:
        better = _surely_better(choice, best, trick_points)
        if not better:
            break
        best = rank_cards(choice.only(better), weights).best
    return best
