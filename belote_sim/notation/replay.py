"""Plays a record again, one checked move at a time."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from belote_sim.errors import InputError
from belote_sim.fields import JsonObject
from belote_sim.game import bits, calls, denominations, scoring, starts
from belote_sim.game.auctions import auction_of
from belote_sim.game.contree import CONTREE
from belote_sim.game.deal import Deal, Phase
from belote_sim.game.face_up import FACE_UP
from belote_sim.game.tricks import Duty
from belote_sim.language import marked, say
from belote_sim.notation import cards as notation
from belote_sim.notation.calls import show_call, show_standing, write_call
from belote_sim.notation.cards import show_card, show_cards, show_suit
from belote_sim.notation.records import Record, parse_record
from belote_sim.notation.rules import Rules
from belote_sim.notation.seats import TEAMS, seating_of, show_seat


class Trick(NamedTuple):
    """A finished trick. `points` are those of its cards."""

    leader: int
    cards: list[int]
    winner: int
    points: int


@dataclass
class Replay:
    """A record, and the state in which it leaves the deal."""

    record: Record
    deal: Deal
    tricks: list[Trick] = field(default_factory=list)


def state_json(deal: Deal) -> JsonObject:
    """What `replay --json` says of a deal."""
    if deal.phase == Phase.OVER:
        ew_tricks = deal.tricks_done - deal.ns_tricks
        state: dict[str, object] = {
            "outcome": scoring.OUTCOMES[deal.outcome],
            "points": by_team(deal.points),
            "tricks": by_team([deal.ns_tricks, ew_tricks]),
            "score": by_team(deal.score),
            "held": deal.held,
        }
        if deal.rules.declarations:
            state["declarations"] = by_team(deal.declared)
        return state
    if deal.phase == Phase.BIDDING:
        auction = auction_of(deal.rules)
        allowed = [write_call(call, auction) for call in legal_calls(deal)]
        return {"outcome": "unfinished", "to_bid": seat_to_move(deal), "legal": allowed}
    legal = sorted(notation.write_cards(deal.legal).split())
    return {"outcome": "unfinished", "to_play": seat_to_move(deal), "legal": legal}


def seat_to_move(deal: Deal) -> str:
    """The letter of the seat that is to speak or play."""
    return seating_of(deal.rules).names[deal.turn]


def by_team(pair: list[int]) -> dict[str, int]:
    return dict(zip(TEAMS, pair, strict=True))


def replay(record: Record) -> Replay:
    """Check every bid and card of a record, and score it if it is complete."""
    rules = record.rules.packed
    deal = starts.dealt(rules, record.dealer, record.hands, record.face_up, record.stock)
    make_bids(deal, record.bids)
    if record.play and not deal.contract.is_taken:
        raise InputError("Cards are played, but nobody has taken.")
    return Replay(record, deal, play_cards(deal, record.play))


def replay_written(written: object, rules: Rules) -> Replay:
    """`replay` for a JSON value. `rules` apply if it names none."""
    return replay(parse_record(written, rules))


def legal_calls(deal: Deal) -> list[int]:
    """From the pass upward."""
    auction = auction_of(deal.rules)
    return [call for call in auction.every_call(deal.rules) if auction.is_legal(deal, call)]


def make_bid(deal: Deal, call: int) -> None:
    """Advance the deal by a call, or say why it is illegal."""
    auction = auction_of(deal.rules)
    if not auction.is_legal(deal, call):
        place = f"Bid {len(auction.calls(deal)) + 1}, by {seat_to_move(deal)}"
        raise InputError(f"{place}: {why_illegal_bid(deal, call)}")
    auction.advance(deal, call)


def make_bids(deal: Deal, bids: Iterable[int]) -> None:
    for number, call in enumerate(bids, 1):
        if deal.phase != Phase.BIDDING:
            raise InputError(
                f"Bid {number} comes after {_last_word(deal)}, which ends the bidding."
            )
        make_bid(deal, call)


def _last_word(deal: Deal) -> str:
    if not deal.contract.is_taken:
        return "the pass of all four"
    if not deal.level:
        return "a take"
    return "the third pass in a row" if deal.passes else "a redouble"


def play_card(deal: Deal, card: int) -> None:
    """Advance the deal by a card, or say why it is illegal."""
    if not card & deal.legal:
        shown = show_card(card) if card else "NO_CARD"
        raise card_refused(deal, shown, why_illegal_card(deal, card))
    deal.advance_by_card(card)


def card_refused(deal: Deal, shown: str, why: str) -> InputError:
    place = {"trick": deal.tricks_done + 1, "card": shown, "seat": show_seat(seat_to_move(deal))}
    return InputError(say("Trick {trick}, {card} by {seat}: {why}", why=why, **place))


def play_cards(deal: Deal, cards: list[int]) -> list[Trick]:
    """Play on from the start of a trick, checking each card."""
    tricks = []
    for index, card in enumerate(cards):
        if deal.phase == Phase.OVER:
            raise InputError(f"play has {len(cards)} cards, but a deal has only 32.")
        leader = (deal.turn - deal.trick_size) & 3
        play_card(deal, card)
        if not deal.trick_size:
            trick = cards[index - 3 : index + 1]
            points = denominations.points(sum(trick), deal.trumps)
            tricks.append(Trick(leader, trick, deal.winner, points))
    return tricks


def forced_take_refusal(rules: Rules, face_up: int) -> InputError:
    """For any question or deal in which the forehand has a choice about that card."""
    return InputError(
        say(
            "With {card} face up, the forehand must take: the rules are {rules}.",
            card=show_card(face_up),
            rules=rules,
        )
    )


def why_illegal_bid(deal: Deal, call: int) -> str:
    if auction_of(deal.rules) is FACE_UP:
        return _why_illegal_take(deal, call)
    rule, state = broken_rule_of_calls(deal, call), "Nobody has bid"
    if deal.standing:
        holder = seating_of(deal.rules).names[deal.holder]
        state = f"The standing bid is {holder}'s {show_standing(deal.standing)}"
    return f"{show_call(call, CONTREE)} is not allowed, since {rule}. {state}."


def broken_rule_of_calls(deal: Deal, call: int) -> str:
    """The first rule that forbids this call of Contrée."""
    objections = calls.objections(deal.rules, deal.standing, deal.holder, deal.turn, call)
    return next(objection.rule for objection in objections if objection.applies)


def duty_with(deal: Deal, held: int) -> Duty:
    """The one that binds the seat to play, if it holds these cards."""
    rising, *_ = duties = deal.duties()
    duty = next(duty for duty in duties if held & duty.if_holding)
    if duty is rising and deal.trumps == denominations.ALL_TRUMP:
        return duty._replace(rule=marked("go higher in the suit led, at all trump"))
    return duty


def broken_duty(deal: Deal) -> str:
    """What the seat to play must do, and would not with a card of its own that is illegal."""
    return duty_with(deal, deal.hand(deal.turn)).rule


def _why_illegal_take(deal: Deal, suit: int) -> str:
    if not suit:
        return "with a jack face up the forehand may not pass, under forced_take=jack."
    if suit in denominations.NO_SUIT and not deal.rules.has_all_contracts:
        return f"{denominations.NEEDS_THE_RULE}."
    if deal.passes < 4:
        face_up = show_suit(bits.suit_of(deal.face_up))
        return f"in round 1 only the face-up suit, {face_up}, may be taken, not {show_suit(suit)}."
    return f"in round 2 the face-up suit, {show_suit(suit)}, may not be named."


def why_illegal_card(deal: Deal, card: int) -> str:
    seat, legal = show_seat(seat_to_move(deal)), show_cards(deal.legal, deal.trumps)
    if card & deal.played:
        return say("that card has been played already. Legal: {legal}.", legal=legal)
    if not card & deal.hand(deal.turn):
        return say("{seat} does not hold that card. Legal: {legal}.", seat=seat, legal=legal)
    duty = say(broken_duty(deal))
    return say("{seat} must {duty}. Legal: {legal}.", seat=seat, duty=duty, legal=legal)
