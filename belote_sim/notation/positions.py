"""Deals as people remember them from the table: no stock, and perhaps only one hand."""

from dataclasses import dataclass
from typing import Any

from belote_sim.errors import InputError
from belote_sim.game import bits, declarations, pack
from belote_sim.game.deal import NOBODY, Deal
from belote_sim.game.scoring import TRICKS
from belote_sim.game.tricks import legal_cards
from belote_sim.native.values import words_of
from belote_sim.notation import cards as notation
from belote_sim.notation import records
from belote_sim.notation.cards import SEATS, show_card, show_cards
from belote_sim.notation.replay import play_cards, replay
from belote_sim.notation.rules import Rules, parse_rules

_REQUIRED = ("dealer", "taker", "trumps")
_OPTIONAL = ("hands", "play", "tricks", "face_up", "rules", "format")


@dataclass
class Contract:
    """`face_up` is 0 if it is not known."""

    rules: Rules
    dealer: int
    taker: int
    trumps: int
    face_up: int

    def opened(self, hands: list[int]) -> Deal:
        """The deal at its first lead."""
        deal = Deal(words_of(self.rules.packed), self.dealer, face_up=self.face_up)
        second_round = bool(self.face_up) and not self.face_up & self.trumps
        deal.passes = ((self.taker - deal.forehand) & 3) + 4 * second_round
        deal.turn = self.taker
        deal.bid(self.trumps)
        deal.owners = pack.planes_of(hands, 2)
        deal.open_play()
        deal.declare()
        return deal

    def players_of(self, play: list[int]) -> list[int]:
        """The seat that played each card, and then the seat that is to play."""
        deal, seats = self.opened([0] * 4), []
        for card in play:
            seats.append(deal.turn)
            deal.advance(card)
        return [*seats, deal.turn]

    def played_by_each(self, play: list[int]) -> list[int]:
        records.check_distinct(
            {f"trick {i // 4 + 1}": play[i : i + 4] for i in range(0, len(play), 4)}
        )
        played = list(zip(play, self.players_of(play), strict=False))
        return [sum(card for card, seat in played if seat == own) for own in range(4)]

    def check_face_up(self, hands: list[int]) -> None:
        for seat, hand in enumerate(hands):
            if hand & self.face_up and seat != self.taker:
                raise InputError(
                    f"The taker, {SEATS[self.taker]}, gets the face-up card, "
                    f"but {SEATS[seat]} has {show_card(self.face_up)}."
                )


@dataclass
class Position:
    """A contract, all four eight-card hands, and legal play up to any point."""

    contract: Contract
    hands: list[int]
    play: list[int]

    def after(self, cards: int | None = None) -> Deal:
        """The deal once so many cards are played, or all that are known."""
        deal = self.contract.opened(self.hands)
        play_cards(deal, self.play[:cards])
        return deal


def parse_position(given: Any, rules: Rules) -> Position | None:
    """From a full record, or one with `taker` and `trumps`. None for a passed deal."""
    keys = {str(key).strip().lower() for key in given} if isinstance(given, dict) else {"bids"}
    if keys & {"bids", "stock"} and not keys >= {"taker", "trumps"}:
        record = records.parse_record(given, rules)
        deal = replay(record).deal
        if not deal.trumps:
            if len(record.bids) < 8:
                raise InputError("The bidding is not over, so there is no contract to play.")
            return None
        contract = Contract(record.rules, deal.dealer, deal.taker, deal.trumps, deal.face_up)
        return Position(contract, [deal.dealt_to(seat) for seat in range(4)], record.play)

    fields = records.tidy_fields(given, _REQUIRED, _OPTIONAL)
    contract = parse_contract(fields, rules)
    if "play" in fields and "tricks" in fields:
        raise InputError("Give the cards as play or as tricks, not both.")
    play = (
        _tricks(fields["tricks"])
        if "tricks" in fields
        else records.card_list(fields.get("play", ""), "play")
    )
    if "hands" in fields:
        dealt = records.parse_hands(fields["hands"], TRICKS)
        records.check_distinct({f"{s}'s hand": hand for s, hand in zip(SEATS, dealt, strict=True)})
        hands = [sum(hand) for hand in dealt]
    elif len(play) == 32:
        hands = contract.played_by_each(play)
    else:
        raise InputError(f"Without hands, all 32 cards must be played, not {len(play)}.")
    position = Position(contract, hands, play)
    position.after()
    contract.check_face_up(hands)
    return position


