"""Why one card does better than another: an event of the play-outs that accounts for the gap.

An event is a cause if it is much commoner after one of the two cards, and if the gap is less than
half as large in the worlds where they make no difference to it.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from belote_sim.game import bits, denominations
from belote_sim.notation.cards import write_card
from belote_sim.notation.positions import cards_in
from belote_sim.runs.job import Tally
from belote_sim.studies.shared.advice.play_outs import PlayOuts
from belote_sim.studies.shared.advice.results import Cause
from belote_sim.views.playing import PlayView
from belote_sim.views.words import word_of

Happened = NDArray[np.bool_]  # by card and world

_VALUABLE = 9  # points of a card: from a ten, or at all trump a nine
_LEAST_CHANGE, _LEAST_CHANGE_OF_A_CAPOT = 0.15, 0.03  # in the share of the worlds
_SURE = 4  # standard errors, as a cause is picked among many events


class _Event(NamedTuple):
    """`better` and `worse` are the kinds of reason that it gives those two cards. Of several
    causes, the lowest `rank` is told, which is the one that a player sees most directly."""

    rank: int
    better: str | None
    worse: str | None
    is_good: bool
    happens: Callable[[PlayOuts], Happened]
    card: int = 0
    seat: int | None = None
    least_change: float = _LEAST_CHANGE


def _played_by(outs: PlayOuts, cards: NDArray[np.int64], seat: int) -> NDArray[np.int64]:
    return cards & outs.end.dealt_to(seat)


def _ruffs(outs: PlayOuts, numbers: slice) -> NDArray[np.int64]:
    """In each of some tricks, the trumps that were played if a plain card was led."""
    tricks, trumps = outs.tricks[numbers], denominations.ruffing(outs.end.trumps)
    return np.where(tricks & outs.end.leads & trumps, 0, tricks & trumps)


def _events_of_this_trick(view: PlayView) -> Iterator[_Event]:
    now = view.trick_number - 1

    def ruffed_by(seat: int) -> Callable[[PlayOuts], Happened]:
        def happens(outs: PlayOuts) -> Happened:
            (ruffs,) = _ruffs(outs, slice(now, now + 1))
            has_followed = _played_by(outs, outs.tricks[now], view.seat) & ~ruffs != 0
            wins = outs.won[now] == (seat == view.partner)
            return np.asarray((_played_by(outs, ruffs, seat) != 0) & has_followed & wins)

        return happens

    if view.is_leading:
        for seat in (view.left, view.right):
            yield _Event(1, "avoids_ruff", "is_ruffed", False, ruffed_by(seat), seat=seat)
        yield _Event(1, "partner_ruffs", None, True, ruffed_by(view.partner))
    yield _Event(5, "wins_trick", "loses_trick", True, lambda outs: outs.won[now])


def _events(view: PlayView) -> Iterator[_Event]:
    least, later = _LEAST_CHANGE_OF_A_CAPOT, slice(view.trick_number, None)

    def all_won(outs: PlayOuts) -> Happened:
        return np.asarray(outs.won.all(axis=0))

    def all_lost(outs: PlayOuts) -> Happened:
        return ~np.asarray(outs.won.any(axis=0))

    def ruffed_later(outs: PlayOuts) -> Happened:
        led_by_us = outs.end.leads & (
            outs.end.dealt_to(view.seat) | outs.end.dealt_to(view.partner)
        )
        are_ours = outs.tricks[later] & led_by_us != 0
        return np.asarray(((_ruffs(outs, later) != 0) & are_ours & ~outs.won[later]).any(axis=0))

    def lost(card: int) -> Callable[[PlayOuts], Happened]:
        return lambda outs: np.asarray(((outs.tricks & card != 0) & ~outs.won).any(axis=0))

    yield _Event(0, "makes_capot", "misses_capot", True, all_won, least_change=least)
    yield _Event(0, "saves_capot", "risks_capot", False, all_lost, least_change=least)
    yield from _events_of_this_trick(view)
    yield _Event(2, "wins_last_trick", "loses_last_trick", True, lambda outs: outs.won[-1])
    for card in cards_in(word_of(view.hand | view.unseen | view.trick)):
        if denominations.points(card, word_of(view.trump_suit)) >= _VALUABLE:
            is_own = card & word_of(view.hand)
            kinds = ("saves_card", "loses_card") if is_own else ("wins_card", "leaves_card")
            yield _Event(2, *kinds, False, lost(card), card)
    yield _Event(4, "prevents_ruffs", "allows_ruffs", False, ruffed_later)


@dataclass(frozen=True)
class Causes:
    """For the `cards` that are tried from a view."""

    view: PlayView
    cards: list[int]

    def tally(self, outs: PlayOuts) -> Tally:
        """For each event and pair of cards: the worlds in which it follows only one of them, and
        the first one's gain in those. And how often the second takes the last trick after the
        first."""
        margins = outs.lead_in(outs.end.score)
        gains = (margins[:, None] - margins).astype(np.int32)
        happened = np.array([event.happens(outs) for event in _events(self.view)])
        differing = []
        for each in happened:
            differs = each[:, None] ^ each
            differing.append([differs.sum(axis=2), (differs * gains).sum(axis=2, dtype=np.int64)])
        kept = [self._takes_the_last_trick(outs, card).sum(axis=1) for card in self.cards]
        return {
            "events": happened.sum(axis=2, dtype=np.int64),
            "differing": np.array(differing, np.int64),
            "kept": np.array(kept, np.int64).T,
        }

    @staticmethod
    def _takes_the_last_trick(outs: PlayOuts, card: int) -> Happened:
        last, named = outs.tricks[-1], outs.end.trumps
        counts = (
            card & (denominations.ruffing(named) | bits.suit_of(last & outs.end.leads)) & last != 0
        )
        return np.asarray(counts & (last & denominations.beating(card, named) == 0))

    def of(
        self, tally: Tally, worlds: int, gain: int, card: int, other: int, names: str
    ) -> Cause | None:
        """Why `card` gains so much on `other` over all the worlds together, or loses it."""
        own, rival, sign = self.cards.index(card), self.cards.index(other), 1 if gain > 0 else -1
        found = []
        for index, event in enumerate(_events(self.view)):
            kind = event.better if gain > 0 else event.worse
            times, otherwise = tally["events"][index, [own, rival]].tolist()
            differing, explained = tally["differing"][index, :, own, rival].tolist()
            change = (times - otherwise) * (sign if event.is_good else -sign)
            is_clear = change >= max(event.least_change * worlds, _SURE * differing**0.5)
            accounts = 2 * sign * (gain - explained) * worlds <= sign * gain * (worlds - differing)
            if kind and is_clear and accounts:
                cause = Cause(
                    kind=kind,
                    other=write_card(other),
                    rate=times / worlds,
                    other_rate=otherwise / worlds,
                    card=write_card(event.card) if event.card else None,
                    seat=None if event.seat is None else names[event.seat],
                )
                if kind == "wins_last_trick" and 2 * tally["kept"][own, rival] >= times:
                    cause["kind"] = "keeps_for_last_trick"
                found.append((event.rank, -sign * explained / differing, index, cause))
        return min(found)[-1] if found else None
