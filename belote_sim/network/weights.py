"""The network's weights as it reads them, and as a file.

They are one array of bytes. First come the `ROWS` rows, of a byte a unit, each `BIAS` too large so
that it has no sign. Then come the `OUTPUTS`, of 16 bits a unit: the even units, and then the odd.
That is format 1. In format 2, the network of the endings follows, laid out in the same way.
In format 3, the two networks of Contrée follow those, each with `AUCTION_ROWS` more rows.
In format 4, two more like those follow, for no trump and all trump under either auction.
"""

from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike, NDArray

from belote_sim.errors import InputError
from belote_sim.native.values import inlined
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
SIZE_WITH_NO_SUIT = SIZE_WITH_CONTREE + SIZE_WITH_ENDINGS + 2 * AUCTION_SIZE
_FORMATS = {(SIZE,): 1, (SIZE_WITH_ENDINGS,): 2, (SIZE_WITH_CONTREE,): 3, (SIZE_WITH_NO_SUIT,): 4}

# The number of a network is that of its pair, plus `OF_ENDINGS` for the second of the pair.
FACE_UP, CONTREE, NO_SUIT, NO_NETWORK = 0, 2, 4, 6
OF_ENDINGS = 1

Weights = NDArray[np.uint8]
Unpacked = tuple[ArrayLike, ArrayLike]  # a network's rows and outputs


@inlined
def nearest_network(meant: int, size: int) -> int:
    """The one that stands in for it, in weights of this size. None does for those of no suit."""
    if size == SIZE:
        return FACE_UP
    return meant & OF_ENDINGS if size == SIZE_WITH_ENDINGS else meant


@inlined
def start_of(network: int) -> int:
    """Where in the weights it lies."""
    with_auction = max(network - CONTREE, 0)  # so many of those before it have the auction's rows
    pairs, is_second = network >> 1, network & OF_ENDINGS
    return pairs * SIZE_WITH_ENDINGS + is_second * SIZE + with_auction * AUCTION_SIZE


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


def _packed_pair(main: Unpacked, ending: Unpacked) -> list[Weights]:
    return [
        _packed(AUCTION_ROWS + table.rows, table.outputs, *network)
        for table, network in ((MAIN, main), (ENDING, ending))
    ]


def with_contree(weights: Weights, main: Unpacked, ending: Unpacked) -> Weights:
    """The same weights, with a main network and one of the endings to play Contrée's suits.

    Each is given as its rows and its outputs, with `AUCTION_ROWS` more rows before the others.
    """
    _check_endings(weights)
    pair = _packed_pair(main, ending)
    return np.concatenate([without_contree(weights), *pair, weights[SIZE_WITH_CONTREE:]])


def _up_to_contree(weights: Weights) -> Weights:
    """If they have no networks of Contrée, those are copies that ignore the auction."""
    _check_endings(weights)
    if len(weights) >= SIZE_WITH_CONTREE:
        return weights[:SIZE_WITH_CONTREE]
    empty = np.full(AUCTION_SIZE, BIAS, np.uint8)
    return np.concatenate([weights, empty, weights[:SIZE], empty, weights[SIZE:]])


def with_no_suit(weights: Weights, main: Unpacked, ending: Unpacked) -> Weights:
    """The same weights, with a pair of networks to play no trump and all trump in both auctions.

    They are given as to `with_contree`.
    """
    return np.concatenate([_up_to_contree(weights), *_packed_pair(main, ending)])


def without_contree(weights: Weights) -> Weights:
    """The face-up networks alone, which then play Contrée too, and only suits."""
    return weights[:SIZE_WITH_ENDINGS]


def unpacked(
    weights: Weights, ending: bool = False, with_auction: bool = False
) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """The rows, from -1 to 1, and the outputs of a face-up network, to train it further.

    `with_auction` gives those of the network that plays Contrée's suits.
    """
    if ending:
        _check_endings(weights)
    number = (CONTREE if with_auction else FACE_UP) + (OF_ENDINGS if ending else 0)
    own = (_up_to_contree(weights) if with_auction else weights)[
        start_of(number) : start_of(number + 1)
    ]
    table = ENDING if ending else MAIN
    rows, weighing = np.split(own.reshape(-1, UNITS), [-2 * table.outputs])
    even_then_odd = weighing.view("<i2").reshape(table.outputs, 2, -1)
    outputs = even_then_odd.transpose(0, 2, 1).reshape(-1, UNITS)
    return (rows - float(BIAS)) / (BIAS - 1), outputs / PER_POINT * (BIAS - 1)


def save_weights(file: str | Path, weights: Weights) -> None:
    """Write to a file what `packed` gave, with any networks that were added."""
    if np.shape(weights) not in _FORMATS:
        raise InputError("These weights are not what packed, with_endings or the like gives.")
    with Path(file).open("wb") as stream:  # not compressed, since every start would unpack it
        np.savez(stream, format=_FORMATS[np.shape(weights)], weights=weights)


def _aligned(weights: Weights) -> Weights:
    """From the start of a cache line, or each run would make such a copy and check it."""
    memory = np.empty(len(weights) + UNITS, weights.dtype)
    start = -memory.ctypes.data % UNITS
    memory[start : start + len(weights)] = weights
    return memory[start : start + len(weights)]


def load_weights(file: str | Path) -> Weights:
    """Read the weights that `save_weights` wrote."""
    with np.load(file) as stored:
        weights = stored.get("weights")
        if _FORMATS.get(np.shape(weights), 0) != stored.get("format"):
            raise InputError(f"{file} does not hold a network of format 1, 2, 3 or 4.")
        return _aligned(weights)
