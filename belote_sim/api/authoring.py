"""Help for bot authors: starter files, a check of a plug-in, and training data."""

import time
from collections.abc import Iterator
from importlib import resources
from pathlib import Path
from typing import Any

import numpy as np

from belote_sim.api.result import Fields, wrapped
from belote_sim.engine.deals import Deals
from belote_sim.engine.decisions import decisions_of
from belote_sim.engine.table import LineUp, Table
from belote_sim.errors import InputError, StrategyError, unknown
from belote_sim.game import chance
from belote_sim.game.rules import PRESETS
from belote_sim.notation.rules import parse_rules
from belote_sim.notation.spelling import MAX_COUNT, parse_count, parse_seed, parse_whole
from belote_sim.storage.files import output_file
from belote_sim.strategy.catalogue import DEFAULT_TEAM, Catalogue, Loads, TeamLike
from belote_sim.strategy.definition import ROLES, Strategy
from belote_sim.strategy.teams import Team
from belote_sim.strategy.transport import data_files

FORMS = ("compiled", "python", "class", "batch")
MAX_DECISION_DEALS = 200_000
_CHECK_SECONDS = 0.15
_CHECK_DEALS = 100_000


def write_starter(file: str | Path, form: str) -> None:
    if form not in FORMS:
        raise unknown("form", form, FORMS)
    if str(file) != "-" and Path(file).expanduser().exists():
        raise InputError(f"{file} exists already. Choose another name.")
    starter = resources.files("belote_sim.api").joinpath("starters", f"{form}.txt")
    with output_file(file) as stream:
        stream.write(starter.read_text(encoding="utf-8"))


def check(plugin: str | Path) -> list[Fields]:
    """For each strategy of a plug-in: whether it is `ok`, any `problem`, and its speed.

    It must play legally under every preset, and give the same result twice.
    """
    catalogue = Catalogue(plugin)
    return [wrapped(_check(catalogue, strategy)) for strategy in catalogue.plugins[0].strategies]


def _check(catalogue: Catalogue, strategy: Strategy) -> dict[str, Any]:
    form = (
        "class"
        if strategy.definition.has_memory
        else "batch"
        if strategy.definition.batch
        else "python"
    )
    found: dict[str, Any] = {"name": strategy.name, "role": strategy.role}
    found |= {"form": "compiled" if strategy.definition.compiled else form}
    try:
        data_files(strategy)
        team, rival = catalogue.team(strategy), catalogue.team("random")
        table = Table(1, (team, rival))
        deals, rate = _pace(table, team)
        for preset in PRESETS:
            first, again = (list(_plays(table, preset, team, rival, deals)) for _ in range(2))
            if not all(map(np.array_equal, first, again)):
                raise StrategyError(
                    "It played the same deals differently the second time. Draw with view.random, "
                    "and keep nothing from one deal to the next."
                )
    except StrategyError as error:
        return found | {"ok": False, "problem": str(error)}
    speed = {"vectorised": table.vectorises(strategy), "timing": {"deals_per_second": round(rate)}}
    return found | {"ok": True, "problem": None, "deals": deals} | speed


def _plays(table: Table, preset: str, team: Team, rival: Team, count: int) -> Iterator[Any]:
    deals = Deals.numbered(chance.MAIN, np.arange(count))
    for line_up in (LineUp.of(team, rival), LineUp.of(rival, team)):
        yield table.play(parse_rules(preset), [line_up], deals, ["score_key", "played", "leads"])


def _pace(table: Table, team: Team) -> tuple[int, float]:
    """As many deals as it plays against itself in a moment, and its deals a second."""
    count = 4
    while True:
        deals, began = Deals.numbered(chance.MAIN, np.arange(count)), time.perf_counter()
        table.play(parse_rules("classic"), [LineUp.of(team, team)], deals, ["score_key"])
        seconds = time.perf_counter() - began
        if count >= _CHECK_DEALS or (seconds > _CHECK_SECONDS and count > 4):
            return count, count / seconds
        count *= 4


def decisions(
    a: TeamLike = DEFAULT_TEAM,
    b: TeamLike = DEFAULT_TEAM,
    *,
    seed: int,
    role: str = "player",
    deals: int | str = "10k",
    first: int = 0,
    rules: str = "classic",
    load: Loads = (),
) -> Fields:
    """Training data: every decision of one role in some deals, in the order made.

    `batch` is as a batch strategy would get it. `choice` is the index that was chosen, `deal` the
    deal's number, `outcome` its outcome, and `margin` its margin for the team that chose.
    For more than 200,000 deals, call again with another `first`.
    """
    if role not in ROLES:
        raise unknown("role", role, ROLES)
    count = parse_whole(parse_count(deals, "deals"), "deals", 1, MAX_DECISION_DEALS)
    numbers = parse_whole(first, "first", 0, MAX_COUNT) + np.arange(count)
    catalogue = Catalogue(load)
    teams = catalogue.team(a), catalogue.team(b)
    table = Table(parse_seed(seed), teams)
    return Fields(decisions_of(table, parse_rules(rules), LineUp.of(*teams), numbers, role))
