"""A deal to review, with as much of it as somebody recalls: perhaps one hand and a few tricks."""

import random
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import reduce
from operator import and_

import numpy as np

from belote_sim.errors import InputError, quoted
from belote_sim.game import bits, declarations, denominations
from belote_sim.game.auction import PASS
from belote_sim.game.face_up import FACE_UP, TURNS
from belote_sim.game.scoring import TRICKS
from belote_sim.game.tricks import ruled_out_by
from belote_sim.language import say
from belote_sim.notation import positions, records
from belote_sim.notation.cards import parse_trumps, show_cards
from belote_sim.notation.forgotten import FORGOTTEN, NO_SMALL_CARD, fillings
from belote_sim.notation.positions import Opening, Position, cards_in
from belote_sim.notation.replay import play_cards
from belote_sim.notation.rules import Rules
from belote_sim.notation.seats import Seating, show_seat

_OPTIONAL = ("hands", "first_five", "play", "tricks", "face_up", "leader", "rules", "format")
# A writer's own key that resembles one of these is not taken for a slip.
_RARE = ("hand", "seat", "belote", "declared")
_ALL_SEATS = (0, 1, 2, 3)
_MOST_ATTEMPTS = 5000  # at hands that declare just what was shown
_MOST_VERSIONS = 120


@dataclass
class Recalled:
    """`position` is None if all passed. Its hands are any that fit where they are not `known`,
    so only the views of the seats in `judged` mean anything, unless it `is_open`.

    If small cards are forgotten, `position` is only one of the `versions` that fit.
    """

    rules: Rules
    dealer: int
    face_up: int
    position: Position | None
    known: list[int]
    judged: tuple[int, ...]
    bid_on: list[int]  # each seat's first cards, or 0 if they are not known
    other_versions: list[Position] = field(default_factory=list)

    @property
    def versions(self) -> list[Position]:
        return [self.position, *self.other_versions] if self.position else []

    @property
    def is_open(self) -> bool:
        return sum(self.known) == bits.PACK

    @property
    def play(self) -> list[int]:
        """With 0 for a card that is forgotten, unless only one can have been played."""
        by_turn = zip(*(version.play for version in self.versions), strict=True)
        return [reduce(and_, cards) for cards in by_turn]

    @property
    def bids(self) -> list[int]:
        """The calls. There are none if the round of the take is not known."""
        if not self.position:
            return [PASS] * (TURNS if self.rules.auction is FACE_UP else 4)
        opening = self.position.opening
        return opening.calls if self.face_up or opening.bids else []


def parse_recalled(given: object, rules: Rules) -> Recalled:
    """From a full record, or from a remembered deal, which may have a `?`."""
    fields = records.tidy_fields(given, (), ())
    if not (trumps := _trumps_in(fields, rules)):
        return _parse_whole(given, rules)
    found, errors = {}, set()
    for filled in fillings(fields, trumps):
        try:
            deal = _parse_whole(filled, rules)
        except InputError as error:
            errors.add(str(error))
            continue
        found[*deal.known, *deal.play] = deal
        if len(found) == _MOST_VERSIONS:
            break
    if found:
        return _joined(list(found.values()))
    if errors:  # one that comes whatever the small cards are is not about them
        raise InputError(errors.pop() if len(errors) == 1 else say(NO_SMALL_CARD))
    return _parse_whole(given, rules)


def _trumps_in(fields: Mapping[str, object], rules: Rules) -> int:
    """Those of a remembered deal; 0 if it does not tell them."""
    if "trumps" in fields:
        return parse_trumps(records.text_of(fields["trumps"], "trumps"))
    is_contree = records.rules_of(fields, rules).auction is not FACE_UP
    if is_contree and fields.keys() >= {"dealer", "bids"} and FORGOTTEN in str(fields):
        return positions.parse_opening(fields, rules).trumps
    return 0


