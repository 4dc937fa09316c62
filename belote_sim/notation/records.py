"""Deal records: one deal as a JSON object."""

import difflib
import json
from collections.abc import Mapping
from dataclasses import dataclass, field

from belote_sim.errors import InputError, quoted, unknown
from belote_sim.fields import JsonObject
from belote_sim.game import bits, pack
from belote_sim.game.auction import Auction
from belote_sim.game.deal import Deal
from belote_sim.game.face_up import FACE_UP
from belote_sim.language import say
from belote_sim.notation import cards as notation
from belote_sim.notation.calls import parse_call, parse_calls, write_call
from belote_sim.notation.rules import Rules, parse_rules, rules_file
from belote_sim.notation.seats import Seating
from belote_sim.notation.spelling import MAX_COUNT, parse_number

# Format 2 is Contrée's, with no face-up card or stock. A face-up deal is still written in format 1.
FORMATS = (1, 2)
_REQUIRED = ("dealer", "hands", "bids")
_UNDEALT = ("face_up", "stock")
_OPTIONAL = ("rules", "play", "format", "deal", "match", "score")
_NUMBERS = ("deal", "match", "swapped")  # a spreadsheet may give them back as "7" or 7.0


@dataclass
class Record:
    """A deal as written. Its cards make a pack; whether its moves are legal is for `replay`."""

    rules: Rules
    dealer: int
    hands: list[int]  # the cards on which each seat bids
    face_up: int  # Contrée has neither this nor a stock
    stock: list[int]
    bids: list[int]  # the calls of its auction
    play: list[int]
    notes: JsonObject = field(default_factory=dict)  # numbers, the score, and users' own keys

    def to_json(self) -> JsonObject:
        seating, auction = self.rules.seating, self.rules.auction
        undealt = {}
        if self.face_up:
            undealt["face_up"] = notation.write_card(self.face_up)
            undealt["stock"] = " ".join(map(notation.write_card, self.stock))
        return {
            "format": 1 if auction is FACE_UP else 2,
            "rules": str(self.rules),
            "dealer": seating.names[self.dealer],
            "hands": seating.by_name([notation.write_cards(hand) for hand in self.hands]),
            **undealt,
            "bids": [write_call(call, auction) for call in self.bids],
            "play": " ".join(map(notation.write_card, self.play)),
            **self.notes,
        }

    def to_line(self) -> str:
        return json.dumps(self.to_json())


def record_of(deal: Deal, rules: Rules, /, **notes: object) -> Record:
    """The record of a deal in any state."""
    play: list[int] = []
    if deal.contract.is_taken:
        hands = [deal.dealt_to(seat) for seat in range(4)]
        for trick in (*map(deal.cards_of_trick, range(deal.tricks_done)), deal.trick):
            cards = [trick & hand for hand in hands]
            leader = cards.index(trick & deal.leads)
            play.extend(filter(None, cards[leader:] + cards[:leader]))
    return Record(
        rules,
        deal.dealer,
        [deal.first_cards(seat) for seat in range(4)],
        deal.face_up,
        [pack.cards_at(deal.pack, place) for place in pack.STOCK if deal.face_up],
        rules.auction.calls(deal),
        play,
        notes,
    )


def parse_record(given: object, rules: Rules) -> Record:
    """Check a JSON value as a record. `rules` apply if it names none."""
    fields = tidy_fields(given, _REQUIRED, (*_UNDEALT, *_OPTIONAL))
    rules = rules_of(fields, rules)
    undealt = _parse_undealt(fields, rules)
    hands = parse_hands(fields["hands"], rules.auction.first_cards, rules.seating)
    check_distinct(named_hands(hands, rules.seating) | undealt)
    return Record(
        rules,
        rules.seating.parse(text_of(fields["dealer"], "dealer")),
        [sum(hand) for hand in hands],
        sum(undealt["face_up"]),
        undealt["stock"],
        parse_bids(fields["bids"], rules.auction),
        card_list(fields.get("play", ""), "play"),
        {key: fields[key] for key in ("match", "deal", "score") if key in fields},
    )


def _parse_undealt(fields: Mapping[str, object], rules: Rules) -> dict[str, list[int]]:
    if rules.auction is not FACE_UP:
        refuse_a_face_up_card(fields, rules)
        return {key: [] for key in _UNDEALT}
    if missing := [key for key in _UNDEALT if key not in fields]:
        hint = " A deal of Contrée has neither, and needs its rules." if len(missing) > 1 else ""
        raise InputError(f"The record lacks {', '.join(missing)}.{hint}")
    sizes = zip(_UNDEALT, (1, len(pack.STOCK)), strict=True)
    return {key: card_list(fields[key], key, size) for key, size in sizes}


