"""A policy of the environments, as a bidder and a player."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike, NDArray

from belote_sim.environments.actions import FIRST_ACTION, masks_of
from belote_sim.environments.observations import Bits, observe
from belote_sim.game.auctions import auction_of
from belote_sim.plugins.decorators import bidder, player
from belote_sim.plugins.definition import Role, Strategy
from belote_sim.views.batch import Batch

Policy = Callable[[Bits, Bits], ArrayLike]


def _indices(policy: Policy, role: Role, batch: Batch) -> NDArray[np.integer]:
    actions = policy(observe(batch), masks_of(auction_of(batch.rules), role, batch))
    return np.asarray(actions) - FIRST_ACTION[role]


def seat_policy(
    policy: Policy, name: str = "policy", auction: str = "face_up"
) -> tuple[Strategy, Strategy]:
    """A bidder and a player that act as this policy would in an environment. The pair is a team.

    - `policy`: A function of many observations and their action masks, which gives an action for
      each. It must give the same actions for the same inputs.
    - `name`: What a team calls the two.
    - `auction`: That of the environment's rules: face_up or contree.
    """

    def bid(batch: Batch) -> NDArray[np.integer]:
        """A policy's calls."""
        return _indices(policy, "bidder", batch)

    def play(batch: Batch) -> NDArray[np.integer]:
        """A policy's cards."""
        return _indices(policy, "player", batch)

    return (
        bidder(name=name, auction=auction, batch=True)(bid),
        player(name=name, auction=auction, batch=True)(play),
    )
