"""The strategies that can be named."""

import click

from belote_sim.fields import Fields, Named
from belote_sim.game.auction import Auction
from belote_sim.game.face_up import FACE_UP
from belote_sim.plugins.catalogue import Catalogue
from belote_sim.plugins.definition import Strategy
from belote_sim.render.text import printable, settings
from belote_sim.studies.shared.presentation.teams import ParamValue, strategy_info


class Entry(Fields):
    name: str
    """What a team calls it."""
    params: Named[ParamValue]
    """The default of each parameter."""
    summary: str
    """The start of its docstring."""
    compiled: bool
    """Whether it runs as machine code."""
    sees_all_cards: bool
    """Whether it is a bound, and no fair player."""


class Nameable(Fields):
    """The strategies that a team can name."""

    bidders: list[Entry]
    """By name."""
    players: list[Entry]
    """By name."""


def _entries(named: dict[str, Strategy]) -> list[Entry]:
    return [
        Entry(
            name=name,
            params=strategy_info(strategy).params,
            summary=strategy.definition.summary,
            compiled=strategy.definition.compiled,
            sees_all_cards=strategy.definition.sees_all_cards,
        )
        for name, strategy in sorted(named.items())
    ]


def nameable(catalogue: Catalogue) -> Nameable:
    named = catalogue.strategies
    return Nameable(bidders=_entries(named["bidder"]), players=_entries(named["player"]))


def as_text(listing: Nameable, auction: Auction) -> str:
    def described(entry: Entry) -> str:
        return f"{entry.summary} [{settings(entry.params)}]" if entry.params else entry.summary

    page = click.HelpFormatter()
    for heading, entries in (("Bidders", listing.bidders), ("Players", listing.players)):
        with page.section(heading):
            page.write_dl([(entry.name, described(entry)) for entry in entries])
    page.write_paragraph()
    others = "Contrée's, add --rules contree" if auction is FACE_UP else "the others, omit --rules"
    page.write_text(f"Those are the bidders of {auction.title}. For {others}.")
    return printable(page.getvalue()).rstrip("\n")
