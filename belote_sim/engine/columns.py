"""The columns of the kept deals, other than the hands. The manual's page on results has them."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from belote_sim.engine.block import Lane
from belote_sim.engine.keys import MOST_DECLARED, MOST_HELD
from belote_sim.game import bits, calls, denominations, scoring
from belote_sim.game.contract import CAPOT
from belote_sim.game.contree import CONTREE
from belote_sim.game.deal import NOBODY
from belote_sim.game.face_up import FACE_UP, in_second_round
from belote_sim.game.ladder import Ladder
from belote_sim.native.words import count_bits, where
from belote_sim.notation import cards as notation
from belote_sim.notation.rules import Rules

Reading = Callable[[Lane], ArrayLike]  # from a `Lane` of arrays

_ONLY_IN_CONTREE = {"level", "doubling", "calls", "opener", "opening"}
_ONLY_FACE_UP = {"face_up", "round", "held", "bid_trumps", "bid_jack", "bid_nine", "bid_side_aces"}
_CARD_NAMES = [notation.write_card(card) for card in bits.CARDS]


class DealColumn(NamedTuple):
    """`values` are all that it can hold, if they are few. If they are names, `read` gives their
    indices. `lacks` marks the deals that have no value."""

    read: Reading
    values: Sequence[str] | Sequence[int] | None = None
    lacks: Reading | None = None

    @property
    def names(self) -> Sequence[str] | None:
        return [value for value in self.values or () if isinstance(value, str)] or None

    def missing(self, deals: Lane) -> NDArray[np.bool_] | None:
        return np.asarray(self.lacks(deals)) if self.lacks else None


def passed(deals: Lane) -> NDArray[np.bool_]:
    return np.logical_not(deals.contract.is_taken)


def _of_the_takers(
    prefix: str, cards: Callable[[Lane], int], rules: Rules
) -> dict[str, DealColumn]:
    def among(ranks: int, in_trumps: bool, most: int) -> DealColumn:
        def count(deals: Lane) -> int:
            trumps = denominations.ranked_as_trumps(deals.trumps)
            return count_bits(cards(deals) & (trumps if in_trumps else ~trumps) & ranks)

        most = max(most, 4) if rules.packed.has_all_contracts else most  # a rank of every suit
        return DealColumn(count, range(most + 1), passed)

    return {
        f"{prefix}_trumps": among(bits.PACK, True, 8),
        f"{prefix}_jack": among(bits.JACKS, True, 1),
        f"{prefix}_nine": among(bits.NINES, True, 1),
        f"{prefix}_side_aces": among(bits.ACES, False, 3),
    }


def _seen_by_the_taker(deals: Lane) -> int:
    return deals.first_cards(deals.taker) | deals.face_up


def _opening(deals: Lane) -> tuple[int, int]:
    """The seat that made the first bid of a Contrée auction, and its level."""
    opener, lowest = 0, CAPOT + 1
    for seat in range(4):
        level = calls.level_of(Ladder(*deals.ladder).first_bid_of(seat))
        is_first = (level > 0) & (level < lowest)
        opener, lowest = where(is_first, seat, opener), where(is_first, level, lowest)
    return opener, lowest


def deal_columns(rules: Rules) -> dict[str, DealColumn]:
    seats, tricks = list(rules.seating.names), range(scoring.TRICKS + 1)
    declared = range(0, MOST_DECLARED + 1, 10)
    columns = {
        "dealer": DealColumn(lambda deals: deals.dealer, seats),
        "face_up": DealColumn(lambda deals: bits.card_index(deals.face_up), _CARD_NAMES),
        "taker": DealColumn(lambda deals: deals.taker, seats, passed),
        "position": DealColumn(
            lambda deals: deals.position_of(deals.taker) + 1, range(1, 5), passed
        ),
        "round": DealColumn(lambda deals: in_second_round(deals) + 1, range(1, 3), passed),
        "trumps": DealColumn(
            lambda deals: denominations.place_of(deals.trumps),
            [*map(notation.write_suit, denominations.under(rules.packed))],
            passed,
        ),
        "level": DealColumn(lambda deals: deals.level, calls.LEVELS, passed),
        "doubling": DealColumn(lambda deals: deals.doubling, range(3), passed),
        "calls": DealColumn(lambda deals: deals.spoken, range(4, CONTREE.most_calls + 1)),
        "opener": DealColumn(lambda deals: _opening(deals)[0], seats, passed),
        "opening": DealColumn(lambda deals: _opening(deals)[1], calls.LEVELS, passed),
        **_of_the_takers("bid", _seen_by_the_taker, rules),
        **_of_the_takers("taker", lambda deals: deals.dealt_to(deals.taker), rules),
        "belote": DealColumn(
            lambda deals: deals.belote, seats, lambda deals: deals.belote == NOBODY
        ),
        "outcome": DealColumn(lambda deals: deals.outcome, scoring.OUTCOMES),
        "made": DealColumn(lambda deals: deals.outcome == scoring.MADE, range(2), passed),
        "taker_points": DealColumn(lambda deals: deals.taker_first(deals.points)[0], None, passed),
        "points_ns": DealColumn(lambda deals: deals.points[0]),
        "points_ew": DealColumn(lambda deals: deals.points[1]),
        "tricks_ns": DealColumn(lambda deals: deals.ns_tricks, tricks),
        "tricks_ew": DealColumn(lambda deals: deals.tricks_done - deals.ns_tricks, tricks),
        "declared_ns": DealColumn(lambda deals: deals.declared[0], declared),
        "declared_ew": DealColumn(lambda deals: deals.declared[1], declared),
        "score_ns": DealColumn(lambda deals: deals.score[0]),
        "score_ew": DealColumn(lambda deals: deals.score[1]),
        "held": DealColumn(lambda deals: deals.held, range(MOST_HELD + 1)),
        "margin": DealColumn(lambda deals: deals.score[0] - deals.score[1]),
    }
    foreign = _ONLY_IN_CONTREE if rules.auction is FACE_UP else _ONLY_FACE_UP
    return {name: column for name, column in columns.items() if name not in foreign}
