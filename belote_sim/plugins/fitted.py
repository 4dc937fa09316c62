"""The bidder that `best-reply` learns: for each turn, a linear model of the gain of taking.

The features are those of single suits, so the model folds into tables with a row for each of a
suit's 256 holdings, and a bid costs a few look-ups.
"""

from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import ArrayLike, NDArray

from belote_sim.errors import StrategyError
from belote_sim.game.face_up import TURNS
from belote_sim.plugins.decorators import bidder
from belote_sim.plugins.definition import Strategy
from belote_sim.views.bidding import BidView
from belote_sim.views.cards import CLUBS, DIAMONDS, HEARTS, PASS, SPADES, Card, Cards, Suit

Tables = NDArray[np.int32]

FORMAT = 1
UNIT = 8  # weights are in eighths of a point
HOLDINGS = 256
_KINDS = 4  # of trump holding, each with its own worth of the side suits


@cache
def holdings() -> dict[str, NDArray[np.int64]]:
    """For each `Cards.pattern`: whether it has each card, its length, and its kind as trumps."""
    names = ("seven", "eight", "nine", "jack", "queen", "king", "ten", "ace")
    has = {name: np.arange(HOLDINGS) >> bit & 1 for bit, name in enumerate(names)}
    length = np.sum(list(has.values()), axis=0)
    return has | {"length": length, "kind": 2 * has["jack"] + (length >= 3)}


@cache
def _suit_features() -> tuple[NDArray[np.int8], NDArray[np.int8]]:
    """Each holding's features as trumps, and as a side suit. A change needs a new `FORMAT`."""
    facts = holdings()
    in_sequence = ("seven", "eight", "nine", "ten", "jack", "queen", "king", "ace")
    order = np.array([facts[rank] for rank in in_sequence])
    nine, ten, jack, queen, king, ace = order[2:]
    lengths = [facts["length"] >= least for least in range(6)]
    runs = [sliding_window_view(order, size, axis=0).all(axis=2).any(axis=0) for size in (3, 4)]
    trumps = [
        *runs,
        *(jack, nine, ace, ten, king, queen, *lengths, jack * nine, king * queen, ace * ten),
        *(top * length for top in (jack, nine) for length in lengths[2:5]),
        *(jack * ace, nine * ace, jack * ten, nine * ten, jack * nine * lengths[3]),
        *(king * queen * jack, king * queen * lengths[3]),
    ]
    side = [
        *runs,
        *(ace, ten, king, queen, jack, nine, *lengths[1:4], ace * ten, ten * king),
        *(ten * lengths[2], ace * lengths[2], jack * nine, jack * lengths[2], king * queen),
    ]
    return np.array(trumps, np.int8).T, np.array(side, np.int8).T


def features(trumps: ArrayLike, sides: ArrayLike, face_up: ArrayLike) -> NDArray[np.int8]:
    """A row for each take, from the holdings with the face-up card (one of trumps, and three of
    side suits) and that card's rank."""
    as_trumps, as_side = _suit_features()
    trumps, sides, face_up = np.asarray(trumps), np.asarray(sides), np.asarray(face_up)
    side, kind = as_side[sides].sum(axis=0, dtype=np.int8), holdings()["kind"][trumps]
    by_kind = [side * (kind == each)[:, None] for each in range(_KINDS)]
    return np.hstack([as_trumps[trumps], *by_kind, np.eye(8, dtype=np.int8)[face_up]])


def feature_count() -> int:
    as_trumps, as_side = _suit_features()
    return as_trumps.shape[1] + _KINDS * as_side.shape[1] + 8


def tables_of(weights: NDArray[np.int64]) -> NDArray[np.int32]:
    """By turn: a row for trumps, one for the side suits with each kind, and one for the face-up."""
    as_trumps, as_side = _suit_features()
    tables = np.zeros((TURNS, _KINDS + 2, HOLDINGS), np.int32)
    of_trumps, of_sides, of_face_up = np.split(weights, [as_trumps.shape[1], -8], axis=1)
    tables[:, 0] = of_trumps @ as_trumps.T
    tables[:, 1:-1] = of_sides.reshape(TURNS, _KINDS, -1) @ as_side.T
    tables[:, -1, :8] = of_face_up
    return tables.reshape(-1)


