"""The calls of either auction, as people write and read them."""

import re

from belote_sim.errors import InputError, quoted
from belote_sim.game import calls, denominations
from belote_sim.game.auction import PASS, Auction
from belote_sim.game.contract import CAPOT
from belote_sim.game.contree import CONTREE
from belote_sim.game.face_up import FACE_UP
from belote_sim.notation.cards import NO_SUIT_FORMS, parse_trumps, show_suit, write_suit
from belote_sim.notation.spelling import plain_letters

_NAMES = {PASS: "pass", calls.DOUBLE: "double", calls.REDOUBLE: "redouble"}
_OTHER_CALLS = {
    PASS: r"(?:JE )?PASSE?|P",
    calls.DOUBLE: r"(?:JE )?(?:COINCHE|CONTRE)E?|DOUBLED?|X",
    calls.REDOUBLE: r"(?:JE )?SUR ?(?:COINCHE|CONTRE)E?|RE ?DOUBLED?|XX",
}
_LEVELS_IN_WORDS = dict(
    zip(
        (
            *("QUATRE VINGTS?", "QUATRE VINGTS? DIX", "CENT", "CENT DIX", "CENT VINGT"),
            *("CENT TRENTE", "CENT QUARANTE", "CENT CINQUANTE", "CENT SOIXANTE", "CAPOT"),
        ),
        calls.LEVELS,
        strict=True,
    )
)
_LEVEL = "|".join(["[0-9]{1,3}", *sorted(_LEVELS_IN_WORDS, key=len, reverse=True)])
_CALL = re.compile(
    rf"(?:(?P<level>{_LEVEL}) ?(?:(?:A|AU|DE|EN|IN|OF) )?(?P<suit>{NO_SUIT_FORMS}|[^ 0-9]+)"
    rf"|(?P<word>{'|'.join(_OTHER_CALLS.values())}))(?: |$)"
)
_TAKE = re.compile(rf"(?:{NO_SUIT_FORMS})(?!\S)|\S+", re.IGNORECASE)
_HOW_TO_WRITE = "Write pass, double, redouble, or a level and a suit, such as 100H or capot ♠."


def write_call(call: int, auction: Auction) -> str:
    """For files: `H`, `100H`, `pass`."""
    if call in _NAMES:
        return _NAMES[call]
    if auction is FACE_UP:
        return write_suit(call)
    suit = calls.suit_of(call)
    return write_level(calls.level_of(call)) + (write_suit(suit) if suit else "")


def show_call(call: int, auction: Auction) -> str:
    """For people: `♥`, `100♥`, `capot ♠`."""
    if call in _NAMES:
        return _NAMES[call]
    if auction is FACE_UP or call in denominations.DENOMINATIONS:
        return show_suit(call)
    level, suit = calls.level_of(call), calls.suit_of(call)
    space = " " if level == CAPOT or suit in denominations.NO_SUIT else ""
    return write_level(level) + (space + show_suit(suit) if suit else "")


def show_standing(standing: int) -> str:
    """A bid with its doubling: `100♥ doubled`."""
    doubling = ("", " doubled", " redoubled")[calls.doubling_of(standing)]
    return show_call(calls.undoubled(standing), CONTREE) + doubling


def write_level(level: int) -> str:
    return "capot" if level == CAPOT else str(level)


def parse_calls(text: str, auction: Auction) -> list[int]:
    """Calls in the order made. Commas, semicolons and dashes count as spaces."""
    words = re.sub(r"[\s,;|/–—-]+", " ", text).strip()
    if auction is FACE_UP:
        return [_parse_take(word) for word in _TAKE.findall(words)]
    rest = plain_letters(words)
    made: list[int] = []
    while rest:
        if len(made) == auction.most_calls:
            raise InputError(f"An auction has at most {auction.most_calls} calls.")
        if not (found := _CALL.match(rest)):
            raise InputError(f"{quoted(rest.lower())} is not a call. {_HOW_TO_WRITE}")
        made.append(_call_in(found))
        rest = rest[found.end() :]
    return made


def parse_call(text: str, auction: Auction) -> int:
    if len(made := parse_calls(text, auction)) != 1:
        raise InputError(f"{quoted(text)} is not one call: it names {len(made)}.")
    return made[0]


def _parse_take(word: str) -> int:
    if re.fullmatch(_OTHER_CALLS[PASS], plain_letters(word)):
        return PASS
    try:
        return parse_trumps(word)
    except InputError:
        hint = " A level needs the rules contree or coinche." if word[0].isdigit() else ""
        raise InputError(f"{quoted(word)} is not a bid. Write pass, S, H, D or C.{hint}") from None


def _call_in(found: re.Match[str]) -> int:
    if word := found["word"]:
        return next(call for call, forms in _OTHER_CALLS.items() if re.fullmatch(forms, word))
    named = (
        level for form, level in _LEVELS_IN_WORDS.items() if re.fullmatch(form, found["level"])
    )
    level = next(named, None) or int(found["level"])
    try:
        return calls.bid(level, parse_trumps(found["suit"]))
    except InputError:
        raise InputError(
            f"{quoted(found[0].strip().lower())} is not a call. {_HOW_TO_WRITE}"
        ) from None
