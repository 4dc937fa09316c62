"""Reads cards and suits as people write them, in English or French. What may mean two things is
refused.

Cards come in three styles, each of which may be spaced out or run together:

- rank first: `JH 9H`, `V♥9♥`, `valet de cœur`, `Vco`, `V9♥`, `valet et neuf de cœur`;
- suit first: `♥J ♥9`, `♥ V 9`, `♠- ♥J9`, `HJ H9`;
- dotted, with the suits in the order ♠ ♥ ♦ ♣: `A.J9.T.8`.

The letter D is the hard case, since it is both *dame* and *diamonds*.
"""

import re
import unicodedata
from collections.abc import Iterable, Iterator

from belote_sim.errors import InputError, quoted
from belote_sim.game import bits
from belote_sim.notation.spelling import plain_letters


def _spellings(meanings: Iterable[int], *lists: str) -> dict[str, int]:
    """Each list has a word for each meaning, or a dash where it has none."""
    pairs = (pair for words in lists for pair in zip(words.split(), meanings, strict=True))
    return {word: meaning for word, meaning in pairs if word != "-"}


def _any_of(words: Iterable[str]) -> str:
    """In one order in every process, since the keys of compiled code may take the pattern in."""
    return "(?:" + "|".join(sorted(sorted(words), key=len, reverse=True)) + ")"


_SUIT_LETTERS = _spellings(bits.SUIT_CARDS, "S H D C")
_SUIT_SYMBOLS = _spellings(bits.SUIT_CARDS, "♠ ♥ ♦ ♣", "♤ ♡ ♢ ♧", "- ❤ - -")
_ENGLISH_SUITS = _spellings(
    bits.SUIT_CARDS, "SPADE HEART DIAMOND CLUB", "SPADES HEARTS DIAMONDS CLUBS"
)
_FRENCH_SUITS = _spellings(
    bits.SUIT_CARDS, "PIQUE COEUR CARREAU TREFLE", "PIQUES COEURS CARREAUX TREFLES"
)
# Only after a rank, and at the end of a word: P alone is a pass, and 7CAS is two cards.
_FRENCH_SHORT_SUITS = _spellings(bits.SUIT_CARDS, "PI CO CA TR", "P - - -")
_CLEAR_SUITS = _SUIT_SYMBOLS | _ENGLISH_SUITS | _FRENCH_SUITS
_SUITS = _CLEAR_SUITS | _SUIT_LETTERS

_ENGLISH_RANKS = _spellings(
    bits.RANK_CARDS,
    "7 8 9 T J Q K A",
    "- - - 10 - - - -",
    "SEVEN EIGHT NINE TEN JACK QUEEN KING ACE",
)
_FRENCH_RANKS = _spellings(
    bits.RANK_CARDS, "- - - - V D R 1", "SEPT HUIT NEUF DIX VALET DAME ROI AS"
)
_RANKS = _ENGLISH_RANKS | _FRENCH_RANKS

_USUAL = {
    rank + suit: _RANKS[rank] & _SUITS[suit]
    for rank in (*bits.RANK_LETTERS, "10")
    for suit in (*bits.SUIT_LETTERS, *_SUIT_SYMBOLS)
}

_SHORT_RANK = "(?:10|[1789TJQKAVDR])"
_CLEAR_SUIT = _any_of(_CLEAR_SUITS)
_FRENCH_SUIT = rf"(?:{_any_of(_FRENCH_SUITS)}|{_any_of(_FRENCH_SHORT_SUITS)}(?!\S))"
_DASH = "[-–—]"
_BETWEEN = re.compile(rf"(?:{_DASH}| |(?:AND|ET) )*")
_ONE_CARD = re.compile(
    # AS is the ace of spades, unless a suit follows it.
    rf"(?P<rank>AS(?= DE | ?{_CLEAR_SUIT}| ?{_FRENCH_SUIT})|{_any_of(_RANKS.keys() - {'AS'})})"
    rf"(?P<gap> DE | OF | ?)(?P<suit>{_FRENCH_SUIT}|{_any_of(_SUITS)})"
)
_RANK = _any_of(_RANKS)


def _of_one_suit(ranks: str, gap: str, suit: str) -> re.Pattern[str]:
    return re.compile(rf"(?<!\S)(?P<ranks>{ranks})(?:{gap})(?P<suit>{suit})(?!\S)")


def _in_a_list(rank: str) -> str:
    return rf"{rank}(?: (?:ET |AND )?{rank}){{1,7}}"


