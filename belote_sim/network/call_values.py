"""The network that values Contrée's calls. It is all integers, so every machine gives the same.

The rows that a suit's facts pick are added up, and negative sums are cut to zero. Three layers
follow, each of which sees the suit and the mean of all four. The last gives the suit's ten levels,
and its share of the pass, the double and the redouble. Under `contracts=all` a second network
takes over, which also values no trump and all trump from the last mean.
"""

from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from belote_sim.game.calls import CALLS, LEVELS, SUIT_CALLS
from belote_sim.native.frames import ArrayKind
from belote_sim.native.intrinsics import pointer_to, stack_memory
from belote_sim.native.subroutine import subroutine
from belote_sim.native.values import Intrinsic, Pointer, inlined
from belote_sim.network import call_facts as facts
from belote_sim.network.call_layout import (
    OTHER_CALLS,
    OUTPUT_POINTS,
    SHIFT,
    SIZE,
    SIZE_OF_BOTH,
    WIDTHS,
    CallWeights,
)
from belote_sim.views.auction import AuctionView
from belote_sim.views.bids import DOUBLE, REDOUBLE
from belote_sim.views.cards import ALL_TRUMP, NO_TRUMP, SUITS

CALL_UNIT = 8
"""How much of a call's value stands for one point of margin."""
NOT_MADE = -(2**30)
"""The value of a call that is illegal, or that would not show its suit."""

CallValues = Annotated[NDArray[np.int32], ArrayKind("int32", (None,))]
_RUNGS, _LAST, _COMMON = len(LEVELS), WIDTHS[-1], 4
_CALLS, _SUIT_CALLS, _NO_SUIT = len(CALLS), len(SUIT_CALLS), (NO_TRUMP, ALL_TRUMP)
_SUMS = 5 * WIDTHS[0]  # each suit's, and then those that are common to all
_new_sums = stack_memory(32, _SUMS)


def _instruction(name: str) -> Intrinsic:
    def build() -> object:
        from belote_sim.network import call_instructions

        return getattr(call_instructions, name)

    return Intrinsic(build)


_add_row, _pass_through_layers = _instruction("add_row"), _instruction("pass_through_layers")


@inlined
def _in_units(output: int) -> int:
    return output * (OUTPUT_POINTS * CALL_UNIT) >> SHIFT


@inlined
def _add_suits(sums: Pointer, table: Pointer, view: AuctionView, every_level: int) -> None:
    for suit in SUITS:
        _add_row(sums, suit.index, table, facts.holding_row(view, suit))
        _add_row(sums, suit.index, table, facts.shape_row(view, suit))
        for step in range(4):
            if view.levels_bid((view.seat + step) & 3, suit):
                _add_row(
                    sums, suit.index, table, facts.first_bid_row(view, suit, step, every_level)
                )
                _add_row(sums, suit.index, table, facts.last_bid_row(view, suit, step, every_level))


@inlined
def _add_no_suit(sums: Pointer, table: Pointer, view: AuctionView, every_level: int) -> None:
    for named in _NO_SUIT:
        _add_row(sums, _COMMON, table, facts.honours_row(view, named))
        for step in range(4):
            if view.levels_bid((view.seat + step) & 3, named):
                first = facts.first_bid_row(view, named, step, every_level)
                last = facts.last_bid_row(view, named, step, every_level)
                _add_row(sums, _COMMON, table, facts.no_suit_row(named, first))
                _add_row(sums, _COMMON, table, facts.no_suit_row(named, last))


@inlined
def _value_bids(values: CallValues, place: int, levels: int, sums: Pointer, start: int) -> None:
    for rung in range(_RUNGS):
        worth = _in_units(sums[start + rung])
        values[OTHER_CALLS + place * _RUNGS + rung] = worth if levels >> rung & 1 else NOT_MADE


@subroutine("the network of calls")
def value_calls(view: AuctionView, weights: CallWeights, values: CallValues) -> int:
    """Fill `values` with the worth of each call by its `Bid.index`, from plain or compiled code:
    43, or 63 with no trump and all trump. Only their differences mean anything."""
    has_all, wants_all = view.rules.has_all_contracts, len(values) == _CALLS
    if len(weights) != SIZE_OF_BOTH or not (wants_all or len(values) == _SUIT_CALLS):
        raise ValueError
    table, sums = pointer_to(weights[SIZE if has_all else 0 :]), _new_sums(0)
    for unit in range(_SUMS):
        sums[unit] = 0
    for index in range(facts.COMMON_FACTS):
        _add_row(sums, _COMMON, table, facts.common_row(view, index))
    every_level = facts.every_level_bid(view)
    _add_suits(sums, table, view, every_level)
    if has_all:
        _add_no_suit(sums, pointer_to(weights[2 * SIZE :]), view, every_level)
    _pass_through_layers(sums, table, has_all)

    for call in range(OTHER_CALLS):
        shares = sums[call] + sums[_LAST + call] + sums[2 * _LAST + call] + sums[3 * _LAST + call]
        values[call] = _in_units(shares >> 2)
    if not view.may_call(DOUBLE):
        values[DOUBLE.index] = NOT_MADE
    if not view.may_call(REDOUBLE):
        values[REDOUBLE.index] = NOT_MADE
    for suit in SUITS:
        start = suit.index * _LAST + OTHER_CALLS
        _value_bids(values, suit.index, facts.natural_levels(view, suit), sums, start)
    for at in range(len(_NO_SUIT) if wants_all else 0):
        levels = facts.natural_no_suit_levels(view, _NO_SUIT[at]) if has_all else 0
        _value_bids(values, 4 + at, levels, sums, 4 * _LAST + at * _RUNGS)
    return 0