def _joined(deals: list[Recalled]) -> Recalled:
    """One forgets a card that loses its trick, so a `?` wins one only if it must."""
    first = deals[0]
    gaps = [
        turn for turn, cards in enumerate(zip(*(deal.play for deal in deals), strict=True))
        if len(set(cards)) > 1
    ]  # fmt: skip

    def has_a_winning_gap(version: Position) -> bool:
        tricks = play_cards(version.after(0), version.play)
        winners = {4 * at + (won.winner - won.leader) % 4 for at, won in enumerate(tricks)}
        return not winners.isdisjoint(gaps)

    deals = [deal for deal in deals if not has_a_winning_gap(*deal.versions)] or deals
    position, *others = versions = [version for deal in deals for version in deal.versions]
    if len({tuple(each.opening.players_of(each.play)) for each in versions}) > 1:
        raise InputError(
            say("Who won a trick depends on a card that is written ?. Name that card.")
        )
    known = [reduce(and_, cards) for cards in zip(*(deal.known for deal in deals), strict=True)]
    bid_on = [
        cards if all(deal.bid_on[seat] == cards for deal in deals) else 0
        for seat, cards in enumerate(first.bid_on)
    ]
    return replace(first, position=position, known=known, bid_on=bid_on, other_versions=others)


def _parse_whole(given: object, rules: Rules) -> Recalled:
    keys = records.tidy_fields(given, (), ()).keys()
    if positions.is_full_record(given, rules):
        record = records.parse_record(given, rules)
        position = positions.parse_position(given, rules)
        known = position.hands if position else record.hands
        basics = record.rules, record.dealer, record.face_up
        return Recalled(*basics, position, known, _ALL_SEATS, record.hands)

    rare_keys = [key for key in _RARE if key in keys]
    fields = records.tidy_fields(
        given, positions.opening_keys(given, rules), (*_OPTIONAL, *rare_keys)
    )
    opening, play = positions.parse_opening(fields, rules), positions.parse_play(fields)
    if len(play) > len(bits.CARDS):
        raise InputError(f"play has {len(play)} cards, but a deal has only 32.")
    hands = _hands_in(fields, opening.rules.seating)
    fives = _fives_in(fields, opening, list(hands))
    known = _known_cards(opening, play, hands, fives)
    if sum(known) == bits.PACK:
        position, judged = Position(opening, known, play), tuple(sorted(hands)) or _ALL_SEATS
    else:
        position = Position(opening, _hands_that_fit(fields, opening, play, known), play)
        judged = tuple(sorted(hands))
    position.after()  # refuses an illegal card
    bid_on = (
        [known[seat] if seat in judged else 0 for seat in _ALL_SEATS] if opening.bids else fives
    )
    return Recalled(opening.rules, opening.dealer, opening.face_up, position, known, judged, bid_on)


def _by_seat(value: object, what: str, seating: Seating) -> dict[int, list[int]]:
    """The seats that have any cards in an object whose keys are seats."""
    if not isinstance(value, dict):
        raise InputError(f"{what} must be an object whose keys are seats, not {quoted(value)}.")
    by_seat = {seating.parse(str(key)): cards for key, cards in value.items()}
    if len(by_seat) < len(value):
        raise InputError(f"{what} must name each seat only once, not {quoted(list(value))}.")
    return {
        seat: records.card_list(cards, f"{seating.names[seat]}'s hand")
        for seat, cards in by_seat.items()
        if cards not in (None, "", "?", [])
    }


def _hands_in(fields: Mapping[str, object], seating: Seating) -> dict[int, list[int]]:
    if "hands" in fields or "hand" not in fields:
        hands = _by_seat(fields.get("hands", {}), "hands", seating)
    elif "seat" in fields:
        hands = _by_seat({records.text_of(fields["seat"], "seat"): fields["hand"]}, "hand", seating)
    else:
        raise InputError('Say whose hand it is: add "seat", or write "hands": {"S": ...}.')
    records.check_distinct({f"{seating.names[seat]}'s hand": hands[seat] for seat in hands})
    return hands


def _fives_in(fields: Mapping[str, object], opening: Opening, holders: list[int]) -> list[int]:
    given, names = fields.get("first_five", {}), opening.seat_names
    if not isinstance(given, dict) and len(holders) == 1:
        given = {names[holders[0]]: given}
    fives = [0] * 4
    for seat, cards in _by_seat(given, "first_five", opening.rules.seating).items():
        if opening.bids:
            raise InputError("In Contrée a seat bids on all eight cards. Leave out first_five.")
        if not opening.face_up:
            raise InputError("To judge the bids from first_five, give face_up too.")
        if len(cards) != 5:
            raise InputError(f"{names[seat]}'s first_five has {len(cards)} cards, but must have 5.")
        records.check_distinct({f"{names[seat]}'s first_five": cards, "face_up": [opening.face_up]})
        fives[seat] = sum(cards)
    return fives


