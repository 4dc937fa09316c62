"""Asks the bots for one move at a time, through the seats in which the engine plays them."""

from functools import partial

import numpy as np

from belote_sim.engine.block import ROW, field_rows
from belote_sim.engine.block_group import BlockGroup
from belote_sim.engine.form_check import check_forms
from belote_sim.engine.group_driver import GroupDriver
from belote_sim.engine.line_ups import LineUp, seats_of
from belote_sim.engine.plans import Order
from belote_sim.engine.protocols import protocol_of
from belote_sim.engine.seats import GroupSeat
from belote_sim.engine.steps import NO_ANSWER, steps_for
from belote_sim.engine.table import Table
from belote_sim.errors import InputError, StrategyError
from belote_sim.game import chance
from belote_sim.game.deal import Deal, Phase
from belote_sim.game.scoring import Standing
from belote_sim.notation.rules import Rules
from belote_sim.plugins.teams import Team
from belote_sim.web.course import ME, Course

LEVEL_SCORE = Standing(ns=0, ew=0, held=0, both_reached=False)


class Bots:
    """Strategies of any form in all four seats. Making this compiles them."""

    def __init__(self, rules: Rules, ns: Team, ew: Team) -> None:
        table, line_up = Table(0, (ns, ew), rules=rules), LineUp.of(ns, ew)
        check_forms(table, rules, (ns, ew))
        self._group = BlockGroup(1, rules.packed, table.seed, chance.MAIN)
        self._group.set_spare_lanes("phase", Phase.OVER)
        steps, never_stop = steps_for(rules.packed), np.zeros(2, np.int64)
        self._driver = GroupDriver(
            self._group, steps, line_up.strategies, partial(table.routine, rules=rules), never_stop
        )
        self._bidders, self._players = seats_of(line_up, rules.seating, self._driver.seats)
        self._remembered: tuple[Deal, ...] = ()  # the turns that a bot with memory has had

    def move(self, course: Course, streams: list[int], standing: Standing = LEVEL_SCORE) -> Course:
        """The deal after the move of the seat whose turn it is, which draws from `streams`."""
        setting: dict[str, list[int] | int] = {
            "streams": streams,
            "match_score": [standing.ns, standing.ew],
            "match_held": standing.held,
        }
        if course.forced:
            return course.after(course.forced)
        self._catch_up(course, setting)
        seat, answer = self._seat_at(course.deal), self._ask(course.deal, setting)
        strategy = seat.strategy
        if answer == NO_ANSWER:
            why = seat.failure(0, protocol_of(strategy).view_of(course.deal, None))
            raise StrategyError(f"The {strategy.role} {strategy} {why}")
        try:
            after = course.after(answer)
        except InputError as error:
            raise StrategyError(f"The {strategy.role} {strategy} broke a rule. {error}") from None
        self._remembered = course.states
        return after

    def _catch_up(self, course: Course, setting: dict[str, list[int] | int]) -> None:
        """After a take-back or a restart, a bot with memory is shown its earlier turns again."""
        known, self._remembered = self._remembered, ()
        if not known or known != course.states[:-1][: len(known)]:
            self._driver.memory.clear()
            known = ()
        for turn, state in enumerate(course.states[len(known) : -1], len(known)):
            was_asked = state.turn != ME and not course.before(turn).forced
            if was_asked and self._seat_at(state).strategy.definition.has_memory:
                self._ask(state, setting)

    def _seat_at(self, deal: Deal) -> GroupSeat:
        return (self._bidders if deal.phase == Phase.BIDDING else self._players)[deal.turn]

    def _ask(self, deal: Deal, setting: dict[str, list[int] | int]) -> int:
        fields, seat = vars(deal) | setting, self._seat_at(deal)
        self._group.write(field_rows(*fields), np.hstack([*fields.values()])[:, None])
        for case in protocol_of(seat.strategy).cases:
            seat.answer(Order(0, second_case=case))
        return int(self._group.read([ROW["answer"]])[0, 0])
