"""The auction of Contrée and Coinche: eight cards each, and bids that rise until nobody goes on.

It ends after three passes that follow a bid or a double, at a redouble, or after four passes at the
start. Branch-free.
"""

from belote_sim.game import calls, pack
from belote_sim.game.auction import Auction
from belote_sim.game.contract import NO_CONTRACT, NOBODY, Contract
from belote_sim.game.deal import Deal
from belote_sim.game.ladder import Ladder
from belote_sim.game.rules import PackedRules
from belote_sim.native.words import where


class Contree(Auction):
    """Its calls are those of `calls`."""

    name, title = "contree", "Contrée"
    places = tuple(pack.in_packets(3, 2, 3))
    unused = ("face_up",)
    most_calls = 3 + 3 * len(calls.LEVELS) + 3 + 1  # two passes after each bid and the double

    def open(self, deal: Deal) -> None:
        super().open(deal)
        deal.standing, deal.holder, deal.spoken, deal.ladder = 0, NOBODY, 0, [0] * 4

    def every_call(self, rules: PackedRules) -> tuple[int, ...]:
        return tuple(sorted(calls.under(rules), key=lambda call: (calls.level_of(call), call)))

    def allows(self, deal: Deal, call: int) -> bool:
        return calls.may_call(deal.rules, deal.standing, deal.holder, deal.turn, call)

    def take(self, deal: Deal, call: int) -> None:
        level = calls.level_of(call)
        deal.ladder = list(Ladder(*deal.ladder).after(deal.turn, call))
        deal.standing = standing = where(level, call, deal.standing | call)
        deal.holder = where(level, deal.turn, deal.holder)
        deal.passes, deal.spoken = where(call, 0, deal.passes + 1), deal.spoken + 1

        is_last = (call == calls.REDOUBLE) | (deal.passes == where(standing, 3, 4))
        terms = calls.suit_of(standing), calls.level_of(standing), calls.doubling_of(standing)
        both = zip(Contract(deal.holder, *terms), NO_CONTRACT, strict=True)
        deal.after_call(Contract(*(where(is_last, *pair) for pair in both)), is_last)

    def full_hands(self, deal: Deal) -> list[int]:
        return [pack.cards_at(deal.pack, position) for position in range(4)]

    def call_made(self, deal: Deal, end: Deal) -> int:
        return Ladder(*end.ladder).call_after(Ladder(*deal.ladder), deal.turn)

    def calls(self, deal: Deal) -> list[int]:
        return Ladder(*deal.ladder).calls(deal.forehand, deal.passes)


CONTREE = Contree()
