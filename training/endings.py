"""Trains the network of the endings, alone if need be: `python -m training.endings FOLDER WEIGHTS`.

It learns from nothing, beside a main network that stays as it is. The learner plays only cards that
are worth playing, as `learned` does.
"""

import argparse
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from belote_sim import Strategy
from belote_sim.bidders import expert
from belote_sim.network import ENDING_OUTPUTS, ENDING_ROWS, load_weights, save_weights
from training.fitting import Aim, Model, Weights, fit
from training.lessons import ending_lesson, learner_with

_AIM, _LEARNING_RATE = Aim(gaps=0.1, order=1.0, power=0.65), 0.035


@dataclass(frozen=True)
class EndingsRecipe:
    seed: int = 2027
    rounds: int = 170
    rounds_of_watching: int = 12  # in these, the main network still plays the endings
    lessons_a_round: int = 8
    deals_a_lesson: int = 4096


def _train_round(
    model: Model, main: Weights, bidder: Strategy, number: int, recipe: EndingsRecipe
) -> None:
    weights = main if number < recipe.rounds_of_watching else model.packed_as_endings_of(main)
    learner = learner_with(weights).using(careful=True)
    lessons = [
        ending_lesson(learner, bidder, recipe.seed, each, recipe.deals_a_lesson)
        for each in range(number * recipe.lessons_a_round, (number + 1) * recipe.lessons_a_round)
    ]
    fit(model, lessons, _LEARNING_RATE * min(1, 0.05 + 1.4 * (1 - number / recipe.rounds)), _AIM)


def train_endings(main: Weights, bidder: Strategy, folder: Path, recipe: EndingsRecipe) -> Weights:
    """The weights of both networks. The folder keeps the state after the last round done."""
    model = Model.untrained(recipe.seed, ENDING_ROWS, ENDING_OUTPUTS, spread=0.0075)
    file, draft, done = folder / "endings.npz", folder / "draft.npz", 0
    if file.exists():
        with np.load(file) as stored:
            model, done = Model(stored["weights"], stored["squares"], model.rows), stored["done"]
    for number in range(done, recipe.rounds):
        _train_round(model, main, bidder, number, recipe)
        np.savez(draft, weights=model.weights, squares=model.squares, done=number + 1)
        draft.replace(file)
        print(f"endings: round {number + 1} of {recipe.rounds}", flush=True)
    return model.packed_as_endings_of(main)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Train the network of the endings.")
    parser.add_argument("folder", type=Path, help="where the state and the result are kept")
    parser.add_argument("weights", type=Path, help="the file of a main network, of format 1")
    given = parser.parse_args()
    given.folder.mkdir(parents=True, exist_ok=True)
    both = train_endings(load_weights(given.weights), expert, given.folder, EndingsRecipe())
    save_weights(given.folder / "learned.npz", both)
