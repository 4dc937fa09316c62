"""The forms that a learned bidder can take: how each is fitted, and written as a plug-in."""

import textwrap

import numpy as np
from numpy.typing import NDArray

from belote_sim.engine.deals import Numbers
from belote_sim.game.face_up import TURNS
from belote_sim.plugins import fitted
from belote_sim.studies.shared.advice.takes import COUNTED, Takes
from belote_sim.studies.shared.presentation.index_card import THRESHOLDS

Floats = NDArray[np.float64]
_RIDGE = 30.0  # a weight is pulled towards its last value, as strongly as by this many takes
_JACK = 20  # sets the scale of an index card
_CLEAR = 3  # standard errors by which a correction of a card must gain


class Form:
    """A linear model of the gain of a take. `weights` has a row a turn, in `fitted.UNIT`s."""

    size: int

    def features(self, takes: Takes) -> NDArray[np.number]:
        raise NotImplementedError

    def fit(self, products: Floats, previous: Floats) -> Floats:
        """New weights. For each turn, `products` has the sum of the products of every two
        columns, where the columns are the features and then the gain."""
        raise NotImplementedError

    def code(self, name: str, weights: NDArray[np.int64]) -> str:
        raise NotImplementedError


def _ridge(products: Floats, previous: Floats) -> Floats:
    pull = _RIDGE * np.eye(len(previous))
    gains = fitted.UNIT * products[:-1, -1] + pull @ previous
    return np.linalg.solve(products[:-1, :-1] + pull, gains).astype(np.float64)


class Model(Form):
    size = fitted.feature_count()

    def features(self, takes: Takes) -> NDArray[np.number]:
        return takes.features()

    def fit(self, products: Floats, previous: Floats) -> Floats:
        return np.array([_ridge(*turn) for turn in zip(products, previous, strict=True)])

    def code(self, name: str, weights: NDArray[np.int64]) -> str:
        texts = ""
        for row in weights.tolist():
            lines = textwrap.wrap(" ".join(map(str, row)), 86)
            texts += '        "' + ' "\n        "'.join(lines) + '",\n'
        return (
            "from belote_sim import fitted_bidder\n\n"
            f'{name} = fitted_bidder(\n    "{name}",\n    format={fitted.FORMAT},\n'
            f"    weights=[\n{texts}    ],\n)\n"
        )


class IndexCard(Form):
    """One value for each thing counted, and a constant for each turn."""

    valued: tuple[str, ...] = COUNTED
    adjustments = ""  # lines of the plug-in that change what is `needed`

    def __init__(self) -> None:
        self.size = len(self.valued) + TURNS

    def counts(self, takes: Takes) -> list[Numbers]:
        return list(takes.counted().values())

    def features(self, takes: Takes) -> NDArray[np.number]:
        turns = np.zeros((len(takes.index), TURNS), np.int64)
        turns[:, takes.turn] = 1
        return np.column_stack([*self.counts(takes), turns])

    def fit(self, products: Floats, previous: Floats) -> Floats:
        """The values are rounded first, and the constants then fitted to the rounded ones."""
        pooled, counted = products.sum(axis=0), len(self.valued)
        weights = _ridge(pooled, previous[0])
        unit = max(round(weights[0] / _JACK), 1)
        values = np.rint(weights[:counted] / unit) * unit
        values[0] = _JACK * unit
        turns = pooled[counted:-1]
        seen = turns[:, counted:-1].diagonal()
        rest = fitted.UNIT * turns[:, -1] - turns[:, :counted] @ values
        constants = (rest + weights[counted:]) / (seen + 1)
        return np.tile(np.r_[values, constants], (TURNS, 1))

    def unit(self, weights: NDArray[np.int64]) -> int:
        """The weight of one point of the count."""
        return max(int(weights[0, 0]) // _JACK, 1)

    def corrected(
        self, weights: NDArray[np.int64], gains: NDArray[np.int64], squares: NDArray[np.int64]
    ) -> NDArray[np.int64] | None:
        """The card with a point more or less `needed` where that gains most, if it clearly does.

        A straight line through the gains can cross zero at the wrong count for one kind of hand.
        `gains` has, by feature, the sum of the gains of the takes that are a point short, and then
        that of the takes with no point to spare. `squares` has the sums of their squares.
        """
        changes = np.array([[1], [-1]])
        gained = changes * gains
        gained[gained <= _CLEAR * np.sqrt(squares)] = 0
        gained[:, : len(COUNTED)] = 0
        side, feature = np.unravel_index(gained.argmax(), gained.shape)
        if not gained[side, feature]:
            return None
        return weights + changes[side] * self.unit(weights) * (np.arange(self.size) == feature)

    def params(self, weights: NDArray[np.int64]) -> dict[str, int]:
        unit = self.unit(weights)
        values, constants = np.split(weights[0], [len(self.valued)])
        figures = [*(values // unit).tolist(), *(-constants // unit + 1).tolist()]
        return dict(zip((*self.valued, *THRESHOLDS), figures, strict=True))

    def code(self, name: str, weights: NDArray[np.int64]) -> str:
        params = "".join(
            f"    {key}: int = {value},\n" for key, value in self.params(weights).items()
        )
        return _INDEX_CARD.format(name=name, params=params, adjustments=self.adjustments)


class IndexCardWithFaceUp(IndexCard):
    """In round 1 a pass hands the face-up card to the next seat, so a jack or nine there adds."""

    valued = (*COUNTED, "face_up_jack", "face_up_nine")
    adjustments = """\
    if first and view.face_up.is_jack:
        needed -= face_up_jack
    if first and view.face_up.is_nine:
        needed -= face_up_nine
"""

    def counts(self, takes: Takes) -> list[Numbers]:
        face_up = (flags.astype(np.int64) for flags in takes.face_up_tops().values())
        return [*super().counts(takes), *face_up]


_INDEX_CARD = '''\
from belote_sim import PASS, SUITS, BidView, Suit, bidder


@bidder
def {name}(
    view: BidView,
{params}) -> Suit:
    """Count the hand with the face-up card, and take at a threshold for each round and position."""
    first = view.round == 1
    needed = round1_1 if first else round2_1
    if view.position == 2:
        needed = round1_2 if first else round2_2
    if view.position == 3:
        needed = round1_3 if first else round2_3
    if view.position == 4:
        needed = round1_4 if first else round2_4
{adjustments}    cards, bid = view.hand | view.face_up, PASS
    for suit in SUITS:
        trumps, side = cards.of(suit), cards - cards.of(suit)
        count = trump * len(trumps) + side_ace * len(side.aces) + side_ten * len(side.tens)
        count += (jack - trump if trumps.jacks else 0) + (nine - trump if trumps.nines else 0)
        count += (ace - trump if trumps.aces else 0) + (ten - trump if trumps.tens else 0)
        count += belote if trumps.kings and trumps.queens else 0
        if count >= needed and view.may_take(suit):
            bid, needed = suit, count + 1
    return bid
'''

FORMS: dict[str, Form] = {"model": Model(), "card": IndexCard(), "face-up": IndexCardWithFaceUp()}
