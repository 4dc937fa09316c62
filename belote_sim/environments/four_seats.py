"""PettingZoo's environment, in which the agents act in turn."""

from copy import copy
from typing import ClassVar

import numpy as np
from gymnasium.spaces import Box, Dict, Discrete
from pettingzoo import AECEnv

from belote_sim.environments.actions import NOT_BEGUN, act, mask_words, moves_of, seed_to_start
from belote_sim.environments.observations import (
    Bits,
    as_bits,
    layout_of,
    observation_words,
    size_of,
)
from belote_sim.environments.variants import Variant
from belote_sim.errors import InputError, unknown
from belote_sim.game import chance, starts
from belote_sim.game.deal import Deal, Phase
from belote_sim.notation.records import record_of
from belote_sim.notation.rules import Rules
from belote_sim.views.game import Game

_AGENTS = [f"seat_{seat}" for seat in range(4)]
_RENDER_MODES = ["ansi"]


def _observation_space(size: int, actions: int) -> Dict:
    return Dict(observation=Box(0, 1, (size,), np.int8), action_mask=Box(0, 1, (actions,), np.int8))


class BeloteAECEnv(AECEnv):
    """See `aec_env`. `layout` has the slice of each part of an observation."""

    metadata: ClassVar[dict[str, object]] = {
        "name": "belote_v0",
        "render_modes": _RENDER_MODES,
        "is_parallelizable": False,
    }
    """The number in its name rises when an observation or a reward changes."""

    def __init__(self, rules: Rules, render_mode: str | None) -> None:
        super().__init__()
        if render_mode is not None and render_mode not in _RENDER_MODES:
            raise unknown("render_mode", render_mode, _RENDER_MODES)
        self._variant = variant = Variant.of(rules.packed)
        self.render_mode, self.layout = render_mode, dict(layout_of(variant))
        self._size, self._actions = sizes = size_of(variant), len(moves_of(variant))
        self.possible_agents = list(_AGENTS)
        self.observation_spaces = {agent: _observation_space(*sizes) for agent in _AGENTS}
        self.action_spaces = {agent: Discrete(self._actions) for agent in _AGENTS}
        self._rules, self._seed, self._number = rules, 0, 0
        self._dealt: Deal | None = None

    def observation_space(self, agent: str) -> Dict:
        """It has `observation` and `action_mask`."""
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Discrete:
        """The 32 cards, and then the calls."""
        return self.action_spaces[agent]

    @property
    def game(self) -> Game:
        """The deal as it stands, with all its cards: `game.view()` lets a strategy take a seat."""
        return Game(copy(self._deal), self._rules, {"deal": self._number})

    @property
    def _deal(self) -> Deal:
        if self._dealt is None:
            raise InputError(NOT_BEGUN)
        return self._dealt

    def reset(self, seed: int | None = None, options: object = None) -> None:
        """With a seed, start at its deal 0. Without, go on to the next."""
        if seed is None and self._dealt:
            self._number += 1
        else:
            self._seed, self._number = seed_to_start(seed), 0
        self._dealt = starts.shuffled(self._rules.packed, self._seed, chance.MAIN, self._number)
        self.agents = list(_AGENTS)
        self.rewards = dict.fromkeys(_AGENTS, 0)
        self._cumulative_rewards = dict.fromkeys(_AGENTS, 0)
        self.terminations = dict.fromkeys(_AGENTS, False)
        self.truncations = dict.fromkeys(_AGENTS, False)
        self._show_whose_turn()

    def step(self, action: int | None) -> None:
        """An illegal action is refused by the rule's name, and then the deal has not moved."""
        deal = self._deal
        if deal.phase == Phase.OVER:
            self._was_dead_step(action)
            return
        act(deal, action)
        if deal.phase == Phase.OVER:
            for seat, agent in enumerate(_AGENTS):
                team = seat & 1
                self.rewards[agent] = deal.score[team] - deal.score[1 - team]
                self.terminations[agent] = True
            self._accumulate_rewards()
        self._show_whose_turn()

    def observe(self, agent: str) -> dict[str, Bits]:
        """What that seat knows, whether or not it is to move."""
        words = observation_words(self._variant, self._deal, _AGENTS.index(agent))
        return {"observation": as_bits(words, self._size), "action_mask": self._mask(agent)}

    def render(self) -> str | None:
        """The deal so far as a record, if the render mode is ansi."""
        if self.render_mode is None:
            return None
        return record_of(self._deal, self._rules, deal=self._number).to_line()

    def close(self) -> None:
        """It holds nothing that needs closing."""

    def _mask(self, agent: str) -> Bits:
        if agent != self.agent_selection:
            return np.zeros(self._actions, np.int8)
        return as_bits(mask_words(self._variant, self._deal, self._deal.turn), self._actions)

    def _show_whose_turn(self) -> None:
        self.agent_selection = _AGENTS[self._deal.turn]
        self.infos = {
            agent: {"action_mask": self._mask(agent), "deal": self._number} for agent in _AGENTS
        }
