"""The network's weights as it reads them, and as a file.

They are one array of bytes. First come the `ROWS` rows, of a byte a unit, each `BIAS` too large so
that it has no sign. Then come the `OUTPUTS`, of 16 bits a unit: the even units, and then the odd.
That is format 1. In format 2, the network of the endings follows, laid out in the same way.
"""

from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike, NDArray

from belote_sim.errors import InputError
from belote_sim.network.layout import ENDING, MAIN, OUTPUTS, ROWS, Layout

UNITS = 64
"""How many numbers a row has. At a byte each, a row is one cache line."""
GROUP = 4  # so many rows can be added before a byte may overflow
BIAS = 128 // GROUP
PER_POINT = 1024
"""How much of a card's value stands for one point of margin."""
SIZE = (ROWS + 2 * OUTPUTS) * UNITS
SIZE_WITH_ENDINGS = SIZE + (ENDING.rows + 2 * ENDING.outputs) * UNITS
_FORMATS = {(SIZE,): 1, (SIZE_WITH_ENDINGS,): 2}  # by the shape of the weights

Weights = NDArray[np.uint8]


def _packed(layout: Layout, rows: ArrayLike, outputs: ArrayLike) -> Weights:
    rows, outputs = np.asarray(rows), np.asarray(outputs)
    if (rows.shape, outputs.shape) != ((layout.rows, UNITS), (layout.outputs, UNITS)):
        raise InputError(
            f"The network needs {layout.rows} rows and {layout.outputs} outputs of {UNITS} units."
        )
    steps = np.maximum(np.abs(rows).max(axis=0), 1e-9) / (BIAS - 1)
    table = (np.rint(rows / steps) + BIAS).astype(np.uint8)
    weighing = np.rint(outputs * steps * PER_POINT).clip(-(2**15), 2**15 - 1)
    even_then_odd = np.hstack([weighing[:, ::2], weighing[:, 1::2]]).astype("<i2")
    return np.concatenate([table.ravel(), even_then_odd.view(np.uint8).ravel()])


def packed(rows: ArrayLike, outputs: ArrayLike) -> Weights:
    """Round a trained network to the integer weights that `rank_cards` takes.

    `rows` is `ROWS` × `UNITS` real numbers. `outputs` is `OUTPUTS` × `UNITS`, and gives points of
    margin. Each unit's weights are scaled to fill their range, and its outputs undo that scale.
    """
    return _packed(MAIN, rows, outputs)


def with_endings(weights: Weights, rows: ArrayLike, outputs: ArrayLike) -> Weights:
    """The same weights, with another network to value the cards of endings.

    That is given as to `packed`, with `ENDING_ROWS` rows and `ENDING_OUTPUTS` outputs.
    """
    return np.concatenate([weights[:SIZE], _packed(ENDING, rows, outputs)])


def save_weights(file: str | Path, weights: Weights) -> None:
    """Write what `packed` or `with_endings` gave to a file."""
    if np.shape(weights) not in _FORMATS:
        raise InputError("These weights are not what packed or with_endings gives.")
    with Path(file).open("wb") as stream:
        np.savez_compressed(stream, format=_FORMATS[np.shape(weights)], weights=weights)


def load_weights(file: str | Path) -> Weights:
    """Read the weights that `save_weights` wrote."""
    with np.load(file) as stored:
        weights = stored.get("weights")
        if _FORMATS.get(np.shape(weights), 0) != stored.get("format"):
            raise InputError(f"{file} does not hold a network of format 1 or 2.")
        return weights
