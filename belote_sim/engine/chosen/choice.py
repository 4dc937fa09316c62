"""Which deals a user asks for, checked."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from belote_sim.engine.chosen import expressions
from belote_sim.engine.chosen.book import Book
from belote_sim.engine.chosen.first_cards import Predicate
from belote_sim.errors import InputError, quoted
from belote_sim.fields import Fields, JsonObject, Named
from belote_sim.game.auction import Auction
from belote_sim.game.face_up import FACE_UP
from belote_sim.language import say
from belote_sim.native.reach import Reach
from belote_sim.notation import cards as notation
from belote_sim.notation.records import card_list, check_distinct
from belote_sim.notation.rules import Rules
from belote_sim.notation.seats import CLOCKWISE, Seating, show_seat

MAX_CONDITIONS = 20

Hold = str | Sequence[str] | Mapping[str, str]
Condition = str | Predicate  # an expression, or a function
Given = Condition | Sequence[Condition]


class Chosen(Fields):
    """The conditions of a run of chosen deals."""

    hold: Named[str]
    """Those that were among the cards on which each seat bid."""
    face_up: str | None
    """The face-up card, if it was fixed."""
    dealer: str | None
    """The dealer, if the deal did not go round."""
    given: list[str]
    """What every deal met. A function stands there by its name."""
    deals_from: str | None = None
    """The file whose deals were played, if there was one."""

    def __str__(self) -> str:
        if self.deals_from:
            return f"those of {self.deals_from}"

        def shown(cards: str) -> str:
            return " ".join(map(notation.show_card, notation.parse_cards(cards)))

        parts = [
            say("{seat} holds {cards}", seat=show_seat(seat), cards=shown(cards))
            for seat, cards in self.hold.items()
        ]
        if self.face_up:
            parts.append(say("{card} is face up", card=shown(self.face_up)))
        if self.dealer:
            parts.append(say("{seat} deals", seat=show_seat(self.dealer)))
        parts += [say("given {condition}", condition=condition) for condition in self.given]
        return "; ".join(parts)


@dataclass(frozen=True)
class Choice:
    """`held` has the cards of each seat, in the order of play. One that asks nothing is false."""

    seating: Seating = CLOCKWISE
    held: tuple[int, ...] = (0, 0, 0, 0)
    face_up: int = 0
    dealer: int | None = None
    given: tuple[Condition, ...] = ()
    auction: Auction = FACE_UP
    book: Book | None = None  # in place of all the conditions

    def __bool__(self) -> bool:
        return self.changes_the_cards or self.dealer is not None or self.book is not None

    @property
    def changes_the_cards(self) -> bool:
        return any((*self.held, self.face_up, *self.given))

    @property
    def functions(self) -> tuple[Condition, ...]:
        return tuple(filter(callable, self.given))

    def described(self) -> Chosen:
        by_name = self.seating.by_name(self.held).items()
        return Chosen(
            hold=Named({seat: notation.write_cards(cards) for seat, cards in by_name if cards}),
            face_up=notation.write_card(self.face_up) if self.face_up else None,
            dealer=None if self.dealer is None else self.seating.names[self.dealer],
            given=list(map(name_of, self.given)),
            **({"deals_from": self.book.file} if self.book else {}),
        )

    def arguments(self) -> JsonObject:
        """The options that ask for it, without those that are not used."""
        chosen = self.described()
        options = chosen | {"hold": [f"{seat}={cards}" for seat, cards in chosen.hold.items()]}
        return {name: value for name, value in options.items() if value}

    def flags(self) -> list[str]:
        """The same, as the words of a command line."""
        words = []
        for name, value in self.arguments().items():
            for item in value if isinstance(value, list) else [value]:
                words += ["--" + name.replace("_", "-"), item]
        return words

    def digest(self) -> str:
        """Of its book or its functions, whose names do not say what they hold. It may be empty."""
        if self.book:
            return self.book.digest
        return Reach(self.functions).digest if self.functions else ""


ANY_DEAL = Choice()


def name_of(condition: Condition) -> str:
    if isinstance(condition, str):
        return condition
    name = getattr(condition, "__name__", type(condition).__name__)
    return f"<function {name.strip('<>')}>"


def parse_choice(
    rules: Rules, hold: Hold | None, face_up: object, dealer: object, given: Given | None
) -> Choice:
    seating, auction, conditions = rules.seating, rules.auction, parse_given(given)
    texts = " ".join(each for each in conditions if isinstance(each, str))
    if auction is not FACE_UP and (face_up is not None or "face_up" in texts):
        raise InputError(f"{auction.title} has no face-up card. Choose the eight cards of a seat.")
    held: list[list[int]] = [[], [], [], []]
    for name, cards in _holdings(hold):
        seat = seating.parse(name)
        held[seat] += card_list(cards, f"what {seating.names[seat]} holds")
    places = {f"what {name} holds": cards for name, cards in seating.by_name(held).items()}
    turned = [] if face_up is None else card_list(face_up, "the face-up card", 1)
    check_distinct(places | {"the face-up card": turned})
    for name, cards in seating.by_name(held).items():
        if len(cards) > auction.first_cards:
            raise InputError(
                f"{name} cannot hold {len(cards)} cards: "
                f"hold places a seat's first {auction.first_cards}."
            )
    seat_of_dealer = None if dealer is None else seating.parse(str(dealer))
    return Choice(seating, tuple(map(sum, held)), sum(turned), seat_of_dealer, conditions, auction)


def _holdings(hold: Hold | None) -> Iterator[tuple[str, object]]:
    if isinstance(hold, Mapping):
        yield from ((str(seat), cards) for seat, cards in hold.items())
        return
    for item in _listed(hold):
        parts = re.fullmatch(r"([^=:]+)[=:](\s*\S[^=]*)", item) if isinstance(item, str) else None
        if not parts:
            raise InputError(
                f'Write hold as SEAT=CARDS, such as "N=JH 9H", once for each seat, '
                f"not {quoted(item)}."
            )
        yield parts[1], parts[2]


def _listed(given: object) -> Sequence[object]:
    if given is None:
        return ()
    return given if isinstance(given, list | tuple) else [given]


def parse_given(given: Given | None) -> tuple[Condition, ...]:
    listed = _listed(given)
    if len(listed) > MAX_CONDITIONS:
        raise InputError(f"There are {len(listed)} conditions, and the limit is {MAX_CONDITIONS}.")
    conditions: list[Condition] = []
    for item in listed:
        if isinstance(item, str):
            conditions.append(expressions.checked(item))
        elif callable(item):
            conditions.append(item)
        else:
            raise InputError(f"given must be an expression or a function, not {quoted(item)}.")
    return tuple(conditions)
