"""The network's weights as it reads them, and as a file.

They are one array of bytes. First come the `ROWS` rows, of a byte a unit, each `BIAS` too large so
that it has no sign. Then come the `OUTPUTS`, of 16 bits a unit: the even units, and then the odd.
That is format 1. In format 2, the network of the endings follows, laid out in the same way.
In format 3, the two networks of Contrée follow those, each with `AUCTION_ROWS` more rows.
"""

from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike, NDArray

from belote_sim.errors import InputError
from belote_sim.network.layout import AUCTION_ROWS, ENDING, MAIN, OUTPUTS, ROWS

UNITS = 64
"""How many numbers a row has. At a byte each, a row is one cache line."""
GROUP = 4  # so many rows can be added before a byte may overflow
BIAS = 128 // GROUP
PER_POINT = 1024
"""How much of a card's value stands for one point of margin."""
SIZE = (ROWS + 2 * OUTPUTS) * UNITS
SIZE_WITH_ENDINGS = SIZE + (ENDING.rows + 2 * ENDING.outputs) * UNITS
AUCTION_SIZE = AUCTION_ROWS * UNITS
SIZE_WITH_CONTREE = 2 * (SIZE_WITH_ENDINGS + AUCTION_SIZE)
_FORMATS = {(SIZE,): 1, (SIZE_WITH_ENDINGS,): 2, (SIZE_WITH_CONTREE,): 3}  # by the shape

Weights = NDArray[np.uint8]


def _packed(row_count: int, output_count: int, rows: ArrayLike, outputs: ArrayLike) -> Weights:
    rows, outputs = np.asarray(rows), np.asarray(outputs)
    if (rows.shape, outputs.shape) != ((row_count, UNITS), (output_count, UNITS)):
        raise InputError(
            f"The network needs {row_count} rows and {output_count} outputs of {UNITS} units."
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
    return _packed(ROWS, OUTPUTS, rows, outputs)


def with_endings(weights: Weights, rows: ArrayLike, outputs: ArrayLike) -> Weights:
    """The same weights, with another network to value the cards of endings.

    That is given as to `packed`, with `ENDING_ROWS` rows and `ENDING_OUTPUTS` outputs.
    """
    return np.concatenate([weights[:SIZE], _packed(ENDING.rows, ENDING.outputs, rows, outputs)])


def _check_endings(weights: Weights) -> None:
    if len(weights) < SIZE_WITH_ENDINGS:
        raise InputError("These weights have no network of the endings.")


def with_contree(
    weights: Weights, main: tuple[ArrayLike, ArrayLike], ending: tuple[ArrayLike, ArrayLike]
) -> Weights:
    """The same weights, with a main network and one of the endings to play Contrée's contracts.

    Each is given as its rows and its outputs, with `AUCTION_ROWS` more rows before the others.
    """
    _check_endings(weights)
    pair = (
        _packed(AUCTION_ROWS + table.rows, table.outputs, *network)
        for table, network in ((MAIN, main), (ENDING, ending))
    )
    return np.concatenate([without_contree(weights), *pair])


def without_contree(weights: Weights) -> Weights:
    """The face-up networks alone, which then play Contrée too."""
    return weights[:SIZE_WITH_ENDINGS]


def unpacked(
    weights: Weights, ending: bool = False
) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """The rows, from -1 to 1, and the outputs of a face-up network, to train it further."""
    if ending:
        _check_endings(weights)
    table, own = (ENDING, weights[SIZE:SIZE_WITH_ENDINGS]) if ending else (MAIN, weights[:SIZE])
    rows, weighing = np.split(own.reshape(-1, UNITS), [table.rows])
    even_then_odd = weighing.view("<i2").reshape(table.outputs, 2, -1)
    outputs = even_then_odd.transpose(0, 2, 1).reshape(-1, UNITS)
    return (rows - float(BIAS)) / (BIAS - 1), outputs / PER_POINT * (BIAS - 1)


def save_weights(file: str | Path, weights: Weights) -> None:
    """Write what `packed`, `with_endings` or `with_contree` gave to a file."""
    if np.shape(weights) not in _FORMATS:
        raise InputError("These weights are not what packed, with_endings or with_contree gives.")
    with Path(file).open("wb") as stream:
        np.savez_compressed(stream, format=_FORMATS[np.shape(weights)], weights=weights)


def load_weights(file: str | Path) -> Weights:
    """Read the weights that `save_weights` wrote."""
    with np.load(file) as stored:
        weights = stored.get("weights")
        if _FORMATS.get(np.shape(weights), 0) != stored.get("format"):
            raise InputError(f"{file} does not hold a network of format 1, 2 or 3.")
        return weights
