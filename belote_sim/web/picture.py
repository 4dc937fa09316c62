"""A deal as the page draws it. What is not public comes only from the hands that are `shown`."""

from collections.abc import Collection
from dataclasses import replace

from belote_sim.fields import JsonObject
from belote_sim.game import bits
from belote_sim.game.deal import Deal
from belote_sim.notation.calls import write_call
from belote_sim.notation.cards import write_card, write_cards
from belote_sim.notation.replay import state_json
from belote_sim.views.playing import PlayView, play_view
from belote_sim.views.words import word_of
from belote_sim.web.course import ME, Course

EVERY_SEAT = range(4)


def _my_view(deal: Deal) -> PlayView:
    """What the player knows of the play, whoever's turn it is."""
    return play_view(replace(deal, turn=ME))


def picture(course: Course, shown: Collection[int] = (ME,)) -> JsonObject:
    deal, names = course.deal, course.rules.seating.names
    calls = [
        {"seat": names[state.turn], "call": write_call(call, course.rules.auction)}
        for state, call in zip(course.states, course.record.bids, strict=False)
    ]
    drawn: JsonObject = {
        "auction": course.rules.auction.name,
        "seats": names,
        "dealer": names[deal.dealer],
        "turn": None if course.is_over else names[deal.turn],
        "is_bidding": course.is_bidding,
        "face_up": write_card(deal.face_up) if deal.face_up else None,
        "hands": {names[seat]: _hand(deal, seat, seat in shown) for seat in EVERY_SEAT},
        "legal": course.legal if deal.turn in shown else [],
        "calls": calls,
        "result": state_json(deal) if course.is_over else None,
    }
    if course.is_bidding:
        drawn["every_call"] = list(
            map(course.written, course.rules.auction.every_call(course.rules.packed))
        )
    elif deal.contract.is_taken:
        taker = names[deal.taker]
        own = [each["call"] for each in calls if each["seat"] == taker]
        bid = [call for call in own if call not in ("pass", "double", "redouble")][-1]
        drawn |= {"contract": {"taker": taker, "bid": bid, "doubling": deal.doubling}}
        drawn |= _play(course)
    return drawn


def _hand(deal: Deal, seat: int, is_shown: bool) -> list[str | None]:
    """A card that is face down is None."""
    cards = deal.hand(seat) if deal.contract.is_taken else deal.first_cards(seat)
    return [*write_cards(cards, deal.trumps).split()] if is_shown else [None] * cards.bit_count()


def _declared(deal: Deal, names: str) -> dict[str, list[str]]:
    shown = {names[seat]: word_of(_my_view(deal).declared_by(seat)) for seat in EVERY_SEAT}
    return {name: write_cards(cards).split() for name, cards in shown.items() if cards}


def _belotes(view: PlayView, names: str) -> list[JsonObject]:
    """Each that was announced, with those of its two cards that are played."""
    return [
        {"seat": names[seat], "cards": write_cards(cards).split()}
        for seat in EVERY_SEAT
        for suit in bits.SUIT_CARDS
        if (cards := word_of(view.announced & view.played_by(seat)) & suit)
    ]


def _play(course: Course) -> JsonObject:
    deal, names, view = course.deal, course.rules.seating.names, _my_view(course.deal)
    states = course.states[len(course.record.bids) :]
    cards = [
        {"seat": names[state.turn], "card": write_card(card)}
        for state, card in zip(states, course.record.play, strict=False)
    ]
    gathered, last_trick = 4 * deal.tricks_done, None
    if gathered:
        winner = names[states[gathered].winner]
        last_trick = {"cards": cards[gathered - 4 : gathered], "winner": winner}
    return {
        "played": cards,
        "trick": {"cards": cards[gathered:], "winner": names[deal.winner]},
        "last_trick": last_trick,
        "tricks": {"NS": view.our_tricks, "EW": view.their_tricks},
        "belotes": _belotes(view, names),
        "declared": _declared(deal, names),
        "declarations": view.our_declarations + view.their_declarations,
    }
