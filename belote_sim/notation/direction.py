"""The way round in which a written deal is read, when its writer may have meant the other."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import TypeVar

from belote_sim.errors import InputError
from belote_sim.notation import records
from belote_sim.notation.positions import is_full_record
from belote_sim.notation.rules import Rules
from belote_sim.notation.seats import CLOCKWISE, COUNTERCLOCKWISE, is_french

T = TypeVar("T")
# Whether the readings of a deal in the two directions would get different answers.
Differ = Callable[[T, T], bool]

_FRENCH_PRESETS = ("ffb", "contree", "coinche")
_KEYS_OF_A_SEAT = ("dealer", "taker", "leader", "seat", "belote")
_KEYS_BY_SEAT = ("hands", "first_five", "declared")


def always_differ(one: object, other: object) -> bool:
    """As answers do that say which seat held or played a card."""
    return True


def read_record(
    read: Callable[[object, Rules], T],
    given: object,
    usual: Rules,
    differ: Differ[T] = always_differ,
) -> T:
    """`read(given, usual)`, with the checks of its direction. A full record needs none stated."""
    fields = records.tidy_fields(given, (), ())
    rules = records.rules_of(fields, usual)

    def read_under(rules: Rules) -> T:
        return read(fields | {"rules": str(rules)} if "rules" in fields else fields, rules)

    if is_full_record(fields, usual):
        return _noting_direction(read_under, rules)
    if usual.states_direction and not rules.states_direction:
        rules = rules.going(usual.seating)
    return read_remembered(read_under, rules, _seats_in(fields), differ)


def _seats_in(fields: Mapping[str, object]) -> Iterator[object]:
    yield from (fields.get(key) for key in _KEYS_OF_A_SEAT)
    for key in _KEYS_BY_SEAT:
        if isinstance(by_seat := fields.get(key), Mapping):
            yield from by_seat


def read_remembered(
    read: Callable[[Rules], T], rules: Rules, seats: Iterable[object], differ: Differ[T]
) -> T:
    """`read(rules)`, unless the deal may be a French table's, which would get another answer.

    `seats` are those that the deal names, as they were spelled.
    """
    found = _noting_direction(read, rules)
    looks_french = rules.preset in _FRENCH_PRESETS or any(is_french(str(seat)) for seat in seats)
    if rules.states_direction or not looks_french:
        return found
    try:
        mirrored = read(rules.other_way_round)
    except InputError:
        return found
    if not differ(found, mirrored):
        return found
    french, usual = (rules.going(way).as_given for way in (COUNTERCLOCKWISE, CLOCKWISE))
    raise InputError(
        "Which way round does your table play? The deal fits both ways, and the answer depends on "
        f"it. Give the rules as {french} for {COUNTERCLOCKWISE}, as in France, or as "
        f"{usual} for {CLOCKWISE}."
    )


def _noting_direction(read: Callable[[Rules], T], rules: Rules) -> T:
    """`read(rules)`, whose error also says if the deal fits the other way round."""
    try:
        return read(rules)
    except InputError as error:
        other = rules.other_way_round
        try:
            read(other)
        except InputError:
            raise error from None
        raise InputError(
            f"{error} It was read {rules.seating}, and it fits {other.seating}. If your table "
            f"plays that way round, the rules need direction={other.seating.direction}."
        ) from None
