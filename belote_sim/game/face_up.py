"""The face-up auction: five cards each, two rounds, and the first take ends it. Branch-free."""

from typing import Any

from belote_sim.game import bits, denominations, pack
from belote_sim.game.auction import PASS, Auction
from belote_sim.game.contract import NOBODY, Contract
from belote_sim.game.deal import Deal
from belote_sim.game.rules import PackedRules
from belote_sim.native.words import no, where

TURNS = 8  # of speaking: two rounds of four
_INDICES = len(denominations.BY_INDEX)
PASSED_CODE = 4 + 4 * _INDICES  # above the code of every take


def may_take(rules: PackedRules, named: int, face_up: int, first_round: bool) -> bool:
    """The face-up suit may be named in the first round, and the other contracts in the second."""
    as_a_suit = (named != 0) & ((named & face_up != 0) == first_round)
    otherwise = rules.has_all_contracts & no(first_round)
    return where(denominations.names_no_suit(named), otherwise, as_a_suit)


def forces_a_take(rules: PackedRules, face_up: int) -> bool:
    """Whether the forehand must take this card, so that no other turn comes."""
    return rules.jack_forces_a_take & (face_up & bits.JACKS != 0)


def in_second_round(deal: Deal) -> bool:
    return deal.passes >= 4


def take_code(passes: Any, index: Any) -> Any:
    """A take of the denomination of this index as a number under 32, or arrays of takes as such.
    An earlier take has a lower code. In the first round, only one suit can be meant."""
    return where(passes < 4, passes, 4 + _INDICES * (passes & 3) + index)


def passes_in(code: int) -> int:
    """Those before the take of this code, and all for `PASSED_CODE`."""
    return where(code < 4, code, (code + 24) * 37 >> 8)  # SIMD lanes cannot divide by 7


def index_in(code: int) -> int:
    """That of the denomination, for a take in the second round."""
    return code - take_code(passes_in(code), 0)


def code_of(passes: int, named: int) -> int:
    """The `take_code` of a call after so many passes, or `PASSED_CODE` for a pass."""
    return where(named, take_code(passes, denominations.index_of(named)), PASSED_CODE)


class FaceUp(Auction):
    """A call is the denomination that it names."""

    name, title = "face_up", "the face-up game"
    places = (*pack.in_packets(3, 2), pack.FACE_UP, *pack.STOCK)
    unused = ("level", "doubling", "standing", "holder", "spoken", "ladder")
    most_calls = TURNS

    def open(self, deal: Deal) -> None:
        super().open(deal)
        deal.face_up = pack.cards_at(deal.pack, pack.FACE_UP)

    def every_call(self, rules: PackedRules) -> tuple[int, ...]:
        return PASS, *denominations.under(rules)

    def allows(self, deal: Deal, call: int) -> bool:
        return (call == PASS) | may_take(deal.rules, call, deal.face_up, deal.passes < 4)

    def forced_call(self, deal: Deal) -> int:
        return where(forces_a_take(deal.rules, deal.face_up), bits.suit_of(deal.face_up), 0)

    def take(self, deal: Deal, call: int) -> None:
        contract = Contract(where(call, deal.turn, NOBODY), call)
        deal.passes = deal.passes + where(call, 0, 1)
        deal.after_call(contract, is_last=(call != PASS) | (deal.passes == TURNS))

    def skip_to(self, deal: Deal, code: int) -> None:
        """The whole auction at once, from the `take_code` of its take."""
        deal.passes = passes_in(code)
        deal.turn = (deal.forehand + deal.passes) & 3
        named = denominations.at_index(index_in(code))
        self.take(deal, where(in_second_round(deal), named, bits.suit_of(deal.face_up)))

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
