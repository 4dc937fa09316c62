"""The figures of `suggest`."""

from __future__ import annotations

from typing import TYPE_CHECKING

from belote_sim.language import say
from belote_sim.render import style
from belote_sim.stats.rows import Row
from belote_sim.studies.shared.presentation import wording
from belote_sim.studies.suggest.result import SuggestResult, distinct, with_equals

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def losses(result: SuggestResult, axes: Axes) -> None:
    shown = distinct(result.cards)
    rows = [Row.of(loss=candidate.loss) for candidate in shown]
    unit, scale = say("Loss against the best card (points)"), 1
    if result.score is not None:
        unit, scale = say("Loss against the best card (points of match chance)"), 100
    labels = [wording.cards(with_equals(candidate)) for candidate in shown]
    style.ranked_dots(axes, labels, style.intervals(rows, "loss", scale), unit)