def weights_of(fitted: Strategy) -> NDArray[np.int64]:
    """Those from which a `fitted_bidder` made its tables."""
    each_alone = np.eye(feature_count(), dtype=np.int64)[:, None].repeat(TURNS, axis=1)
    basis = np.array([tables_of(weights).reshape(TURNS, -1)[0] for weights in each_alone], float)
    tables = np.asarray(fitted.definition.arrays["tables"], float).reshape(TURNS, -1)
    return np.rint(np.linalg.lstsq(basis.T, tables.T)[0].T).astype(np.int64)


def _look_up(tables: Tables, turn: int, row: int, column: int) -> int:
    return tables[np.uint32((turn * (_KINDS + 2) + row) * HOLDINGS + column)]


def _gain_by_suits(tables: Tables, turn: int, cards: Cards, suit: Suit) -> int:
    trumps = cards.of(suit)
    side, row = cards - trumps, 1 + 2 * bool(trumps.jacks) + (len(trumps) >= 3)
    # The trump suit is empty in `side`, and an empty suit has no features.
    return (
        _look_up(tables, turn, 0, cards.pattern(suit))
        + _look_up(tables, turn, row, side.pattern(SPADES))
        + _look_up(tables, turn, row, side.pattern(HEARTS))
        + _look_up(tables, turn, row, side.pattern(DIAMONDS))
        + _look_up(tables, turn, row, side.pattern(CLUBS))
    )


def _gain_by_face_up(tables: Tables, turn: int, face_up: Card) -> int:
    return _look_up(tables, turn, _KINDS + 1, face_up.rank)


def gain_of_taking(tables: Tables, turn: int, cards: Cards, face_up: Card, suit: Suit) -> int:
    """What taking gains over passing, in `UNIT`s. `cards` are the five with the face-up one."""
    return _gain_by_suits(tables, turn, cards, suit) + _gain_by_face_up(tables, turn, face_up)


def _better(
    tables: Tables, view: BidView, cards: Cards, suit: Suit, so_far: tuple[Suit, int]
) -> tuple[Suit, int]:
    gain = _gain_by_suits(tables, view.passes, cards, suit)
    return (suit, gain) if view.may_take(suit) and gain > so_far[1] else so_far


def _bid(view: BidView, tables: Tables, boldness: int = 0) -> Suit:
    """Take where a model fitted to play-outs expects a gain over passing.

    `boldness` is added to every take's gain, in points.
    """
    cards = view.hand | view.face_up
    best = PASS, -UNIT * boldness - _gain_by_face_up(tables, view.passes, view.face_up)
    if view.round == 1:
        return _better(tables, view, cards, view.face_up.suit, best)[0]
    best = _better(tables, view, cards, HEARTS, _better(tables, view, cards, SPADES, best))
    return _better(tables, view, cards, CLUBS, _better(tables, view, cards, DIAMONDS, best))[0]


def fitted_bidder(name: str, format: int, weights: Sequence[str]) -> Strategy:
    """Make the bidder that `best-reply` learned. The file that it saves calls this.

    `weights` has one text for each of the eight turns, with integers between spaces.
    """
    if format != FORMAT:
        raise StrategyError(
            f"The bidder {name} has format {format}. A newer belote-sim may read it."
        )
    rows = [[int(weight) for weight in row.split()] for row in weights]
    if [len(row) for row in rows] != [feature_count()] * TURNS:
        raise StrategyError(f"The bidder {name} needs {TURNS} rows of {feature_count()} weights.")
    return bidder(name=name, arrays={"tables": tables_of(np.array(rows))}, check_bounds=False)(_bid)
