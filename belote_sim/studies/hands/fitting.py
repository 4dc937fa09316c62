"""Fits an index card to the takes of a run, which are tallied by all that a card can count."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from belote_sim.engine.deals import Numbers
from belote_sim.game.face_up import TURNS
from belote_sim.game.scoring import DEAL_POINTS
from belote_sim.stats.estimate import surely_above
from belote_sim.stats.samples import Sample
from belote_sim.studies.hands.break_even import FEWEST, Sums, best_threshold, break_even
from belote_sim.studies.hands.job import FACE_UP, GROUPS, NOT_HELD
from belote_sim.studies.shared.advice.takes import COUNTED
from belote_sim.studies.shared.presentation.index_card import THRESHOLDS

_PASSES = 4
_CLOSE = 8  # counts either side of the threshold; hands further off need no fine count
_RIDGE = 200  # a value is pulled towards its last one, as strongly as by this many takes
_JACK = 20  # the jack's value, which sets the scale
_MOST = 40  # no value is higher


def _facts_of_shapes() -> dict[str, Numbers]:
    sizes = GROUPS["shapes"]
    facts = dict(zip(sizes, np.indices([*sizes.values()]).reshape(len(sizes), -1), strict=True))
    for top in ("jack", "nine"):
        facts[top] = (facts[f"{top}_from"] != NOT_HELD).astype(np.int64)
        facts[f"{top}_face_up"] = (facts[f"{top}_from"] == FACE_UP).astype(np.int64)
    return facts


# A shape is all that an index card can count in a hand. For each thing that is counted, this has
# how many of it every shape holds, in the order of the tally's cells.
SHAPES = _facts_of_shapes()
_VALUED = (*COUNTED, "jack_face_up", "nine_face_up")
_FEATURES = np.column_stack([SHAPES[name] for name in _VALUED])


def regrouped(shapes: Sums, group: Numbers, groups: int) -> Sums:
    """Each turn's sums by the group that each shape is in."""
    sums = np.zeros((TURNS, groups, shapes.shape[2]), np.int64)
    for of_turn, cells in zip(sums, shapes, strict=True):
        np.add.at(of_turn, group, cells)
    return sums


@dataclass(frozen=True)
class Count:
    """A value for each thing counted, and for a face-up jack or nine of trumps."""

    values: Numbers

    @staticmethod
    def of(values: Mapping[str, int]) -> "Count":
        return Count(np.array([values.get(name, 0) for name in _VALUED]))

    def by_count(self, shapes: Sums) -> Sums:
        counts = _FEATURES @ self.values
        return regrouped(shapes, counts, counts.max() + 2)  # with one that no hand reaches

    @property
    def face_up_bonus(self) -> dict[str, int]:
        return dict(zip(("jack", "nine"), self.values[len(COUNTED) :].tolist(), strict=True))

    def index_card(self, shapes: Sums, usual: Mapping[str, int]) -> dict[str, int]:
        """A turn that hardly ever came keeps its usual threshold."""
        card = dict(zip(COUNTED, self.values.tolist(), strict=False))
        for name, by_count in zip(THRESHOLDS, self.by_count(shapes), strict=True):
            if (even := break_even(by_count).value) is not None:
                card[name] = math.ceil(even)
            elif by_count[:, 0].sum() >= FEWEST:
                card[name] = best_threshold(by_count)
            else:
                card[name] = usual[name]
        return card


def fitted_count(shapes: Sums, usual: Mapping[str, int]) -> Count:
    """From the usual values, by least squares on the hands that are close to the thresholds."""
    count = Count.of(usual)
    for _ in range(_PASSES):
        count = _improved(count, shapes)
    return _with_face_up_jack_raised(count, shapes, usual)


def _with_face_up_jack_raised(count: Count, shapes: Sums, usual: Mapping[str, int]) -> Count:
    """Least squares undervalues a face-up jack in a weak hand, which takes to keep it from the
    next seat. So its bonus rises by whatever gains most, if that gain is surely no luck."""
    card = count.index_card(shapes, usual)
    short_by = np.array([card[name] for name in THRESHOLDS])[:, None] - _FEATURES @ count.values
    best, most = 0, 0
    for rise in range(1, _CLOSE):
        would_take = (SHAPES["jack_face_up"] == 1) & (short_by > 0) & (short_by <= rise)
        hands, gain, squares, _ = shapes[would_take].sum(axis=0).tolist()
        if gain > most and surely_above(Sample(hands, gain, squares, DEAL_POINTS).estimate(), 0):
            best, most = rise, gain
    return Count(count.values + best * (np.array(_VALUED) == "jack_face_up"))


def _improved(count: Count, shapes: Sums) -> Count:
    counts = _FEATURES @ count.values
    products, gains = np.zeros((len(_VALUED), len(_VALUED))), np.zeros(len(_VALUED))
    for cells, by_count in zip(shapes, count.by_count(shapes), strict=True):
        is_close = np.abs(counts - best_threshold(by_count)) <= _CLOSE
        hands, gain = cells[is_close, 0], cells[is_close, 1]
        if hands.any():  # each turn has a constant of its own, so the features are centred
            centred = _FEATURES[is_close] - hands @ _FEATURES[is_close] / hands.sum()
            products += centred.T @ (centred * hands[:, None])
            gains += centred.T @ gain
    spread, rise = count.values @ products @ count.values, count.values @ gains
    if spread < FEWEST or rise <= 0:
        return count
    pull = _RIDGE * np.eye(len(_VALUED))
    weights = np.linalg.solve(products + pull, gains + pull @ count.values * rise / spread)
    if weights[0] <= 0:
        return count
    return Count(np.clip(np.rint(_JACK * weights / weights[0]), 0, _MOST).astype(np.int64))
