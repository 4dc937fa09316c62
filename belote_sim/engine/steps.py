"""The game's steps as the engine takes them: in every lane, where they apply."""

from collections.abc import Callable

from belote_sim.engine import keys
from belote_sim.engine.block import BOTH_TEAMS, FAULTY, Lane, every_lane
from belote_sim.game import bits, pack
from belote_sim.game.deal import BIDDING, PLAYING, TURNS
from belote_sim.native.words import FULL, no, one_of_four, where

NO_CONTRACT = 4 * TURNS
NO_ANSWER = FULL  # stands for a strategy's failure; it is neither a card nor a suit


def _team_is_asked(lane: Lane) -> bool:
    return (lane.asked_team == BOTH_TEAMS) | (lane.turn & 1 == lane.asked_team)


def is_asked_to_bid(lane: Lane, second_round: bool) -> bool:
    return (lane.phase == BIDDING) & _team_is_asked(lane) & ((lane.passes >= 4) == second_round)


def _is_to_play(lane: Lane) -> bool:
    return (lane.phase == PLAYING) & _team_is_asked(lane) & (lane.trick_size != 4)


def is_asked_to_play(lane: Lane, following: bool) -> bool:
    return _is_to_play(lane) & ((lane.trick_size != 0) == following)


@every_lane
def shuffle(lane: Lane) -> None:
    lane.shuffle(lane.seed, lane.series, lane.number)


@every_lane
def impose_cards(lane: Lane) -> None:
    position, hand, face_up = lane.known
    with_hand = pack.with_cards_at(lane.pack, position, hand, 5)
    lane.pack = pack.with_cards_at(with_hand, pack.FACE_UP, face_up, 1)


@every_lane
def open_bidding(lane: Lane) -> None:
    lane.open_bidding()
    lane.first_takes = [NO_CONTRACT] * 2
    lane.polled = 0


def _contract(passes: int, suit: int) -> int:
    return where(suit, 4 * passes + bits.suit_index(suit), NO_CONTRACT)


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
        take = _contract(lane.passes, lane.answer)
        lane.first_takes = [
            where((lane.turn & 1 == team) & (first == NO_CONTRACT), take, first)
            for team, first in enumerate(lane.first_takes)
        ]
        lane.polled = lane.polled | bits.suit_index(lane.answer) << 4 * (lane.passes & 7)
        lane.bid(0)

    _take_bid(lane, note)


@every_lane
def note_contract(lane: Lane) -> None:
    lane.contract = _contract(lane.passes, lane.trumps)


@every_lane
def impose_contract(lane: Lane) -> None:
    """Skip to the one take that gives this lane's contract."""

    def take(lane: Lane) -> None:
        lane.passes = lane.contract >> 2
        lane.turn = (lane.forehand + lane.passes) & 3
        lane.bid(one_of_four(lane.contract, bits.SUIT_CARDS))

    lane.only_if(lane.phase == BIDDING, take)


@every_lane
def open_play(lane: Lane) -> None:
    lane.deal_the_stock()
    turn = lane.turn
    lane.open_play()
    lane.turn = where(lane.phase == PLAYING, lane.turn, turn)


@every_lane
def declare(lane: Lane) -> None:
    lane.declare()


@every_lane
def show_declarations(lane: Lane) -> None:
    lane.only_if(lane.phase == PLAYING, Lane.show_declarations)


@every_lane
def take_cards(lane: Lane) -> None:
    asked = _is_to_play(lane)
    legal = (lane.answer & lane.legal == lane.answer) & (lane.answer != 0)
    lane.only_if(asked & legal, lambda lane: lane.play(lane.answer))
    lane.phase = where(asked & no(legal), FAULTY, lane.phase)


@every_lane
def finish_trick(lane: Lane) -> None:
    lane.only_if(lane.phase == PLAYING, Lane.finish_trick)


@every_lane
def settle(lane: Lane) -> None:
    lane.settle()
    lane.score_key = keys.score_key(lane)
    lane.play_key = keys.play_key(lane)
    lane.take_key = keys.take_key(lane)
