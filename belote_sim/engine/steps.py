"""The game's steps as the engine takes them: in every lane, where they apply."""

from enum import IntEnum

from belote_sim.engine import keys
from belote_sim.engine.block import FAULTY, Lane
from belote_sim.engine.stepping import LaneStep, Steps
from belote_sim.game import bits, chance, pack
from belote_sim.game.contract import PASSED_CODE, Contract
from belote_sim.game.deal import AUTOMATIC_STEPS, Phase
from belote_sim.game.rules import DEPARTURES_IN_PLAY, PackedRules
from belote_sim.native.values import words_of
from belote_sim.native.words import FULL, where

NO_ANSWER = FULL  # stands for a strategy's failure; it is neither a card nor a suit


class Step(IntEnum):
    """The index of each step in what `steps_for` gives."""

    SHUFFLE = 0
    GIVE_STREAMS = 1
    IMPOSE_CARDS = 2
    OPEN_BIDDING = 3
    TAKE_BIDS = 4
    POLL_BIDS = 5
    NOTE_CONTRACT = 6
    IMPOSE_CONTRACT = 7
    NOTE_KEYS = 8
    ANY_CARD = 9
    LEAD = 10  # and after it, the other three cards of a trick
    LEAD_UNWATCHED = 14  # the same four, if nobody reads what they rule out
    AUTOMATIC = 18  # plus the phase


def _is_asked(lane: Lane, phase: Phase) -> bool:
    return (lane.phase == phase.value) & (lane.turn & lane.asked_bits == lane.asked_seat)


def is_asked_to_bid(lane: Lane, second_round: bool) -> bool:
    return _is_asked(lane, Phase.BIDDING) & ((lane.passes >= 4) == second_round)


def is_asked_to_play(lane: Lane, following: bool) -> bool:
    return _is_asked(lane, Phase.PLAYING) & ((lane.trick_size != 0) == following)


def _shuffle(lane: Lane) -> None:
    streams = lane.streams  # they are a step of their own, since few strategies draw
    lane.shuffle(lane.seed, lane.series, lane.number)
    lane.streams = streams


def _give_streams(lane: Lane) -> None:
    lane.streams = chance.seat_streams(lane.seed, lane.series, lane.number)


def _impose_cards(lane: Lane) -> None:
    position, hand, face_up = lane.known
    with_hand = pack.with_cards_at(lane.pack, position, hand, 5)
    lane.pack = pack.with_cards_at(with_hand, pack.FACE_UP, face_up, 1)


def _open_bidding(lane: Lane) -> None:
    lane.open_bidding()
    lane.first_takes = [PASSED_CODE] * 2
    lane.polled = 0


def _move(lane: Lane, asked: bool, legal: bool, step: LaneStep) -> None:
    lane.phase = where(asked, FAULTY, lane.phase)  # unless the step is taken, and names the next
    lane.only_if(asked & legal, step)


def _take_bid(lane: Lane, step: LaneStep) -> None:
    asked = is_asked_to_bid(lane, lane.second_case != 0)
    legal = lane.may_bid(lane.answer) & (lane.answer != NO_ANSWER)
    _move(lane, asked, legal, step)


def _take_bids(lane: Lane) -> None:
    _take_bid(lane, lambda lane: lane.bid(lane.answer))


def _poll_bids(lane: Lane) -> None:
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


def _note_contract(lane: Lane) -> None:
    lane.contract_code = lane.contract.code


def _impose_contract(lane: Lane) -> None:
    contract = Contract.from_code(lane.contract_code)
    lane.only_if(lane.phase == Phase.BIDDING.value, lambda lane: lane.skip_to(contract))


def _take_card(lane: Lane, asked: bool, step: LaneStep) -> None:
    legal = (lane.answer & lane.legal == lane.answer) & (lane.answer != 0)
    _move(lane, asked, legal, step)


def _any_card(lane: Lane) -> None:
    _take_card(lane, _is_asked(lane, Phase.PLAYING), lambda lane: lane.play(lane.answer))


def _card_after(trick_size: int, is_watched: bool, may_depart: int) -> LaneStep:
    """The card that follows so many others. Knowing that, and the only bits in which the rules may
    depart from `classic`, LLVM folds much of the step away."""

    def play(lane: Lane) -> None:
        ruled_out, lane.trick_size = lane.ruled_out, trick_size
        rules = settings, target = lane.packed_rules
        lane.packed_rules = [settings & may_depart, target]
        if trick_size == 0:
            lane.winner = lane.turn
            lane.clear_the_trick()
        elif trick_size == 1:
            lane.winner = (lane.turn - 1) & 3
        lane.play(lane.answer)
        if lane.phase == Phase.GATHERING_THE_TRICK:
            lane.gather_the_trick()
        lane.packed_rules = rules
        if trick_size == 0 or not is_watched:  # a lead rules nothing out
            lane.ruled_out = ruled_out

    def step(lane: Lane) -> None:
        _take_card(lane, _is_asked(lane, Phase.PLAYING) & (lane.trick_size == trick_size), play)

    return step


def _where_due(phase: Phase) -> LaneStep:
    def step(lane: Lane) -> None:
        if phase in AUTOMATIC_STEPS:
            lane.only_if(lane.phase == phase.value, AUTOMATIC_STEPS[phase])

    return step


def _note_keys(lane: Lane) -> None:
    lane.score_key = keys.score_key(lane)
    lane.play_key = keys.play_key(lane)
    lane.take_key = keys.take_key(lane)


def _steps(title: str, may_depart: int) -> Steps:
    cards = [(size, is_watched) for is_watched in (True, False) for size in range(4)]
    return Steps(
        title,
        [
            *(_shuffle, _give_streams, _impose_cards, _open_bidding, _take_bids, _poll_bids),
            *(_note_contract, _impose_contract, _note_keys, _any_card),
            *(_card_after(size, is_watched, may_depart) for size, is_watched in cards),
            *map(_where_due, Phase),
        ],
    )


USUAL_STEPS = _steps("the rules", FULL & ~DEPARTURES_IN_PLAY)
_LENIENT_STEPS = _steps("the lenient rules", FULL)


def steps_for(rules: PackedRules) -> Steps:
    settings, _ = words_of(rules)
    return _LENIENT_STEPS if settings & DEPARTURES_IN_PLAY else USUAL_STEPS
