"""Tries out each strategy of a plug-in."""

import time
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from belote_sim.engine.deals import Deals
from belote_sim.engine.form_check import compare_forms
from belote_sim.engine.repeat_check import compare_repeats
from belote_sim.engine.table import LineUp, Table
from belote_sim.errors import InputError, StrategyError
from belote_sim.fields import Fields
from belote_sim.game import chance
from belote_sim.game.rules import PRESETS
from belote_sim.notation.rules import Rules, parse_rules
from belote_sim.plugins.catalogue import Catalogue, bot_of, is_repeatable
from belote_sim.plugins.definition import Strategy
from belote_sim.plugins.external_bots.bot import Bot
from belote_sim.plugins.plugin_files import prepare
from belote_sim.plugins.teams import Team
from belote_sim.render.text import counted, printable

_SECONDS = 0.15
_FEWEST_DEALS, _MOST_DEALS = 4, 100_000
_SIDE_BY_SIDE = {"bidder": 400, "player": 40}  # deals under each preset
_SECONDS_SIDE_BY_SIDE = 1.0


class Pace(Fields):
    deals_per_second: int
    """Against itself, on one core."""


class Checked(Fields):
    name: str
    """The strategy's."""
    role: str
    """bidder or player."""
    form: str
    """compiled, python, class, batch or program."""
    ok: bool
    """Whether it was legal and repeatable, and played alike compiled and as Python."""
    problem: str | None
    """What went wrong, if anything."""
    repeatable: bool = True
    """False if it is ok, and declares that it does not answer from its view alone."""
    deals: int | None = None
    """If it is ok: how many deals each trial had."""
    vectorised: bool | None = None
    """If it is ok: whether it decides several deals in one instruction."""
    timing: Pace | None = None
    """If it is ok: its speed."""
    decisions_compared: int | None = None
    """If it is ok and compiled: in how many decisions its two forms were compared."""


def check_plugin(plugin: str | Path | None, bots: Sequence[Bot] = ()) -> list[Checked]:
    if plugin is None and not bots:
        raise InputError("Name a plug-in's file or folder, or give --bot NAME=COMMAND.")
    with Catalogue(() if plugin is None else plugin, bots) as catalogue:
        loaded = [strategy for each in catalogue.plugins for strategy in each.strategies]
        named = catalogue.strategies.values()
        others = [strategies[bot.command.name] for bot in bots for strategies in named]
        return [_check(catalogue, strategy) for strategy in (*loaded, *others)]


def as_line(checked: Checked) -> str:
    verdict = checked.problem
    if checked.timing:
        repeats = "the same alone and twice" if checked.repeatable else "declared unrepeatable"
        verdict = (
            f"legal under every preset, {repeats}, "
            f"{checked.timing.deals_per_second:,} deals a second on one core"
        )
        if checked.form == "compiled":
            verdict += ", vectorised" if checked.vectorised else ", not vectorised"
        if checked.decisions_compared is not None:
            verdict += f", the same as Python in {counted(checked.decisions_compared, 'decision')}"
    return printable(f"{checked.role} {checked.name} ({checked.form}): {verdict}")


def _form_of(strategy: Strategy) -> str:
    if strategy.definition.compiled:
        return "compiled"
    if bot_of(strategy):
        return "program"
    if strategy.definition.has_memory:
        return "class"
    return "batch" if strategy.definition.batch else "python"


def _check(catalogue: Catalogue, strategy: Strategy) -> Checked:
    name, role, form = strategy.name, strategy.role, _form_of(strategy)
    try:
        prepare(strategy)
        team, rival = catalogue.team(strategy), catalogue.team("random")
        table = Table(1, (team, rival))
        table.watch.gives_up = True
        deals, rate = _pace(table, team)
        if strategy.definition.batch:
            rate = _pace_of_batches(table, team, deals, rate)
        count, compared = _SIDE_BY_SIDE[role], 0
        for rules in map(parse_rules, PRESETS):
            first, again = (_plays(table, rules, team, rival, deals) for _ in range(2))
            compare_repeats(table, rules, strategy, team, count, _SECONDS_SIDE_BY_SIDE)
            if is_repeatable(strategy) and not all(map(np.array_equal, first, again)):
                raise StrategyError(
                    "It played the same deals differently the second time. Draw with view.random, "
                    "and keep nothing from one deal to the next."
                )
            if form == "compiled" and is_repeatable(strategy):
                compared += compare_forms(table, rules, strategy, count, _SECONDS_SIDE_BY_SIDE)
    except StrategyError as error:
        return Checked(name=name, role=role, form=form, ok=False, problem=str(error))
    return Checked(
        name=name,
        role=role,
        form=form,
        ok=True,
        problem=None,
        repeatable=is_repeatable(strategy),
        deals=deals,
        vectorised=table.vectorises(strategy),
        timing=Pace(deals_per_second=round(rate)),
        **({"decisions_compared": compared} if form == "compiled" else {}),
    )


def _plays(
    table: Table, rules: Rules, team: Team, rival: Team, count: int
) -> list[NDArray[np.uint32]]:
    """How some deals go with the team on each side."""
    deals = Deals.numbered(chance.MAIN, np.arange(count))
    return [
        table.play(rules, [line_up], deals, ["score_key", "played", "leads"])
        for line_up in (LineUp.of(team, rival), LineUp.of(rival, team))
    ]


def _pace(table: Table, team: Team) -> tuple[int, float]:
    """As many deals as it plays against itself in a moment, and its deals a second."""
    count = _FEWEST_DEALS
    while True:
        seconds = _seconds_to_play(table, team, count)
        if count >= _MOST_DEALS or (seconds > _SECONDS and count > _FEWEST_DEALS):
            return count, count / seconds
        count *= 4


def _pace_of_batches(table: Table, team: Team, count: int, rate: float) -> float:
    """A call costs much the same for few deals as for many, so go on while more deals pay."""
    while count < _MOST_DEALS:
        count *= 4
        earlier, rate = rate, count / _seconds_to_play(table, team, count)
        if rate < 1.5 * earlier:
            break
    return rate


def _seconds_to_play(table: Table, team: Team, count: int) -> float:
    deals, began = Deals.numbered(chance.MAIN, np.arange(count)), time.perf_counter()
    table.play(parse_rules("classic"), [LineUp.of(team, team)], deals, ["score_key"])
    return time.perf_counter() - began