_RANKS_OF_A_SUIT = _of_one_suit(
    rf"{_SHORT_RANK}{{2,8}}", " DE | OF | ?", f"{_CLEAR_SUIT}|{_FRENCH_SUIT}"
)
_LISTS_OF_RANKS = (
    _of_one_suit(_in_a_list(_RANK), " DE | ", _FRENCH_SUIT),
    _of_one_suit(_in_a_list(_any_of(_ENGLISH_RANKS)), " OF | ", _any_of(_ENGLISH_SUITS)),
)
_ANOTHER_WITH_A_LETTER = re.compile(r"(?<!\S)(?!AS)(?:10|[789TJQKA])[SHC](?!\S)")
_DOTTED = re.compile(rf"(?:{_SHORT_RANK}|{_DASH}|[. ])*+")
_STARTS_WITH_A_SUIT = re.compile(
    rf"(?!SEVEN|SEPT|SIX|CINQ|HUIT|DAME|D ?TR\b)"
    rf"(?:{_CLEAR_SUIT}|[SHC]|D[ :]*(?:{_DASH}|[1789TJQKAVR]))"
)
# Cyrillic and Greek capitals. Not the Cyrillic one that looks like T, which is a Russian's ace.
_LOOK_ALIKES = str.maketrans(
    "\u0410\u041a\u0408\u0405\u041d\u0421\u0391\u039a\u03a4\u0397", "AKJSHCAKTH"
)
_IN_FRENCH = "In French, write V♥, Vco or valet de cœur."

Spelled = tuple[str, str]  # a card's rank and suit, as spelled


class _Written:
    """A text as plain words with one space between them, which can quote them as they were."""

    def __init__(self, words: list[str]) -> None:
        plain = [(word, "".join(plain_letters(word).split())) for word in words]
        self.words = [word for word, letters in plain if letters]
        self.text = " ".join(letters for _, letters in plain if letters).translate(_LOOK_ALIKES)

    def word_at(self, index: int) -> str:
        return quoted(self.words[self.text.count(" ", 0, index)])

    def not_a_card(self, index: int) -> InputError:
        rest = self.text[index:].partition(" ")[0]
        if number := re.match(r"[02-6][0-9]?|1[1-9]", rest):
            reason = f": there is no {number[0]} in a pack of 32."
        elif foreign := [c for c in rest if c.isalpha() and not c.isascii()]:
            reason = f": it has a {unicodedata.name(foreign[0], 'foreign letter').lower()}."
        else:
            reason = ". Write the rank (7 8 9 T J Q K A), then the suit (S H D C), as in JH."
        return InputError(f"{self.word_at(index)} is not a card{reason} {_IN_FRENCH}")

    def unclear_d(self, index: int) -> InputError:
        return InputError(
            f"the D of {self.word_at(index)} may be a dame or diamonds. "
            "Give each card its suit as a symbol or a word, as in D♥, 7♦ or dame de carreau."
        )


def parse_suit(text: str) -> int:
    if (suit := _SUITS.get(plain_letters(text))) is None:
        raise InputError(
            f"{quoted(text)} is not a suit. Write S, H, D or C, ♠ ♥ ♦ ♣, or its name, such as cœur."
        )
    return suit


def parse_card(text: str) -> int:
    cards = parse_cards(text)
    if len(cards) != 1:
        raise InputError(f"{quoted(text)} is not a card, such as JH: it names {len(cards)}.")
    return cards[0]


def parse_cards(text: str) -> list[int]:
    """Cards in the order written. Commas, semicolons, bars and slashes count as spaces."""
    words = [word for word in re.split(r"[\s,;|/]+", text) if word]
    if all(word in _USUAL for word in words):  # as in the records that programs write
        return [_USUAL[word] for word in words]
    written = _Written(words)
    if "." in written.text[:-1] and _DOTTED.fullmatch(written.text):
        named = list(_dotted(written))
    elif _is_suit_first(written.text):
        named = list(_suit_first(written))
    else:
        named = list(_rank_first(written))
    if _has_unclear_c(named):
        raise InputError(
            f"{quoted(text)} has French cards, so C may be cœur, carreau or clubs. "
            "Write the suit as in 7♥, 7ca or 7 de trèfle."
        )
    suits = _SUITS | _FRENCH_SHORT_SUITS
    return [_RANKS[rank] & suits[suit] for rank, suit in named]


