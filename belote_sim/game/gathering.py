"""The next deal's pack at a table that does not shuffle: gather the cards, cut, and deal.

A card's *depth* is the number of cards above it. Depths are kept as five bit planes, as a pack's
places are (see `pack`), so one operation moves all 32 cards. Branch-free.
"""

from belote_sim.game import bits, chance, pack
from belote_sim.game.auction import Auction
from belote_sim.game.deal import Deal
from belote_sim.game.scoring import TRICKS
from belote_sim.native.words import count_bits, where

CUTS = range(3, 30)  # how many cards may go from the top to the bottom

_DEPTH_BITS = 5


def next_pack(auction: Auction, deal: Deal, draws: list[int]) -> list[int]:
    """The pack that follows a deal which is over. Two random words stack the piles and cut."""
    played = _tricks_piled(deal, ns_on_top=draws[0] & 1 == 0)
    passed = _hands_thrown_in(auction, deal)
    depths = [where(deal.contract.is_taken, *planes) for planes in zip(played, passed, strict=True)]
    cut = CUTS.start + chance.below(draws[1], len(CUTS))
    depths = _minus(depths, _numbered(bits.PACK, cut, _DEPTH_BITS))
    by_place = [0] * pack.STOCK.stop
    for depth, place in enumerate(auction.places):
        by_place[place] = by_place[place] | pack.cards_at(depths, depth)
    return pack.planes_of(by_place, 4)


def _tricks_piled(deal: Deal, ns_on_top: bool) -> list[int]:
    """A card's depth is four for each trick above its own, plus its turn in that trick."""
    top_pile = where(ns_on_top, deal.ns_cards, bits.PACK ^ deal.ns_cards)
    next_in_top_pile, next_in_other_pile = 0, count_bits(top_pile) >> 2
    tricks_above, leaders = [0] * 3, [0] * 2
    for number in range(TRICKS):
        trick = pack.cards_at(deal.trick_numbers, number)
        above = where(trick & top_pile, next_in_top_pile, next_in_other_pile)
        next_in_top_pile = next_in_top_pile + where(trick & top_pile, 1, 0)
        next_in_other_pile = next_in_other_pile + where(trick & top_pile, 0, 1)
        tricks_above = _together(tricks_above, _numbered(trick, above, 3))
        leader = [where(trick & deal.leads & plane, trick, 0) for plane in deal.owners]
        leaders = _together(leaders, leader)
    return [*_minus(deal.owners, leaders), *tricks_above]


def _hands_thrown_in(auction: Auction, deal: Deal) -> list[int]:
    from_the_top = []
    for position in range(4):
        hand = pack.cards_at(deal.pack, position)
        for _ in range(auction.first_cards):
            from_the_top.append(bits.first_in_public_order(hand))
            hand = hand ^ from_the_top[-1]
    undealt = auction.places[len(from_the_top) :]
    from_the_top += [pack.cards_at(deal.pack, place) for place in undealt]
    return pack.planes_of(from_the_top, _DEPTH_BITS)


def _numbered(cards: int, number: int, planes: int) -> list[int]:
    """The bit planes that give all these cards one number, and the others 0."""
    return [where(number >> bit & 1, cards, 0) for bit in range(planes)]


def _together(first: list[int], second: list[int]) -> list[int]:
    return [one | other for one, other in zip(first, second, strict=True)]


def _minus(first: list[int], second: list[int]) -> list[int]:
    """Each card's first number less its second, wrapping round: subtraction with a borrow."""
    difference, borrow = [], 0
    for one, other in zip(first, second, strict=True):
        difference.append(one ^ other ^ borrow)
        borrow = ~one & (other | borrow) | other & borrow
    return difference
