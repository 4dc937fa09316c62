"""Adds up the gains of no trump and all trump by tops and seconds, and makes rows of the sums."""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from belote_sim.engine.deals import Numbers
from belote_sim.game import bits
from belote_sim.game.denominations import ALL_TRUMP, NO_SUIT, NO_TRUMP
from belote_sim.notation.cards import write_suit
from belote_sim.stats.corrections import among
from belote_sim.stats.estimate import surely_above
from belote_sim.stats.rows import Row
from belote_sim.stats.samples import Sample, rate
from belote_sim.studies.hands.figures import FEWEST_HANDS

_HONOURS = {NO_TRUMP: (bits.ACES, bits.TENS), ALL_TRUMP: (bits.JACKS, bits.NINES)}
_HELD = 5  # from none of a rank to all four


def honours_of(hands: Numbers, named: int) -> list[NDArray[np.uint8]]:
    """How many tops each hand has, and how many seconds."""
    return [np.bitwise_count(hands & rank) for rank in _HONOURS[named]]


def added_up(hands: Numbers, named: int, gains: Numbers, made: NDArray[np.bool_]) -> Numbers:
    """By tops, seconds and call: the hands, their gain, its squares, and the contracts made.
    `gains` and `made` have a line for each call that was tried, or each rival of one call."""
    sums = np.zeros((_HELD, _HELD, len(gains), 4), np.int64)
    tops, seconds = honours_of(hands, named)
    np.add.at(sums, (tops, seconds), np.array([np.ones_like(gains), gains, gains**2, made]).T)
    return sums


def best_calls(
    sums: Numbers, swing: int, column: str = "", calls: Sequence[int] = ()
) -> Iterator[Row]:
    """From the `added_up` of each contract. Of several `calls`, the best goes in that column.
    Without `calls`, the gain is that over the strongest rival."""
    for place, tops, seconds in np.argwhere(sums[..., 0, 0]).tolist():
        by_call = sums[place, tops, seconds]
        best = int(by_call[:, 1].argmax() if calls else by_call[:, 1].argmin())
        hands, total, squares, made = by_call[best].tolist()
        gain = among(Sample(hands, total, squares, swing).estimate(), len(calls))
        yield Row.of(
            contract=write_suit(NO_SUIT[place]),
            tops=tops,
            seconds=seconds,
            hands=hands,
            **({column: calls[best]} if calls else {}),
            gain=gain,
            made_rate=rate(made, hands),
            pays=hands >= FEWEST_HANDS and surely_above(gain, 0),
        )


def by_position(sums: Numbers, swing: int, openings: Sequence[int] = ()) -> list[Row]:
    return [
        Row({"position": position, **row})
        for position, own in enumerate(sums, 1)
        for row in best_calls(own, swing, "opening", openings)
    ]
