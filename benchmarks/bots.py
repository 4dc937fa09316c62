"""Trivial Python players on both sides, against belote-cli's engine with random cards."""

import random
from functools import partial

from belote import game, scoring

import belote_sim
from benchmarks.measuring import in_turn, line

PEER_DEALS = 300


@belote_sim.player(compile=False)
def plain(view):
    return view.legal.lowest()


@belote_sim.player(batch=True)
def batched(batch):
    return batch.legal.argmax(axis=1)


def peer() -> None:
    chance = random.Random(1)
    for _ in range(PEER_DEALS):
        state = game.start_round(game.new_game(), chance)
        state = game.place_bid(state, state.up_card.suit)
        for _ in range(32):
            state = game.play_card(state, chance.choice(game.legal_cards(state, state.turn)))
        scoring.score_round(state)


def simulate(player: object, deals: int, workers: int = 1) -> partial[object]:
    team = ("always", player)
    return partial(belote_sim.simulate, team, team, deals=deals, seed=1, workers=workers)


def main() -> None:
    for player, deals in ((plain, 10_000), (batched, 100_000)):
        theirs, ours, ratio = in_turn(peer, simulate(player, deals), 5)
        rates = f"{deals / ours:,.0f} deals/s against {PEER_DEALS / theirs:,.0f}"
        line(player.name, f"{ratio * deals / PEER_DEALS:.0f}× belote-cli ({rates})")
    ratio = in_turn(simulate(plain, 30_000), simulate(plain, 30_000, workers=2), 3)[2]
    line("plain, two workers", f"{ratio:.2f}× one")
