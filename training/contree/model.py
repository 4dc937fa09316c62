"""The network of `belote_sim.network.call_values` in real numbers, and how it learns."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from belote_sim import ALL_TRUMP, DOUBLE, NO_TRUMP, REDOUBLE, SUITS, AuctionView, Suit
from belote_sim.game.calls import LEVELS
from belote_sim.native.words import where
from belote_sim.network import call_facts as facts
from belote_sim.network.call_layout import (
    HEAD_START,
    OTHER_CALLS,
    OUTPUT_POINTS,
    SHIFT,
    SIZE,
    SIZE_FOR_ALL,
    WIDTHS,
    CallWeights,
    packed_calls,
)

Floats = NDArray[np.float32]
_NO_ROW = -1  # of a fact that does not count
_NO_SUIT = NO_TRUMP, ALL_TRUMP
_LEVELS = slice(OTHER_CALLS, OTHER_CALLS + len(LEVELS))  # among a suit's outputs
_SUIT_CALLS = OTHER_CALLS + 4 * len(LEVELS)


class Layer(NamedTuple):
    of_suit: Floats
    of_mean: Floats
    bias: Floats


class Parts(NamedTuple):
    """Views of one array, in the order in which they are packed. In a network for suits, the last
    two are empty."""

    table: Floats
    layers: list[Layer]
    no_suit_table: Floats
    head: Floats  # its last row has the biases


def _bid_rows(view: AuctionView, named: Suit) -> Iterator[tuple[int, int]]:
    """Whether each row counts, and the row."""
    every_level = facts.every_level_bid(view)
    for step in range(4):
        has_bid = view.levels_bid((view.seat + step) & 3, named)
        for row_of in (facts.first_bid_row, facts.last_bid_row):
            yield has_bid, row_of(view, named, step, every_level)


class Seen(NamedTuple):
    """Some decisions, as the network is told them."""

    common: NDArray[np.int16]  # by decision and fact
    of_suits: NDArray[np.int16]  # by decision, suit and fact
    no_suit: NDArray[np.int16]  # by decision and fact
    allowed: NDArray[np.bool_]  # by decision and call

    @staticmethod
    def of(view: AuctionView, all_contracts: bool = False) -> "Seen":
        """From a view whose words are arrays."""
        rungs = np.arange(len(LEVELS))[:, None]
        common = [facts.common_row(view, index) for index in range(facts.COMMON_FACTS)]
        of_suits, no_suit = [], []
        allowed = [np.ones_like(view.seat), view.may_call(DOUBLE), view.may_call(REDOUBLE)]
        for suit in SUITS:
            rows = [facts.holding_row(view, suit), facts.shape_row(view, suit)]
            rows += [where(counts, row, _NO_ROW) for counts, row in _bid_rows(view, suit)]
            of_suits.append(rows)
            allowed.extend(facts.natural_levels(view, suit) >> rungs & 1)
        for named in _NO_SUIT if all_contracts else ():
            no_suit.append(facts.honours_row(view, named))
            for counts, row in _bid_rows(view, named):
                no_suit.append(where(counts, facts.no_suit_row(named, row), _NO_ROW))
            allowed.extend(facts.natural_no_suit_levels(view, named) >> rungs & 1)
        return Seen(
            np.array(np.broadcast_arrays(*common), np.int16).T,
            np.array(of_suits, np.int16).transpose(2, 0, 1),
            np.array(no_suit, np.int16).reshape(-1, np.size(view.seat)).T,
            np.array(allowed, bool).T,
        )

    @staticmethod
    def joined(parts: Sequence["Seen"]) -> "Seen":
        return Seen._make(map(np.concatenate, zip(*parts, strict=True)))

    def only(self, chosen: NDArray[np.intp]) -> "Seen":
        return Seen._make(part[chosen] for part in self)


def _picking(rows: NDArray[np.int16], table: Floats) -> csr_array:
    """The matrix that adds up the rows of the table which each line names."""
    counts = rows != _NO_ROW
    starts = np.r_[0, counts.sum(axis=1).cumsum()].astype(np.int32)
    parts = np.ones(starts[-1], np.float32), rows[counts].astype(np.int32), starts
    return csr_array(parts, shape=(len(rows), len(table)))


@dataclass
class Model:
    """All its weights are one array, with Adam's two running means beside it."""

    weights: Floats
    slopes: Floats
    squares: Floats

    @staticmethod
    def untrained(seed: int) -> "Model":
        model = Model(*np.zeros((3, SIZE), np.float32))
        chance, (table, layers, *_) = np.random.default_rng(seed), _parts(model.weights)
        table[:] = chance.normal(0, 0.1, table.shape)
        for layer in layers:
            for part in layer[:2]:
                part[:] = chance.normal(0, len(part) ** -0.5, part.shape)
        return model

    @staticmethod
    def trained(weights: CallWeights) -> "Model":
        """To go on from the network for suits."""
        own = weights[:SIZE].astype(np.float32) / np.float32(1 << SHIFT)
        return Model(own, np.zeros_like(own), np.full_like(own, 1e-4))

    def for_all_contracts(self) -> "Model":
        """It takes no trump and all trump for an average suit, and hears no bid of them."""
        arrays = self.weights, self.slopes, self.squares
        model = Model(*(np.pad(each, (0, SIZE_FOR_ALL - SIZE)) for each in arrays))
        model.squares[SIZE:] = self.squares.mean()
        parts = _parts(model.weights)
        of_suit, of_mean, bias = parts.layers[-1]
        parts.head[:] = np.tile(np.vstack([of_suit + of_mean, bias])[:, _LEVELS], len(_NO_SUIT))
        return model

    def packed(self) -> CallWeights:
        return packed_calls(self.weights)

    def values(self, seen: Seen) -> Floats:
        """In points, by decision and call."""
        return self._forward(*self._pickings(seen))[0]

    def _pickings(self, seen: Seen) -> tuple[csr_array, csr_array, csr_array]:
        table, _, no_suit_table, _ = _parts(self.weights)
        by_suit = seen.of_suits.swapaxes(0, 1).reshape(-1, seen.of_suits.shape[2])
        no_suit = _picking(seen.no_suit, no_suit_table)
        return _picking(seen.common, table), _picking(by_suit, table), no_suit

    def _forward(
        self, common: csr_array, of_suits: csr_array, no_suit: csr_array
    ) -> tuple[Floats, list[Floats]]:
        """The values, and each layer's input. Units are indexed by suit, decision and unit."""
        (table, layers, no_suit_table, head), inputs = _parts(self.weights), []
        units = (of_suits @ table).reshape(4, common.shape[0], -1)
        units += common @ table + no_suit @ no_suit_table
        for layer in layers:
            inputs.append(np.maximum(units, 0, out=units))
            mean = units.mean(axis=0)
            units = units @ layer.of_suit + (mean @ layer.of_mean + layer.bias)
        bids = *units[:, :, _LEVELS], mean @ head[:-1] + head[-1]
        return OUTPUT_POINTS * np.hstack([units[:, :, :OTHER_CALLS].mean(axis=0), *bids]), inputs

    def learn(self, seen: Seen, margins: Floats, importance: Floats, rate: float) -> None:
        """One step towards the differences between the margins of each decision's calls. A call
        that was not tried has no importance."""
        common, of_suits, no_suit = self._pickings(seen)
        values, inputs = self._forward(common, of_suits, no_suit)
        errors = (values - margins) / OUTPUT_POINTS
        errors -= (errors * importance).sum(axis=1, keepdims=True) / importance.sum(
            axis=1, keepdims=True
        )
        errors *= importance / len(errors)

        back = np.zeros((4, len(errors), WIDTHS[-1]), np.float32)
        back[:, :, :OTHER_CALLS] = errors[:, :OTHER_CALLS] / 4
        _, of_bids, of_no_suit = np.split(errors, [OTHER_CALLS, _SUIT_CALLS], axis=1)
        back[:, :, _LEVELS] = of_bids.reshape(len(errors), 4, -1).swapaxes(0, 1)
        gradient = np.zeros_like(self.weights)
        parts, (of_table, of_layers, of_no_suit_table, of_head) = map(
            _parts, (self.weights, gradient)
        )
        of_head[:-1], of_head[-1] = inputs[-1].mean(axis=0).T @ of_no_suit, of_no_suit.sum(axis=0)
        from_head = of_no_suit @ parts.head[:-1].T / 4
        for layer, slope, given in reversed(
            list(zip(parts.layers, of_layers, inputs, strict=True))
        ):
            shared = back.sum(axis=0)
            slope.of_suit[:] = given.reshape(-1, given.shape[2]).T @ back.reshape(-1, back.shape[2])
            slope.of_mean[:], slope.bias[:] = given.mean(axis=0).T @ shared, shared.sum(axis=0)
            of_mean = shared @ (layer.of_mean.T / 4) + (from_head if given is inputs[-1] else 0)
            back = back @ layer.of_suit.T + of_mean
            back *= given > 0
        shared = back.sum(axis=0)
        of_table[:] = of_suits.T @ back.reshape(-1, WIDTHS[0]) + common.T @ shared
        of_no_suit_table[:] = no_suit.T @ shared

        self.slopes += 0.1 * (gradient - self.slopes)
        self.squares += 0.005 * (gradient * gradient - self.squares)
        self.weights -= rate * self.slopes / (np.sqrt(self.squares) + 1e-6)


def _parts(weights: Floats) -> Parts:
    start, layers = facts.ROWS * WIDTHS[0], []
    table = weights[:start].reshape(facts.ROWS, -1)
    for inputs, outputs in pairwise(WIDTHS):
        rows = weights[start : start + (2 * inputs + 1) * outputs].reshape(-1, outputs)
        layers.append(Layer(rows[:inputs], rows[inputs:-1], rows[-1]))
        start += rows.size
    head = weights[HEAD_START:].reshape(WIDTHS[-2] + 1, -1)[:, : len(_NO_SUIT) * len(LEVELS)]
    return Parts(table, layers, weights[SIZE:HEAD_START].reshape(-1, WIDTHS[0]), head)
