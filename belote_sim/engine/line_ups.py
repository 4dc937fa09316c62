"""Who sits where, and what follows from that for the plan of a deal."""

from collections.abc import Mapping
from typing import NamedTuple, TypeVar

from belote_sim.engine import plans
from belote_sim.engine.deals import Deals
from belote_sim.engine.plans import Situation
from belote_sim.engine.sorting import Read
from belote_sim.notation.rules import Rules
from belote_sim.notation.seats import Seating
from belote_sim.plugins.catalogue import is_the_users
from belote_sim.plugins.definition import Setting, Strategy, setting_of
from belote_sim.plugins.teams import Partners, Team

Seated = TypeVar("Seated")


class LineUp(NamedTuple):
    """Who sits N-S and E-W. Without bidders the contracts are given. Lone bidders sit on both
    sides, and are *polled*: asked at all eight turns, as if all before had passed. Without players,
    the deal ends with the auction."""

    bidders: tuple[Partners, ...] = ()
    players: tuple[Partners, ...] = ()

    @staticmethod
    def of(ns: Team, ew: Team) -> "LineUp":
        return LineUp((ns.bidders, ew.bidders), (ns.players, ew.players))

    @property
    def is_a_poll(self) -> bool:
        return len(self.bidders) == 1

    @property
    def strategies(self) -> list[Strategy]:
        return [strategy for role in self for partners in role for strategy in partners]

    @property
    def teams(self) -> list[Team]:
        """There are none unless both roles sit."""
        return [Team(*roles) for roles in zip(*self, strict=False)]


def _settings_of(sides: tuple[Partners, ...], seating: Seating) -> list[Setting]:
    if not sides:
        return []
    ns, ew = sides[0], sides[-1]
    seated = {"N": ns.first, "E": ew.first, "S": ns.second, "W": ew.second}
    return [setting_of(seated[name]) for name in seating.names]


def seats_of(
    line_up: LineUp, seating: Seating, seats: Mapping[Setting, Seated]
) -> list[list[Seated]]:
    """The bidders, and then the players, by the numbers of their seats."""
    return [[seats[setting] for setting in _settings_of(sides, seating)] for sides in line_up]


def _likeness(sides: tuple[Partners, ...], seating: Seating) -> tuple[int, ...]:
    """For each seat, the first that has the same strategy."""
    settings = _settings_of(sides, seating)
    return tuple(map(settings.index, settings))


def situation_of(
    line_up: LineUp,
    rules: Rules,
    deals: Deals,
    sorts: bool = False,
    read: Read | None = None,
) -> Situation:
    """If `read` has all the fields that matter, the others are neglected."""
    contracts = (plans.GIVEN, plans.POLLED, plans.AUCTIONED)[len(line_up.bidders)]
    return Situation(
        rules.auction,
        _likeness(line_up.bidders, rules.seating),
        _likeness(line_up.players, rules.seating),
        contracts=plans.REPLIED if "first_takes" in deals.given else contracts,
        start=deals.start,
        imposes_cards="known" in deals.given,
        resumes_bidding=deals.resume_bidding,
        forces_takes=rules.forces_takes,
        sorts=sorts,
        reads_streams=read is None or "streams" in read.at_all,
        asks_forced_cards=any(is_the_users(each) for side in line_up.players for each in side),
    )
