"""Decisions a second in `vector_env`, observations included, against colver's `Env` in a loop."""

import colver
import numpy as np

import belote_sim
from benchmarks.measuring import in_turn, line

STEPS = 100
PEER_DEALS = 300


def peer() -> int:
    """Its decisions in all four seats, each with its observation. Ours count only one seat's."""
    env, decisions = colver.Env(), 0
    for _ in range(PEER_DEALS):
        env.reset()
        while not env.is_terminal():
            decisions += 1
            env.step(env.legal_actions()[-1])
    return decisions


def measure(size: int) -> None:
    env, counts = belote_sim.vector_env(size), {}

    def ours() -> None:
        """The step after a deal's end only deals again, so it is timed but is no decision."""
        _, info = env.reset(seed=1)
        counts["ours"] = size
        for _ in range(STEPS - 1):
            _, _, is_over, _, info = env.step(np.asarray(info["action_mask"]).argmax(axis=1))
            counts["ours"] += size - int(is_over.sum())

    seconds, peer_seconds, ratio = in_turn(ours, lambda: counts.update(peer=peer()), 5)
    our_rate, peer_rate = counts["ours"] / seconds, counts["peer"] / peer_seconds
    rates = f"{our_rate:,.0f} decisions/s against {peer_rate:,.0f}"
    line(f"{size:,} deals", f"{counts['ours'] / counts['peer'] / ratio:.1f}× colver ({rates})")


def main() -> None:
    for size in (256, 4096):
        measure(size)
