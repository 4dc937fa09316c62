"""Deals as people remember them from the table: no stock, and perhaps only one hand."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass

from belote_sim.errors import InputError
from belote_sim.game import bits, declarations, denominations, starts
from belote_sim.game.auction import PASS
from belote_sim.game.deal import Deal, Phase
from belote_sim.game.face_up import FACE_UP, forces_a_take
from belote_sim.game.scoring import TRICKS
from belote_sim.game.tricks import legal_cards
from belote_sim.language import say
from belote_sim.notation import cards as notation
from belote_sim.notation import records
from belote_sim.notation.cards import show_card, show_cards
from belote_sim.notation.replay import (
    card_refused,
    duty_with,
    forced_take_refusal,
    make_bids,
    play_cards,
    replay,
    seat_to_move,
)
from belote_sim.notation.rules import Rules
from belote_sim.notation.seats import Seating, show_seat

_OPTIONAL = ("hands", "play", "tricks", "face_up", "rules", "format")


@dataclass
class Opening:
    """All that is public when the first card is led. `face_up` is 0 if it is not known."""

    rules: Rules
    dealer: int
    taker: int
    trumps: int
    face_up: int
    bids: tuple[int, ...] = ()  # Contrée's, which its contract does not tell

    @staticmethod
    def of(deal: Deal, rules: Rules) -> Opening:
        """Of a deal whose auction is over."""
        if deal.phase == Phase.BIDDING:
            raise InputError(say("The bidding is not over, so there is no contract to play."))
        if not deal.contract.is_taken:
            raise InputError(say("All four passed, so there is no contract to play."))
        bids = () if rules.auction is FACE_UP else tuple(rules.auction.calls(deal))
        return Opening(rules, deal.dealer, deal.taker, deal.trumps, deal.face_up, bids)

    @property
    def seat_names(self) -> str:
        return self.rules.seating.names

    @property
    def calls(self) -> list[int]:
        """Without the face-up card, a take counts as one in round 1."""
        if self.bids:
            return list(self.bids)
        position = (self.taker - self.dealer - 1) & 3
        is_another_suit = self.face_up and not self.face_up & self.trumps
        in_second_round = is_another_suit or self.trumps in denominations.NO_SUIT
        return [PASS] * (position + 4 if in_second_round else position) + [self.trumps]

    def with_hands(self, hands: list[int]) -> Deal:
        """The deal at its first lead."""
        deal = _before_any_call(self.rules, self.dealer)
        deal.face_up = self.face_up
        for call in self.calls:
            self.rules.auction.take(deal, call)
        return starts.at_first_lead(deal, hands)

    def players_of(self, play: list[int]) -> list[int]:
        """The seat that played each card, and then the seat that is to play."""
        deal, seats = self.with_hands([0] * 4), []
        for card in play:
            seats.append(deal.turn)
            deal.advance_by_card(card)
        return [*seats, deal.turn]

    def played_by_each(self, play: list[int]) -> list[int]:
        records.check_distinct(
            {f"trick {i // 4 + 1}": play[i : i + 4] for i in range(0, len(play), 4)}
        )
        played = list(zip(play, self.players_of(play), strict=False))
        return [sum(card for card, seat in played if seat == own) for own in range(4)]

    def shows_declarations(self, play: list[int]) -> bool:
        """Whether any declarations have been shown once these cards are played."""
        return self.rules.packed.declarations and len(play) >= 4

    def check_declarations_are_shown(self, play: list[int]) -> None:
        if not self.shows_declarations(play):
            raise InputError(
                say("Declarations are shown after the first trick, under rules that have them.")
            )

    def check_face_up(self, hands: list[int]) -> None:
        for seat, hand in enumerate(hands):
            if hand & self.face_up and seat != self.taker:
                raise InputError(
                    say(
                        "The taker, {taker}, gets the face-up card, but {seat} has {card}.",
                        taker=show_seat(self.seat_names[self.taker]),
                        seat=show_seat(self.seat_names[seat]),
                        card=show_card(self.face_up),
                    )
                )


def _before_any_call(rules: Rules, dealer: int) -> Deal:
    return starts.dealt(rules.packed, dealer, [0] * 4, 0, [])


@dataclass
class Position:
    """An opening, all four eight-card hands, and legal play up to any point."""

    opening: Opening
    hands: list[int]
    play: list[int]

    def after(self, cards: int | None = None) -> Deal:
        """The deal once so many cards are played, or all that are known."""
        deal = self.opening.with_hands(self.hands)
        play_cards(deal, self.play[:cards])
        return deal


def is_full_record(given: object, usual: Rules) -> bool:
    """Whether it has every card as it was dealt, and the bids; or else is a remembered deal."""
    fields = records.tidy_fields(given, (), ())
    if records.rules_of(fields, usual).auction is FACE_UP:
        return bool(fields.keys() & {"bids", "stock"}) and not fields.keys() >= {"taker", "trumps"}
    hands = fields.get("hands")
    if not isinstance(hands, dict) or "tricks" in fields:
        return False
    return len(hands) == 4 and all(hand and "?" not in str(hand) for hand in hands.values())


def opening_keys(given: object, usual: Rules) -> tuple[str, ...]:
    """Those with which a remembered deal tells its contract."""
    auction = records.rules_of(records.tidy_fields(given, (), ()), usual).auction
    return ("dealer", "taker", "trumps") if auction is FACE_UP else ("dealer", "bids")


def parse_position(given: object, rules: Rules) -> Position | None:
    """From a full record, or a remembered deal. None for a passed deal."""
    if is_full_record(given, rules):
        record = records.parse_record(given, rules)
        deal = replay(record).deal
        if deal.phase == Phase.OVER and not deal.contract.is_taken:
            return None
        opening = Opening.of(deal, record.rules)
        return Position(opening, [deal.dealt_to(seat) for seat in range(4)], record.play)

    fields = records.tidy_fields(given, opening_keys(given, rules), _OPTIONAL)
    opening, play = parse_opening(fields, rules), parse_play(fields)
    if "hands" in fields:
        dealt = records.parse_hands(fields["hands"], TRICKS, opening.rules.seating)
        records.check_distinct(records.named_hands(dealt, opening.rules.seating))
        hands = [sum(hand) for hand in dealt]
    elif len(play) == 32:
        hands = opening.played_by_each(play)
    else:
        raise InputError(f"Without hands, all 32 cards must be played, not {len(play)}.")
    position = Position(opening, hands, play)
    position.after()  # refuses an illegal card
    opening.check_face_up(hands)
    return position


def parse_opening(fields: Mapping[str, object], rules: Rules) -> Opening:
    rules = records.rules_of(fields, rules)
    dealer = rules.seating.parse(records.text_of(fields["dealer"], "dealer"))
    if "leader" in fields:
        _check_leader(records.text_of(fields["leader"], "leader"), dealer, rules.seating)
    if rules.auction is not FACE_UP:
        return _opening_from_bids(fields, rules, dealer)
    taker = rules.seating.parse(records.text_of(fields["taker"], "taker"))
    trumps = notation.parse_trumps(records.text_of(fields["trumps"], "trumps"))
    if trumps not in denominations.under(rules.packed):
        raise InputError(f"The rules are {rules}, and {denominations.NEEDS_THE_RULE}.")
    face_up = records.card_list(fields["face_up"], "face_up", 1)[0] if fields.get("face_up") else 0
    opening = Opening(rules, dealer, taker, trumps, face_up)
    if forces_a_take(rules.packed, face_up) and opening.calls[0] == PASS:
        raise forced_take_refusal(rules, face_up)
    return opening


def _opening_from_bids(fields: Mapping[str, object], rules: Rules, dealer: int) -> Opening:
    """A `taker` and `trumps` are not needed, and must agree with the bids if they are given."""
    records.refuse_a_face_up_card(fields, rules)
    deal = _before_any_call(rules, dealer)
    make_bids(deal, records.parse_bids(fields["bids"], rules.auction))
    opening, named = Opening.of(deal, rules), (fields.get("taker"), fields.get("trumps"))
    taker = rules.seating.parse(str(named[0])) if named[0] else deal.taker
    trumps = notation.parse_trumps(str(named[1])) if named[1] else deal.trumps
    if (taker, trumps) != (deal.taker, deal.trumps):
        shown = notation.show_suit(deal.trumps)
        is_a_suit = deal.trumps in bits.SUIT_CARDS
        contract = f"and {shown} are trumps" if is_a_suit else f"at {shown}"
        raise InputError(
            f"By the bids, {opening.seat_names[deal.taker]} is the taker {contract}. Check them, "
            "or leave out taker and trumps."
        )
    return opening


def _check_leader(named: str, dealer: int, seating: Seating) -> None:
    leader, forehand = seating.parse(named), (dealer + 1) & 3
    if leader != forehand:
        raise InputError(
            f"{seating.names[dealer]} dealt, so {seating.names[forehand]} leads the first trick, "
            f"not {seating.names[leader]}."
        )


def parse_play(fields: Mapping[str, object]) -> list[int]:
    """The cards in the order played, from a record's `play` or its `tricks`."""
    if "play" in fields and "tricks" in fields:
        raise InputError("Give the cards as play or as tricks, not both.")
    if "tricks" in fields:
        return _parse_tricks(fields["tricks"])
    return records.card_list(fields.get("play", ""), "play")


