"""The network's weights as it reads them, and as a file.

They are one array of bytes. First come the `ROWS` rows, of a byte a unit, each `BIAS` too large so
that it has no sign. Then come the `OUTPUTS`, of 16 bits a unit: the even units, and then the odd.
"""

from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike, NDArray

from belote_sim.errors import InputError
from belote_sim.network.layout import OUTPUTS, ROWS

FORMAT = 1
UNITS = 64
"""How many numbers a row has. At a byte each, a row is one cache line."""
GROUP = 4  # so many rows can be added before a byte may overflow
BIAS = 128 // GROUP
PER_POINT = 1024
"""How much of a card's value stands for one point of margin."""
SIZE = (ROWS + 2 * OUTPUTS) * UNITS

Weights = NDArray[np.uint8]


def packed(rows: ArrayLike, outputs: ArrayLike) -> Weights:
    """Round a trained network to the integer weights that `rank_cards` takes.

    `rows` is `ROWS` × `UNITS` real numbers. `outputs` is `OUTPUTS` × `UNITS`, and gives points of
    margin. Each unit's weights are scaled to fill their range, and its outputs undo that scale.
    """
    rows, outputs = np.asarray(rows), np.asarray(outputs)
    if (rows.shape, outputs.shape) != ((ROWS, UNITS), (OUTPUTS, UNITS)):
        raise InputError(f"The network needs {ROWS} rows and {OUTPUTS} outputs of {UNITS} units.")
    steps = np.maximum(np.abs(rows).max(axis=0), 1e-9) / (BIAS - 1)
    table = (np.rint(rows / steps) + BIAS).astype(np.uint8)
    weighing = np.rint(outputs * steps * PER_POINT).clip(-(2**15), 2**15 - 1)
    even_then_odd = np.hstack([weighing[:, ::2], weighing[:, 1::2]]).astype("<i2")
    return np.concatenate([table.ravel(), even_then_odd.view(np.uint8).ravel()])


def save_weights(file: str | Path, weights: Weights) -> None:
    """Write what `packed` gave to a file."""
    with Path(file).open("wb") as stream:
        np.savez_compressed(stream, format=FORMAT, weights=weights)


def load_weights(file: str | Path) -> Weights:
    """Read the weights that `save_weights` wrote."""
    with np.load(file) as stored:
        if stored.get("format") != FORMAT or stored["weights"].shape != (SIZE,):
            raise InputError(f"{file} does not hold a network of format {FORMAT}.")
        return stored["weights"]
