"""A block of tries at chosen deals, and the branch-free steps that deal them.

A block has a row for each word of a try, and a column for each lane. A try depends on the seed, the
deal's number, and how many tries at that deal came before it. The first try is the ordinary shuffle
of that number.
"""

from collections.abc import Callable

from belote_sim.engine.chosen import expressions
from belote_sim.engine.chosen.first_cards import FirstCards
from belote_sim.game import chance, pack
from belote_sim.game.auction import Auction
from belote_sim.native.words import count_bits, drawn_bit, one_of_four, where

LANES = 128

# The rows. A pack has four, and `FirstCards` five. The first word of `FILLED` counts the lanes
# that are in use.
NUMBER_LOW, NUMBER_HIGH, EARLIER, DEALER, FITS, FILLED, PACK = range(7)
FIRST_CARDS = PACK + 4
ROWS = FIRST_CARDS + 5

_DRAWS = 8  # a try has so many: a shuffle uses all but the last, which is for placing cards
MOST_TRIES = 2**32 // _DRAWS  # at one deal

Try = list[int]


def _draws(lane: Try, seed: list[int], series: int, draw: int) -> list[int]:
    number = [lane[NUMBER_LOW], lane[NUMBER_HIGH]]
    return chance.shuffle_draws(seed, series, number, lane[EARLIER] * _DRAWS + draw)


def _position(lane: Try, seat: int) -> int:
    return (seat - lane[DEALER] - 1) & 3


def shuffle(auction: Auction, lane: Try, seed_low: int, seed_high: int, series: int) -> None:
    seed = [seed_low, seed_high]
    lane[PACK:FIRST_CARDS] = pack.shuffled(
        auction.places, lambda draw: _draws(lane, seed, series, draw)
    )


def place(
    lane: Try, seed_low: int, seed_high: int, series: int, seat: int, card: int, placed: int
) -> None:
    """Give a card to a seat, or to `pack.FACE_UP`, without moving those that are `placed`.

    It changes places with one of the others there, drawn at random. That leaves every pack with
    these cards in these places equally likely.
    """
    planes = lane[PACK:FIRST_CARDS]
    target = where(seat == pack.FACE_UP, seat, _position(lane, seat))
    there = pack.cards_at(planes, target)
    stream = one_of_four(seat, _draws(lane, [seed_low, seed_high], series, _DRAWS - 1))
    leaving = drawn_bit(there & ~placed, chance.stream_draw(stream, count_bits(placed)))
    wanted = where(there & card, there, there ^ leaving | card)
    lane[PACK:FIRST_CARDS] = pack.with_cards_at(planes, target, wanted, 1)


def show(lane: Try, east: int, west: int) -> None:
    """Lay out the first cards, for the conditions. `east` and `west` are those seats' numbers."""
    places = [*(_position(lane, seat) for seat in (0, east, 2, west)), pack.FACE_UP]
    lane[FIRST_CARDS:] = [pack.cards_at(lane[PACK:FIRST_CARDS], each) for each in places]


def step_that_tests(expression: str) -> Callable[[Try], None]:
    def test(lane: Try) -> None:
        is_met = expressions.holds(expression, FirstCards(*lane[FIRST_CARDS:]))
        lane[FITS] = lane[FITS] & where(is_met, 1, 0)

    return test
