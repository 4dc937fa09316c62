"""The game's steps as the engine takes them: in every lane, where they apply."""

from enum import IntEnum, auto
from functools import cache, partial

from belote_sim.engine import keys, polling
from belote_sim.engine.block import FAULTY, Lane
from belote_sim.engine.stepping import LaneStep, Steps
from belote_sim.game import chance
from belote_sim.game.auction import Auction
from belote_sim.game.auctions import auction_of
from belote_sim.game.deal import AUTOMATIC_STEPS, Phase
from belote_sim.game.denominations import only_a_suit
from belote_sim.game.face_up import FACE_UP, in_second_round
from belote_sim.game.rules import ALL_CONTRACTS, DEPARTURES_IN_PLAY, PRESETS, PackedRules, packed
from belote_sim.game.scoring import TRICKS
from belote_sim.native.values import words_of
from belote_sim.native.words import FULL, where

NO_ANSWER = FULL  # stands for a strategy's failure; it is neither a card nor a suit


class Step(IntEnum):
    """The index of each step in what `steps_for` gives."""

    SHUFFLE = 0
    GIVE_STREAMS = 1
    OPEN_BIDDING = 2
    TAKE_BIDS = 3
    NOTE_KEYS = 4
    ANY_CARD = 5
    RESUME_BIDDING = 6
    LEAD = 7  # and after it, the other three cards of a trick
    LAST_TRICK = 11
    AUTOMATIC = 12  # plus the phase
    # Only the face-up auction has these.
    IMPOSE_CARDS = AUTOMATIC + len(Phase)
    OPEN_POLL = auto()
    POLL_BIDS = auto()
    OPEN_REPLY = auto()
    TAKE_REPLY = auto()
    NOTE_CONTRACT = auto()
    IMPOSE_CONTRACT = auto()
    FORCE_TAKE = auto()


def _why_not_asked(lane: Lane, phase: Phase) -> int:
    """0 if it is. Words are joined in fewer instructions than conditions."""
    return lane.phase ^ phase.value | lane.turn & lane.asked_bits ^ lane.asked_seat


def _is_asked(lane: Lane, phase: Phase) -> bool:
    return _why_not_asked(lane, phase) == 0


def is_asked_to_bid(lane: Lane, second_round: bool) -> bool:
    return _is_asked(lane, Phase.BIDDING) & (in_second_round(lane) == second_round)


def is_asked_to_play(lane: Lane, following: bool) -> bool:
    return _is_asked(lane, Phase.PLAYING) & ((lane.trick_size != 0) == following)


def _shuffle(auction: Auction, lane: Lane) -> None:
    streams = lane.streams  # they are a step of their own, since few strategies draw
    auction.shuffle(lane, lane.seed, lane.series, lane.number)
    lane.streams = streams


def _give_streams(lane: Lane) -> None:
    lane.streams = chance.seat_streams(lane.seed, lane.series, lane.number)


def _resume_bidding(lane: Lane) -> None:
    lane.clear_the_play()
    lane.phase = Phase.BIDDING


def _move(lane: Lane, asked: bool, moves: bool, step: LaneStep) -> None:
    lane.phase = where(asked, FAULTY, lane.phase)  # unless the step is taken, and names the next
    lane.only_if(moves, step)


def _take_bid(auction: Auction, step: LaneStep, lane: Lane) -> None:
    # As words: a condition that is the same in all lanes would be kept narrow, at a cost.
    asked = _is_asked(lane, Phase.BIDDING) & (lane.passes >> 2 == lane.second_case)
    legal = auction.allows(lane, lane.answer) & (lane.answer != NO_ANSWER)
    _move(lane, asked, asked & legal, step)


def _why_illegal(lane: Lane) -> int:
    """0 for a legal card."""
    return lane.answer & ~lane.legal | where(lane.answer, 0, FULL)


def _any_card(lane: Lane) -> None:
    asked = _is_asked(lane, Phase.PLAYING)
    _move(lane, asked, asked & (_why_illegal(lane) == 0), lambda lane: lane.play(lane.answer))


def _play_after(trick_size: int, duties: int | None, card: int, lane: Lane) -> None:
    """The card that follows so many others. Knowing that, and if they are given the bits of the
    rules that say which cards are legal, LLVM folds much of the step away."""
    ruled_out, lane.trick_size = lane.ruled_out, trick_size
    rules = settings, target = lane.packed_rules
    if duties is not None:
        lane.packed_rules = [settings & ~DEPARTURES_IN_PLAY | duties, target]
    if trick_size == 0:
        lane.winner = lane.turn
        lane.clear_the_trick()
    elif trick_size == 1:
        lane.winner = (lane.turn - 1) & 3
    lane.play(card)
    if lane.phase == Phase.GATHERING_THE_TRICK:
        lane.gather_the_trick()
    lane.packed_rules = rules
    if trick_size == 0:  # a lead rules nothing out
        lane.ruled_out = ruled_out


