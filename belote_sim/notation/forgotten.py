"""A small card that was forgotten is written `?`. It may be any that counts for no points."""

import itertools
import math
import random
import re
from collections.abc import Iterator, Mapping

from belote_sim.errors import InputError
from belote_sim.game.equals import worthless
from belote_sim.language import marked, say
from belote_sim.notation.cards import write_card
from belote_sim.notation.positions import cards_in
from belote_sim.notation.records import card_list, word_list

FORGOTTEN = "?"
MOST_FORGOTTEN = 6
NO_SMALL_CARD = marked(
    "No small card fits where ? is written. It stands for a 7, an 8, or a 9 that is no trump. "
    "Name any other card, and check the order of the play."
)
_MOST_TRIED = 2000  # ways to fill the gaps; of more, so many are drawn at random
_GAP = re.compile(r"(?<![^\s;|/?])\?(?![^\s;|/?])")
_OF_THE_PLAY, _OF_HANDS = ("play", "tricks"), ("hand", "hands")


def _with_gaps(value: object, what: str) -> list[int]:
    """The cards of a text, with 0 for each that is forgotten."""
    pieces = _GAP.split(" ".join(word_list(value, what)))
    return [card for piece in pieces for card in (*card_list(piece, what), 0)][:-1]


class _Written:
    """Some keys of a record, each a text of cards, or a list or object of such."""

    def __init__(self, fields: Mapping[str, object], keys: tuple[str, ...]) -> None:
        self._fields = {key: fields[key] for key in keys if FORGOTTEN in str(fields.get(key))}
        self.cards: list[int] = []
        self.filled(itertools.repeat(0))

    def filled(self, fill: Iterator[int]) -> dict[str, object]:
        self.cards = []

        def text(value: object, what: str) -> str:
            cards = _with_gaps(value, what)
            self.cards += cards
            return " ".join(map(write_card, filter(None, (card or next(fill) for card in cards))))

        def whole(key: str, value: object) -> object:
            if isinstance(value, dict):  # a hand that is only a ? is not known at all
                return {
                    seat: hand and text(hand, key) for seat, hand in value.items() if hand != "?"
                }
            if key == "tricks" and isinstance(value, list):
                return [text(trick, key) for trick in value]
            return text(value, key)

        return {key: whole(key, value) for key, value in self._fields.items()}

    @property
    def gaps(self) -> int:
        return self.cards.count(0)


def fillings(fields: Mapping[str, object], trumps: int) -> Iterator[dict[str, object]]:
    """The record with small cards in its gaps, in each way; nothing if it has no gap."""
    parts = [_Written(fields, keys) for keys in (_OF_THE_PLAY, _OF_HANDS)]
    gaps = [part.gaps for part in parts]
    if not any(gaps):
        return
    if sum(gaps) > MOST_FORGOTTEN:
        counts = {"most": MOST_FORGOTTEN, "gaps": sum(gaps)}
        raise InputError(say("At most {most} cards may be written ?, not {gaps}.", **counts))
    unnamed = [cards_in(worthless(trumps) & ~sum(set(part.cards))) for part in parts]
    if any(len(cards) < count for cards, count in zip(unnamed, gaps, strict=True)):
        raise InputError(say(NO_SMALL_CARD))
    shuffler = random.Random(0)
    if math.prod(map(math.perm, map(len, unnamed), gaps)) <= _MOST_TRIED:
        ways = list(itertools.product(*map(itertools.permutations, unnamed, gaps)))
        shuffler.shuffle(ways)
    else:
        ways = [tuple(map(tuple, map(shuffler.sample, unnamed, gaps))) for _ in range(_MOST_TRIED)]
    for in_play, in_hands in ways:
        yield {**fields, **parts[0].filled(iter(in_play)), **parts[1].filled(iter(in_hands))}
