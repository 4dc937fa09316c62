"""Trains the networks that play Contrée's suits: `python -m training.contracts FOLDER WEIGHTS`.

They start as copies of the face-up networks, which stay as they are.
"""

import argparse
from pathlib import Path

from belote_sim import Strategy
from belote_sim.bidders import contree_expert
from belote_sim.network import load_weights, save_weights, with_contree, without_contree
from training.fitting import Lesson, Weights
from training.lessons import contree_lessons
from training.pairs import PairRecipe, train_pair

RECIPE = PairRecipe(seed=2028, rounds=24, lessons_a_round=8, learning_rates=(0.018, 0.009))


def train_contracts(
    weights: Weights, bidder: Strategy, folder: Path, recipe: PairRecipe
) -> Weights:
    """The face-up networks of these weights, and the new ones."""

    def lessons(learner: Strategy, number: int) -> tuple[Lesson, Lesson]:
        return contree_lessons(learner, bidder, recipe.seed, number, recipe.deals_a_lesson)

    file = folder / "contracts.npz"
    return train_pair(without_contree(weights), with_contree, lessons, file, recipe)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Train the networks that play Contrée.")
    parser.add_argument("folder", type=Path, help="where the state and the result are kept")
    parser.add_argument("weights", type=Path, help="the face-up networks, of format 2 or later")
    given = parser.parse_args()
    trained = train_contracts(load_weights(given.weights), contree_expert, given.folder, RECIPE)
    save_weights(given.folder / "learned.npz", trained)
