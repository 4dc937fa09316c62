"""The shape of the network of calls, and its weights as one array and as a file.

First comes the table, with a row for each value of each fact. Each layer then has a row for each
input from the suit, one for each input from the mean of the suits, and a row of biases.

A network for `contracts=all` follows. It has all that, and then the table of no trump and all
trump, and a *head* that gives their levels: a row for each unit of the last mean, and the biases.
"""

from itertools import accumulate, pairwise
from pathlib import Path
from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from belote_sim.errors import InputError
from belote_sim.game.calls import LEVELS, SUIT_CALLS
from belote_sim.native.frames import ArrayKind
from belote_sim.network.call_facts import NO_SUIT_ROWS, ROWS

FORMAT = 2
WIDTHS = 64, 32, 32, 16
OTHER_CALLS = len(SUIT_CALLS) - 4 * len(LEVELS)  # the first outputs; a suit's levels follow
OUTPUT_POINTS = 100  # what an output of 1 stands for
SHIFT = 9  # a weight, and the value of a unit, has so many bits after the point
*LAYER_STARTS, SIZE = accumulate(
    ((2 * inputs + 1) * outputs for inputs, outputs in pairwise(WIDTHS)), initial=ROWS * WIDTHS[0]
)
HEAD_WIDTH = 32  # a whole number of vectors
HEAD_START = SIZE + NO_SUIT_ROWS * WIDTHS[0]
SIZE_FOR_ALL = HEAD_START + (WIDTHS[-2] + 1) * HEAD_WIDTH
SIZE_OF_BOTH = SIZE + SIZE_FOR_ALL

CallWeights = Annotated[NDArray[np.int32], ArrayKind("int32", (None,), writable=False)]


def packed_calls(weights: NDArray[np.float32]) -> CallWeights:
    """Round a trained network to the weights that `value_calls` takes."""
    return np.rint(np.multiply(weights, 1 << SHIFT)).astype(np.int32)


def save_call_weights(file: str | Path, weights: CallWeights) -> None:
    with Path(file).open("wb") as stream:
        np.savez_compressed(stream, call_format=FORMAT, weights=weights)


def load_call_weights(file: str | Path) -> CallWeights:
    """Read the weights of a network of calls."""
    with np.load(file) as stored:
        if stored.get("call_format") != FORMAT or stored["weights"].shape != (SIZE_OF_BOTH,):
            raise InputError(f"{file} does not hold a network of calls of format {FORMAT}.")
        return stored["weights"]
