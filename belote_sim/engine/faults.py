"""Says which strategy failed, on which deal, and how."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from belote_sim.engine.block import FAULTY, ROW, Lane, read_lanes
from belote_sim.engine.compiling import protocol_of
from belote_sim.engine.seats import Seat
from belote_sim.engine.steps import NO_ANSWER
from belote_sim.errors import StrategyError
from belote_sim.game import chance
from belote_sim.game.notation import SEATS, show_cards, show_suit
from belote_sim.game.records import record_of
from belote_sim.game.replay import why_illegal_bid, why_illegal_card
from belote_sim.game.rules import Rules
from belote_sim.strategy.views import bid_view, play_view


def fault_in(
    block: NDArray[np.uint32],
    rules: Rules,
    seed: int,
    bidders: Sequence[Seat],
    players: Sequence[Seat],
) -> StrategyError:
    """The error for the first faulty lane of a block."""
    index = int(np.argmax(block[ROW["phase"]] == FAULTY))
    lane = read_lanes(block, index)
    bidding = not lane.trumps
    seat = (bidders if bidding else players)[-(lane.turn & 1)]  # a polled bidder sits alone
    case = lane.passes >= 4 if bidding else lane.trick_size != 0
    if bidding:
        speaker = bid_view(lane, case)
        position = f"round {speaker.round}, with {speaker.hand} and {speaker.face_up} face up"
    else:
        actor = play_view(lane, case)
        position = (
            f"trick {actor.trick_number}, with {actor.hand}, {actor.trick} on the table "
            f"and {show_suit(lane.trumps)} as trumps"
        )
    if lane.answer == NO_ANSWER:
        what = seat.failure(index, protocol_of(seat.strategy).view_of(lane, case))
    elif bidding:
        what = f"made an illegal bid: {why_illegal_bid(lane, lane.answer)}"
    elif lane.answer:
        what = f"played {show_cards(lane.answer)}: {why_illegal_card(lane, lane.answer)}"
    else:
        what = "played NO_CARD, which `lowest`, `highest` and `pick` give for an empty set."
    return StrategyError(
        f"The {seat.strategy.role} {seat.strategy} {what}\n"
        f"This was {_deal_name(lane)} of seed {seed}, as {SEATS[lane.turn]} in {position}.\n"
        f"The deal so far, for `belote-sim replay`:\n{record_of(lane, rules).to_line()}"
    )


def _deal_name(lane: Lane) -> str:
    number = lane.number[0] | lane.number[1] << 32
    if lane.series >= chance.MATCH:
        return f"deal {lane.series - chance.MATCH} of match {number}"
    return f"{'fresh ' if lane.series == chance.FRESH else ''}deal {number}"
