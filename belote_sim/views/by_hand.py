"""Views of positions that people describe, as they do to `advise` and `suggest`."""

from collections.abc import Callable, Sequence

from belote_sim.errors import InputError
from belote_sim.game import bits, scoring, starts
from belote_sim.game.deal import Deal
from belote_sim.notation.bidding import parse_score, parse_turn
from belote_sim.notation.direction import Differ, read_remembered
from belote_sim.notation.positions import (
    opening_keys,
    parse_announced,
    parse_opening,
    parse_shown,
    seen_from_one_seat,
)
from belote_sim.notation.records import card_list
from belote_sim.notation.replay import forced_take_refusal
from belote_sim.notation.rules import Rules


def bidding_position(
    rules: Rules,
    hand: str,
    face_up: str,
    position: int | str,
    round: int | str,
    score: str | tuple[int, int] | None,
) -> Deal:
    """A deal in which N is to speak. Only N's view of it means anything."""
    turn = parse_turn(hand, face_up, position, round)
    others = [card for card in bits.CARDS if not card & (turn.five | turn.face_up)]
    fives = [turn.five, *(sum(others[start : start + 5]) for start in (0, 5, 10))]
    deal = starts.dealt(rules.packed, turn.dealer, fives, turn.face_up, others[15:])
    if score is not None:
        deal.match_score = list(parse_score(score, rules))
    if turn.passes and rules.auction.forced_call(deal):
        raise forced_take_refusal(rules, turn.face_up)
    for _ in range(turn.passes):
        rules.auction.advance(deal, 0)
    return deal


def views_differ(one: Deal, other: Deal) -> bool:
    """Whether the seat to play knows anything else in one than in the other, but seats' names."""

    def from_the_dealer(deal: Deal) -> list[object]:
        seats = [(deal.dealer + step) & 3 for step in range(4)]
        return [deal.belotes, *((seat == deal.taker, deal.dealt_to(seat)) for seat in seats)]

    return from_the_dealer(one) != from_the_dealer(other)


def playing_position(
    rules: Rules,
    some_world_fits: Callable[[Deal], bool],
    *,
    hand: str,
    dealer: str,
    taker: str | None,
    trumps: str | None,
    face_up: str | None,
    bids: str | Sequence[str] | None = None,
    play: str,
    belote: str | None,
    declared: str | Sequence[str],
    differ: Differ[Deal] = views_differ,
) -> Deal:
    """The deal as the seat to play knows it. Only that seat's view of it means anything."""
    given = {"dealer": dealer, "taker": taker, "trumps": trumps, "face_up": face_up}
    given["bids"] = bids if bids is None or isinstance(bids, str) else " ".join(bids)
    if missing := [key for key in opening_keys({}, rules) if not given[key]]:
        raise InputError(f"Under the rules {rules}, a position needs {' and '.join(missing)}.")
    cards, played = card_list(hand, "the hand"), card_list(play, "the play")
    if len(played) >= 4 * scoring.TRICKS:
        raise InputError("All 32 cards are played already.")

    def read(rules: Rules) -> Deal:
        opening, shown = parse_opening(given, rules), parse_shown(declared, rules.seating)
        announced = parse_announced(belote and str(belote), opening, played)
        deal = seen_from_one_seat(opening, cards, played, announced, shown)
        if not some_world_fits(deal):
            raise InputError(
                "No deal fits that play: what the other seats have shown to lack leaves some card "
                "with nobody to hold it. Check the order of the cards, "
                "and give any belote and declarations."
            )
        return deal

    declarations = [declared] if isinstance(declared, str) else declared
    seats = dealer, taker, belote, *(str(text).partition("=")[0] for text in declarations)
    return read_remembered(read, rules, seats, differ)