def _is_suit_first(text: str) -> bool:
    """D7 CA is a diamond and a club, unless something else shows that it is French."""
    several = _several_ranks(text, 0)
    if several and several["suit"] == "CA":
        others = re.search(_FRENCH_SUIT, re.sub(r"\bCA\b", "", text))
        several = several if others or re.search("[VR]", several["ranks"]) else None
    return bool(_STARTS_WITH_A_SUIT.match(text)) and not several


def _has_unclear_c(named: list[Spelled]) -> bool:
    """Among French cards, C is clubs only after an English rank, and beside an S, H or D."""
    if any(rank in _FRENCH_RANKS and suit == "C" for rank, suit in named):
        return True
    french_suits = _FRENCH_SUITS | _FRENCH_SHORT_SUITS
    is_french = any(rank in _FRENCH_RANKS or suit in french_suits for rank, suit in named)
    return is_french and {suit for _, suit in named if suit in _SUIT_LETTERS} == {"C"}


def _dotted(written: _Written) -> Iterator[Spelled]:
    holdings = written.text.split(".")
    if len(holdings) != 4:
        count = {2: "two", 3: "three", 5: "five"}.get(len(holdings), len(holdings))
        raise InputError(
            f"{quoted(' '.join(written.words))} has {count} suits, not four. With dots, write "
            "spades.hearts.diamonds.clubs, and leave a missing suit empty, as in .AT..987."
        )
    if all(holding.strip() in _USUAL for holding in holdings):  # four diamonds, or four queens
        raise written.unclear_d(0)
    for holding, suit in zip(holdings, "♠♥♦♣", strict=True):
        for rank in re.findall(_SHORT_RANK, holding):
            yield rank, suit


def _rank_first(written: _Written) -> Iterator[Spelled]:
    text, at = written.text, 0
    has_clear_suits = re.search(f"{_CLEAR_SUIT}|{_FRENCH_SUIT}", text)
    while (at := _past_separators(text, at)) < len(text):
        if found := _several_ranks(text, at):
            for rank in re.findall(_RANK, re.sub(" (?:ET|AND) ", " ", found["ranks"])):
                yield rank, found["suit"]
        elif found := _ONE_CARD.match(text, at):
            if found["gap"] == " " and found["suit"] == "D" and has_clear_suits:  # R D V♥
                raise written.unclear_d(found.start("suit"))
            yield found["rank"], found["suit"]
        else:
            raise written.not_a_card(at)
        at = found.end()


def _several_ranks(text: str, at: int) -> re.Match[str] | None:
    """Ranks that share the suit after them. Beside such cards as JH, AS is the ace of spades."""
    if text.startswith("AS ", at) and _ANOTHER_WITH_A_LETTER.search(text):
        return None
    found = (style.match(text, at) for style in (_RANKS_OF_A_SUIT, *_LISTS_OF_RANKS))
    return next(filter(None, found), None)


def _past_separators(text: str, at: int) -> int:
    found = _BETWEEN.match(text, at)
    return found.end() if found else at


def _suit_first(written: _Written) -> Iterator[Spelled]:
    """If the first suit is a letter, all are, and D is diamonds. Otherwise D is a queen."""
    text, at = written.text, 0
    if re.match(_CLEAR_SUIT, text):
        suit, rank = _CLEAR_SUIT, _RANK
        unclear = re.search(rf"(?<=[0-9TJQKAVDR] ){_SHORT_RANK}D(?!\S)", text)  # ♠A 7D
    else:
        suit, rank = _any_of(_SUIT_LETTERS), "(?:10|[1789TJQKAVR])"
        # The French also shorten trèfle to T and carreau to K.
        unclear = re.fullmatch("(?:D[TK] ?)+", text) or re.search("[VR] ?D(?!:)[^ ]*$|[VR]D", text)
    if unclear:
        raise written.unclear_d(unclear.start())
    holding = re.compile(
        rf"(?P<suit>{suit}) ?:?(?P<ranks>(?: ?(?:(?:AND|ET) )?(?!{suit}){rank})*)"
        rf"(?P<void> ?{_DASH})? ?"
    )
    while at < len(text):
        found = holding.match(text, at)
        if not found:
            raise written.not_a_card(at)
        ranks = re.findall(rank, re.sub(r"(?<!\S)(?:AND|ET) ", "", found["ranks"]))
        stands_alone = text[at - 1 : at] in ("", " ") and found[0] != text
        if not ranks and not found["void"] and not stands_alone:
            raise written.not_a_card(at)
        for each in ranks:
            yield each, found["suit"]
        at = found.end()
