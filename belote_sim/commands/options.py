"""The kinds of value and the options that several commands share."""

from __future__ import annotations

from typing import TYPE_CHECKING, ClassVar, TypeVar

from belote_sim.commands.request import FLAG, HasOptions, Kind, Request, option

if TYPE_CHECKING:
    from collections.abc import Sequence
    from dataclasses import KW_ONLY
    from pathlib import Path

    from belote_sim.commands.result import Result
    from belote_sim.engine.chosen.choice import Given, Hold
    from belote_sim.plugins.catalogue import Catalogue, Loads
    from belote_sim.plugins.external_bots.bot import Bot
    from belote_sim.runs.pools import Scheduler

Found = TypeVar("Found", bound="Result", covariant=True)

DEFAULT_TEAM = "points+heuristic"
DEFAULT_RULES = "classic"

# The headings of `--help`, in order.
TOPICS = TEAMS, BIDDING, CARD_PLAY, RUNS, STRATEGIES = (
    "Teams",
    "Bidding",
    "Card play",
    "Runs and records",
    "Writing strategies",
)

COUNT = Kind("N", int | float | str, 'a count such as 5000 or "200k"')
TEAM = Kind("TEAM", str | list[str], 'a team such as "points+heuristic"')
RULES = Kind("RULES", str, 'rules such as "classic:tie=made"', names_rules=True)
RECORDS = Kind("FILE", reads=True)
OUTPUT = Kind("FILE", writes=True)


class TakesRules(HasOptions):
    _: KW_ONLY
    rules: str | Path = option(
        "classic, casual, ffb, contree, coinche or a .toml file, with any changes: "
        "classic:tie=made,rounding=10.",
        RULES,
        default=DEFAULT_RULES,
    )


class ReadsRecords(HasOptions):
    _: KW_ONLY
    rules: str | Path = option(
        "The rules of the records that name none.", RULES, default=DEFAULT_RULES
    )


class RunsBots(HasOptions):
    """An experiment is data that people pass around, so it can never name a command to run."""

    _: KW_ONLY
    bot: str | Sequence[str] = option(
        'A bidder and player that is another program, speaking JSON lines: "mine=node bot.js".',
        Kind("NAME=COMMAND", repeats=True),
        default=(),
        in_experiments=False,
    )
    bot_timeout: float = option(
        "How long such a bot may take to answer.", "SECONDS", default=30, in_experiments=False
    )

    def bots(self) -> list[Bot]:
        from belote_sim.plugins.external_bots.bot import parse_bots

        return parse_bots(self.bot, self.bot_timeout)


class LoadsPlugins(RunsBots):
    _: KW_ONLY
    load: Loads = option(
        "Plug-in files or folders, each PATH or LABEL=PATH.",
        Kind("[LABEL=]PATH", repeats=True),
        default=(),
        in_experiments=False,
    )

    def catalogue(self) -> Catalogue:
        from belote_sim.plugins.catalogue import Catalogue

        return Catalogue(self.load, self.bots())


class UsesWorkers(HasOptions):
    _: KW_ONLY
    workers: int | None = option(
        "How many cores to use; all of them if absent. It never changes a result.",
        COUNT,
        default=None,
        in_experiments=False,
    )


class SiftsDeals(HasOptions):
    _: KW_ONLY
    given: Given = option(
        'Only the deals for which this holds: "len(south.of(face_up.suit)) >= 2 and not '
        'east.jacks". It reads north, east, south and west (the five cards on which each bids, or '
        "eight in Contrée), face_up, SPADES, HEARTS, DIAMONDS, CLUBS and len. In Python, also a "
        "function of one deal.",
        Kind("EXPRESSION", list[str] | str, 'a condition such as "north.aces"', repeats=True),
        default=(),
    )


class ChoosesDeals(SiftsDeals):
    """Its study's jobs get their deals from `Table.deals`."""

    _: KW_ONLY
    hold: Hold = option(
        'These are among the cards on which that seat bids, five or in Contrée eight: "N=JH 9H".',
        Kind("SEAT=CARDS", list[str] | str | dict[str, str], 'such as "N=JH 9H"', repeats=True),
        default=(),
    )
    face_up: str | None = option(
        "The card that is turned up on every deal. Contrée has none.",
        Kind("CARD", str, 'a card such as "7H"'),
        default=None,
    )
    dealer: str | None = option(
        "The seat that deals every deal; it goes round if absent.",
        Kind("SEAT", str, "N, E, S or W"),
        default=None,
    )


class PlaysBooks(ChoosesDeals):
    """Its study counts its deals with `Study.count_deals`."""

    _: KW_ONLY
    deals_from: str | Path | None = option(
        "Play the cards of the records in this file, and ignore their bids and play.",
        RECORDS,
        default=None,
    )


class MirrorsChosenDeals(PlaysBooks):
    """Its study plays each deal twice, with the teams swapped. Its report says what that means."""

    note_on_chosen_deals = (
        "The chosen cards stay in their seats, and each team plays them once. A chance in a match "
        "is for a match made only of such deals, in which no points are held and nobody watches "
        "the score."
    )


class KeepsDeals(HasOptions):
    _: KW_ONLY
    keep_deals: bool = option(
        "Also keep a row for each deal: the result's kept_deals, and Parquet in a saved run.",
        FLAG,
        default=False,
    )


class GivesVerdicts(HasOptions):
    _: KW_ONLY
    extended: bool = option(
        "This is a longer run of one whose result was seen: judge it by the wider intervals that "
        "allow for that. A saved run that is extended does so by itself.",
        FLAG,
        default=False,
    )


class Speaks(HasOptions):
    """Its page is in the catalogue. The language is a label of the run, as a title is."""

    _: KW_ONLY
    lang: str | None = option(
        "The language of all that is written for people; English if absent. JSON never changes.",
        "en|fr",
        default=None,
        in_experiments=False,
    )


class WritesRecords(HasOptions):
    _: KW_ONLY
    records: str | Path | None = option(
        "Write every deal to this file as a record; - is standard output.",
        OUTPUT,
        default=None,
        in_experiments=False,
    )


class RunRequest(UsesWorkers, Request[Found]):
    """A request for something that is played from a seed, and can be saved and resumed."""

    attachments: ClassVar[tuple[str, ...]] = ()
    """The files that its page adds to a saved run."""

    _: KW_ONLY
    seed: int | None = option(
        "The same seed gives the same result. If absent, one is drawn and given in the result.",
        COUNT,
        default=None,
        in_experiments=False,
    )
    scheduler: Scheduler | None = option(
        "Play on the Dask cluster at this address; in Python, a Client will also do.",
        "ADDRESS",
        default=None,
        in_experiments=False,
    )
    out: str | Path | None = option(
        "Save the run and its report in this folder, and go on from there if it was stopped.",
        "DIR",
        default=None,
        in_experiments=False,
    )
    overwrite: bool = option(
        "Replace the run that the folder holds.", FLAG, default=False, in_experiments=False
    )
    progress: bool = option(
        "Show how far the run has come, on standard error.",
        FLAG,
        default=False,
        on_command_line=False,
        in_experiments=False,
    )


class StudyRequest(RunRequest[Found]):
    """A request for one study. It can also be a part of an experiment."""

    size: ClassVar[str] = "deals"
    """The option that says how much to play. A saved run may be extended by raising it."""
    shows_names: ClassVar[bool] = False
    """Whether its page calls the teams by the `names` that an experiment gives them."""
