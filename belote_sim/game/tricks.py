"""What may be played to a trick, and what a played card gives away. Branch-free."""

from typing import NamedTuple

from belote_sim.game.rules import PackedRules
from belote_sim.native.words import no, where


class Duty(NamedTuple):
    """A player who holds one of `if_holding` must play one of `must_play`."""

    rule: str
    if_holding: int
    must_play: int


def duties(
    rules: PackedRules, trumps: int, led: int, best: int, beating: int, partner_wins: bool
) -> list[Duty]:
    """A follower's duties, of which the first that applies decides.

    `led` is the suit led, `best` the card that is winning, and `beating` what would beat it.
    `trumps` are those of this trick: see `denominations.trumps_of_trick`.
    """
    higher_trumps = beating & trumps
    trumped = best & trumps != 0
    rises = (led & trumps != 0) & (rules.rise_over_partner | no(partner_wins))
    overtrumps = trumped & no(partner_wins)
    gives_trump = where(trumped, rules.must_undertrump, rules.must_ruff) & no(partner_wins)
    to_beat, to_trump = where(rises, beating, 0), where(gives_trump, trumps, 0)
    over = where(overtrumps, higher_trumps, 0)
    return [
        Duty("beat the best trump when trumps are led", to_beat, to_beat),
        Duty("follow suit", led, led),
        Duty("trump over an opponent's trump", over, where(rules.must_overtrump, over, trumps)),
        Duty("play a trump when an opponent is winning", to_trump, to_trump),
    ]


def legal_cards(hand: int, owed: list[Duty]) -> int:
    """The cards of a follower's hand that the duties allow."""
    allowed = hand
    for duty in reversed(owed):
        allowed = where(hand & duty.if_holding, duty.must_play, allowed)
    return hand & allowed


def ruled_out_by(card: int, owed: list[Duty]) -> int:
    """The cards that a follower cannot hold, having legally played `card`."""
    lacking = 0
    for duty in reversed(owed):
        shirked = where(card & duty.must_play, 0, duty.if_holding)
        lacking = where(card & duty.if_holding, 0, shirked | lacking)
    return lacking
