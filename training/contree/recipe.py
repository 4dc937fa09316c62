"""Policy iteration for Contrée's calls.

At each turn of an auction, several calls are each played on to the end of the auction on the true
cards, and the network learns how much better than the others each did. A double is always among
them, so it is never forgotten. At first `points` bids on, and then the network itself: mostly with
and against itself, and sometimes beside `folk` or against the bidders that go by rules.
The network for `contracts=all` starts as a copy of that for suits.

Everything is seeded. The folder holds the state after each stage, so the same command goes on.
"""

import time
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from belote_sim import (
    ALL_TRUMP,
    NO_TRUMP,
    PASS,
    AuctionView,
    Bid,
    Strategy,
    Suit,
    bidder,
    bidders,
    players,
)
from belote_sim.engine.chosen.choice import ANY_DEAL, parse_choice
from belote_sim.engine.table import LineUp, Table
from belote_sim.network.call_layout import SIZE, CallWeights, save_call_weights
from belote_sim.notation.rules import Rules, parse_rules
from belote_sim.plugins.teams import Partners
from training.contree.lessons import CONTRACT, Lesson, lesson
from training.contree.model import Model, Seen
from training.contree.outcomes import Outcomes

COLVERS = "contree:base=162,doubled=bid,redouble=3,capot_bid=250,rounding=1"
_RULES = {"contree": 0.4, COLVERS: 0.4, "coinche": 0.14, "contree:scoring=bid": 0.06}
# Who sits S, and E and W, with the share of the lessons. None is the network, which always sits N.
_TABLES: dict[tuple[Strategy | None, Strategy | None], float] = {
    (None, None): 0.52,
    (None, bidders.contree_points): 0.22,
    (None, bidders.contree_folk): 0.12,
    (bidders.contree_folk, None): 0.07,
    (bidders.contree_folk, bidders.contree_points): 0.07,
}
# Under `contracts=all` it also meets opponents who name them without the top cards, as people may.
_RECKLESS = bidders.contree_points.using(top=22, second=34)
_SHARE_OF_RECKLESS = 0.08
# Hands that may bid a capot alone are too rare to learn from, so N is dealt them on purpose. Only
# N learns there, since the others could not know.
_MASTERS = "north.aces | north.tens.in_suits_of(north.aces)"
_TRUMP_MASTERS = "north.jacks | north.nines.in_suits_of(north.jacks)"
_STRONG: tuple[str | None, str] = "N=JS 9S", f"len(north.of(SPADES) | {_MASTERS}) >= 7"
_STRONG_WITHOUT_A_SUIT = None, f"len({_MASTERS}) >= 5 or len({_TRUMP_MASTERS}) >= 5"
_DECISIONS_A_STEP = 1024
_POLISH = 0.3  # it starts as if this share of the stages were left


@bidder(auction="contree", contracts="all")
def _bluffer(view: AuctionView) -> Bid | Suit:
    """Open at any level in whichever of no trump and all trump suits the hand less. Only this shows
    the network a bid whose top cards it holds itself."""
    hand = view.hand
    is_for_aces = 2 * len(hand.aces) + len(hand.tens) > 2 * len(hand.jacks) + len(hand.nines)
    bid = Bid(80 + 10 * view.random(8), ALL_TRUMP if is_for_aces else NO_TRUMP)
    return PASS if view.standing else bid


@dataclass(frozen=True)
class Recipe:
    seed: int = 2027
    deals: int = 600_000  # each is played out for every taker and denomination
    stages: int = 40
    stages_with_points: int = 2
    stages_of_polish: int = 0  # these follow, with small steps, and add lessons against bluffs
    rounds_a_stage: int = 10
    lessons_a_round: int = 6  # they all come from the same network
    deals_a_lesson: int = 2048
    rate: float = 0.002
    player: Strategy = players.learned
    suits: CallWeights | None = None  # a trained network, from which that for all contracts starts

    def rules(self, text: str = "contree") -> Rules:
        added = "" if self.suits is None else f"{',' if ':' in text else ':'}contracts=all"
        return parse_rules(text + added)

    def weights_of(self, model: Model) -> CallWeights:
        """Those of both networks."""
        if self.suits is None:
            return np.concatenate([model.packed(), model.for_all_contracts().packed()])
        return np.concatenate([self.suits[:SIZE], model.packed()])

    def learner(self, model: Model) -> Strategy:
        return bidders.contree_expert.using(weights=self.weights_of(model))

    def plan(self, stage: int) -> tuple[float, int]:
        """A stage's learning rate, and the `noise` of its auctions. Both fall towards the end."""
        left = 1 - stage / self.stages
        if stage > self.stages:
            left = _POLISH * (1 - (stage - self.stages) / self.stages_of_polish)
        return self.rate * min(1, 0.03 + 1.3 * left), round(6 + 14 * left)


def for_all_contracts(suits: CallWeights) -> Recipe:
    return Recipe(
        seed=2028,
        deals=500_000,
        stages=12,
        stages_of_polish=3,
        stages_with_points=0,
        rate=0.0015,
        suits=suits,
    )


def _line_up(learner: Strategy, partner: Strategy | None, opponent: Strategy | None) -> LineUp:
    return LineUp((Partners(learner, partner or learner), Partners.both(opponent or learner)))


