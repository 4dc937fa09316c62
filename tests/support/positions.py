"""Positions as one seat knows them, and the deals that fit them."""

from itertools import combinations

from belote_sim import Cards
from belote_sim.notation.rules import parse_rules
from belote_sim.notation.seats import CLOCKWISE
from reference import referee
from reference.first_lead import FACE_UP, HAND
from tests.support.games import heard

LEAD = {"hand": HAND, "dealer": "W", "trumps": "H", "face_up": FACE_UP}


def announced(record, cards):
    """At all trump, the cards so far with which a belote was announced."""
    hands = referee.contract(record)[2].values()
    pairs = [
        pair for suit in "SHDC" for hand in hands if (pair := {"K" + suit, "Q" + suit}) <= {*hand}
    ]
    return " ".join(
        card for card in record["play"].split()[:cards] if any(card in p for p in pairs)
    )


def position_in(record, cards):
    """The arguments of `suggest` after so many cards."""
    seat, hands, *_ = list(referee.turns(record))[cards]
    belote, shown = heard(record, cards)
    is_all_trump = referee.contract(record)[1] == "AT"
    return as_remembered(record)[0] | {
        "hand": " ".join(hands[seat]),
        "play": " ".join(record["play"].split()[:cards]),
        "belote": announced(record, cards) if is_all_trump else belote[0] if belote else None,
        "declared": [f"{s}={','.join(c)}" for s, c in (shown[1] if shown else {}).items() if c],
    }


def _told(record, cards, hands):
    """What was `heard`, and with which cards: all trump may have a belote in any suit."""
    played, trumps = record["play"].split()[:cards], referee.contract(record)[1]
    pairs = [{"K" + suit, "Q" + suit} for suit in "SHDC" if trumps in (suit, "AT")]
    belotes = [pair for pair in pairs if any(pair <= set(hand) for hand in hands.values())]
    return heard(record, cards, hands), set(played) & set().union(*belotes)


def fitting_deals(record, cards, legal=referee.legal):
    """Every way to give the others their cards under which the referee accepts what was seen."""
    seat, hands, *_ = list(referee.turns(record))[cards]
    (taker, trumps, dealt), rules = referee.contract(record), referee.read_rules(record["rules"])
    history = list(referee.turns(record))[:cards]
    first, second, third = (other for other in "NESW" if other != seat)
    hidden = {*hands[first], *hands[second], *hands[third]}
    for ones in combinations(sorted(hidden), len(hands[first])):
        for twos in combinations(sorted(hidden - set(ones)), len(hands[second])):
            now = {seat: hands[seat], first: ones, second: twos, third: hidden - {*ones, *twos}}
            whole = {s: [*now[s], *(set(dealt[s]) - set(hands[s]))] for s in "NESW"}
            held = {s: list(hand) for s, hand in whole.items()}
            for who, _, trick, _, card in history:
                if card not in legal(held[who], trick, trumps, rules):
                    break
                held[who].remove(card)
            else:
                has_its_card = "face_up" not in record or record["face_up"] in whole[taker]
                if has_its_card and _told(record, cards, whole) == _told(record, cards, dealt):
                    yield tuple(Cards.parse(" ".join(now[s])) for s in "NESW")


def as_remembered(record):
    taker, trumps, hands = referee.contract(record)
    contract = {key: record[key] for key in ("rules", "dealer", "face_up")}
    contract["rules"] = parse_rules(record["rules"]).going(CLOCKWISE).as_given
    return contract | {"taker": taker, "trumps": trumps}, hands


KNOWN = {
    "dealer": "W",
    "taker": "N",
    "trumps": "H",
    "hand": "TS 7S 8S JH 9H AH TH AD",
    "play": "AS",
}