def refuse_a_face_up_card(fields: Mapping[str, object], rules: Rules) -> None:
    for key in _UNDEALT:
        if fields.get(key):
            raise InputError(
                f"The rules {rules} deal eight cards each, so there is no {key}. "
                "Leave it out, or name the rules of a face-up game."
            )


def rules_of(fields: Mapping[str, object], usual: Rules) -> Rules:
    """Those that a record names, or else the usual ones. It may come from a match."""
    if rules_file(fields.get("rules")):
        raise InputError(
            "A record stands alone, so it cannot name a file of rules. "
            "Spell them out, or leave them out and give the file as --rules."
        )
    return parse_rules(fields["rules"], in_matches=True) if "rules" in fields else usual


def tidy_fields(
    given: object, required: tuple[str, ...], optional: tuple[str, ...]
) -> dict[str, object]:
    """A record's fields under their usual names, without the empty ones.

    Keys of the writer's own are let through, unless one looks like a slip for a missing key.
    """
    if not isinstance(given, Mapping):
        raise InputError(f"A record is a JSON object, not {quoted(given)}.")
    fields: dict[str, object] = {}
    for key, value in given.items():
        name = str(key).strip().lower().replace("-", "_").replace(" ", "_")
        if name in fields:
            raise InputError(f"The key {quoted(name)} is given twice.")
        if name in _NUMBERS and (number := parse_number(value)) is not None and number < MAX_COUNT:
            fields[name] = int(number) if number == int(number) else value
        elif value is not None:
            fields[name] = value
    if (version := fields.get("format", 1)) not in (*FORMATS, *map(str, FORMATS)):
        raise InputError(
            f"This record has format {quoted(version)}, and this belote-sim reads formats up "
            f"to {FORMATS[-1]}. A newer belote-sim may read it."
        )
    absent = [key for key in (*required, *optional) if key not in fields]
    for name in fields:
        if name not in (*required, *optional) and difflib.get_close_matches(name, absent, 1, 0.75):
            raise unknown("key", name, (*required, *optional))
    if missing := [key for key in required if key in absent]:
        raise InputError(f"The record lacks {', '.join(missing)}.")
    return fields


def text_of(value: object, what: str) -> str:
    if not isinstance(value, str):
        raise InputError(f"{what} must be text, not {quoted(value)}.")
    return value


def word_list(value: object, what: str) -> list[str]:
    """A JSON list of texts, or one text with spaces or commas between them."""
    if isinstance(value, list):
        return [text_of(item, f"Each entry of {what}") for item in value]
    return text_of(value, what).replace(",", " ").split()


def card_list(value: object, what: str, size: int | None = None) -> list[int]:
    text = " ".join(word_list(value, what))
    try:
        cards = notation.parse_cards(text)
    except InputError as error:
        raise InputError(f"In {what}, {error}") from None
    if size is not None and len(cards) != size:
        raise InputError(f"{what} has {len(cards)} cards, but must have {size}.")
    return cards


def parse_hands(value: object, size: int, seating: Seating) -> list[list[int]]:
    """The cards of each seat."""
    if not isinstance(value, dict):
        raise InputError(f"hands must be an object with keys N, E, S and W, not {quoted(value)}.")
    seats = [seating.parse(str(key)) for key in value]
    if sorted(seats) != [0, 1, 2, 3]:
        raise InputError(f"hands must name N, E, S and W once each, not {quoted(list(value))}.")
    by_seat = dict(zip(seats, value.values(), strict=True))
    return [card_list(by_seat[seat], f"{seating.names[seat]}'s hand", size) for seat in range(4)]


def named_hands(hands: list[list[int]], seating: Seating) -> dict[str, list[int]]:
    """For `check_distinct`."""
    return {f"{name}'s hand": hand for name, hand in seating.by_name(hands).items()}


def check_distinct(groups: dict[str, list[int]]) -> None:
    """Refuse a card that is in two places."""
    places: dict[int, str] = {}
    for place, cards in groups.items():
        for card in cards:
            if card in places:
                rest = bits.PACK - sum({card for cards in groups.values() for card in cards})
                whole = sum(map(len, groups.values())) == 32
                blanks = {"card": notation.show_card(card), "first": places[card], "place": place}
                twice = say("{card} is there twice: in {first} and in {place}.", **blanks)
                if places[card] == place:
                    twice = say("{card} is there twice in {place}.", **blanks)
                missing = say("Missing: {cards}.", cards=notation.show_cards(rest))
                raise InputError(f"{twice} {missing}" if whole else twice)
            places[card] = place


def parse_bids(value: object, auction: Auction) -> list[int]:
    """The calls in a JSON list, or in one text."""
    if isinstance(value, list):
        bids = [parse_call(text, auction) for text in word_list(value, "bids")]
    else:
        bids = parse_calls(text_of(value, "bids"), auction)
    if len(bids) > auction.most_calls:
        raise InputError(
            f"bids has {len(bids)} entries, but there are at most {auction.most_calls} turns."
        )
    return bids
