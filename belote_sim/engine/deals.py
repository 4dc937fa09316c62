"""The one source of the engine's starting states: which deals to play, and what is set in them."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from belote_sim.game import chance, starts
from belote_sim.game.deal import Deal

Numbers = NDArray[np.int64]
Indices = NDArray[np.intp]


# How deals start: from the shuffle of their number, from a given pack, in the middle of their play,
# or at a turn whose answer is all that is asked for. The last two take only one line-up.
SHUFFLED, STACKED, IN_PLAY, ASKED = range(4)


@dataclass(frozen=True)
class Deals:
    """Numbered shuffles of one series. Start with `numbered`, `of_matches` or `in_play`.

    `given` has the words that are set from outside, by the name of their field in `Lane`: a row
    for each word of the field, and a column for each deal or one for all.
    """

    series: int
    numbers: Numbers
    given: dict[str, NDArray[np.integer]]

    @staticmethod
    def numbered(series: int, numbers: Numbers) -> Deals:
        """Independent deals, whose dealer goes round."""
        return Deals(series, numbers, {}).dealt_by(starts.dealer_of(numbers))

    @staticmethod
    def of_matches(matches: Numbers, turn: int, first_dealers: ArrayLike) -> Deals:
        """The deal of each of these matches that follows `turn` earlier ones."""
        dealers = (np.asarray(first_dealers) + turn) & 3
        return Deals(chance.MATCH + turn, matches, {}).dealt_by(dealers)

    @staticmethod
    def in_play(series: int, numbers: Numbers, deal: Deal) -> Deals:
        """Deals in a state whose words are arrays. With `with_next_cards` they are played on.
        Otherwise the seat to speak or play only gives its `answer`."""
        deals = Deals(series, numbers, {})
        for name, words in vars(deal).items():
            rows = np.broadcast_arrays(*(words if isinstance(words, list) else [words]))
            deals = deals._with(name, *np.array(rows, np.uint32))
        return deals

    @property
    def start(self) -> int:
        if "phase" in self.given:
            return IN_PLAY if "answer" in self.given else ASKED
        return STACKED if "pack" in self.given else SHUFFLED

    def __len__(self) -> int:
        return len(self.numbers)

    @property
    def dealers(self) -> NDArray[np.integer]:
        return np.broadcast_to(self.given["dealer"][0], len(self))

    def dealt_by(self, dealers: ArrayLike) -> Deals:
        return self._with("dealer", dealers)

    def with_packs(self, planes: Sequence[ArrayLike]) -> Deals:
        """These packs (see `game.pack`) in place of shuffles. The seats draw as they would have."""
        return self._with("pack", *np.broadcast_arrays(*planes))

    def with_cards(self, position: int, five: int, face_up: int) -> Deals:
        """The seat in this position, from 0 for the forehand, is dealt these five cards."""
        return self._with("known", position, five, face_up)

    def at_score(self, ns: ArrayLike, ew: ArrayLike, held: ArrayLike = 0) -> Deals:
        """In a match that stands so."""
        return self._with("match_score", ns, ew)._with("match_held", held)

    def with_contracts(self, codes: ArrayLike) -> Deals:
        """For a line-up without bidders. All must be taken."""
        return self._with("contract_code", codes)

    def with_first_takes(self, ns: ArrayLike, ew: ArrayLike) -> Deals:
        """For lone bidders, who reply for the team that has `polling.TO_REPLY`."""
        return self._with("first_takes", ns, ew)

    def after_calls(self, deal: Deal, next_calls: ArrayLike) -> Deals:
        """For one line-up in Contrée: the auctions stand as in `deal`, whose words may be arrays,
        and the seat to speak makes these calls."""
        deals = self._with("answer", next_calls)._with("ladder", *deal.ladder)
        for name in ("turn", "passes", "standing", "holder", "spoken"):
            deals = deals._with(name, getattr(deal, name))
        return deals

    @property
    def resume_bidding(self) -> bool:
        return "ladder" in self.given and "phase" not in self.given

    def with_next_cards(self, cards: ArrayLike) -> Deals:
        """For deals `in_play`: what the seat to play does first."""
        return self._with("answer", cards)

    def only(self, chosen: Indices) -> Deals:
        """Those at these indices, which may repeat."""
        given = {
            name: rows.take(chosen, axis=1) if rows.shape[1] == len(self) else rows
            for name, rows in self.given.items()
        }
        return Deals(self.series, self.numbers[chosen], given)

    def _with(self, field: str, *words: ArrayLike) -> Deals:
        rows = np.atleast_2d(words[0]) if len(words) == 1 else np.vstack(words)
        return Deals(self.series, self.numbers, self.given | {field: rows})
