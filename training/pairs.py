"""Trains a *pair* that is told the auction: a main network, and one of the endings."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike

from belote_sim import Strategy
from belote_sim.network import unpacked
from training.fitting import Aim, Lesson, Model, Weights, fit
from training.lessons import learner_with

_AIMS = Aim(gaps=0.5, order=0.5), Aim(gaps=0.1, order=1.0, power=0.8)

Network = tuple[ArrayLike, ArrayLike]


@dataclass(frozen=True)
class PairRecipe:
    seed: int
    rounds: int  # the first only measures the gradients, so that the first steps are small
    lessons_a_round: int
    learning_rates: tuple[float, float]
    deals_a_lesson: int = 4096


def train_pair(
    start: Weights,
    with_pair: Callable[[Weights, Network, Network], Weights],
    lessons_of: Callable[[Strategy, int], tuple[Lesson, Lesson]],
    file: Path,
    recipe: PairRecipe,
) -> Weights:
    """The weights `start`, with a pair that begins as they play Contrée. `lessons_of` is given the
    learner and a number. The file keeps the state after the last round done."""
    models = [Model.with_auction(start, ending) for ending in (False, True)]
    state = [array for model in models for array in (model.weights, model.squares)]
    weights, done = with_pair(start, *(unpacked(start, e, True) for e in (False, True))), 0

    def trained() -> Weights:
        main, ending = (model.rows_and_outputs() for model in models)
        return with_pair(start, main, ending)

    file.parent.mkdir(parents=True, exist_ok=True)
    if file.exists():
        with np.load(file) as stored:
            for index, array in enumerate(state):
                array[:] = stored[f"arr_{index}"]
            weights, done = trained(), stored["done"]
    for number in range(done, recipe.rounds):
        learner, first = learner_with(weights).using(careful=True), number * recipe.lessons_a_round
        pairs = [lessons_of(learner, first + each) for each in range(recipe.lessons_a_round)]
        pace = min(1, 0.05 + 1.4 * (1 - number / recipe.rounds)) if number else 0
        for model, lessons, rate, aim in zip(
            models, zip(*pairs, strict=True), recipe.learning_rates, _AIMS, strict=True
        ):
            fit(model, lessons, pace * rate, aim)
        weights, draft = trained(), file.with_name("draft.npz")
        np.savez(draft, *state, done=number + 1)
        draft.replace(file)
        print(f"{file.stem}: round {number + 1} of {recipe.rounds}", flush=True)
    return weights
