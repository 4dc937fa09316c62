"""What all studies have in common. Making one checks its input; `play` does the work."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import ClassVar, Generic, Self

from belote_sim.commands.choosing import choice_of, fit_rate
from belote_sim.commands.options import (
    ChoosesDeals,
    Found,
    GivesVerdicts,
    KeepsDeals,
    StudyRequest,
    WritesRecords,
)
from belote_sim.engine.chosen.choice import ANY_DEAL, Choice
from belote_sim.errors import InputError
from belote_sim.fields import JsonObject, plain
from belote_sim.game.auction import Auction
from belote_sim.game.face_up import FACE_UP
from belote_sim.notation.rules import Rules, parse_rules
from belote_sim.notation.spelling import parse_count
from belote_sim.plugins.catalogue import Catalogue, TeamLike, check_contracts, is_repeatable
from belote_sim.plugins.teams import Team
from belote_sim.render.text import counted
from belote_sim.runs.session import DEALS, Session


class Study(Generic[Found]):
    """`arguments` are the checked options that the figures depend on, as JSON values.

    A saved run goes on only if they are the same, and its report ends with them as a command.
    """

    auctions: ClassVar[tuple[Auction, ...]] = (FACE_UP,)  # those that it knows
    plays_matches: ClassVar[bool] = False
    main_stage = DEALS  # the one whose chosen deals give the `fit_rate`

    def __init__(
        self, request: StudyRequest[Found], catalogue: Catalogue, rules: str | Path
    ) -> None:
        self._request = request
        self.command, self.size_argument = request.command_name(), request.size
        self.rules: Rules = parse_rules(rules, in_matches=self.plays_matches)
        self.check_auction(self.rules)
        self.catalogue = catalogue.under(self.rules.auction)
        self.teams: list[Team] = []
        self.arguments: JsonObject = {"teams": [], "rules": self.rules.as_given}
        self.inputs = ""  # what it read from files, so that a saved run notices a change
        self.keeps_deals = isinstance(request, KeepsDeals) and bool(request.keep_deals)
        self.writes_records = isinstance(request, WritesRecords) and request.records is not None
        if isinstance(request, GivesVerdicts) and request.extended:
            self.arguments["extended"] = True
        self.choice = ANY_DEAL
        if isinstance(request, ChoosesDeals):
            self.choose(choice_of(request, self.rules))

    def check_auction(self, rules: Rules) -> None:
        if rules.auction not in self.auctions:
            known = " and ".join(auction.title for auction in self.auctions)
            raise InputError(
                f"{self.command} knows {known}, and not {rules.auction.title}. "
                "Use compare, sweep or tune."
            )

    def choose(self, choice: Choice) -> None:
        """`Table.deals` will give these deals, and the result will name them."""
        self.choice = choice
        self.arguments |= choice.arguments()
        self.inputs += choice.digest()

    def count_deals(self, given: object, usual: str) -> int:
        """How many to play: by default the `usual` number, or all those of a book."""
        count, book = parse_count(usual if given is None else given, "deals"), self.choice.book
        if book and given is None:
            count = len(book)
        if book and count > len(book):
            raise InputError(f"{book.file} has only {counted(len(book), 'deal')}, not {count:,}.")
        self.arguments["deals"] = count
        return count

    def add_team(self, given: TeamLike, option: str | None = None) -> Team:
        """Find a team that was given as an argument, or as this option."""
        team = self.catalogue.team(given)
        check_contracts(team.strategies, self.rules)
        typed = given if isinstance(given, str) else str(team)
        if option is None:
            self.arguments["teams"].append(typed)
        else:
            self.arguments[option] = typed
        self.teams.append(team)
        return team

    def add_opponent(self, given: TeamLike | None, team: Team) -> Team:
        """That of the option `against`, or else the team itself at its defaults."""
        return team.at_defaults() if given is None else self.add_team(given, "against")

    def follow(self, part: JsonObject, found: JsonObject) -> None:
        """It is to go on from a finished run, of this manifest and summary. To play more because
        of what one saw is a second chance of a false verdict."""
        if isinstance(self._request, GivesVerdicts):
            seen, size = part["arguments"], self.size_argument
            grows = seen.get(size, 0) < self.arguments[size] and not found.get("stopped_early")
            if grows or seen.get("extended"):
                self.arguments["extended"] = True

    def at_size(self, size: int | None) -> Self:
        """The same study with another number of deals, or of whatever it counts."""
        if size == self.arguments.get(self.size_argument):
            return self
        resized = self._request.changed(**{self.size_argument: size})
        study: Callable[..., Self] = type(self)
        return study(resized, self.catalogue)

    def play(self, session: Session) -> Found:
        raise NotImplementedError

    def findings(self, session: Session) -> Found:
        """Play, and add what every result of chosen deals has."""
        found = self.play(session)
        strategies = (each for team in self.teams for each in team.strategies)
        if names := sorted({each.name for each in strategies if not is_repeatable(each)}):
            found._run.summary["unrepeatable"] = names
        if self.choice:
            fitting = fit_rate(self.choice, session.held(self.main_stage))
            added = {"chosen": self.choice.described(), "fit_rate": fitting}
            found._run.summary.update(plain(added))
        return found


def findings_of(studies: Sequence[Study[Found]], sessions: Sequence[Session]) -> list[Found]:
    return [study.findings(each) for study, each in zip(studies, sessions, strict=True)]