def _known_cards(
    opening: Opening, play: list[int], hands: dict[int, list[int]], fives: list[int]
) -> list[int]:
    """What each seat is known to have been dealt. A hand may leave out the cards that it played."""
    names, held = opening.seat_names, [sum(hands.get(seat, [])) for seat in _ALL_SEATS]
    if all(hand.bit_count() == TRICKS for hand in held):
        Position(opening, held, play).after()  # its error says best what is wrong with a card
    played = opening.played_by_each(play)
    known = [held[seat] | played[seat] | fives[seat] for seat in _ALL_SEATS]
    opening.check_face_up(known)
    for seat in hands:
        if (count := known[seat].bit_count()) != TRICKS:
            raise InputError(
                say(
                    "{seat}'s hand has {count} cards with those that it played, but must have 8: "
                    "{cards}.",
                    seat=show_seat(names[seat]),
                    count=count,
                    cards=show_cards(known[seat], opening.trumps),
                )
            )
    known[opening.taker] |= opening.face_up
    _check_holdings(opening, known)
    unfilled = [seat for seat in _ALL_SEATS if known[seat].bit_count() < TRICKS]
    if len(unfilled) == 1:
        known[unfilled[0]] |= bits.PACK & ~sum(known)
    return known


def _check_holdings(opening: Opening, known: list[int]) -> None:
    positions.check_held_once(known, opening.seat_names)
    for name, cards in zip(opening.seat_names, known, strict=True):
        if cards.bit_count() > TRICKS:
            blanks = {"seat": show_seat(name), "cards": show_cards(cards)}
            raise InputError(say("{seat} would have more than eight cards: {cards}.", **blanks))


def _lacking(opening: Opening, play: list[int], known: list[int]) -> list[int]:
    """The cards that each seat's play shows it not to have been dealt."""
    deal, lacking = opening.with_hands([0] * 4), [0] * 4
    for card in play:
        positions.check_known_cards(deal, known[deal.turn] & ~deal.played, card)
        lacking[deal.turn] |= ruled_out_by(card, deal.duties())
        deal.advance_by_card(card)
    return lacking


def _shown_in(fields: Mapping[str, object], opening: Opening, play: list[int]) -> list[int]:
    by_seat = _by_seat(fields.get("declared", {}), "declared", opening.rules.seating)
    if by_seat:
        opening.check_declarations_are_shown(play)
    return [sum(set(by_seat.get(seat, []))) for seat in _ALL_SEATS]


def _hands_that_fit(
    fields: Mapping[str, object], opening: Opening, play: list[int], known: list[int]
) -> list[int]:
    """Any four hands under which all that was seen and heard would have happened."""
    from scipy.optimize import linear_sum_assignment

    shown = _shown_in(fields, opening, play)
    said = records.text_of(fields["belote"], "belote") if fields.get("belote") else None
    told = zip(known, shown, positions.parse_announced(said, opening, play), strict=True)
    known = [cards | declared | announced for cards, declared, announced in told]
    _check_holdings(opening, known)
    lacking = _lacking(opening, play, known)
    for seat, played in enumerate(opening.played_by_each(play)):
        # With the other card of a pair too, it would have announced belote.
        lacking[seat] |= bits.mates(played & denominations.belote_cards(opening.trumps))
    cards = cards_in(bits.PACK & ~sum(known))
    places = [seat for seat in _ALL_SEATS for _ in range(TRICKS - known[seat].bit_count())]
    barred = np.array([[card & lacking[seat] != 0 for seat in places] for card in cards])
    barred = barred.reshape(len(cards), len(places))
    must_declare = opening.shows_declarations(play)
    order, shuffler = list(range(len(cards))), random.Random(0)
    for _ in range(_MOST_ATTEMPTS):
        rows, columns = linear_sum_assignment(barred[order])
        if barred[order][rows, columns].any():
            break
        hands = list(known)
        for card, place in zip(order, columns, strict=True):
            hands[places[place]] |= cards[card]
        if not must_declare or declarations.declared(hands, opening.trumps).cards == sum(shown):
            return hands
        shuffler.shuffle(order)
    raise InputError(
        say(
            "No deal fits that play: what the seats have shown to lack leaves some card with "
            "nobody to hold it. Check the order of the cards, and give any belote and declared."
        )
    )
