"""The network in real numbers, and one pass of gradient descent over some decisions."""

from collections.abc import Sequence
from typing import NamedTuple

import numba
import numpy as np
from numpy.typing import NDArray

from belote_sim.network import OUTPUTS, ROWS, UNITS, Rows, packed

Floats = NDArray[np.float32]

POINTS = 100  # of margin in one unit of the outputs, which keeps the gradients near 1
_LARGEST_WEIGHT = np.float32(0.5)  # so that one weight cannot make its unit's steps coarse
_PIECES = 100

compiled = numba.njit(fastmath=True, error_model="numpy", nogil=True, forceinline=True)


class Model(NamedTuple):
    """The rows and then the outputs, and for each the sum of its squared gradients."""

    weights: Floats
    squares: Floats

    @staticmethod
    def untrained(seed: int) -> "Model":
        weights = np.random.default_rng(seed).normal(0, 0.025, (ROWS + OUTPUTS, UNITS))
        weights[ROWS:] = np.resize([0.08, -0.08], UNITS)
        return Model(weights.astype(np.float32), np.full(len(weights), 0.01, np.float32))

    def packed(self) -> NDArray[np.uint8]:
        return packed(self.weights[:ROWS], POINTS * self.weights[ROWS:])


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
        own, output = sums[slot], model.weights[ROWS + rows.outputs[decision, slot]]
        for unit in range(UNITS):
            own[unit] = shared[unit]
        for of_slots in rows.own[decision]:
            _add(own, model.weights[of_slots[slot]])
        value = np.float32(0)
        for unit in range(UNITS):
            value += max(own[unit], np.float32(0)) * output[unit]
        values[slot] = value


@numba.njit(fastmath=True, error_model="numpy", nogil=True, _nrt=False)
def _fit(
    model: Model, lesson: Lesson, first: int, end: int, rate: np.float32, work: Floats
) -> None:
    rows = lesson.rows
    sums, errors, of_card, of_output, of_shared = work[:9], work[9], work[10], work[11], work[12]
    for decision in range(first, end):
        count = rows.counts[decision]
        _value_cards(model, rows, decision, sums, errors)
        mean = np.float32(0)  # only the differences between a decision's cards are learned
        for slot in range(count):
            errors[slot] -= lesson.margins[decision, slot] / np.float32(POINTS)
            mean += errors[slot] / np.float32(count)
        for unit in range(UNITS):
            of_shared[unit] = 0
        for slot in range(count):
            error, own = errors[slot] - mean, sums[slot]
            output = ROWS + rows.outputs[decision, slot]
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


def fit(model: Model, lessons: Sequence[Lesson], rate: float) -> None:
    """Learn how much better than the others each card of a decision did.

    The lessons are taken in turn, a little at a time, so that the last one does not count most.
    """
    work = np.zeros((13, UNITS), np.float32)
    for piece in range(_PIECES):
        for lesson in lessons:
            first, end = (len(lesson.margins) * at // _PIECES for at in (piece, piece + 1))
            _fit(model, lesson, first, end, np.float32(rate), work)
    np.clip(model.weights, -_LARGEST_WEIGHT, _LARGEST_WEIGHT, out=model.weights)
