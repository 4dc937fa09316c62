"""Trains the networks of no trump and all trump: `python -m training.no_suit FOLDER WEIGHTS`.

They start as copies of those that play Contrée's suits, and the others stay as they are.
"""

import argparse
from pathlib import Path

from belote_sim import Strategy
from belote_sim.network import load_weights, save_weights, with_no_suit
from training.fitting import Lesson, Weights
from training.lessons import no_suit_lessons
from training.pairs import PairRecipe, train_pair

RECIPE = PairRecipe(seed=2029, rounds=30, lessons_a_round=12, learning_rates=(0.03, 0.022))


def train_no_suit(weights: Weights, folder: Path, recipe: PairRecipe) -> Weights:
    """Half of the lessons have only the endings, which cost little and where mistakes show most."""

    def lessons(learner: Strategy, number: int) -> tuple[Lesson, Lesson]:
        only_endings = number % 4 >= 2
        return no_suit_lessons(learner, recipe.seed, number, recipe.deals_a_lesson, only_endings)

    return train_pair(weights, with_no_suit, lessons, folder / "no_suit.npz", recipe)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Train the networks of no trump and all trump.")
    parser.add_argument("folder", type=Path, help="where the state and the result are kept")
    parser.add_argument("weights", type=Path, help="the networks of suits, of format 2 or later")
    given = parser.parse_args()
    trained = train_no_suit(load_weights(given.weights), given.folder, RECIPE)
    save_weights(given.folder / "learned.npz", trained)
