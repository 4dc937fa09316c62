"""Gymnasium's environments, in which one agent bids and plays for N."""

from functools import cache, partial

import numpy as np
from gymnasium import Env
from gymnasium.spaces import Box, Discrete
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from belote_sim.engine.compiling import routine_of
from belote_sim.engine.deals import Indices
from belote_sim.engine.form_check import check_forms
from belote_sim.engine.line_ups import LineUp
from belote_sim.engine.table import Table
from belote_sim.environments.actions import NOT_BEGUN, act, moves_of, seed_to_start
from belote_sim.environments.lanes import Lanes
from belote_sim.environments.observations import Bits, layout_of, size_of
from belote_sim.environments.variants import Variant
from belote_sim.errors import InputError, unknown
from belote_sim.game.auction import PASS
from belote_sim.game.contree import CONTREE
from belote_sim.game.face_up import FACE_UP
from belote_sim.notation.rules import Rules
from belote_sim.plugins.catalogue import Catalogue
from belote_sim.plugins.teams import Team

Flags = NDArray[np.bool_]
Info = dict[str, "NDArray[np.generic] | Info"]

_MODES = {mode.value: mode for mode in (AutoresetMode.NEXT_STEP, AutoresetMode.SAME_STEP)}
_FORFEITS = {FACE_UP: -1000.0, CONTREE: -3000.0}  # below the margin of any deal
_SEED_OF_THE_CHECK = 1  # the environment has none until it is reset


class IllegalAction(InputError):
    def __init__(self, lane: int, why: str) -> None:
        super().__init__(lane, why)
        self.lane, self.why = lane, why

    def __str__(self) -> str:
        return f"In environment {self.lane}: {self.why}"


def _info(holds: Flags, **values: NDArray[np.generic] | Info) -> Info:
    """Beside each `key`, Gymnasium wants a `_key` that marks the environments which have it."""
    return {**values, **{f"_{key}": holds for key in values}}


class BeloteVectorEnv(VectorEnv[Bits, ArrayLike, NDArray[np.generic]]):
    """See `vector_env`. `layout` has the slice of each part of an observation."""

    def __init__(
        self,
        size: int,
        partner: Team,
        opponents: Team,
        rules: Rules,
        catalogue: Catalogue,
        autoreset_mode: AutoresetMode | str,
    ) -> None:
        mode = autoreset_mode.value if isinstance(autoreset_mode, AutoresetMode) else autoreset_mode
        if mode not in _MODES:
            raise unknown("autoreset_mode", mode, _MODES)
        variant = Variant.of(rules.packed)
        self.num_envs, self.layout = size, dict(layout_of(variant))
        self._moves, shown = moves_of(variant), size_of(variant)
        self.metadata = {"autoreset_mode": _MODES[mode]}
        self.single_observation_space = Box(0, 1, (shown,), np.int8)
        self.single_action_space = Discrete(len(self._moves))
        self.observation_space = Box(0, 1, (size, shown), np.int8)
        self.action_space = batch_space(self.single_action_space, size)
        self.rules, self._line_up = rules, LineUp.of(partner, opponents)
        self._catalogue = catalogue
        self._routine_of = cache(partial(routine_of, all_contracts=rules.has_all_contracts))
        self._lanes: Lanes | None = None
        self._legal: Bits | None = None  # there are none until the first deal, or after a fault
        check_forms(Table(_SEED_OF_THE_CHECK, []), rules, [partner, opponents])

    def reset(
        self, *, seed: int | None = None, options: dict[str, object] | None = None
    ) -> tuple[Bits, Info]:
        """With a seed, start at its deals 0 to n - 1. Without, go on to the next n."""
        if options and "reset_mask" in options:
            raise InputError("reset_mask is not supported: each deal starts again by itself.")
        if seed is None and self._lanes:
            seed, numbers = self._lanes.seed, self._lanes.numbers
        else:
            seed, numbers = seed_to_start(seed), np.arange(-self.num_envs, 0)
            super().reset(seed=seed)
        self._legal = None
        self._lanes = lanes = Lanes(numbers, seed, self.rules, self._line_up, self._routine_of)
        lanes.deal_again()
        lanes.play_on()
        return self._observed(lanes)

    def step(self, actions: ArrayLike) -> tuple[Bits, NDArray[np.float64], Flags, Flags, Info]:
        """An illegal action is refused by the rule's name, and then no deal has moved."""
        if self._lanes is None or self._legal is None:
            raise InputError(NOT_BEGUN)
        lanes = self._lanes
        lanes.move(self._checked(actions, lanes, self._legal))
        self._legal = None
        lanes.deal_again()
        lanes.play_on()
        rewards, over = lanes.margins().astype(np.float64), lanes.are_over()
        final: Info = {}
        if self.metadata["autoreset_mode"] is AutoresetMode.SAME_STEP and over.any():
            last_info = _info(over, deal=lanes.numbers.copy())
            final = _info(over, final_obs=lanes.observed()[0], final_info=last_info)
            lanes.deal_again()
            lanes.play_on()
        observations, info = self._observed(lanes)
        return observations, rewards, over, np.zeros_like(over), info | final

    def close_extras(self, **_: object) -> None:
        """`close` calls this, which ends the processes of any bots."""
        self._catalogue.close()

    def _observed(self, lanes: Lanes) -> tuple[Bits, Info]:
        observations, self._legal = lanes.observed()
        mask = self._legal.copy()
        # Any action is ignored where the deal is over, but a policy needs one.
        mask[lanes.are_over(), self._moves.index(PASS)] = 1
        everywhere = np.ones(self.num_envs, bool)
        return observations, _info(everywhere, action_mask=mask, deal=lanes.numbers.copy())

    def _checked(self, given: ArrayLike, lanes: Lanes, legal: Bits) -> Indices:
        actions = np.asarray(given)
        if actions.shape != (self.num_envs,) or actions.dtype.kind not in "iu":
            raise InputError(
                f"The actions must be integers of shape ({self.num_envs},), "
                f"not {actions.dtype} of shape {actions.shape}."
            )
        indices = actions.astype(np.intp).clip(0, len(self._moves) - 1)
        is_legal = (indices == actions) & (legal[np.arange(self.num_envs), indices] == 1)
        refused = np.flatnonzero(~is_legal & ~lanes.are_over())
        if refused.size:
            lane = int(refused[0])
            try:
                act(lanes.state_of(lane), actions[lane])  # on a copy, only to learn why
            except InputError as error:
                raise IllegalAction(lane, str(error)) from None
        return indices


