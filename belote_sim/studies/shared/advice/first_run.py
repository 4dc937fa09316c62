"""What a second process compiles in a first run of advice, in the order that `native.ahead` asks.

The first process starts on the engine. Each list is about half of all that its command compiles.
"""

from pathlib import Path

from belote_sim.beliefs.candidates import count_and_spread
from belote_sim.engine.compiling import routine_of
from belote_sim.native.kernel import Kernel
from belote_sim.native.subroutine import Subroutine
from belote_sim.notation.rules import parse_rules
from belote_sim.plugins.catalogue import shipped
from belote_sim.search.sampler import deal_hidden
from belote_sim.search.solver import solve_cards
from belote_sim.studies.shared.advice.levels import LEVELS
from belote_sim.studies.shared.advice.options import REFERENCE_TEAM


def for_a_bid(rules: str | Path, no_levels: bool) -> None:
    _compile_teams(rules, [REFERENCE_TEAM] if no_levels else list(LEVELS.values()))


def for_a_card(rules: str | Path, no_levels: bool) -> None:
    _ = solve_cards.routine
    if not no_levels:
        _compile_teams(rules, [team for team in LEVELS.values() if team != REFERENCE_TEAM])


def for_a_review() -> None:
    for function in (solve_cards, deal_hidden, count_and_spread):
        assert isinstance(function, Kernel | Subroutine)
        _ = function.routine


def _compile_teams(rules: str | Path, teams: list[str]) -> None:
    auction = parse_rules(rules).auction
    for team in reversed(teams):
        bidder, player = team.split("+")
        routine_of(shipped("player", player, auction))
        routine_of(shipped("bidder", bidder, auction))
