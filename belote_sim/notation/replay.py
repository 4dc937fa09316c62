"""Plays a record again, one checked move at a time."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from belote_sim.errors import InputError
from belote_sim.game import bits, pack, scoring
from belote_sim.game.deal import BIDDING, OVER, PLAYING, Deal
from belote_sim.native.values import words_of
from belote_sim.notation import cards as notation
from belote_sim.notation.cards import SEATS, TEAMS, show_card, show_cards, show_suit
from belote_sim.notation.records import Record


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


def state_json(deal: Deal) -> dict[str, Any]:
    """What `replay --json` says of a deal."""
    if deal.phase == OVER:
        ew_tricks = deal.tricks_done - deal.ns_tricks
        return {
            "outcome": scoring.OUTCOMES[deal.outcome],
            "points": by_team(deal.points),
            "tricks": by_team([deal.ns_tricks, ew_tricks]),
            "score": by_team(deal.score),
            "held": deal.held,
            **({"declarations": by_team(deal.declared)} if deal.rules.declarations else {}),
        }
    if deal.phase == BIDDING:
        suits = map(notation.write_suit, filter(deal.may_bid, bits.SUIT_CARDS))
        return {"outcome": "unfinished", "to_bid": SEATS[deal.turn], "legal": ["pass", *suits]}
    legal = sorted(notation.write_cards(deal.legal).split())
    return {"outcome": "unfinished", "to_play": SEATS[deal.turn], "legal": legal}


def by_team(pair: list[int]) -> dict[str, int]:
    return dict(zip(TEAMS, pair, strict=True))


def replay(record: Record) -> Replay:
    """Check every bid and card of a record, and score it if it is complete."""
    deal = Deal(words_of(record.rules.packed), record.dealer)
    fives = [record.hands[(deal.forehand + position) & 3] for position in range(4)]
    deal.pack = pack.planes_of([*fives, record.face_up, *record.stock], 4)
    deal.open_bidding()
    for number, suit in enumerate(record.bids, 1):
        if deal.phase != BIDDING:
            raise InputError(f"Bid {number} comes after a take, which ends the bidding.")
        if not deal.may_bid(suit):
            raise InputError(f"Bid {number}, by {SEATS[deal.turn]}: {why_illegal_bid(deal, suit)}")
        deal.bid(suit)
    if deal.phase == PLAYING:
        deal.deal_the_stock()
        deal.open_play()
        deal.declare()
    elif record.play:
        raise InputError("Cards are played, but nobody has taken.")
    tricks = play_cards(deal, record.play)
    if deal.phase == OVER:
        deal.settle()
    return Replay(record, deal, tricks)


def play_cards(deal: Deal, cards: list[int]) -> list[Trick]:
    """Play on from the start of a trick, checking each card."""
    tricks = []
    for index, card in enumerate(cards):
        if deal.phase == OVER:
            raise InputError(f"play has {len(cards)} cards, but a deal has only 32.")
        if not card & deal.legal:
            raise InputError(
                f"Trick {deal.tricks_done + 1}, {show_card(card)} by {SEATS[deal.turn]}: "
                + why_illegal_card(deal, card)
            )
        leader = (deal.turn - deal.trick_size) & 3
        deal.advance(card)
        if not deal.trick_size:
            trick = cards[index - 3 : index + 1]
            tricks.append(Trick(leader, trick, deal.winner, bits.points(sum(trick), deal.trumps)))
    return tricks


def why_illegal_bid(deal: Deal, suit: int) -> str:
    if deal.passes < 4:
        face_up = show_suit(bits.suit_of(deal.face_up))
        return f"in round 1 only the face-up suit, {face_up}, may be taken, not {show_suit(suit)}."
    return f"in round 2 the face-up suit, {show_suit(suit)}, may not be named."


def why_illegal_card(deal: Deal, card: int) -> str:
    seat, hand = SEATS[deal.turn], deal.hand(deal.turn)
    if card & deal.played:
        reason = "that card has been played already"
    elif not card & hand:
        reason = f"{seat} does not hold that card"
    else:
        reason = f"{seat} must " + next(d.rule for d in deal.duties() if hand & d.if_holding)
    return f"{reason}. Legal: {show_cards(deal.legal, deal.trumps)}."
