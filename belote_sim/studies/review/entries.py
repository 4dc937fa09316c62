"""A deal of a review's file, with only the seats that are to be judged."""

from dataclasses import replace
from typing import NamedTuple

from belote_sim.errors import InputError, quoted
from belote_sim.notation.recalled import Recalled, parse_recalled
from belote_sim.notation.records import tidy_fields
from belote_sim.notation.rules import Rules
from belote_sim.notation.seats import CLOCKWISE

_TEAMS = ("A", "B")


class Entry(NamedTuple):
    deal: Recalled
    number: int | None  # the one that its record gives it


def parse_seats(given: object) -> str:
    """A team's letter, or those of some seats."""
    letters = "".join(filter(str.isalnum, str(given))).upper()
    if letters in _TEAMS:
        return letters
    try:
        seats = sorted({CLOCKWISE.parse(letter) for letter in letters or "?"})
    except InputError:
        raise InputError(f"seats is A, B, or letters such as NS, not {quoted(given)}.") from None
    return "".join(CLOCKWISE.names[seat] for seat in seats)


def parse_entry(seats: str | None, given: object, rules: Rules) -> Entry:
    deal, fields = parse_recalled(given, rules), tidy_fields(given, (), ())
    if seats in _TEAMS:
        seats = "NS" if (seats == "A") != bool(fields.get("swapped")) else "EW"
    if seats:
        is_wanted = [name in seats for name in deal.rules.seating.names]
        bid_on = [deal.bid_on[seat] if wanted else 0 for seat, wanted in enumerate(is_wanted)]
        deal = replace(deal, judged=tuple(s for s in deal.judged if is_wanted[s]), bid_on=bid_on)
    number = fields.get("deal")
    return Entry(deal, number if type(number) is int else None)
