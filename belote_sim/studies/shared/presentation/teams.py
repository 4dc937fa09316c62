"""A team as a result names it."""

import math
from collections.abc import Sequence
from pathlib import Path

from belote_sim.commands.result import Result, names_of
from belote_sim.fields import Fields, Named
from belote_sim.language import marked, say
from belote_sim.notation.seats import show_seat
from belote_sim.plugins.definition import Parameter, Strategy
from belote_sim.plugins.teams import Team
from belote_sim.render.text import settings

ParamValue = bool | int | float | str

_EITHER_SIDE = marked("N or E"), marked("S or W")


class StrategyInfo(Fields):
    """A bidder or a player, as a result names it."""

    name: str
    """What a team calls it."""
    params: Named[ParamValue]
    """All its parameters, also those at their defaults."""

    def in_full(self) -> str:
        return f"{self.name} ({settings(self.params)})" if self.params else self.name


class SeatInfo(Fields):
    """How one seat bids and plays."""

    bidder: StrategyInfo
    """How it bids."""
    player: StrategyInfo
    """How it plays."""

    def in_full(self) -> str:
        return say(
            "bidder {bidder}; player {player}",
            bidder=self.bidder.in_full(),
            player=self.player.in_full(),
        )


class TeamInfo(SeatInfo):
    """A team in a result. Both partners use its `bidder` and `player`, unless it has a `partner`
    who differs."""

    team: str
    """The team, spelled as a command takes it."""
    sees_all_cards: bool
    """Whether it sees all four hands. Its results are then an upper limit, and no fair
    comparison."""
    partner: SeatInfo | None = None
    """Who sits S or W, if the two seats differ."""
    seats: list[str] | None = None
    """Where the first and the second sit, if they differ: `["E", "W"]`, or `["N or E", "S or W"]`
    for a team that plays on either side."""

    def in_full(self) -> str:
        first = super().in_full()
        if self.partner is None:
            return first
        return say("{first}; with {second}", first=first, second=self.partner.in_full())

    def seated(self) -> str:
        if self.seats is None:
            return self.team
        first, second = (show_seat(say(seat)) for seat in self.seats)
        return say(
            "{team} (the first sits {first}, the second {second})",
            team=self.team,
            first=first,
            second=second,
        )


def plain_value(value: Parameter) -> ParamValue:
    """As a JSON value. JSON has no number for `inf` or `nan`, so those are text."""
    if isinstance(value, Path) or (isinstance(value, float) and not math.isfinite(value)):
        return str(value)
    return value


def strategy_info(strategy: Strategy) -> StrategyInfo:
    params = {name: plain_value(value) for name, value in strategy.params.items()}
    return StrategyInfo(name=strategy.name, params=Named(params))


def info_of(team: Team, seats: Sequence[str] = _EITHER_SIDE) -> TeamInfo:
    first, second = (
        SeatInfo(bidder=strategy_info(bidder), player=strategy_info(player))
        for bidder, player in zip(team.bidders, team.players, strict=True)
    )
    sees_all_cards = any(each.definition.sees_all_cards for each in team.players)
    info = TeamInfo(team=str(team), sees_all_cards=sees_all_cards, **first)
    if not (team.bidders.are_alike and team.players.are_alike):
        info.update(partner=second, seats=list(seats))
    return info


def introduced(result: Result, a: TeamInfo, b: TeamInfo) -> list[tuple[str, TeamInfo]]:
    """Teams A and B as a page lists them, with the names that an experiment gave them."""
    if names := names_of(result):
        return [(f"A, {names[0]}", a), (f"B, {names[1]}", b)]
    return [("A", a), ("B", b)]


def margin_name(result: Result) -> str:
    names = names_of(result)
    return f"the margin of {names[0]}" if names else "A's margin"
