"""What the network learns from: deals at many kinds of table, with every legal card played out."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

import belote_sim
from belote_sim import (
    ALL_TRUMP,
    NO_TRUMP,
    PASS,
    SUITS,
    Batch,
    Card,
    Cards,
    PlayView,
    Strategy,
    player,
)
from belote_sim.bidders import contree_folk, contree_points, folk, points
from belote_sim.network import ENDING_CARDS, PER_POINT, Rows, best_card, rank_cards, rows_of
from belote_sim.players import greedy, heuristic
from training.fitting import Floats, Lesson
from training.no_suit_bidders import no_suit_bids, no_suit_takes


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
MIXED_TABLE = Mix(
    {"LLLL": 0.7, "LHLH": 0.18, "LLHH": 0.12},
    {"classic": 0.78, "casual": 0.1, "ffb:declarations=true": 0.12},
    curious_one_in=24,
)
CONTREE_TABLE = Mix(
    {"LLLL": 0.76, "LHLH": 0.16, "LLHH": 0.08},
    {"contree": 0.8, "coinche": 0.1, "contree:doubled=bid,redouble=3,capot_bid=250": 0.1},
    curious_one_in=24,
)
NO_SUIT_TAKES = Mix(
    {"LLLL": 0.7, "LHLH": 0.22, "LLHH": 0.08},
    {"classic:contracts=all": 0.8, "ffb:declarations=true,contracts=all": 0.2},
    curious_one_in=16,
)
NO_SUIT_BIDS = Mix(
    NO_SUIT_TAKES.tables,
    {"contree:contracts=all": 0.85, "coinche:contracts=all": 0.15},
    curious_one_in=16,
)

_FIRST_TRICK_OF_ENDING = 9 - ENDING_CARDS
_NEARLY_AS_GOOD = 4 * PER_POINT
_PACK = Cards.parse(" ".join(rank + suit for suit in "SHDC" for rank in "789TJQKA"))
_THRIFT = 0.01  # of a point of margin for each point played: it decides between cards that tie
_POINTS = np.array(  # by the index of the trumps, and the card
    [
        [card.points for card in sorted(_PACK.with_trumps(suit), key=lambda card: card.index)]
        for suit in (*SUITS, PASS, NO_TRUMP, ALL_TRUMP)
    ],
    np.float32,
)


def _learner(
    view: PlayView, weights: NDArray[np.uint8], curious_one_in: int = 0, careful: bool = False
) -> Card:
    """Play the network's best card: if `careful`, of those worth playing, as `learned` does. A
    curious learner sometimes tries one nearly as good."""
    if len(view.legal) == 1:
        return view.legal.lowest()
    if curious_one_in and view.random(curious_one_in) == 0:
        other = view.pick(view.legal, 1)
        if rank_cards(view, weights).shortfall(other) < _NEARLY_AS_GOOD:
            return other
    return best_card(view, weights) if careful else rank_cards(view, weights).best


def learner_with(weights: NDArray[np.uint8]) -> Strategy:
    return player(name="learner", arrays={"weights": weights}, contracts="all")(_learner)


def _drawn(shares: dict[str, float], chance: np.random.Generator) -> str:
    return str(chance.choice(list(shares), p=list(shares.values())))


def _some_bidder(fitted: Strategy, chance: np.random.Generator) -> Strategy:
    """A network that met only sound takes would defend badly against light ones."""
    draw = chance.random()
    if draw < 0.55:
        return fitted.using(boldness=int(chance.integers(-4, 9)))
    return points.using(threshold=int(chance.integers(36, 50))) if draw < 0.92 else folk


def _some_contree_bidder(fitted: Strategy, chance: np.random.Generator) -> Strategy:
    """A network that met only one bidder would read too much into the bids of others."""
    draw = chance.random()
    return fitted if draw < 0.8 else contree_points if draw < 0.9 else contree_folk


def _choices(
    learner: Strategy | None,
    some_bidder: Callable[[np.random.Generator], Strategy],
    mix: Mix,
    seed: int,
    number: int,
    deals: int,
    from_trick: int = 1,
) -> tuple[Batch, Floats, NDArray[np.intp]]:
    """Some deals' decisions, their margins, and the indices of those played out, shuffled."""
    chance = np.random.default_rng([seed, number])
    table, rules = _drawn(mix.tables, chance), _drawn(mix.rules, chance)
    players = {
        "L": learner.using(curious_one_in=mix.curious_one_in) if learner else heuristic,
        "H": heuristic,
        "G": greedy,
    }
    north, east, south, west = (players[letter] for letter in table)
    ours, theirs = some_bidder(chance), some_bidder(chance)
    data = belote_sim.decisions(
        ((ours, north), "with", (ours, south)),
        ((theirs, east), "with", (theirs, west)),
        seed=seed,
        first=number * deals,
        deals=deals,
        rules=rules,
        from_trick=from_trick,
        play_out="".join(seat for seat, letter in zip("NESW", table, strict=True) if letter == "L"),
    )
    assert data.margins_after is not None
    after_choice = data.margins_after[np.arange(len(data.choice)), data.choice]
    chosen = np.flatnonzero(~np.isnan(after_choice))  # the decisions that were played out
    chance.shuffle(chosen)
    return data.batch, data.margins_after, chosen


