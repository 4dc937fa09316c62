"""Plays a strategy compiled, and asks the same function, as Python, about each of its decisions."""

import time
from collections.abc import Iterable, Iterator
from contextlib import suppress

import numpy as np

from belote_sim.engine.compiling import reads_match_score
from belote_sim.engine.deals import Deals
from belote_sim.engine.faults import StrategyFault
from belote_sim.engine.protocols import protocol_of
from belote_sim.engine.seats import raised
from belote_sim.engine.table import Table
from belote_sim.engine.trials import Turn, line_up_of, records_of, turns_in, where
from belote_sim.errors import StrategyError, quoted
from belote_sim.game import chance
from belote_sim.native.reach import Reach
from belote_sim.notation.rules import Rules
from belote_sim.plugins.catalogue import check_contracts, is_the_users
from belote_sim.plugins.definition import Strategy, arguments_of
from belote_sim.plugins.dialect.causes import cause_of_difference
from belote_sim.plugins.dialect.watching import OutOfTime, cut_short_at
from belote_sim.plugins.teams import Team

_BEFORE_A_RUN = {"bidder": 40, "player": 4}  # deals, for about 130 decisions
_SECONDS_BEFORE_A_RUN = 0.05

_found_alike: set[tuple[object, ...]] = set()  # so that a loop of short runs pays only once


def compare_forms(
    table: Table, rules: Rules, strategy: Strategy, deals: int, seconds: float
) -> int:
    """Over the table's first deals, with the strategy in all four seats, while the time lasts.

    Gives the number of decisions compared. Raises at the first in which the forms differ.
    """
    decisions, deadline, protocol = 0, 0.0, protocol_of(strategy)
    files = Reach(strategy.definition.function).files
    with suppress(OutOfTime), np.errstate(all="ignore"):
        for turn in _turns(table, rules, strategy, deals):
            deadline = deadline or time.thread_time() + seconds  # once all is compiled
            try:
                with cut_short_at(deadline, files):
                    answer = strategy(protocol.view_of(turn.deal, None))
            except Exception as error:
                if _is_numbas(error):
                    break
                raise _difference(strategy, turn, raised(error)) from None
            if not (isinstance(answer, protocol.answers) and answer == turn.answer):
                raise _difference(strategy, turn, f"chose {quoted(answer)}.")
            decisions += 1
    return decisions


def check_forms(table: Table, rules: Rules, teams: Iterable[Team]) -> None:
    """Before a run: a few deals for each compiled strategy that a user wrote."""
    distinct = {each.definition: each for team in teams for each in team.strategies}
    check_contracts(distinct.values(), rules)
    for strategy in distinct.values():
        _check(table, rules, strategy)


def check_before_calling(table: Table, rules: Rules, strategy: Strategy) -> None:
    """The same before a strategy is called as Python, to show what it would do in a run."""
    try:
        if strategy.definition.compiled and is_the_users(strategy):
            table.routine(strategy, rules)
    except StrategyError:  # one that does not compile can still be called
        return
    _check(table, rules, strategy)


def _check(table: Table, rules: Rules, strategy: Strategy) -> None:
    definition = strategy.definition
    if not (definition.compiled and definition.repeatable and is_the_users(strategy)):
        return
    key = table.routine(strategy, rules), *strategy.params.values()
    if key not in _found_alike:
        with suppress(StrategyFault):  # the run reports a fault itself, if it comes to that deal
            deals = _BEFORE_A_RUN[strategy.role]
            compare_forms(table, rules, strategy, deals, _SECONDS_BEFORE_A_RUN)
            if not definition.declared:  # whose contents may change before the next run
                _found_alike.add(key)


def _turns(table: Table, rules: Rules, strategy: Strategy, count: int) -> Iterator[Turn]:
    """Those in which the compiled form was asked."""
    line_up = line_up_of(strategy, rules)
    # If the strategy reads the match score, each deal after the first is played at another one.
    steps = np.array([[137], [293]]) if reads_match_score(strategy) else np.zeros((2, 1), int)
    first = 0
    while first < count:  # one deal at first, since even compiled it may be slow
        numbers = np.arange(first, min(2 * first + 1, count))
        scores = steps * numbers % rules.packed.target
        deals = Deals.numbered(chance.MAIN, numbers).at_score(*scores)
        records = records_of(table, rules, line_up, deals)
        for number, score, record in zip(numbers.tolist(), scores.T.tolist(), records, strict=True):
            turns = turns_in(record, table.seed, number, score)
            yield from (turn for turn in turns if turn.role == strategy.role)
        first += len(numbers)


def _is_numbas(error: Exception) -> bool:
    """Only compiled code can give a card to a `numba.njit` helper, so there is no Python form."""
    return type(error).__module__.startswith("numba.") or str(error).startswith("can't unbox")


def _difference(strategy: Strategy, turn: Turn, as_python: str) -> StrategyError:
    view = protocol_of(strategy).view_of(turn.deal, None)
    cause = cause_of_difference(strategy.definition.function, view, **arguments_of(strategy))
    return StrategyError(
        f"The {strategy.role} {strategy} differs between its forms. Compiled, it chose "
        f"{turn.answer}; as Python, it {as_python}\n{where(turn, cause)}"
    )
