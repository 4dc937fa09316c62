"""Trains the networks that play Contrée: `python -m training.contracts FOLDER WEIGHTS`.

They start as copies of the face-up networks, which stay as they are.
"""

import argparse
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from belote_sim import Strategy, bidders
from belote_sim.network import load_weights, save_weights, with_contree, without_contree
from training.fitting import Aim, Model, Weights, fit
from training.lessons import contree_lessons, learner_with

_AIMS = Aim(gaps=0.5, order=0.5), Aim(gaps=0.1, order=1.0, power=0.8)  # main, and endings
_LEARNING_RATES = 0.018, 0.009


@dataclass(frozen=True)
class ContractsRecipe:
    seed: int = 2028
    rounds: int = 24
    rounds_of_watching: int = 1  # these only measure the gradients, so that first steps are small
    lessons_a_round: int = 8
    deals_a_lesson: int = 4096


def _packed(models: list[Model], face_up: Weights) -> Weights:
    main, ending = (model.rows_and_outputs() for model in models)
    return with_contree(face_up, main, ending)


def _train_round(
    models: list[Model], face_up: Weights, bidder: Strategy, number: int, recipe: ContractsRecipe
) -> None:
    is_watching = number < recipe.rounds_of_watching
    learner = learner_with(face_up if is_watching else _packed(models, face_up)).using(careful=True)
    pairs = [
        contree_lessons(learner, bidder, recipe.seed, each, recipe.deals_a_lesson)
        for each in range(number * recipe.lessons_a_round, (number + 1) * recipe.lessons_a_round)
    ]
    pace = 0 if is_watching else min(1, 0.05 + 1.4 * (1 - number / recipe.rounds))
    for model, lessons, rate, aim in zip(
        models, zip(*pairs, strict=True), _LEARNING_RATES, _AIMS, strict=True
    ):
        fit(model, lessons, pace * rate, aim)


def train_contracts(
    weights: Weights, bidder: Strategy, folder: Path, recipe: ContractsRecipe
) -> Weights:
    """The weights of all four networks. The folder keeps the state after the last round done."""
    face_up = without_contree(weights)
    models = [Model.for_contree(face_up, ending) for ending in (False, True)]
    state = [array for model in models for array in (model.weights, model.squares)]
    file, draft, done = folder / "contracts.npz", folder / "draft.npz", 0
    if file.exists():
        with np.load(file) as stored:
            done = stored["done"]
            for index, array in enumerate(state):
                array[:] = stored[f"arr_{index}"]
    for number in range(done, recipe.rounds):
        _train_round(models, face_up, bidder, number, recipe)
        np.savez(draft, *state, done=number + 1)
        draft.replace(file)
        print(f"contracts: round {number + 1} of {recipe.rounds}", flush=True)
    return _packed(models, face_up)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Train the networks that play Contrée.")
    parser.add_argument("folder", type=Path, help="where the state and the result are kept")
    parser.add_argument("weights", type=Path, help="the face-up networks, of format 2 or 3")
    given = parser.parse_args()
    given.folder.mkdir(parents=True, exist_ok=True)
    start, recipe = load_weights(given.weights), ContractsRecipe()
    trained = train_contracts(start, bidders.contree_expert, given.folder, recipe)
    save_weights(given.folder / "learned.npz", trained)
