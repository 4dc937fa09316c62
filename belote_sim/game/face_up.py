"""The face-up auction: five cards each, two rounds, and the first take ends it. Branch-free."""

from typing import Any

from belote_sim.game import bits, pack
from belote_sim.game.auction import PASS, Auction
from belote_sim.game.contract import NOBODY, Contract
from belote_sim.game.deal import Deal
from belote_sim.native.words import one_of_four, where

TURNS = 8  # of speaking: two rounds of four
PASSED_CODE = 4 * TURNS  # above the code of every take


def may_take(suit: int, face_up: int, first_round: bool) -> bool:
    """The face-up suit may be named in the first round, and the others in the second."""
    return (suit != 0) & ((suit & face_up != 0) == first_round)


def in_second_round(deal: Deal) -> bool:
    return deal.passes >= 4


def take_code(passes: Any, suit_index: Any) -> Any:
    """A take as one small number, or arrays of takes as such. An earlier take has a lower code."""
    return 4 * passes + suit_index


def code_of(passes: int, suit: int) -> int:
    """The `take_code` of a call after so many passes, or `PASSED_CODE` for a pass."""
    return where(suit, take_code(passes, bits.suit_index(suit)), PASSED_CODE)


class FaceUp(Auction):
    """A call is the suit that it names."""

    name, title = "face_up", "the face-up game"
    places = (*pack.in_packets(3, 2), pack.FACE_UP, *pack.STOCK)
    unused = ("level", "doubling", "standing", "holder", "spoken", "ladder")
    every_call = (PASS, *bits.SUIT_CARDS)
    most_calls = TURNS

    def open(self, deal: Deal) -> None:
        super().open(deal)
        deal.face_up = pack.cards_at(deal.pack, pack.FACE_UP)

    def allows(self, deal: Deal, call: int) -> bool:
        return (call == PASS) | may_take(call, deal.face_up, deal.passes < 4)

    def take(self, deal: Deal, call: int) -> None:
        contract = Contract(where(call, deal.turn, NOBODY), call)
        deal.passes = deal.passes + where(call, 0, 1)
        deal.after_call(contract, is_last=(call != PASS) | (deal.passes == TURNS))

    def skip_to(self, deal: Deal, code: int) -> None:
        """The whole auction at once, from the `take_code` of its take."""
        deal.passes = code >> 2
        deal.turn = (deal.forehand + deal.passes) & 3
        self.take(deal, one_of_four(code, bits.SUIT_CARDS))

    def full_hands(self, deal: Deal) -> list[int]:
        stock = [pack.cards_at(deal.pack, place) for place in pack.STOCK]
        face_up, taker = pack.cards_at(deal.pack, pack.FACE_UP), deal.position_of(deal.taker)
        hands = []
        for position in range(4):
            first = 3 * position
            # The taker is dealt one card fewer, so later players start one card sooner.
            third = stock[first + 2] if position < 3 else 0
            sooner = stock[first - 1] if position else 0
            odd_card = where(taker == position, face_up, where(taker < position, sooner, third))
            five = pack.cards_at(deal.pack, position)
            hands.append(five | stock[first] | stock[first + 1] | odd_card)
        return hands

    def call_made(self, deal: Deal, end: Deal) -> int:
        return where(deal.passes == end.passes, end.trumps, PASS)

    def calls(self, deal: Deal) -> list[int]:
        return [PASS] * deal.passes + ([deal.trumps] if deal.contract.is_taken else [])


FACE_UP = FaceUp()
