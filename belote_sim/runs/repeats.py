"""Before a run, has a worker check that each of the user's strategies answers from its view."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from belote_sim.engine.deals import Numbers
from belote_sim.engine.faults import StrategyFault
from belote_sim.engine.repeat_check import compare_repeats
from belote_sim.engine.table import Table
from belote_sim.notation.rules import Rules
from belote_sim.plugins.catalogue import bot_of, is_repeatable, is_the_users
from belote_sim.plugins.definition import Strategy
from belote_sim.plugins.observing import listen
from belote_sim.plugins.plugin_files import PluginFiles
from belote_sim.plugins.teams import Team
from belote_sim.runs.chunks import Pool, play_chunks
from belote_sim.runs.job import Chunk

_DEALS = {"bidder": 64, "player": 32}
_SECONDS = 0.5


@dataclass
class _RepeatJob:
    rules: Rules
    strategy: Strategy
    team: Team
    chunk_limit = 1

    def play(self, table: Table, numbers: Numbers) -> Chunk:
        deals = _DEALS[self.strategy.role]
        with suppress(StrategyFault):  # the run reports a fault itself, if it comes to that deal
            compare_repeats(table, self.rules, self.strategy, self.team, deals, _SECONDS)
        return Chunk({"repeatable": np.array([is_repeatable(self.strategy)])})


def check_repeats(
    pool: Pool, table: Table, rules: Rules, teams: Iterable[Team], files: PluginFiles
) -> None:
    """It also learns which files they open as they play, and what each bot declares."""
    seated = {each.definition: (each, team) for team in teams for each in team.strategies}
    for strategy, team in seated.values():
        if is_the_users(strategy):
            listen()
            for _, chunk in play_chunks(pool, table, _RepeatJob(rules, strategy, team), 0, [1]):
                files.add(chunk.opened, strategy.plugin)
                if bot := bot_of(strategy):
                    bot.is_repeatable &= bool(chunk.tally["repeatable"][0])