def _parse_tricks(value: object) -> list[int]:
    if not isinstance(value, list):
        return records.card_list(value, "tricks")
    sizes = [4] * (len(value) - 1) + [None]  # the last trick may be unfinished
    return [
        card
        for number, (trick, size) in enumerate(zip(value, sizes, strict=False), 1)
        for card in records.card_list(trick, f"trick {number}", size)
    ]


def parse_shown(declared: str | Sequence[str], seating: Seating) -> list[int]:
    """The declared cards of each seat, from texts of the form `SEAT=CARDS`."""
    shown = [0] * 4
    for text in [declared] if isinstance(declared, str) else declared:
        seat, equals, cards = str(text).partition("=")
        if not equals:
            raise InputError(
                f"Write a declaration as SEAT=CARDS, such as E=7S,8S,9S, not {text!r}."
            )
        shown[seating.parse(seat)] |= sum(set(records.card_list(cards, "the declaration")))
    return shown


def seen_from_one_seat(
    opening: Opening, hand: list[int], play: list[int], belote: list[int], shown: list[int]
) -> Deal:
    """The deal as the seat to play knows it. Only that seat's view of it means anything.

    `hand` may include the cards that the seat has played. `belote` is as `parse_announced` gives
    it, and `shown` has the declared cards of each seat.
    """
    played, own = opening.played_by_each(play), opening.players_of(play)[-1]
    records.check_distinct({"the hand": hand})
    if any(shown):
        opening.check_declarations_are_shown(play)
    known = _known_cards(own, sum(hand), played, shown, opening.seat_names)
    opening.check_face_up(known)
    if own == opening.taker and opening.face_up & ~known[own]:
        raise InputError(f"The taker gets {show_card(opening.face_up)}, but the hand lacks it.")

    hands = list(known)
    hands[(own + 1) & 3] |= bits.PACK & ~sum(known)  # no view shows where the unseen cards are
    deal = opening.with_hands(hands)
    deal.belotes = _belotes(opening, own, belote, known, played)
    found = declarations.declared(shown, opening.trumps)  # only the shown cards count
    deal.declared = [found.points if found.team == team else 0 for team in (0, 1)]
    deal.declared_cards = sum(shown)
    for card in play:
        check_known_cards(deal, known[deal.turn] & ~deal.played, card)
        deal.advance_by_card(card)
    return deal


