"""Who sits in a team's two seats."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

from belote_sim.plugins.definition import (
    ROLES,
    Parameter,
    Role,
    Strategy,
    checked_parameter,
    setting_of,
)


@dataclass(frozen=True, eq=False)
class Partners:
    """The bidders, or the players, of a team. `first` sits N or E, and `second` S or W.

    Two of these are equal if they must answer alike.
    """

    first: Strategy
    second: Strategy

    @staticmethod
    def both(strategy: Strategy) -> Partners:
        return Partners(strategy, strategy)

    @property
    def are_alike(self) -> bool:
        return setting_of(self.first) == setting_of(self.second)

    @property
    def params(self) -> dict[str, Parameter]:
        """The parameters that either has, with the first's value where both do."""
        return self.first.params | self.second.params | self.first.params

    def having(self, parameter: str) -> list[Strategy]:
        """The partners that have a parameter, in any letter case."""
        return [s for s in self if parameter.lower() in map(str.lower, s.params)]

    def checked(self, parameter: str, value: object) -> Parameter:
        """A value for a parameter, as the partners that have it take it."""
        takers = self.having(parameter) or [self.first]  # which then says what it does have
        values = [checked_parameter(strategy, parameter, value)[1] for strategy in takers]
        return values[0]  # both have checked it, and the first one's reading counts

    def __iter__(self) -> Iterator[Strategy]:
        return iter((self.first, self.second))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Partners) and self._settings == other._settings

    def __hash__(self) -> int:
        return hash(self._settings)

    @cached_property
    def _settings(self) -> tuple[object, ...]:
        return setting_of(self.first), setting_of(self.second)


def is_one_bot(bidder: Strategy, player: Strategy) -> bool:
    """Whether one instance of a class both bids and plays, with one set of parameters."""
    return bidder.definition.has_memory and bidder.definition.function is player.definition.function


@dataclass(frozen=True)
class Team:
    """A partnership: a bidder and a player for each of its two seats."""

    bidders: Partners
    players: Partners

    @staticmethod
    def of(bidder: Strategy, player: Strategy) -> Team:
        """The team whose two seats are alike."""
        return Team(Partners.both(bidder), Partners.both(player))

    @property
    def strategies(self) -> list[Strategy]:
        """Each distinct one: the first seat's bidder and player, and then the second's."""
        seated = (strategy for seat in self._seats for strategy in seat)
        return list({setting_of(strategy): strategy for strategy in seated}.values())

    @property
    def has_memory(self) -> bool:
        return any(strategy.definition.has_memory for strategy in self.strategies)

    @property
    def is_one_bot(self) -> bool:
        """Whether in each seat one instance of a class both bids and plays."""
        return all(is_one_bot(*seat) for seat in self._seats)

    @property
    def _seats(self) -> list[tuple[Strategy, Strategy]]:
        return list(zip(self.bidders, self.players, strict=True))

    def role(self, role: Role) -> Partners:
        return self.bidders if role == "bidder" else self.players

    def with_bidder(self, bidder: Strategy) -> Team:
        return Team(Partners.both(bidder), self.players)

    def with_player(self, player: Strategy) -> Team:
        return Team(self.bidders, Partners.both(player))

    def with_partner(self, other: Team) -> Team:
        """This team's first seat, beside the other team's second."""
        return Team(*(Partners(self.role(r).first, other.role(r).second) for r in ROLES))

    def using(self, role: Role, params: Mapping[str, object]) -> Team:
        """With other values for some parameters of a role, in each seat that has them."""
        partners = self.role(role)

        def changed(bidder: Strategy, player: Strategy) -> tuple[Strategy, Strategy]:
            own = bidder if role == "bidder" else player
            taken = {k: v for k, v in params.items() if own in (partners.having(k) or [own])}
            if is_one_bot(bidder, player):
                return bidder.using(**taken), player.using(**taken)
            if role == "bidder":
                return bidder.using(**taken), player
            return bidder, player.using(**taken)

        bidders, players = zip(*(changed(*seat) for seat in self._seats), strict=True)
        return Team(Partners(*bidders), Partners(*players))

    def at_defaults(self) -> Team:
        def reset(partners: Partners) -> Partners:
            return Partners(*(s.using(**s.definition.defaults) for s in partners))

        return Team(reset(self.bidders), reset(self.players))

    def __str__(self) -> str:
        seats = [f"{bidder}+{player}" for bidder, player in self._seats]
        return " with ".join(dict.fromkeys(seats))
