"""A turn to speak, and a match score, as people describe them."""

import re
from typing import NamedTuple

from belote_sim.errors import InputError, quoted
from belote_sim.game import bits, scoring, starts
from belote_sim.game.contree import CONTREE
from belote_sim.game.deal import Deal, Phase
from belote_sim.game.rules import MAX_TARGET
from belote_sim.notation.records import card_list, check_distinct, parse_bids
from belote_sim.notation.replay import make_bids
from belote_sim.notation.rules import Rules
from belote_sim.notation.spelling import parse_whole, plain_letters

_NAMES = {
    1: ("FOREHAND", "FIRST", "PREMIER"),
    2: ("SECOND", "DEUXIEME"),
    3: ("THIRD", "TROISIEME"),
    4: ("DEALER", "FOURTH", "DONNEUR"),
}
_POSITIONS = {name: position for position, names in _NAMES.items() for name in names}


class TurnToSpeak(NamedTuple):
    """What the seat to speak knows. That seat is taken to be N."""

    five: int
    face_up: int
    passes: int

    @property
    def dealer(self) -> int:
        return (-1 - self.passes) & 3

    @property
    def position(self) -> int:
        """1 for the forehand."""
        return self.passes % 4 + 1

    @property
    def round(self) -> int:
        return self.passes // 4 + 1


def parse_table_position(position: object) -> int:
    """1 to 4, from that number or a name such as `forehand`."""
    if isinstance(position, str) and (name := plain_letters(position)).isalpha():
        if name not in _POSITIONS:
            raise InputError(
                "position must be from 1 to 4, or forehand, second, third or dealer, "
                f"not {quoted(position)}."
            )
        return _POSITIONS[name]
    return parse_whole(position, "position", 1, 4)


def parse_turn(hand: object, face_up: object, position: object, round: object) -> TurnToSpeak:
    five, turned = card_list(hand, "the hand", 5), card_list(face_up, "the face-up card", 1)
    check_distinct({"the hand": five, "the face-up card": turned})
    seats_before = parse_table_position(position) - 1
    rounds_before = parse_whole(round, "round", 1, 2) - 1
    return TurnToSpeak(sum(five), turned[0], 4 * rounds_before + seats_before)


def parse_score(score: object, rules: Rules) -> tuple[int, int]:
    """`OURS-THEIRS`, or a pair of numbers, for a match that is not over."""
    parts = re.split(r"\s*[-–:,/]\s*|\s+", score.strip()) if isinstance(score, str) else score
    if not isinstance(parts, list | tuple) or len(parts) != 2:
        raise InputError(f"Write the score as OURS-THEIRS, such as 420-380, not {quoted(score)}.")
    ours, theirs = (parse_whole(part, "A match score", 0, 2 * MAX_TARGET) for part in parts)
    if rules.packed.length:
        raise InputError(
            f"In a match of length={rules.packed.length}, a score does not tell how many deals "
            "are left. Leave out the score, or play to a target."
        )
    if scoring.match_ends(rules.packed, ours, theirs, False):
        raise InputError(past_the_target((ours, theirs), rules))
    return ours, theirs


def auction_position(rules: Rules, hand: object, bids: object, score: object = None) -> Deal:
    """A deal of Contrée in which N is to speak after these calls. Only N's view means anything."""
    if rules.auction is not CONTREE:
        raise InputError(f"Calls with levels need the rules contree or coinche, not {rules}.")
    cards, made = card_list(hand, "the hand", CONTREE.first_cards), parse_bids(bids, CONTREE)
    check_distinct({"the hand": cards})
    others = [card for card in bits.CARDS if card not in cards]
    hands = [sum(cards), *(sum(others[seat::3]) for seat in range(3))]
    deal = starts.dealt(rules.packed, (-1 - len(made)) & 3, hands, 0, [])
    if score is not None:
        deal.match_score = list(parse_score(score, rules))
    make_bids(deal, made)
    if deal.phase != Phase.BIDDING:
        raise InputError("These calls end the auction, so nobody is to speak.")
    return deal


def past_the_target(score: tuple[int, int], rules: Rules) -> str:
    return (
        f"At {score[0]}-{score[1]} a match to {rules.packed.target} is over, or past its target. "
        f"If you play to more, say so in the rules, as in {rules.preset}:target="
        f"{(max(score) // 500 + 1) * 500}."
    )
