"""Trains `learned` and `expert` in turn: `python -m training.reference FOLDER`.

The network learns by policy iteration. At each turn of a deal every legal card is played out on the
true cards, and it learns how much better than the others each did. At first `heuristic` plays the
deals and the play-outs, and then the network itself. Now and then the bidder is fitted again to the
network's play, and the network then meets that bidder's takes. The `endings` come last.

Everything is seeded. The folder holds the state after each stage, so the same command goes on.
"""

import argparse
import runpy
import time
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

import numpy as np

import belote_sim
from belote_sim import Strategy
from belote_sim.bidders import tuned
from belote_sim.network import save_weights
from belote_sim.players import heuristic
from training.endings import EndingsRecipe, train_endings
from training.fitting import Aim, Lesson, Model, fit
from training.lessons import BROAD, GOOD_TABLE, STEADY_TABLE, Mix, learner_with, lesson
from training.match_score import boldness_by_score

LEARNING_RATE = 0.06


@dataclass(frozen=True)
class Recipe:
    seed: int = 2026
    stages: int = 80
    # Two polishes follow, at good tables, and move the network only a little.
    stages_of_polish: tuple[int, int] = (14, 26)
    stages_with_heuristic: int = 4
    rounds_a_stage: int = 6
    lessons_a_round: int = 8  # they all come from the same network
    deals_a_lesson: int = 2048
    bidding_after: tuple[int, ...] = (24, 44, 60, 72)  # the stages that the bidder follows
    deals_a_bidding_step: int = 300_000
    deals_a_last_bidding_step: int = 1_500_000
    deals_a_boldness: int = 500_000
    deals_a_check: int = 30_000
    endings: EndingsRecipe = field(default_factory=EndingsRecipe)

    def plan(self, stage: int) -> tuple[Mix, float]:
        """A stage's tables and learning rate. The rate is steady at first, and then falls to almost
        nothing. Each polish raises it a little, and lets it fall again."""
        if stage <= self.stages:
            return BROAD, LEARNING_RATE * min(1, 0.03 + 1.6 * (1 - stage / self.stages))
        polished, (first, second) = stage - self.stages, self.stages_of_polish
        if polished <= first:
            return GOOD_TABLE, LEARNING_RATE * (0.03 + 0.27 * (1 - polished / first))
        return STEADY_TABLE, LEARNING_RATE * (0.02 + 0.33 * (1 - (polished - first) / second))


def _train_stage(model: Model, bidder: Strategy, stage: int, recipe: Recipe) -> None:
    """Each round's lessons are played on two threads while the round before is being fitted."""
    rounds = range((stage - 1) * recipe.rounds_a_stage, stage * recipe.rounds_a_stage)
    waiting: list[list[Future[Lesson]]] = []
    mix, rate = recipe.plan(stage)
    with ThreadPoolExecutor(2) as pool:
        for number in rounds:
            learner = learner_with(model.packed()) if stage > recipe.stages_with_heuristic else None
            lessons = range(number * recipe.lessons_a_round, (number + 1) * recipe.lessons_a_round)
            play = partial(lesson, learner, bidder, mix, recipe.seed, deals=recipe.deals_a_lesson)
            waiting.append([pool.submit(play, each) for each in lessons])
            if len(waiting) == 2:
                fit(model, [future.result() for future in waiting.pop(0)], rate, Aim())
        fit(model, [future.result() for future in waiting.pop()], rate, Aim())


def _bidder_after(stage: int, folder: Path, recipe: Recipe) -> Strategy:
    """The bidder that is fitted to the network of this stage, from its file if there is one."""
    earlier = [each for each in recipe.bidding_after if each < stage]
    file, is_last = folder / f"bidder-{stage}.py", stage == recipe.stages
    if not file.exists():
        before = _bidder_after(earlier[-1], folder, recipe) if earlier else tuned
        reply = belote_sim.best_reply(
            (before, learner_with(_model_after(stage, folder, recipe).packed())),
            equilibrium=True,
            name="model",
            steps=7 if is_last else 4,
            deals=recipe.deals_a_last_bidding_step if is_last else recipe.deals_a_bidding_step,
            seed=recipe.seed + stage,
            save=file,
        )
        print(f"  the bidder gains {reply.margin} on the one before", flush=True)
    bidder: Strategy = runpy.run_path(str(file))["model"]
    return bidder


def _model_after(stage: int, folder: Path, recipe: Recipe) -> Model:
    if stage == 0:
        return Model.untrained(recipe.seed)
    with np.load(folder / f"network-{stage}.npz") as stored:
        return Model(stored["weights"], stored["squares"])


def _save(model: Model, stage: int, folder: Path) -> None:
    draft = folder / "draft.npz"
    np.savez(draft, weights=model.weights, squares=model.squares)
    draft.replace(folder / f"network-{stage}.npz")


def _report(model: Model, bidder: Strategy, rival: Strategy, recipe: Recipe) -> str:
    teams = (bidder, learner_with(model.packed())), (bidder, rival)
    result = belote_sim.compare(*teams, deals=recipe.deals_a_check, seed=recipe.seed, top=0)
    return str(result.margin)


def train(folder: Path, recipe: Recipe) -> None:
    """Leave `learned.npz`, `_expert_model.py` and `expert.npz` in the folder, for `strategies/`."""
    folder.mkdir(parents=True, exist_ok=True)
    bidder, rival, began = tuned, heuristic, time.monotonic()
    last = recipe.stages + sum(recipe.stages_of_polish)
    for stage in range(1, last + 1):
        is_turn_of_bidder = stage in (*recipe.bidding_after, recipe.stages)
        if not (folder / f"network-{stage}.npz").exists():
            model = _model_after(stage - 1, folder, recipe)
            _train_stage(model, bidder, stage, recipe)
            _save(model, stage, folder)
            print(f"stage {stage} of {last}, {time.monotonic() - began:.0f} s", flush=True)
            if is_turn_of_bidder:
                gain = _report(model, bidder, rival, recipe)
                print(f"  the network gains {gain} on the player before", flush=True)
        if is_turn_of_bidder:
            bidder = _bidder_after(stage, folder, recipe)
            rival = learner_with(_model_after(stage, folder, recipe).packed())
    main = _model_after(last, folder, recipe).packed()
    save_weights(folder / "learned.npz", train_endings(main, bidder, folder, recipe.endings))
    source = (folder / f"bidder-{recipe.stages}.py").read_bytes()
    (folder / "_expert_model.py").write_bytes(source)
    by_score = boldness_by_score(bidder, rival, recipe.deals_a_boldness, recipe.seed)
    np.savez_compressed(folder / "expert.npz", format=1, boldness=by_score)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Train `learned` and `expert` in turn.")
    parser.add_argument("folder", type=Path, help="where the stages and the results are kept")
    train(parser.parse_args().folder, Recipe())
