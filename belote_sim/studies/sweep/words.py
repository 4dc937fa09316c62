"""A sweep's keys and values, as a player would say them."""

from collections.abc import Mapping
from typing import NamedTuple

from belote_sim.game.contree import CONTREE
from belote_sim.notation.spelling import spell
from belote_sim.plugins.definition import ROLES
from belote_sim.render.text import settings
from belote_sim.stats.corrections import among
from belote_sim.stats.estimate import (
    Estimate,
    amount,
    margin,
    surely_above,
    surely_below,
    taken_from,
)
from belote_sim.studies.shared.presentation.rule_words import rule_clause
from belote_sim.studies.shared.presentation.teams import ParamValue
from belote_sim.studies.shared.presentation.wording import listed
from belote_sim.studies.sweep.layout import AGAINST, OPPONENT, RULE_SET, RULES
from belote_sim.studies.sweep.result import SweepResult


class ContractWords(NamedTuple):
    """What an auction calls a team's contracts."""

    many: str
    team_has_it: str
    deals_with_it: str


def words_of(result: SweepResult) -> ContractWords:
    if result.rule_options.get("auction") == CONTREE.name:
        return ContractWords("contracts", "Team has the contract", "Deals with the contract")
    return ContractWords("takes", "Team takes", "Deals taken")


def clause(key: str, value: ParamValue) -> str:
    """A condition, to follow "if"."""
    name = key.lower()
    if name.startswith(RULES):
        return rule_clause(name.removeprefix(RULES), value)
    if name == RULE_SET:
        return f"the rules are {value}"
    if name == OPPONENT:
        return f"the opponent is {value}"
    if name in ROLES:
        return f"both sides {'bid' if name == 'bidder' else 'play'} as {value}"
    return f"the opponent's {name.removeprefix(AGAINST)} is {spell(value)}"


def clauses(given: Mapping[str, ParamValue]) -> str:
    return " and ".join(clause(key, value) for key, value in given.items())


def values_of(params: Mapping[str, ParamValue]) -> str:
    return ", ".join(map(spell, params.values()))


def the_best(params: Mapping[str, ParamValue]) -> str:
    """`the best threshold is 42`."""
    verb = "is" if len(params) == 1 else "are"
    return f"the best {listed(params)} {verb} {listed(map(spell, params.values()))}"


def outcome(lead: Estimate, comparisons: int = 1) -> str:
    """What a team with this margin does: `wins by 0.43 ± 0.05 points a deal`."""
    if surely_above(among(lead, comparisons), 0):
        return f"wins by {amount(lead)} points a deal"
    if surely_below(among(lead, comparisons), 0):
        return f"loses by {amount(taken_from(0, lead))} points a deal"
    return f"is about level, at {margin(lead)} points a deal"


def briefly(params: Mapping[str, ParamValue]) -> str:
    return settings({key.lower().removeprefix(RULES): value for key, value in params.items()})


def axis_label(key: str, is_a_condition: bool) -> str:
    name = key.lower()
    words = name.removeprefix(RULES).removeprefix(AGAINST).replace("_", " ").replace(".", "'s ")
    if not is_a_condition:
        return f"The team's {words}"
    if name in (RULE_SET, OPPONENT):
        return "The rules" if name == RULE_SET else "The opponent"
    if name.startswith(RULES):
        return f"The rule on {words}"
    return f"The opponent's {words}" if name.startswith(AGAINST) else f"The {words} on both sides"
