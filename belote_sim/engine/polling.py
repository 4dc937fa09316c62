"""Shortcuts of the face-up auction alone, as steps of the engine.

Its first take ends it, so a bidder can be *polled*: asked at all eight turns, as if all before had
passed. And a whole auction is told by the `take_code` of that take.

Against a team that has been polled, a bidder *replies*: it is asked only at its own turns, and only
until that team would take.
"""

from belote_sim.engine.block import Lane
from belote_sim.game import denominations, pack
from belote_sim.game.auction import PASS
from belote_sim.game.deal import Phase
from belote_sim.game.face_up import FACE_UP, PASSED_CODE, TURNS, code_of, take_code
from belote_sim.native.words import where

TO_REPLY = PASSED_CODE + 1  # in `first_takes`, for the team that is yet to be asked
_LATER_TURNS_PASS = sum(denominations.index_of(PASS) << 4 * turn for turn in range(1, TURNS))


def impose_cards(lane: Lane) -> None:
    position, hand, face_up = lane.known
    with_hand = pack.with_cards_at(lane.pack, position, hand, FACE_UP.first_cards)
    lane.pack = pack.with_cards_at(with_hand, pack.FACE_UP, face_up, 1)


def open_poll(lane: Lane) -> None:
    lane.first_takes, lane.polled = [PASSED_CODE] * 2, 0


def note_bid(lane: Lane) -> None:
    """Note the bid, and each team's first take, but go on as if it had passed."""
    take = code_of(lane.passes, lane.answer)
    lane.first_takes = [
        where((lane.turn & 1 == team) & (first == PASSED_CODE), take, first)
        for team, first in enumerate(lane.first_takes)
    ]
    lane.polled = lane.polled | denominations.index_of(lane.answer) << 4 * (lane.passes & 7)
    FACE_UP.take(lane, PASS)


def open_reply(lane: Lane) -> None:
    ns, ew = lane.first_takes
    lane.contract_code = where(ns == TO_REPLY, ew, ns)
    _go_to_turn(lane, (lane.forehand ^ where(ns == TO_REPLY, 0, 1)) & 1)


def note_reply(lane: Lane) -> None:
    lane.contract_code = where(lane.answer, code_of(lane.passes, lane.answer), lane.contract_code)
    _go_to_turn(lane, lane.passes + 2)


def _go_to_turn(lane: Lane, passes: int) -> None:
    """Unless the auction is over by then."""
    lane.passes, lane.turn = passes, (lane.forehand + passes) & 3
    comes = (passes < TURNS) & (take_code(passes, 0) < lane.contract_code)
    lane.phase = where(comes, Phase.BIDDING.value, Phase.OVER.value)


def force_take(lane: Lane) -> None:
    """Before anybody is asked or polled. It counts as both teams' first, so none replies to it."""
    call = FACE_UP.forced_call(lane)

    def take(lane: Lane) -> None:
        lane.first_takes = [code_of(0, call)] * 2
        lane.polled = _LATER_TURNS_PASS | denominations.index_of(call)
        FACE_UP.take(lane, call)

    is_due = (lane.phase == Phase.BIDDING.value) & (lane.turn & lane.asked_bits == lane.asked_seat)
    lane.only_if(is_due & (call != 0), take)


def note_contract(lane: Lane) -> None:
    lane.contract_code = code_of(lane.passes, lane.trumps)


def impose_contract(lane: Lane) -> None:
    is_due = lane.phase == Phase.BIDDING.value
    lane.only_if(is_due, lambda lane: FACE_UP.skip_to(lane, lane.contract_code))
