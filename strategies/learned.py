"""A small network that values each legal card, trained by playing cards out.

`belote_sim.network` describes it, and `training/` in the project's repository makes the weights.
"""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from belote_sim import Card, PlayView, player
from belote_sim.network import best_card, load_weights

WEIGHTS = load_weights(Path(__file__).with_name("learned.npz"))


@player(arrays={"weights": WEIGHTS}, contracts="all")
def learned(view: PlayView, weights: NDArray[np.uint8]) -> Card:
    """Play the card that a small network, trained by self-play, values most.

    In Contrée it plays for the level and the double, and reads the bids. It knows no trump and all
    trump.
    """
    return best_card(view, weights)
