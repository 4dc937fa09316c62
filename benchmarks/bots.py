"""Trivial Python players on both sides, against belote-cli's engine with random cards."""

import random
from collections.abc import Callable
from functools import partial

import numpy as np
from belote import game, scoring
from numpy.typing import NDArray

import belote_sim
from belote_sim import Batch, Card, PlayView, Strategy
from benchmarks.measuring import in_turn, line

PEER_DEALS = 300


@belote_sim.player(compile=False)
def plain(view: PlayView) -> Card:
    return view.legal.lowest()


@belote_sim.player(batch=True)
def batched(batch: Batch) -> NDArray[np.intp]:
    return batch.legal.argmax(axis=1)


def peer() -> None:
    chance = random.Random(1)
    for _ in range(PEER_DEALS):
        state = game.start_round(game.new_game(), chance)
        state = game.place_bid(state, state.up_card.suit)
        for _ in range(32):
            state = game.play_card(state, chance.choice(game.legal_cards(state, state.turn)))
        scoring.score_round(state)


def simulate(player: Strategy, deals: int, workers: int = 1) -> Callable[[], object]:
    team = ("always", player)
    return partial(belote_sim.simulate, team, team, deals=deals, seed=1, workers=workers)


def main() -> None:
    for player, deals in ((plain, 10_000), (batched, 100_000)):
        theirs, ours, ratio = in_turn(peer, simulate(player, deals), 5)
        rates = f"{deals / ours:,.0f} deals/s against {PEER_DEALS / theirs:,.0f}"
        line(player.name, f"{ratio * deals / PEER_DEALS:.0f}× belote-cli ({rates})")
    ratio = in_turn(simulate(plain, 30_000), simulate(plain, 30_000, workers=2), 3)[2]
    line("plain, two workers", f"{ratio:.2f}× one")
