"""Plays on from each opening and first raise, and adds up the margins by what the hand holds."""

import math
from collections.abc import Iterator
from copy import copy
from dataclasses import dataclass
from itertools import combinations_with_replacement

import numpy as np
from numpy.typing import NDArray

from belote_sim.engine.contracts import Keys
from belote_sim.engine.deals import Deals, Indices, Numbers
from belote_sim.engine.keys import margins
from belote_sim.engine.table import LineUp, Table
from belote_sim.game import bits, calls, chance
from belote_sim.game.auction import PASS
from belote_sim.game.contree import CONTREE
from belote_sim.game.deal import Deal
from belote_sim.native.words import as_one
from belote_sim.plugins.fitted import holdings
from belote_sim.runs.job import Chunk
from belote_sim.studies.shared.duels.mirrored import Duel

Products = NDArray[np.int64]

# What is tried after the pass: these openings, and partner's opening raised by so much.
OPENINGS = (80, 90, 100, 110, 120, 130)
RAISES = (10, 20, 30, 40, 50)
HIGHEST_RAISED = calls.LEVELS[-2] - RAISES[-1]

# The facts that make a hand's cell, and how many values each takes. The last stands for any more.
CELLS = {"jack": 2, "nine": 2, "other_trumps": 5, "side_aces": 4}
_LENGTH_COUNTS = 10  # a trump, beside its card points, when a hand chooses its suit


@dataclass
class Turn:
    """The auctions as they stood after some calls, and the next call of each."""

    table: Table
    duel: Duel
    deals: Deals
    deal: Deal
    call: Numbers

    @property
    def hands(self) -> Numbers:
        return np.asarray(self.deal.first_cards(self.deal.turn))

    def keys_after(self, at: Indices, call: int) -> Keys:
        """The score keys of the deals `at`, if this call is made and all play on."""
        if not at.size:
            return np.zeros(0, np.uint32)
        (us, them, rules), tried = self.duel, self.deals.after_calls(self.deal, call).only(at)
        return np.asarray(self.table.play(rules, [LineUp.of(us, them)], tried, ["score_key"])[0, 0])

    def margins_after(self, at: Indices, call: int) -> Numbers:
        return margins(self.keys_after(at, call)).astype(np.int64)


def turns_of(table: Table, duel: Duel, deals: Deals) -> Iterator[Turn]:
    end = table.play_out(duel.rules, LineUp.of(duel.a, duel.b), deals)
    deal = copy(end)
    CONTREE.open(deal)
    for _ in range(6):  # the dealer's partner may raise at the sixth
        call = CONTREE.call_made(deal, end)
        yield Turn(table, duel, deals, copy(deal), np.asarray(call))
        CONTREE.take(deal, call)


def best_suits(hands: Numbers) -> Numbers:
    lengths, suits = holdings()["length"], np.array(bits.SUIT_CARDS)
    held = [as_one(hands & suit) for suit in bits.SUIT_CARDS]
    strengths = [
        bits.points(cards, suit) + _LENGTH_COUNTS * lengths[bits.pattern(cards)]
        for cards, suit in zip(held, bits.SUIT_CARDS, strict=True)
    ]
    return suits[np.argmax(strengths, axis=0)]


def cells_of(hands: Numbers, suits: Numbers) -> Indices:
    has, trumps = holdings(), bits.pattern(as_one(hands & suits))
    jack, nine = has["jack"][trumps], has["nine"][trumps]
    facts = (
        jack,
        nine,
        has["length"][trumps] - jack - nine,
        np.bitwise_count(hands & ~suits & bits.ACES),
    )
    return np.asarray(np.ravel_multi_index(facts, [*CELLS.values()], mode="clip"))


def _products(cells: Indices, quantities: Numbers) -> Products:
    """For each cell, the tally of a `Paired`."""
    rows, size = np.vstack([np.ones(len(cells)), quantities]), math.prod(CELLS.values())
    products = np.zeros((size, len(rows), len(rows)), np.int64)
    for i, j in combinations_with_replacement(range(len(rows)), 2):
        products[:, i, j] = products[:, j, i] = np.bincount(cells, rows[i] * rows[j], size)
    return products


@dataclass
class OpeningsJob:
    """N-S's margins after a pass and after each bid, with the named teams in every seat from there.

    An opening is tried in the hand's best suit, wherever all passed before. A raise is tried where
    partner opened a suit and the next seat passed. Only the calls of `seats` are tried. It also
    counts how often the team itself makes each of those calls.
    """

    duel: Duel
    seats: tuple[int, ...] = (0, 2)
    chunk_limit: int = 1 << 14

    def play(self, table: Table, numbers: Numbers) -> Chunk:
        turns = list(turns_of(table, self.duel, table.deals(chance.MAIN, numbers)))
        openings, raises, all_passed = [], [], np.ones(len(numbers), bool)
        for turn, after, answer in zip(turns, turns[1:], turns[2:], strict=False):
            suits = best_suits(turn.hands)
            bids = [calls.bid(level, as_one(suits)) for level in OPENINGS]
            openings.append(self._tried(turn, all_passed, suits, bids))

            level, suit = calls.level_of(as_one(turn.call)), calls.suit_of(as_one(turn.call))
            may_raise = all_passed & (level > 0) & (level <= HIGHEST_RAISED) & (after.call == PASS)
            may_raise &= np.isin(suit, bits.SUIT_CARDS)
            bids = [calls.bid(level + step, suit) for step in RAISES]
            raises.append(self._tried(answer, may_raise, np.asarray(suit), bids))
            all_passed &= turn.call == PASS
        (opened, usual_openings), (raised, usual_raises) = (
            zip(*tried, strict=True) for tried in (openings, raises)
        )
        return Chunk(
            {
                "openings": np.array(opened),
                "usual_openings": np.array(usual_openings),
                "raises": np.sum(raised, axis=0),
                "usual_raises": np.sum(usual_raises, axis=0),
            }
        )

    def _tried(
        self, turn: Turn, due: NDArray[np.bool_], suits: Numbers, bids: list[int]
    ) -> tuple[Products, Numbers]:
        at = np.flatnonzero(due & np.isin(turn.deal.turn, self.seats))
        results = np.array([turn.margins_after(at, call) for call in [PASS, *bids]])
        cells = cells_of(turn.hands[at], suits[at])
        made = (cells[(turn.call == call)[at]] for call in [PASS, *bids])
        usual = [np.bincount(each, minlength=math.prod(CELLS.values())) for each in made]
        return _products(cells, results), np.transpose(usual)