def parse_contract(fields: dict[str, Any], rules: Rules) -> Contract:
    dealer, taker = (
        notation.parse_seat(records.text_of(fields[k], k)) for k in ("dealer", "taker")
    )
    return Contract(
        parse_rules(fields["rules"]) if "rules" in fields else rules,
        dealer,
        taker,
        notation.parse_suit(records.text_of(fields["trumps"], "trumps")),
        records.card_list(fields["face_up"], "face_up", 1)[0] if fields.get("face_up") else 0,
    )


def _tricks(value: Any) -> list[int]:
    if not isinstance(value, list):
        return records.card_list(value, "tricks")
    sizes = [4] * (len(value) - 1) + [None]
    return [
        card
        for number, (trick, size) in enumerate(zip(value, sizes, strict=False), 1)
        for card in records.card_list(trick, f"trick {number}", size)
    ]


def seen_from_one_seat(
    contract: Contract, hand: list[int], play: list[int], belote: int, shown: list[int]
) -> Deal:
    """The deal as the seat to play knows it. Only that seat's view of it means anything.

    `hand` may include the cards that the seat has played. `belote` is who announced it, and
    `shown` has the declared cards of each seat.
    """
    if len(play) >= 32:
        raise InputError("All 32 cards are played already.")
    hands, own = contract.played_by_each(play), contract.players_of(play)[-1]
    records.check_distinct({"the hand": hand})
    if any(shown) and (len(play) < 4 or not contract.rules.packed.declarations):
        raise InputError(
            "Declarations are shown after the first trick, under rules that have them."
        )
    held = [[c for c in bits.CARDS if c & (hands[s] | shown[s])] for s in range(4)]
    records.check_distinct({f"{SEATS[seat]}'s cards": held[seat] for seat in range(4)})
    played, hands = hands, [sum(cards) for cards in held]
    if max(map(len, held)) > TRICKS:
        raise InputError("A seat has played and shown more than eight cards.")
    for seat in range(4):
        if seat != own and (both := hands[seat] & sum(hand)):
            raise InputError(
                f"It is {SEATS[own]}'s turn, and {show_cards(both)} cannot be in that hand: "
                f"{SEATS[seat]} played or showed it."
            )
    left = TRICKS - played[own].bit_count()
    hands[own] |= sum(hand)
    if hands[own].bit_count() != TRICKS:
        raise InputError(
            f"It is {SEATS[own]}'s turn, with {left} cards left, "
            f"but the hand has {(sum(hand) & ~sum(play)).bit_count()} that are not played."
        )
    contract.check_face_up(hands)
    if own == contract.taker and contract.face_up & ~hands[own]:
        raise InputError(f"The taker gets {show_card(contract.face_up)}, but the hand lacks it.")
    pair = bits.belote_cards(contract.trumps)
    evident = next((seat for seat in range(4) if hands[seat] & pair == pair), NOBODY)
    if belote not in (NOBODY, evident):
        elsewhere = any(hands[seat] & pair for seat in range(4) if seat != belote)
        if belote == own or elsewhere or not played[belote] & pair:
            raise InputError(
                f"{SEATS[belote]} cannot have announced belote: that takes the king and queen of "
                "trumps in one hand, and one of them played."
            )
    # The unseen cards may go to any other seat, since no view shows them.
    unseen = bits.PACK & ~sum(hands)
    deal = contract.opened([h | unseen * (seat == (own + 1) & 3) for seat, h in enumerate(hands)])
    deal.belote = evident if belote == NOBODY else belote
    # The declarations that count are those of the shown cards alone.
    found = declarations.declared(shown, contract.trumps)
    deal.declared = [found.points * (found.team == team) for team in (0, 1)]
    deal.declared_cards = sum(shown)
    for card in play:
        _check_known_cards(deal, hands[deal.turn] & ~deal.played, card)
        deal.advance(card)
    return deal


def _check_known_cards(deal: Deal, known: int, card: int) -> None:
    """A card is illegal if the cards that its player is known to have held made it so."""
    if not card & legal_cards(known, deal.duties()):
        duty = next(duty for duty in deal.duties() if known & duty.if_holding)
        raise InputError(
            f"Trick {deal.tricks_done + 1}, {show_card(card)} by {SEATS[deal.turn]}: "
            f"{SEATS[deal.turn]} held {show_cards(known & duty.if_holding)}, and must {duty.rule}."
        )
