"""The two scales that a hand is counted on, and the break-even points on each.

The `fitted` one is that of the run's index card. That of the `points` bidder is the same in every
run, so runs are compared on it.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from belote_sim.language import say
from belote_sim.render.page import Listing
from belote_sim.stats.estimate import estimate, gap
from belote_sim.stats.rows import Row
from belote_sim.studies.hands.figures import BreakEven, HandsFigures, HandsLevel, Repeat
from belote_sim.studies.shared.presentation.index_card import values_lines

SCALES = FITTED, POINTS = "fitted", "points"


@dataclass(frozen=True)
class Scale:
    name: str
    values: Mapping[str, int]

    def __str__(self) -> str:
        """As it stands in a sentence."""
        if self.name == FITTED:
            return say("the fitted scale (jack = {jack})", **self.values)
        return say("the points scale (jack = {jack})", **self.values)

    @property
    def table(self) -> str:
        """The result's table of the gains by this count."""
        return "by_card_count" if self.name == FITTED else "by_counts"

    def turns(self, study: HandsFigures | Repeat | HandsLevel) -> list[BreakEven]:
        return _turns(self.name, study)

    def moves(self, repeat: Repeat) -> list[BreakEven]:
        """A run that has no fitted scale has only `moves`."""
        return _moves(self.name, repeat) or repeat.moves


def _turns(scale: str, study: HandsFigures | Repeat | HandsLevel) -> list[BreakEven]:
    return (study.thresholds if scale == FITTED else study.break_even) or []


def _moves(scale: str, repeat: Repeat) -> list[BreakEven]:
    return (repeat.moves if scale == FITTED else repeat.break_even_moves) or []


def points_scale(result: HandsFigures) -> Scale:
    return Scale(POINTS, result.count_values)


def points_listing(result: HandsFigures) -> Listing:
    reading = say("The values of the points bidder, which are the same in every run.")
    return Listing(say("The points scale"), reading, values_lines(result.count_values))


def scale_of(result: HandsFigures) -> Scale:
    """The one that its page counts on."""
    if result.scale != POINTS and result.thresholds and result.index_card:
        return Scale(FITTED, result.index_card)
    return points_scale(result)


def break_even_rows(
    own: Mapping[str, list[BreakEven]], repeats: Sequence[Repeat], levels: Sequence[HandsLevel]
) -> Iterator[Row]:
    """`own` has the run's own points on each scale."""
    for scale, usual in own.items():
        cases = [("run", usual, [estimate(None)] * len(usual))]
        for repeat in repeats:
            shifts = [move.count for move in _moves(scale, repeat)]
            cases.append((f"with {repeat['with']}", _turns(scale, repeat), shifts))
        for level in levels:
            if (turns := _turns(scale, level)) != usual:
                shifts = [gap(new.count, old.count) for new, old in zip(turns, usual, strict=True)]
                cases.append((f"among {level.name}", turns, shifts))
        for case, turns, shifts in cases:
            for turn, shift in zip(turns, shifts, strict=True):
                when = {"round": turn.round, "position": turn.position}
                yield Row.of(scale=scale, case=case, **when, count=turn.count, shift=shift)
