"""Plays some deals alone, and then together. A strategy that answers from its view plays alike."""

import time

import numpy as np

from belote_sim.engine.deals import Deals
from belote_sim.engine.line_ups import LineUp
from belote_sim.engine.table import Table
from belote_sim.engine.trials import Turn, line_up_of, records_of, turns_in, where
from belote_sim.errors import StrategyError
from belote_sim.game import chance
from belote_sim.notation.records import Record
from belote_sim.notation.rules import Rules
from belote_sim.plugins.catalogue import is_repeatable
from belote_sim.plugins.definition import Strategy
from belote_sim.plugins.external_bots.bot import Bot
from belote_sim.plugins.teams import Team

_FEWEST_DEALS = 2

_BY_CHANCE = (
    "It answers otherwise each time, so it has dice of its own, or remembers earlier deals. Draw "
    "with `view.random` or `view.pick`, and keep nothing from one deal to the next."
)
_BY_SHARING = (
    "So it shares something between seats or deals, such as a global or an attribute of its "
    "class, or its answer depends on the rest of a batch. Keep a memory on `self`, from `__init__`."
)


class Unrepeatable(StrategyError):
    """A strategy does not answer from its view alone."""


def compare_repeats(
    table: Table, rules: Rules, strategy: Strategy, team: Team, deals: int, seconds: float
) -> None:
    """Over the table's first deals, while the time lasts. Raises at the first difference."""
    line_up = LineUp.of(team, team) if team.is_one_bot else line_up_of(strategy, rules)

    def played(*numbers: int) -> list[Record]:
        return records_of(table, rules, line_up, Deals.numbered(chance.MAIN, np.array(numbers)))

    alone = played(0)
    deadline = time.monotonic() + seconds  # once all is loaded
    while len(alone) < _FEWEST_DEALS or (len(alone) < deals and time.monotonic() < deadline):
        alone += played(len(alone))
    if not is_repeatable(strategy):
        return
    for number, pair in enumerate(zip(alone, played(*range(len(alone))), strict=True)):
        if _moves(pair[0]) != _moves(pair[1]):
            is_steady = all(_moves(*played(number)) == _moves(pair[0]) for _ in range(4))
            turns = zip(*(turns_in(each, table.seed, number) for each in pair), strict=False)
            first, again = next(both for both in turns if both[0].answer != both[1].answer)
            cause = _BY_SHARING if is_steady else _BY_CHANCE
            raise Unrepeatable(_account(strategy, first, again, cause))


def _moves(record: Record) -> list[int]:
    return [*record.bids, *record.play]


def _account(strategy: Strategy, alone: Turn, together: Turn, cause: str) -> str:
    is_a_bot = isinstance(strategy.definition.function, Bot)
    declaration = '"repeatable": false in its answers' if is_a_bot else "repeatable=False"
    advice = f"{cause} Or else declare {declaration}: a seed will then not repeat its results."
    return (
        f"The {strategy.role} {strategy} does not answer from its view alone. With a deal played "
        f"alone, it chose {alone.answer}; played again beside others, it chose {together.answer}.\n"
        f"{where(alone, advice)}"
    )
