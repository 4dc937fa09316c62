"""The network in real numbers, and one pass of gradient descent over some decisions."""

from collections.abc import Sequence
from typing import NamedTuple

import numba
import numpy as np
from numpy.typing import NDArray

from belote_sim.network import (
    OUTPUTS,
    ROWS,
    UNITS,
    Rows,
    packed,
    unpacked,
    with_endings,
)

Floats = NDArray[np.float32]
Weights = NDArray[np.uint8]

POINTS = 100  # of margin in one unit of the outputs, which keeps the gradients near 1
_LARGEST_WEIGHT = np.float32(0.5)  # so that one weight cannot make its unit's steps coarse
_UNUSED = np.float32(0.01)  # the sum of squares with which a row starts
_DOUBT = 6  # points by which a card is ahead, if it is e times as likely to be better as worse
_USUAL_GAP = 20  # points
_PIECES = 100

compiled = numba.njit(fastmath=True, error_model="numpy", nogil=True, forceinline=True)


class Model(NamedTuple):
    """So many rows and then the outputs, and for each the sum of its squared gradients."""

    weights: Floats
    squares: Floats
    rows: int = ROWS

    @staticmethod
    def untrained(
        seed: int, rows: int = ROWS, outputs: int = OUTPUTS, spread: float = 0.025
    ) -> "Model":
        weights = np.random.default_rng(seed).normal(0, spread, (rows + outputs, UNITS))
        weights[rows:] = np.resize([0.08, -0.08], UNITS)
        return Model(weights.astype(np.float32), np.full(len(weights), _UNUSED), rows)

    @staticmethod
    def with_auction(weights: Weights, ending: bool) -> "Model":
        """It values cards as these weights do in Contrée."""
        rows, outputs = unpacked(weights, ending, with_auction=True)
        parts = rows * _LARGEST_WEIGHT, outputs / (POINTS * _LARGEST_WEIGHT)
        table = np.vstack(parts).astype(np.float32)
        return Model(table, np.full(len(table), _UNUSED), len(rows))

    def rows_and_outputs(self) -> tuple[Floats, Floats]:
        """Many rows stand for what cannot happen. They are left empty, for a small file."""
        rows = self.weights[: self.rows] * (self.squares[: self.rows, None] > _UNUSED)
        return rows, POINTS * self.weights[self.rows :]

    def packed(self) -> Weights:
        return packed(self.weights[:ROWS], POINTS * self.weights[ROWS:])

    def packed_as_endings_of(self, weights: Weights) -> Weights:
        return with_endings(weights, *self.rows_and_outputs())


class Aim(NamedTuple):
    """How much each of two losses counts.

    Squared errors teach how much better one card is than another. They spend the network on large
    gaps, whose size changes no choice, and hardly notice a card that is always two points worse.
    A logistic loss teaches only which of two cards is better.
    """

    gaps: float = 1.0
    order: float = 0.0
    power: float = 1.0  # of the gap, by which a pair weighs in the order; under 1, small ones gain


class Lesson(NamedTuple):
    """Some decisions, and by slot the margin that followed it."""

    rows: Rows
    margins: Floats


@compiled
def _add(total: Floats, row: Floats) -> None:
    for unit in range(UNITS):
        total[unit] += row[unit]


@compiled
def _mean_square(gradient: Floats) -> np.float32:
    total = np.float32(0)
    for unit in range(UNITS):
        total += gradient[unit] * gradient[unit]
    return total / np.float32(UNITS)


@compiled
def _descend(model: Model, row: int, gradient: Floats, size: np.float32, rate: np.float32) -> None:
    """Adagrad, with one step size for a row."""
    model.squares[row] += size
    step, weights = rate / np.sqrt(model.squares[row]), model.weights[row]
    for unit in range(UNITS):
        weights[unit] -= step * gradient[unit]


@compiled
def _value_cards(model: Model, rows: Rows, decision: int, sums: Floats, values: Floats) -> None:
    shared = sums[-1]
    for unit in range(UNITS):
        shared[unit] = 0
    for row in rows.shared[decision]:
        _add(shared, model.weights[row])
    for slot in range(rows.counts[decision]):
        own, output = sums[slot], model.weights[model.rows + rows.outputs[decision, slot]]
        for unit in range(UNITS):
            own[unit] = shared[unit]
        for of_slots in rows.own[decision]:
            _add(own, model.weights[of_slots[slot]])
        value = np.float32(0)
        for unit in range(UNITS):
            value += max(own[unit], np.float32(0)) * output[unit]
        values[slot] = value


@compiled
def _find_errors(aim: Aim, values: Floats, margins: Floats, count: int, errors: Floats) -> None:
    """The gradient of the loss by each card's value."""
    mean = np.float32(0)  # only the differences between a decision's cards are learned
    for slot in range(count):
        errors[slot] = values[slot] - margins[slot] / np.float32(POINTS)
        mean += errors[slot] / np.float32(count)
    for slot in range(count):
        errors[slot] = np.float32(aim.gaps) * (errors[slot] - mean)
    for one in range(count if aim.order else 0):
        for other in range(one):
            gap, lead = margins[one] - margins[other], POINTS * (values[one] - values[other])
            chance = (1 + np.tanh(lead / (2 * _DOUBT))) / 2
            weight = aim.order * _USUAL_GAP * (abs(gap) / _USUAL_GAP) ** aim.power
            error = weight * (chance - (gap > 0)) / (POINTS * count)
            errors[one] += error
            errors[other] -= error


@numba.njit(fastmath=True, error_model="numpy", nogil=True, _nrt=False)
def _fit(
    model: Model, lesson: Lesson, first: int, end: int, aim: Aim, rate: np.float32, work: Floats
) -> None:
    rows = lesson.rows
    sums, errors, of_card, of_output, of_shared = work[:9], work[9], work[10], work[11], work[12]
    values = work[13]
    for decision in range(first, end):
        count = rows.counts[decision]
        _value_cards(model, rows, decision, sums, values)
        _find_errors(aim, values, lesson.margins[decision], count, errors)
        for unit in range(UNITS):
            of_shared[unit] = 0
        for slot in range(count):
            error, own = errors[slot], sums[slot]
            output = model.rows + rows.outputs[decision, slot]
            weighing = model.weights[output]
            for unit in range(UNITS):
                of_card[unit] = error * weighing[unit] * np.float32(own[unit] > 0)
                of_output[unit] = error * max(own[unit], np.float32(0))
            _add(of_shared, of_card)
            size = _mean_square(of_card)
            for of_slots in rows.own[decision]:
                _descend(model, of_slots[slot], of_card, size, rate)
            _descend(model, output, of_output, _mean_square(of_output), rate)
        size = _mean_square(of_shared)
        for row in rows.shared[decision]:
            _descend(model, row, of_shared, size, rate)


def fit(model: Model, lessons: Sequence[Lesson], rate: float, aim: Aim) -> None:
    """Learn how much better than the others each card of a decision did.

    The lessons are taken in turn, a little at a time, so that the last one does not count most.
    """
    work = np.zeros((14, UNITS), np.float32)
    for piece in range(_PIECES):
        for lesson in lessons:
            first, end = (len(lesson.margins) * at // _PIECES for at in (piece, piece + 1))
            _fit(model, lesson, first, end, aim, np.float32(rate), work)
    np.clip(model.weights, -_LARGEST_WEIGHT, _LARGEST_WEIGHT, out=model.weights)
