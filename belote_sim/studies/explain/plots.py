"""The heat map of `explain`."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from belote_sim.render import style
from belote_sim.stats.estimate import surely_not
from belote_sim.studies.explain.result import ExplainResult
from belote_sim.studies.explain.situations import COLUMNS, KINDS, column_of, situation_of_kind
from belote_sim.studies.explain.words import in_words
from belote_sim.studies.shared.presentation.wording import capitalised

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def heat_map(result: ExplainResult, axes: Axes) -> None:
    occurring = [each.situation for each in result.moves]
    every = map(situation_of_kind, range(len(KINDS)))
    kinds = list({str(kind): kind for kind in every if kind in occurring}.values())
    losses = np.full((len(kinds), COLUMNS), np.nan)
    largest = max(abs(each.loss.value or 0) for each in result.situations) or 1
    for each in result.situations:
        row = next(at for at, kind in enumerate(kinds) if kind.items() <= each.situation.items())
        column, loss = column_of(each.situation), each.loss.value or 0
        losses[row, column], written = loss, style.signed(loss, 1 if largest >= 3 else 2)
        written = written if surely_not(each.loss, 0) else f"({written})"
        colour = "white" if abs(loss) > 0.6 * largest else style.INK
        axes.text(column, row, written, ha="center", va="center", color=colour, size=7.5)
    style.heat_map(axes, losses, "Loss (points a deal)", cmap="RdBu_r", vmin=-largest, vmax=largest)
    labels = [style.short(capitalised(in_words(kind)), 26) for kind in kinds]
    axes.set_yticks(range(len(kinds)), labels, fontsize=9)
    axes.set_xticks(range(COLUMNS), [str(column + 1) for column in range(COLUMNS)])
    calls = sum(kind["phase"] == "auction" for kind in kinds)
    if 0 < calls < len(kinds):
        axes.axhline(calls - 0.5, color=style.INK, lw=1)
    meanings = []
    if calls > 0:
        meanings.append("turn to speak (5 to 8: after round 1)")
    if calls < len(kinds):
        meanings.append("trick")
    axes.set_xlabel(capitalised(", or ".join(meanings)))
    style.set_height(axes, max(3.2, 1.3 + 0.38 * len(kinds)))
