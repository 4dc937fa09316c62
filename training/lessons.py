"""What the network learns from: deals at many kinds of table, with every legal card played out."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

import belote_sim
from belote_sim import Card, PlayView, Strategy, player
from belote_sim.bidders import folk, points
from belote_sim.network import PER_POINT, rank_cards, rows_of
from belote_sim.players import greedy, heuristic
from training.fitting import Lesson


class Mix(NamedTuple):
    """How often each kind of lesson comes."""

    tables: dict[str, float]  # N, E, S and W: the learner (L), `heuristic` (H) or `greedy` (G)
    rules: dict[str, float]
    curious_one_in: int  # of the learner's cards, at which it tries one that is nearly as good


# A network that met only itself could come to rest on signals that no other partner gives.
BROAD = Mix(
    {"LLLL": 0.56, "LLHH": 0.16, "LHHH": 0.06, "LHLH": 0.14, "LLHL": 0.04, "LGLH": 0.04},
    {"classic": 0.62, "casual": 0.19, "ffb:declarations=true": 0.19},
    curious_one_in=8,
)
GOOD_TABLE = Mix(
    {"LLLL": 0.88, "LLHH": 0.12},
    {"classic": 0.84, "casual": 0.06, "ffb:declarations=true": 0.1},
    curious_one_in=8,
)
STEADY_TABLE = Mix(
    {"LLLL": 0.9, "LLHH": 0.1},
    {"classic": 0.88, "casual": 0.04, "ffb:declarations=true": 0.08},
    curious_one_in=24,
)

_NEARLY_AS_GOOD = 4 * PER_POINT


def _learner(view: PlayView, weights: NDArray[np.uint8], curious_one_in: int = 0) -> Card:
    """Play the network's best card. A curious learner sometimes tries one nearly as good."""
    if len(view.legal) == 1:
        return view.legal.lowest()
    ranking = rank_cards(view, weights)
    if curious_one_in and view.random(curious_one_in) == 0:
        other = view.pick(view.legal, 1)
        if ranking.shortfall(other) < _NEARLY_AS_GOOD:
            return other
    return ranking.best


def learner_with(weights: NDArray[np.uint8]) -> Strategy:
    return player(name="learner", arrays={"weights": weights})(_learner)


def _drawn(shares: dict[str, float], chance: np.random.Generator) -> str:
    return str(chance.choice(list(shares), p=list(shares.values())))


def _some_bidder(fitted: Strategy, chance: np.random.Generator) -> Strategy:
    """A network that met only sound takes would defend badly against light ones."""
    draw = chance.random()
    if draw < 0.55:
        return fitted.using(boldness=int(chance.integers(-4, 9)))
    return points.using(threshold=int(chance.integers(36, 50))) if draw < 0.92 else folk


def lesson(
    learner: Strategy | None, fitted: Strategy, mix: Mix, seed: int, number: int, deals: int
) -> Lesson:
    """The lesson of this number. Until there is a learner, `heuristic` sits in its seats."""
    chance = np.random.default_rng([seed, number])
    table, rules = _drawn(mix.tables, chance), _drawn(mix.rules, chance)
    players = {
        "L": learner.using(curious_one_in=mix.curious_one_in) if learner else heuristic,
        "H": heuristic,
        "G": greedy,
    }
    north, east, south, west = (players[letter] for letter in table)
    ours, theirs = _some_bidder(fitted, chance), _some_bidder(fitted, chance)
    data = belote_sim.decisions(
        ((ours, north), "with", (ours, south)),
        ((theirs, east), "with", (theirs, west)),
        seed=seed,
        first=number * deals,
        deals=deals,
        rules=rules,
        play_out="".join(seat for seat, letter in zip("NESW", table, strict=True) if letter == "L"),
    )
    assert data.margins_after is not None
    after_choice = data.margins_after[np.arange(len(data.choice)), data.choice]
    chosen = np.flatnonzero(~np.isnan(after_choice))  # the decisions that were played out
    chance.shuffle(chosen)
    rows = rows_of(data.batch, chosen)
    return Lesson(rows, data.margins_after[chosen[:, None], rows.cards])
