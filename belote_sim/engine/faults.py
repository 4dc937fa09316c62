"""Says which strategy failed, on which deal, and how."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from belote_sim.engine.block import FAULTY, ROW, read_lanes
from belote_sim.engine.compiling import protocol_of
from belote_sim.engine.seats import Seat
from belote_sim.engine.steps import NO_ANSWER
from belote_sim.errors import StrategyError
from belote_sim.game import chance
from belote_sim.notation.cards import SEATS, show_cards, show_suit
from belote_sim.notation.records import record_of
from belote_sim.notation.replay import why_illegal_bid, why_illegal_card
from belote_sim.notation.rules import Rules
from belote_sim.views.seats import bid_view, play_view

_SERIES = {chance.MAIN: "", chance.FRESH: "fresh ", chance.TRAINING: "training "}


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
    number = lane.number[0] | lane.number[1] << 32
    if lane.series >= chance.MATCH:
        name = f"deal {lane.series - chance.MATCH} of match {number}"
        which = [str(lane.series - chance.MATCH), "--match", str(number)]
    else:
        name = f"{_SERIES[lane.series]}deal {number}"
        which = [str(number), *["--fresh"] * (lane.series == chance.FRESH)]
    error = StrategyError(
        f"The {seat.strategy.role} {seat.strategy} {what}\n"
        f"This was {name} of seed {seed}, as {SEATS[lane.turn]} in {position}.\n"
        f"The deal so far, for `belote-sim replay`:\n{record_of(lane, rules).to_line()}"
    )
    if len(bidders) == 2:  # else a study imposed the bids, and no plain deal is like this one
        teams = [
            "+".join(str(role[t].strategy) for role in (bidders, players) if role) for t in (0, 1)
        ]
        error.__dict__["deal_arguments"] = [
            *which,
            *teams,
            "--seed",
            str(seed),
            "--rules",
            str(rules),
        ]
    return error
