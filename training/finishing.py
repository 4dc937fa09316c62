"""The last part of training, which can run alone: `python -m training.finishing FOLDER WEIGHTS`.

It starts from the rounded weights of a main network. From here on the learner plays only cards that
are worth playing. First the network of the endings learns, from nothing. Then both learn together,
so that the main one forgets the endings, and any signal that lay in the choice among equal cards.
"""

import argparse
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from belote_sim import Strategy
from belote_sim.bidders import expert
from belote_sim.network import ENDING_OUTPUTS, ENDING_ROWS, load_weights, save_weights
from training.fitting import Aim, Model, Weights, fit
from training.lessons import FIRST_TRICK_OF_ENDING, MIXED_TABLE, choices, learner_with

_ENDING_AIM, _ENDING_RATE = Aim(gaps=0.1, order=1.0, power=0.65), 0.035
_MAIN_AIM, _MAIN_RATE = Aim(gaps=0.3, order=0.7, power=1.0), 0.012
_EXPERIENCE = 100  # the main network's steps are as small as after so many rounds


@dataclass(frozen=True)
class Finish:
    seed: int = 2027
    rounds_of_endings: int = 130
    rounds_of_both: int = 40
    rounds_of_watching: int = 12  # in these, the main network still plays the endings
    lessons_a_round: int = 8
    deals_a_lesson: int = 4096


def _falling(done: float) -> float:
    """The share of the learning rate that is left, once this share of the rounds is done."""
    return min(1, 0.05 + 1.4 * (1 - done))


def _train_round(main: Model, ending: Model, bidder: Strategy, number: int, plan: Finish) -> None:
    weights, of_both = main.packed(), number - plan.rounds_of_endings
    if number >= plan.rounds_of_watching:
        weights = ending.packed_as_endings_of(weights)
    learner = learner_with(weights).using(careful=True)
    from_trick = 1 if of_both >= 0 else FIRST_TRICK_OF_ENDING
    played = [
        choices(learner, bidder, MIXED_TABLE, plan.seed, each, plan.deals_a_lesson, from_trick)
        for each in range(number * plan.lessons_a_round, (number + 1) * plan.lessons_a_round)
    ]
    rate = _ENDING_RATE * _falling(number / (plan.rounds_of_endings + plan.rounds_of_both))
    fit(ending, [each.thrifty_lesson(ending=True) for each in played], rate, _ENDING_AIM)
    if of_both >= 0:
        lessons = [each.thrifty_lesson(ending=False) for each in played]
        if of_both == 0:  # rounded weights do not say how much each row has already learned
            fit(main, lessons, 0, _MAIN_AIM)
            main.squares[:] *= _EXPERIENCE
        fit(main, lessons, _MAIN_RATE * _falling(of_both / plan.rounds_of_both), _MAIN_AIM)


def finished(start: Weights, bidder: Strategy, folder: Path, plan: Finish) -> Weights:
    """The weights of both networks. The folder keeps the state after the last round done."""
    main = Model.unpacked(start)
    ending = Model.untrained(plan.seed, ENDING_ROWS, ENDING_OUTPUTS, spread=0.0075)
    state = main.weights, main.squares, ending.weights, ending.squares
    file, draft, done = folder / "finishing.npz", folder / "draft.npz", 0
    if file.exists():
        with np.load(file) as stored:
            done = int(stored["done"])
            for index, array in enumerate(state):
                array[:] = stored[f"arr_{index}"]
    rounds = plan.rounds_of_endings + plan.rounds_of_both
    for number in range(done, rounds):
        _train_round(main, ending, bidder, number, plan)
        np.savez(draft, *state, done=number + 1)
        draft.replace(file)
        print(f"finishing round {number + 1} of {rounds}", flush=True)
    return ending.packed_as_endings_of(main.packed())


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Teach a trained network the endings.")
    parser.add_argument("folder", type=Path, help="where the state and the result are kept")
    parser.add_argument("weights", type=Path, help="the file of the network to start from")
    given = parser.parse_args()
    given.folder.mkdir(parents=True, exist_ok=True)
    result = finished(load_weights(given.weights), expert, given.folder, Finish())
    save_weights(given.folder / "learned.npz", result)
