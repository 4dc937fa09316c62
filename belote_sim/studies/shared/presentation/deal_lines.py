"""One deal, trick by trick, as lines of text."""

from belote_sim.game import bits, calls, scoring
from belote_sim.game.auction import PASS, Auction
from belote_sim.game.deal import Phase, owner_of
from belote_sim.game.face_up import FACE_UP
from belote_sim.notation.calls import show_call, show_standing
from belote_sim.notation.cards import show_card, show_cards
from belote_sim.notation.positions import cards_in
from belote_sim.notation.replay import Replay, seat_to_move
from belote_sim.studies.shared.presentation.wording import listed


def _pair(figures: list[int]) -> str:
    return f"N-S {figures[0]}, E-W {figures[1]}"


def deal_lines(replay: Replay) -> list[str]:
    record, deal = replay.record, replay.deal
    seating, names = record.rules.seating, record.rules.seating.names
    bids = (
        f"{names[(deal.forehand + turn) & 3]} {_says(bid, record.rules.auction)}"
        for turn, bid in enumerate(record.bids)
    )
    face_up = f"; {show_card(deal.face_up)} is face up" if deal.face_up else ""
    lines = [
        f"Rules {record.rules}. Play goes {seating}.",
        f"{names[deal.dealer]} deals{face_up}.",
        f"Bids: {', '.join(bids) or 'none yet'}.",
    ]
    if deal.level:
        lines.append(f"The contract is {names[deal.taker]}'s {show_standing(deal.standing)}.")
    for seat, five in enumerate(record.hands):
        later = deal.dealt_to(seat) & ~five
        then = f"then {show_cards(later, deal.trumps)}" if later else ""
        lines.append(f"  {names[seat]}  {show_cards(five, deal.trumps):<19} {then}".rstrip())
    for number, trick in enumerate(replay.tricks, 1):
        last = f" + {scoring.LAST_TRICK}" if number == scoring.TRICKS else ""
        won = f"{names[trick.winner]} wins {trick.points}{last}"
        lines.append(f"  {number}. {_cards(names, trick.leader, trick.cards)}  {won}")
    if rest := record.play[4 * len(replay.tricks) :]:
        begun = _cards(names, deal.turn - len(rest), rest)
        lines.append(f"  {len(replay.tricks) + 1}. {begun}".rstrip())
    return [*lines, _ending(replay)]


def _says(call: int, auction: Auction) -> str:
    verbs = {PASS: "passes", calls.DOUBLE: "doubles", calls.REDOUBLE: "redoubles"}
    verb = "takes" if auction is FACE_UP else "bids"
    return verbs.get(call) or f"{verb} {show_call(call, auction)}"


def _cards(names: str, leader: int, cards: list[int]) -> str:
    played = (f"{names[seat & 3]} {show_card(card):<3}" for seat, card in enumerate(cards, leader))
    return "  ".join(played)


def _ending(replay: Replay) -> str:
    deal, names = replay.deal, replay.record.rules.seating.names
    if deal.phase == Phase.BIDDING:
        return f"Unfinished: {seat_to_move(deal)} is to speak."
    if deal.phase != Phase.OVER:
        return f"Unfinished: {seat_to_move(deal)} may play {show_cards(deal.legal, deal.trumps)}."
    if not deal.contract.is_taken:
        return "Passed: no score."
    capot = " (capot)" if deal.ns_tricks in (0, scoring.TRICKS) else ""
    holders = [names[owner_of(king, deal.owners)] for king in cards_in(deal.belotes & bits.KINGS)]
    belote = f" Belote for {listed(holders)}." if holders else ""
    if deal.declared_cards:
        belote += f" Declared: {show_cards(deal.declared_cards)}, for {sum(deal.declared)}."
    held = f", {deal.held} held" if deal.held else ""
    return (
        f"{scoring.OUTCOMES[deal.outcome].capitalize()}. Trick points: {_pair(deal.points)}{capot}."
        f"{belote} Score: {_pair(deal.score)}{held}."
    )
