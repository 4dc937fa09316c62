"""What a second process compiles in a first run of advice, in the order that `native.ahead` asks.

The first process starts on the engine. Each list is about half of all that its command compiles.
"""

from pathlib import Path

from belote_sim.engine.compiling import routine_of
from belote_sim.native.subroutine import Subroutine
from belote_sim.notation.rules import parse_rules
from belote_sim.plugins.catalogue import shipped
from belote_sim.search.sampler import deal_hidden
from belote_sim.search.solver import solve_cards
from belote_sim.studies.shared.advice.card_jobs import REAL
from belote_sim.studies.shared.advice.levels import LEVELS
from belote_sim.studies.shared.advice.options import REFERENCE_TEAM


def for_a_bid(rules: str | Path, no_levels: bool) -> None:
    _compile_teams(rules, [REFERENCE_TEAM] if no_levels else list(LEVELS.values()))


def for_a_card(rules: str | Path, method: str, no_levels: bool) -> None:
    _compile_what_values_cards(method)
    if method == REAL and not no_levels:
        _compile_teams(rules, [team for team in LEVELS.values() if team != REFERENCE_TEAM])


def for_a_review(method: str) -> None:
    _compile_what_values_cards(method)
    assert isinstance(deal_hidden, Subroutine)
    _ = deal_hidden.routine


def _compile_what_values_cards(method: str) -> None:
    if method == REAL:
        routine_of(shipped("player", REFERENCE_TEAM.split("+")[1]))
    _ = solve_cards.routine


def _compile_teams(rules: str | Path, teams: list[str]) -> None:
    parsed = parse_rules(rules)
    for team in reversed(teams):
        bidder, player = team.split("+")
        routine_of(shipped("player", player, parsed.auction), parsed.has_all_contracts)
        routine_of(shipped("bidder", bidder, parsed.auction), parsed.has_all_contracts)
