"""Reads what is asked, in the terms of either auction."""

import re

from belote_sim.errors import InputError
from belote_sim.fields import JsonObject
from belote_sim.game.contree import CONTREE
from belote_sim.game.face_up import forces_a_take
from belote_sim.notation import cards as notation
from belote_sim.notation.bidding import TurnToSpeak, auction_position, parse_table_position
from belote_sim.notation.calls import write_call
from belote_sim.notation.records import card_list, check_distinct, word_list
from belote_sim.notation.replay import forced_take_refusal, legal_calls
from belote_sim.notation.rules import Rules
from belote_sim.notation.spelling import parse_count, parse_whole
from belote_sim.studies.advise import Advise
from belote_sim.studies.shared.advice.at_score import read_score
from belote_sim.studies.shared.advice.bid_choice import FIRST_CARDS, BidQuestion
from belote_sim.studies.shared.advice.call_choice import CallQuestion

_DEALS, _CONTREE_DEALS, _CONTREE_DEALS_AT_A_SCORE = 120_000, 16_000, 4_000
_RAREST = 2000  # deals dealt for each that fits the passes, at most
_LEFT_TO_CHANCE = re.compile(r"\?(?![^\s;|/?])")  # a ? before a separator, another ? or the end


def _deals(request: Advise, usual: int) -> int:
    return usual if request.deals is None else parse_count(request.deals, "deals")


def face_up_question(request: Advise, rules: Rules) -> tuple[BidQuestion, JsonObject]:
    """With the run's arguments for it. Its turn's `five` lacks the cards left to chance."""
    if request.bids is not None:
        raise InputError(
            "--bids is for Contrée: add --rules contree. In the face-up game, --position and "
            "--round tell who has passed."
        )
    if request.face_up is None:
        raise InputError(
            "Name the card that is turned up with --face-up. For Contrée, add --rules contree."
        )
    named, unknown = _LEFT_TO_CHANCE.subn(" ", " ".join(word_list(request.hand, "the hand")))
    cards, turned = card_list(named, "the hand"), card_list(request.face_up, "the face-up card", 1)
    if len(cards) + unknown != FIRST_CARDS:
        raise InputError(
            f"the hand has {len(cards) + unknown} cards, but must have {FIRST_CARDS}. "
            "Write ? for a card that is left to chance."
        )
    check_distinct({"the hand": cards, "the face-up card": turned})
    if forces_a_take(rules.packed, turned[0]):
        raise forced_take_refusal(rules, turned[0])
    seats_before = parse_table_position(request.position) - 1
    rounds_before = parse_whole(request.round, "round", 1, 2) - 1
    turn = TurnToSpeak(sum(cards), turned[0], 4 * rounds_before + seats_before)
    return BidQuestion(turn, _deals(request, _DEALS), read_score(request.score, rules), _RAREST), {
        "hand": " ".join([*notation.write_cards(turn.five).split(), *["?"] * unknown]),
        "face_up": notation.write_card(turn.face_up),
        "position": turn.position,
        "round": turn.round,
    }


def contree_question(request: Advise, rules: Rules) -> tuple[CallQuestion, JsonObject]:
    """With the run's arguments for it. A position without calls says that those before passed."""
    unfit = {
        "--face-up": request.face_up is not None,
        "--round": parse_whole(request.round, "round", 1, 2) != 1,
        "--given": bool(request.given),
        "? in the hand": bool(
            _LEFT_TO_CHANCE.search(" ".join(word_list(request.hand, "the hand")))
        ),
    }
    if named := [name for name, is_given in unfit.items() if is_given]:
        raise InputError(
            f"In Contrée, advise takes no {named[0]}. Give your eight cards, and the calls so far "
            'as in --bids "80H pass".'
        )
    position, score = parse_table_position(request.position), read_score(request.score, rules)
    bids = ["pass"] * (position - 1) if request.bids is None else request.bids
    deal = auction_position(rules, request.hand, bids, score)
    if position not in (1, seated := deal.position_of(0) + 1):
        raise InputError(f"After these calls, position {seated} speaks, not {position}.")
    if len(legal_calls(deal)) == 1:
        raise InputError("After these calls you can only pass.")
    usual = _CONTREE_DEALS_AT_A_SCORE if score else _CONTREE_DEALS
    return CallQuestion(deal, _deals(request, usual), score), {
        "hand": notation.write_cards(deal.first_cards(0)),
        "bids": " ".join(write_call(call, CONTREE) for call in CONTREE.calls(deal)) or None,
    }