class BeloteEnv(Env[Bits, np.int64]):
    """See `single_env`. `layout` has the slice of each part of an observation."""

    def __init__(self, of_one: BeloteVectorEnv) -> None:
        self._of_one, self.layout = of_one, of_one.layout
        self.observation_space = of_one.single_observation_space
        self.action_space = of_one.single_action_space
        self._shown: tuple[Bits, Info] | None = None
        self._is_over = True

    def reset(
        self, *, seed: int | None = None, options: dict[str, object] | None = None
    ) -> tuple[Bits, dict[str, object]]:
        """With a seed, start at its deal 0. Without, go on to the next."""
        self._shown, self._is_over = self._of_one.reset(seed=seed), False
        super().reset(seed=seed)
        return self._observed()

    def step(self, action: np.int64 | int) -> tuple[Bits, float, bool, bool, dict[str, object]]:
        """An illegal action forfeits the deal, and `info["illegal"]` names the rule."""
        if self._is_over:
            raise InputError(NOT_BEGUN)
        refusal = {}
        try:
            observations, rewards, over, _, infos = self._of_one.step(np.ravel(action))
            self._shown, self._is_over = (observations, infos), bool(over[0])
            reward = float(rewards[0])
        except IllegalAction as illegal:
            reward, self._is_over = _FORFEITS[self._of_one.rules.auction], True
            refusal = {"illegal": illegal.why}
        observation, info = self._observed()
        return observation, reward, self._is_over, False, info | refusal

    def action_masks(self) -> Flags:
        """The legal actions, under the name by which libraries of masked learners ask for them."""
        return np.asarray(self._observed()[1]["action_mask"], bool)

    def close(self) -> None:
        """Ends the processes of any bots."""
        self._of_one.close()

    def _observed(self) -> tuple[Bits, dict[str, object]]:
        if self._shown is None:
            raise InputError(NOT_BEGUN)
        observations, infos = self._shown
        mask, number = np.array(infos["action_mask"])[0], np.array(infos["deal"]).item()
        return observations[0].copy(), {"action_mask": mask, "deal": number}
