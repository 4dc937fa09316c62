"""A policy of the environments, as a bidder and a player."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike, NDArray

from belote_sim.environments.actions import FIRST_ACTION, masks_of
from belote_sim.environments.observations import Bits, observe
from belote_sim.environments.variants import Variant
from belote_sim.errors import StrategyError
from belote_sim.plugins.decorators import bidder, player
from belote_sim.plugins.definition import Role, Strategy
from belote_sim.views.batch import Batch

Policy = Callable[[Bits, Bits], ArrayLike]


def _indices(policy: Policy, contracts: str, role: Role, batch: Batch) -> NDArray[np.integer]:
    if contracts == "all" and not batch.rules.has_all_contracts:
        raise StrategyError("This policy observes contracts=all, which these rules do not have.")
    actions = policy(observe(batch), masks_of(Variant.of(batch.rules), role, batch))
    return np.asarray(actions) - FIRST_ACTION[role]


def seat_policy(
    policy: Policy, name: str = "policy", auction: str = "face_up", contracts: str = "suits"
) -> tuple[Strategy, Strategy]:
    """A bidder and a player that act as this policy would in an environment. The pair is a team.

    - `policy`: A function of many observations and their action masks, which gives an action for
      each. It must give the same actions for the same inputs.
    - `name`: What a team calls the two.
    - `auction`: That of the environment's rules: face_up or contree.
    - `contracts`: Theirs too: suits or all.
    """

    def bid(batch: Batch) -> NDArray[np.integer]:
        """A policy's calls."""
        return _indices(policy, contracts, "bidder", batch)

    def play(batch: Batch) -> NDArray[np.integer]:
        """A policy's cards."""
        return _indices(policy, contracts, "player", batch)

    return (
        bidder(name=name, auction=auction, contracts=contracts, batch=True)(bid),
        player(name=name, auction=auction, contracts=contracts, batch=True)(play),
    )