def lesson(
    learner: Strategy | None, fitted: Strategy, mix: Mix, seed: int, number: int, deals: int
) -> Lesson:
    """The lesson of this number. Until there is a learner, `heuristic` sits in its seats."""
    some_bidder = partial(_some_bidder, fitted)
    batch, margins_after, chosen = _choices(learner, some_bidder, mix, seed, number, deals)
    rows = rows_of(batch, chosen)
    return Lesson(rows, margins_after[chosen[:, None], rows.cards])


def ending_lesson(
    learner: Strategy, fitted: Strategy, seed: int, number: int, deals: int
) -> Lesson:
    """As `lesson`, for the network of the endings."""
    batch, margins_after, chosen = _choices(
        learner,
        partial(_some_bidder, fitted),
        MIXED_TABLE,
        seed,
        number,
        deals,
        _FIRST_TRICK_OF_ENDING,
    )
    return _thrifty(batch, margins_after, chosen, rows_of(batch, chosen, ending=True))


def contree_lessons(
    learner: Strategy, fitted: Strategy, seed: int, number: int, deals: int
) -> tuple[Lesson, Lesson]:
    """From the same deals of Contrée: one for its main network, and one for that of its endings."""
    some_bidder = partial(_some_contree_bidder, fitted)
    batch, margins_after, chosen = _choices(
        learner, some_bidder, CONTREE_TABLE, seed, number, deals
    )
    return _early_and_late(batch, margins_after, chosen)


def no_suit_lessons(
    learner: Strategy, seed: int, number: int, deals: int, only_endings: bool
) -> tuple[Lesson, Lesson]:
    """As `contree_lessons`, for no trump and all trump. The two auctions take turns."""
    bidder, mix = (no_suit_bids, NO_SUIT_BIDS) if number & 1 else (no_suit_takes, NO_SUIT_TAKES)
    from_trick = _FIRST_TRICK_OF_ENDING if only_endings else 1
    batch, margins_after, chosen = _choices(
        learner, lambda _: bidder, mix, seed, number, deals, from_trick
    )
    return _early_and_late(batch, margins_after, chosen[batch.trump_suit[chosen] > PASS.index])


def _early_and_late(
    batch: Batch, margins_after: Floats, chosen: NDArray[np.intp]
) -> tuple[Lesson, Lesson]:
    is_ending = batch.trick_number[chosen] >= _FIRST_TRICK_OF_ENDING
    early, late = (
        _thrifty(batch, margins_after, part, rows_of(batch, part, ending, with_auction=True))
        for part, ending in ((chosen[~is_ending], False), (chosen[is_ending], True))
    )
    return early, late


def _thrifty(batch: Batch, margins_after: Floats, chosen: NDArray[np.intp], rows: Rows) -> Lesson:
    spent = _POINTS[batch.trump_suit[chosen, None], rows.cards]
    return Lesson(rows, margins_after[chosen[:, None], rows.cards] - _THRIFT * spent)
