"""Who sits at the table with the seat that asks for advice."""

from functools import partial
from typing import NamedTuple, Self, TypedDict

import numpy as np

from belote_sim.beliefs.candidates import Words
from belote_sim.beliefs.history import History
from belote_sim.beliefs.questioning import Ask
from belote_sim.beliefs.reading import Reader
from belote_sim.commands.result import Result
from belote_sim.commands.study import Study
from belote_sim.engine.deals import Deals
from belote_sim.engine.table import LineUp, Table
from belote_sim.errors import InputError
from belote_sim.game import chance
from belote_sim.game.deal import Deal
from belote_sim.notation.rules import Rules
from belote_sim.plugins.catalogue import Catalogue, TeamLike
from belote_sim.plugins.definition import ROLES, Role, Strategy
from belote_sim.plugins.teams import Partners, Team
from belote_sim.studies.shared.advice.options import REFERENCE_TEAM, NamesTheOthers
from belote_sim.studies.shared.duels.mirrored import Duel
from belote_sim.studies.shared.presentation.teams import TeamInfo, info_of

_MOST_ASKED = 1 << 14  # at once, so that the lanes' words stay in the processor's cache


def named_team(catalogue: Catalogue, given: TeamLike) -> tuple[Team, str]:
    """The team, with a role that is left out filled from the reference team, and a spelling of it
    that names both roles: a saved run keeps that, so its meaning rests on no default."""
    team = catalogue.filling_from(REFERENCE_TEAM).team(given)
    names_both = isinstance(given, str) and team == catalogue.team(given)
    return team, str(given) if names_both else str(team)


class TheOthers(TypedDict, total=False):
    """Keys of a result."""

    partner: TeamInfo
    opponents: TeamInfo


class Company(NamedTuple):
    """The asker has the first seat of `me`, and its partner the second seat of `partner`."""

    me: Team
    partner: Team
    opponents: Team

    @classmethod
    def named_in(cls, request: NamesTheOthers, study: Study[Result]) -> Self:
        """For advice on the play, whose asker plays on as the reference team does. The study
        notes the teams."""
        teams = [study.catalogue.team(REFERENCE_TEAM)]
        for option, given in (("partner", request.partner), ("opponents", request.opponents)):
            team, study.arguments[option] = named_team(study.catalogue, given)
            teams.append(team)
        for strategy in (strategy for team in teams for strategy in team.strategies):
            if strategy.definition.has_memory:
                raise InputError(
                    f"{study.command} asks the others about single turns, so it cannot seat "
                    f"{strategy.name}, which has memory. Use a strategy that is a function."
                )
        study.teams += teams
        return cls(*teams)

    def described(self) -> TheOthers:
        return {"partner": info_of(self.partner), "opponents": info_of(self.opponents)}

    def among(self, others: Team) -> Self:
        return self._replace(partner=others, opponents=others)

    def duel(self, rules: Rules, seat: int = 0) -> Duel:
        """The teams that sit N-S and E-W, with the asker in this seat."""
        us = self.me.with_partner(self.partner)
        if _is_second(rules, seat):
            us = Team(*(Partners(us.role(role).second, us.role(role).first) for role in ROLES))
        return Duel(self.opponents, us, rules) if seat & 1 else Duel(us, self.opponents, rules)

    def reader(self, history: History, rules: Rules, reads_play: bool = True) -> Reader:
        duel, others = self.duel(rules, history.seat), history.others
        bidders, players = ([seated_at(duel, seat, role) for seat in others] for role in ROLES)
        return Reader(history, bidders, players if reads_play else ())


def _is_second(rules: Rules, seat: int) -> bool:
    return rules.seating.names[seat] in "SW"


def seated_at(duel: Duel, seat: int, role: Role) -> Strategy:
    partners = (duel.b if seat & 1 else duel.a).role(role)
    return partners.second if _is_second(duel.rules, seat) else partners.first


def refuse_the_others(request: NamesTheOthers, catalogue: Catalogue, option: str) -> None:
    """For an option under which nobody's way of playing counts."""
    teams = {named_team(catalogue, given)[1] for given in (request.partner, request.opponents)}
    if teams != {REFERENCE_TEAM} or request.score is not None:
        raise InputError(
            f"With {option}, the partner, opponents and score have no effect. Leave them out."
        )


def asking(table: Table, rules: Rules) -> Ask:
    """The way in which the beliefs put their questions to the engine."""
    return partial(_answers, table, rules)


def _answers(table: Table, rules: Rules, strategy: Strategy, deal: Deal, count: int) -> Words:
    everywhere = (Partners.both(strategy),) * 2
    line_up = LineUp(everywhere) if strategy.role == "bidder" else LineUp(players=everywhere)
    deals = Deals.in_play(chance.MAIN, np.arange(count), deal)
    answers = [
        table.play(rules, [line_up], deals.only(part), ["answer"])[0, 0]
        for part in np.array_split(np.arange(count), -(-count // _MOST_ASKED))
    ]
    return np.concatenate(answers).astype(np.int64)
