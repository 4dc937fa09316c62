"""The network of `belote_sim.network.call_values` in real numbers, and how it learns."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from belote_sim import DOUBLE, REDOUBLE, SUITS, AuctionView
from belote_sim.game.calls import LEVELS
from belote_sim.native.words import where
from belote_sim.network import call_facts as facts
from belote_sim.network.call_layout import (
    OTHER_CALLS,
    OUTPUT_POINTS,
    SIZE,
    WIDTHS,
    CallWeights,
    packed_calls,
)

Floats = NDArray[np.float32]
_NO_ROW = facts.ROWS  # of a fact that does not count


class Layer(NamedTuple):
    of_suit: Floats
    of_mean: Floats
    bias: Floats


class Seen(NamedTuple):
    """Some decisions, as the network is told them."""

    common: NDArray[np.int16]  # by decision and fact
    of_suits: NDArray[np.int16]  # by decision, suit and fact
    allowed: NDArray[np.bool_]  # by decision and call

    @staticmethod
    def of(view: AuctionView) -> "Seen":
        """From a view whose words are arrays."""
        every_level, rungs = facts.every_level_bid(view), np.arange(len(LEVELS))[:, None]
        common = [facts.common_row(view, index) for index in range(facts.COMMON_FACTS)]
        of_suits = []
        allowed = [np.ones_like(view.seat), view.may_call(DOUBLE), view.may_call(REDOUBLE)]
        for suit in SUITS:
            rows = [facts.holding_row(view, suit), facts.shape_row(view, suit)]
            for step in range(4):
                has_bid = view.levels_bid((view.seat + step) & 3, suit)
                for row_of in (facts.first_bid_row, facts.last_bid_row):
                    rows.append(where(has_bid, row_of(view, suit, step, every_level), _NO_ROW))
            of_suits.append(rows)
            allowed.extend(facts.natural_levels(view, suit) >> rungs & 1)
        return Seen(
            np.array(np.broadcast_arrays(*common), np.int16).T,
            np.array(of_suits, np.int16).transpose(2, 0, 1),
            np.array(allowed, bool).T,
        )

    @staticmethod
    def joined(parts: Sequence["Seen"]) -> "Seen":
        return Seen._make(map(np.concatenate, zip(*parts, strict=True)))

    def only(self, chosen: NDArray[np.intp]) -> "Seen":
        return Seen(self.common[chosen], self.of_suits[chosen], self.allowed[chosen])


def _picking(rows: NDArray[np.int16]) -> csr_array:
    """The matrix that adds up the rows of the table which each line names."""
    counts = rows != _NO_ROW
    starts = np.r_[0, counts.sum(axis=1).cumsum()].astype(np.int32)
    parts = np.ones(starts[-1], np.float32), rows[counts].astype(np.int32), starts
    return csr_array(parts, shape=(len(rows), facts.ROWS))


@dataclass
class Model:
    """All its weights are one array, with Adam's two running means beside it."""

    weights: Floats
    slopes: Floats
    squares: Floats

    @staticmethod
    def untrained(seed: int) -> "Model":
        model = Model(*np.zeros((3, SIZE), np.float32))
        chance, (table, layers) = np.random.default_rng(seed), _parts(model.weights)
        table[:] = chance.normal(0, 0.1, table.shape)
        for layer in layers:
            for part in layer[:2]:
                part[:] = chance.normal(0, len(part) ** -0.5, part.shape)
        return model

    def packed(self) -> CallWeights:
        return packed_calls(self.weights)

    def values(self, seen: Seen) -> Floats:
        """In points, by decision and call."""
        return self._forward(*_pickings(seen))[0]

    def _forward(self, common: csr_array, of_suits: csr_array) -> tuple[Floats, list[Floats]]:
        """The values, and each layer's input. Units are indexed by suit, decision and unit."""
        (table, layers), inputs = _parts(self.weights), []
        units = (of_suits @ table).reshape(4, common.shape[0], -1) + common @ table
        for layer in layers:
            inputs.append(np.maximum(units, 0, out=units))
            shared = units.mean(axis=0) @ layer.of_mean + layer.bias
            units = units @ layer.of_suit + shared
        bids = units[:, :, OTHER_CALLS : OTHER_CALLS + len(LEVELS)]
        return OUTPUT_POINTS * np.hstack([units[:, :, :OTHER_CALLS].mean(axis=0), *bids]), inputs

    def learn(self, seen: Seen, margins: Floats, importance: Floats, rate: float) -> None:
        """One step towards the differences between the margins of each decision's calls. A call
        that was not tried has no importance."""
        common, of_suits = _pickings(seen)
        values, inputs = self._forward(common, of_suits)
        errors = (values - margins) / OUTPUT_POINTS
        errors -= (errors * importance).sum(axis=1, keepdims=True) / importance.sum(
            axis=1, keepdims=True
        )
        errors *= importance / len(errors)

        back = np.zeros((4, len(errors), WIDTHS[-1]), np.float32)
        back[:, :, :OTHER_CALLS] = errors[:, :OTHER_CALLS] / 4
        of_bids = errors[:, OTHER_CALLS:].reshape(len(errors), 4, -1).swapaxes(0, 1)
        back[:, :, OTHER_CALLS : OTHER_CALLS + len(LEVELS)] = of_bids
        gradient = np.empty_like(self.weights)
        of_table, of_layers = _parts(gradient)
        for layer, slope, given in reversed(
            list(zip(_parts(self.weights)[1], of_layers, inputs, strict=True))
        ):
            shared = back.sum(axis=0)
            slope.of_suit[:] = given.reshape(-1, given.shape[2]).T @ back.reshape(-1, back.shape[2])
            slope.of_mean[:], slope.bias[:] = given.mean(axis=0).T @ shared, shared.sum(axis=0)
            back = back @ layer.of_suit.T + shared @ (layer.of_mean.T / 4)
            back *= given > 0
        of_table[:] = of_suits.T @ back.reshape(-1, WIDTHS[0]) + common.T @ back.sum(axis=0)

        self.slopes += 0.1 * (gradient - self.slopes)
        self.squares += 0.005 * (gradient * gradient - self.squares)
        self.weights -= rate * self.slopes / (np.sqrt(self.squares) + 1e-6)


def _pickings(seen: Seen) -> tuple[csr_array, csr_array]:
    by_suit = seen.of_suits.swapaxes(0, 1).reshape(-1, seen.of_suits.shape[2])
    return _picking(seen.common), _picking(by_suit)


def _parts(weights: Floats) -> tuple[Floats, list[Layer]]:
    """Views of one array, in the order in which they are packed."""
    start, layers = facts.ROWS * WIDTHS[0], []
    table = weights[:start].reshape(facts.ROWS, -1)
    for inputs, outputs in pairwise(WIDTHS):
        rows = weights[start : start + (2 * inputs + 1) * outputs].reshape(-1, outputs)
        layers.append(Layer(rows[:inputs], rows[inputs:-1], rows[-1]))
        start += rows.size
    return table, layers