def _known_cards(own: int, hand: int, played: list[int], shown: list[int], names: str) -> list[int]:
    """The cards that each seat is known to have been dealt."""
    known = [cards | declared for cards, declared in zip(played, shown, strict=True)]
    check_held_once(known, names)
    if max(cards.bit_count() for cards in known) > TRICKS:
        raise InputError("A seat has played and shown more than eight cards.")
    for seat in range(4):
        if seat != own and (both := known[seat] & hand):
            raise InputError(
                f"It is {names[own]}'s turn, and {show_cards(both)} cannot be in that hand: "
                f"{names[seat]} played or showed it."
            )
    known[own] |= hand
    if known[own].bit_count() != TRICKS:
        raise InputError(
            f"It is {names[own]}'s turn, with {TRICKS - played[own].bit_count()} cards left, "
            f"but the hand has {(hand & ~sum(played)).bit_count()} that are not played."
        )
    return known


def cards_in(cards: int) -> list[int]:
    """The cards of a set, in the public order."""
    return [card for card in bits.CARDS if card & cards]


def check_held_once(known: list[int], names: str) -> None:
    """Refuse a card that two seats are known to have been dealt."""
    places = (say("{seat}'s cards", seat=show_seat(name)) for name in names)
    records.check_distinct(dict(zip(places, map(cards_in, known), strict=True)))