def _lesson(
    model: Model,
    learner: Strategy,
    outcomes: Outcomes,
    recipe: Recipe,
    stage: int,
    rival: Strategy | None,
    chance: np.random.Generator,
    is_strong: bool = False,
) -> Lesson:
    rules = recipe.rules(chance.choice(list(_RULES), p=list(_RULES.values())))
    partner, opponent = list(_TABLES)[chance.choice(len(_TABLES), p=list(_TABLES.values()))]
    if rules.has_all_contracts and chance.random() < _SHARE_OF_RECKLESS:
        opponent = _RECKLESS
    if rival:
        rules, partner, opponent = recipe.rules(), None, rival
    seats = (0, *(() if partner else (2,)), *(() if opponent else (1, 3)))
    deals = recipe.deals_a_lesson
    if is_strong:
        seats, deals = (0,), deals // 4
    bidding = going_on = bidders.contree_points
    if rival or stage > recipe.stages_with_points:
        bidding, going_on = learner.using(noise=recipe.plan(stage)[1]), learner
    tables = _line_up(bidding, partner, opponent), _line_up(going_on, partner, opponent)
    return lesson(model, outcomes, rules, tables, seats, deals, chance)


def train_stage(
    model: Model,
    outcomes: Outcomes,
    strong: list[Outcomes],
    recipe: Recipe,
    stage: int,
    rival: Strategy | None = None,
) -> None:
    """With a `rival`, it learns a best reply to that bidder, under the rules `contree`."""
    chance, (rate, _) = np.random.default_rng([recipe.seed, stage]), recipe.plan(stage)
    for _ in range(recipe.rounds_a_stage):
        learner = recipe.learner(model)
        lessons = [
            _lesson(model, learner, outcomes, recipe, stage, rival, chance)
            for _ in range(recipe.lessons_a_round)
        ]
        lessons += [
            _lesson(model, learner, each, recipe, stage, rival, chance, is_strong=True)
            for each in strong
        ]
        if stage > recipe.stages:
            lessons.append(
                _lesson(model, learner, strong[-1], recipe, stage, _bluffer, chance, is_strong=True)
            )
        seen = Seen.joined([each.seen for each in lessons])
        margins = np.concatenate([each.margins for each in lessons])
        importance = np.concatenate([each.importance for each in lessons])
        order = chance.permutation(len(margins))
        for some in np.array_split(order, max(len(order) // _DECISIONS_A_STEP, 1)):
            model.learn(seen.only(some), margins[some], importance[some], rate)


def margin_of(learner: Strategy, rival: Strategy, outcomes: Outcomes, rules: Rules) -> float:
    """Points a deal on some training deals, mirrored: enough to watch the progress."""
    chosen = np.arange(min(len(outcomes), 20_000))
    sides = Partners.both(learner), Partners.both(rival)
    line_ups = [LineUp(sides), LineUp(sides[::-1])]
    contracts = Table(1, []).play(rules, line_ups, outcomes.deals(chosen), CONTRACT)
    home, away = (outcomes.ns_margins(rules, chosen, each) for each in contracts)
    return float(np.mean(home - away)) / 2


def _save(file: Path, content: Model | Outcomes) -> None:
    draft = file.with_name("draft.npz")
    np.savez(draft, **vars(content))
    draft.replace(file)


def model_after(stage: int, folder: Path, recipe: Recipe) -> Model:
    if stage == 0 and recipe.suits is not None:
        return Model.trained(recipe.suits).for_all_contracts()
    if stage == 0:
        return Model.untrained(recipe.seed)
    with np.load(folder / f"calls-{stage}.npz") as stored:
        return Model(**stored)


def outcomes_in(folder: Path, recipe: Recipe) -> list[Outcomes]:
    """Of ordinary deals, and of those on which N is very strong. They are played only once."""
    rules, kinds, strong = (
        recipe.rules(),
        {"outcomes": (recipe.deals, ANY_DEAL)},
        {"strong": _STRONG},
    )
    if rules.has_all_contracts:
        strong["strong-without-a-suit"] = _STRONG_WITHOUT_A_SUIT
    for name, (given, condition) in strong.items():
        kinds[name] = recipe.deals // 10, parse_choice(rules, given, None, None, condition)
    for name, (deals, choice) in kinds.items():
        if not (file := folder / f"{name}.npz").exists():
            _save(file, Outcomes.play(rules, recipe.seed, deals, recipe.player, choice))
    return [Outcomes.load(folder / f"{name}.npz") for name in kinds]


def train(folder: Path, recipe: Recipe) -> None:
    """Leave `contree_expert.npz` in the folder, for `strategies/`."""
    folder.mkdir(parents=True, exist_ok=True)
    (outcomes, *strong), began = outcomes_in(folder, recipe), time.monotonic()
    last = recipe.stages + recipe.stages_of_polish
    for stage in range(1, last + 1):
        if not (folder / f"calls-{stage}.npz").exists():
            model = model_after(stage - 1, folder, recipe)
            train_stage(model, outcomes, strong, recipe, stage)
            _save(folder / f"calls-{stage}.npz", model)
            lead = margin_of(
                recipe.learner(model), bidders.contree_points, outcomes, recipe.rules()
            )
            seconds = time.monotonic() - began
            print(
                f"stage {stage} of {last}, {seconds:.0f} s: {lead:+.1f} on points",
                flush=True,
            )
    weights = recipe.weights_of(model_after(last, folder, recipe))
    save_call_weights(folder / "contree_expert.npz", weights)
