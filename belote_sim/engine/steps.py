"""The game's steps as the engine takes them: in every lane, where they apply."""

from collections.abc import Callable

from belote_sim.engine import keys
from belote_sim.engine.block import FAULTY, Lane, by_phase, every_lane
from belote_sim.game import bits, chance, pack
from belote_sim.game.contract import PASSED_CODE, Contract
from belote_sim.game.deal import AUTOMATIC_STEPS, Phase
from belote_sim.native.words import FULL, no, where

NO_ANSWER = FULL  # stands for a strategy's failure; it is neither a card nor a suit


def _is_asked(lane: Lane, phase: Phase) -> bool:
    return (lane.phase == phase.value) & (lane.turn & lane.asked_bits == lane.asked_seat)


def is_asked_to_bid(lane: Lane, second_round: bool) -> bool:
    return _is_asked(lane, Phase.BIDDING) & ((lane.passes >= 4) == second_round)


def is_asked_to_play(lane: Lane, following: bool) -> bool:
    return _is_asked(lane, Phase.PLAYING) & ((lane.trick_size != 0) == following)


@every_lane
def shuffle(lane: Lane) -> None:
    lane.shuffle(lane.seed, lane.series, lane.number)


@every_lane
def give_streams(lane: Lane) -> None:
    lane.streams = chance.seat_streams(lane.seed, lane.series, lane.number)


@every_lane
def impose_cards(lane: Lane) -> None:
    position, hand, face_up = lane.known
    with_hand = pack.with_cards_at(lane.pack, position, hand, 5)
    lane.pack = pack.with_cards_at(with_hand, pack.FACE_UP, face_up, 1)


@every_lane
def open_bidding(lane: Lane) -> None:
    lane.open_bidding()
    lane.first_takes = [PASSED_CODE] * 2
    lane.polled = 0


def _take_bid(lane: Lane, step: Callable[[Lane], None]) -> None:
    asked = is_asked_to_bid(lane, lane.second_case != 0)
    legal = lane.may_bid(lane.answer) & (lane.answer != NO_ANSWER)
    lane.only_if(asked & legal, step)
    lane.phase = where(asked & no(legal), FAULTY, lane.phase)


@every_lane
def take_bids(lane: Lane) -> None:
    _take_bid(lane, lambda lane: lane.bid(lane.answer))


@every_lane
def poll_bids(lane: Lane) -> None:
    """Note the bid, and each team's first take, but go on as if it had passed."""

    def note(lane: Lane) -> None:
        take = Contract(lane.passes, lane.answer).code
        lane.first_takes = [
            where((lane.turn & 1 == team) & (first == PASSED_CODE), take, first)
            for team, first in enumerate(lane.first_takes)
        ]
        lane.polled = lane.polled | bits.suit_index(lane.answer) << 4 * (lane.passes & 7)
        lane.bid(0)

    _take_bid(lane, note)


@every_lane
def note_contract(lane: Lane) -> None:
    lane.contract_code = lane.contract.code


@every_lane
def impose_contract(lane: Lane) -> None:
    contract = Contract.from_code(lane.contract_code)
    lane.only_if(lane.phase == Phase.BIDDING.value, lambda lane: lane.skip_to(contract))


@every_lane
def take_cards(lane: Lane) -> None:
    asked = _is_asked(lane, Phase.PLAYING)
    legal = (lane.answer & lane.legal == lane.answer) & (lane.answer != 0)
    lane.only_if(asked & legal, lambda lane: lane.play(lane.answer))
    lane.phase = where(asked & no(legal), FAULTY, lane.phase)


def _where_due(phase: Phase) -> Callable[[Lane], None]:
    return lambda lane: lane.only_if(lane.phase == phase.value, AUTOMATIC_STEPS[phase])


automatic_step = by_phase({phase: _where_due(phase) for phase in AUTOMATIC_STEPS})


@every_lane
def note_keys(lane: Lane) -> None:
    lane.score_key = keys.score_key(lane)
    lane.play_key = keys.play_key(lane)
    lane.take_key = keys.take_key(lane)