def named_seat(belote: str, seating: Seating) -> int | None:
    """The seat, unless a belote is given by its cards."""
    with suppress(InputError):
        notation.parse_cards(belote)
        return None
    return seating.parse(belote)


def parse_announced(text: str | None, opening: Opening, play: list[int]) -> list[int]:
    """For each seat, the kings and queens of which it is said to have announced a belote.

    The text names the seat; or, as all trump may need, the cards with which it was announced.
    """
    pairs, played = denominations.belote_cards(opening.trumps), opening.played_by_each(play)
    if not text:
        return [0] * 4
    if not pairs:
        raise InputError(say("There is no belote at no trump."))
    if (seat := named_seat(text, opening.rules.seating)) is not None:
        own = played[seat] & pairs if opening.trumps == denominations.ALL_TRUMP else pairs
        if not (own := own | bits.mates(own)):
            raise _no_belote(opening, seat)
        if own.bit_count() > 2:
            raise InputError(
                f"{opening.seat_names[seat]} played {show_cards(played[seat] & pairs)}. Give as "
                "belote the cards with which it was announced, in place of the seat."
            )
        return [own if each == seat else 0 for each in range(4)]
    cards = sum(set(records.card_list(text, "belote")))
    if wrong := cards & ~(pairs & sum(played)):
        raise InputError(
            f"A belote is announced with a king or queen of trumps that was played, not with "
            f"{show_cards(wrong)}."
        )
    return [cards & own | bits.mates(cards & own) for own in played]


def _belotes(
    opening: Opening, own: int, announced: list[int], known: list[int], played: list[int]
) -> int:
    """Those that are known, from the cards or from the announcements, which must fit them."""
    evident = [
        denominations.belote_cards(opening.trumps) & each & bits.mates(each) for each in known
    ]
    for seat, pairs in enumerate(announced):
        unproved = pairs & ~evident[seat]
        elsewhere = unproved & sum(known) & ~known[seat]
        if unproved and (seat == own or elsewhere or not played[seat] & unproved):
            raise _no_belote(opening, seat)
    return sum(evident) | sum(announced)


def _no_belote(opening: Opening, seat: int) -> InputError:
    return InputError(
        say(
            "{seat} cannot have announced belote: that takes the king and queen of trumps in "
            "one hand, and one of them played.",
            seat=show_seat(opening.seat_names[seat]),
        )
    )


def check_known_cards(deal: Deal, known: int, card: int) -> None:
    """A card is illegal if the cards that its player is known to have held made it so."""
    if not card & legal_cards(known, deal.duties()):
        duty = duty_with(deal, known)
        seat, held, rule = show_seat(seat_to_move(deal)), known & duty.if_holding, say(duty.rule)
        why = say(
            "{seat} held {held}, and must {duty}.", seat=seat, held=show_cards(held), duty=rule
        )
        raise card_refused(deal, show_card(card), why)