def _card_after(trick_size: int, duties: int | None, lane: Lane) -> None:
    not_asked = _why_not_asked(lane, Phase.PLAYING) | lane.trick_size ^ trick_size
    asked, moves = not_asked == 0, lane.expecting(not_asked | _why_illegal(lane) == 0)
    _move(lane, asked, moves, partial(_play_after, trick_size, duties, lane.answer))


def _last_trick(duties: int | None, lane: Lane) -> None:
    """Each seat has one card left, so nobody need be asked."""

    def play(lane: Lane) -> None:
        ruled_out, lane.tricks_done = lane.ruled_out, TRICKS - 1
        for size in range(4):
            _play_after(size, duties, lane.hand(lane.turn), lane)
        lane.ruled_out = ruled_out  # there is nothing left to hold

    lane.only_if(lane.phase == Phase.PLAYING.value, play)


def _where_due(auction: Auction, phase: Phase, lane: Lane) -> None:
    if step := auction.pick_up if phase == Phase.PICKING_UP else AUTOMATIC_STEPS.get(phase):
        lane.only_if(lane.phase == phase.value, step)


def _note_keys(auction: Auction, suits_only: bool, lane: Lane) -> None:
    if not suits_only:
        lane.kind_key = keys.kind_key(lane)
    lane.score_key = keys.score_key(lane)
    lane.play_key = keys.play_key(lane)
    if auction is FACE_UP:
        lane.take_key = keys.take_key(lane)
    else:
        lane.take_key, lane.double_key = keys.bid_key(lane), keys.double_key(lane)


def _without(unused: tuple[str, ...], step: LaneStep, lane: Lane) -> None:
    """Take a step with some fields as they begin, so that it neither loads nor stores them."""
    kept = {name: getattr(lane, name) for name in unused}
    vars(lane).update({name: getattr(Lane(), name) for name in unused})
    step(lane)
    vars(lane).update(kept)


def keep_to_suits(lane: Lane) -> None:
    """Change nothing under `contracts=suits`, but let LLVM drop the code for the other two."""
    settings, target = lane.packed_rules
    lane.packed_rules, lane.trumps = [settings & ~ALL_CONTRACTS, target], only_a_suit(lane.trumps)


def _with_suits_only(step: LaneStep, lane: Lane) -> None:
    rules, trumps = lane.packed_rules, lane.trumps
    keep_to_suits(lane)
    suit = lane.trumps
    step(lane)
    lane.packed_rules, lane.trumps = rules, trumps if lane.trumps is suit else lane.trumps


@cache
def _steps(auction: Auction, duties: int | None, suits_only: bool = True) -> Steps:
    steps: list[LaneStep] = [
        *(partial(_shuffle, auction), _give_streams, auction.open),
        partial(_take_bid, auction, lambda lane: auction.take(lane, lane.answer)),
        *(partial(_note_keys, auction, suits_only), _any_card, _resume_bidding),
        *(partial(_card_after, size, duties) for size in range(4)),
        partial(_last_trick, duties),
        *(partial(_where_due, auction, phase) for phase in Phase),
    ]
    if auction is FACE_UP:
        poll_bids = partial(_take_bid, auction, polling.note_bid)
        steps += polling.impose_cards, polling.open_poll, poll_bids
        steps += polling.open_reply, partial(_take_bid, auction, polling.note_reply)
        steps += polling.note_contract, polling.impose_contract, polling.force_take
    if suits_only:
        steps = [partial(_with_suits_only, step) for step in steps]
    title = f"the {'rarer ' if duties is None else ''}rules of {auction.title}"
    return Steps(title, [partial(_without, auction.unused, step) for step in steps])


def _duties_of(rules: PackedRules) -> int:
    return words_of(rules)[0] & DEPARTURES_IN_PLAY


# Those of the first preset that has each auction.
_USUAL_DUTIES = {
    str(options["auction"]): _duties_of(packed(options)) for options in reversed(PRESETS.values())
}


def usual_steps(auction: Auction) -> Steps:
    return _steps(auction, _USUAL_DUTIES[auction.name])


def steps_for(rules: PackedRules) -> Steps:
    """The auction and the contracts are chosen here, before tracing, so that no game pays for
    another."""
    auction = auction_of(rules)
    if rules.has_all_contracts:
        return _steps(auction, None, suits_only=False)
    is_usual = _duties_of(rules) == _USUAL_DUTIES[auction.name]
    return usual_steps(auction) if is_usual else _steps(auction, None)
