"""Figures as matplotlib objects. They are made without pyplot, so no window or state is touched."""

import io
import textwrap
import warnings

import matplotlib.style
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.figure import Figure as Drawing
from matplotlib.text import Text
from matplotlib.ticker import ScalarFormatter

from belote_sim.language import (
    ENGLISH,
    in_figures,
    speaking,
)
from belote_sim.render.page import Figure
from belote_sim.render.style import OUR_AXES, STYLE
from belote_sim.render.text import printable

_SAVING = {"pdf.fonttype": 42, "svg.hashsalt": "belote-sim"}  # text as text; the same ids each time
_UNDATED = {"svg": {"Date": None}, "pdf": {"CreationDate": None}}


class Plot(Drawing):
    """A figure that shows in a notebook even if pyplot was never imported."""

    def _repr_png_(self) -> bytes:
        return _as_png(self, dpi=100)

    def savefig(self, fname: object, **options: object) -> None:
        """In its own style, since tick labels are made only now. The layout's last pass can widen
        them, and push a label over the edge, so the edge is fitted last."""
        with warnings.catch_warnings(), matplotlib.rc_context(STYLE | _SAVING):
            warnings.filterwarnings("ignore", "Glyph .* missing")
            super().savefig(fname, **{"bbox_inches": "tight", **options})


class _Ticks(ScalarFormatter):
    """With the separators of a language. Matplotlib asks for them only when it draws."""

    def __init__(self, lang: str) -> None:
        super().__init__()
        self._lang = lang

    def __call__(self, x: float, pos: int | None = None) -> str:
        with speaking(self._lang):
            return in_figures(super().__call__(x, pos))


def _plot(figure: Figure, axes: Axes) -> None:
    with speaking(figure.lang):
        figure.plot(axes)
    if figure.lang != ENGLISH:
        for axis in axes.findobj(Axis):
            if type(axis.get_major_formatter()) is ScalarFormatter:
                axis.set_major_formatter(_Ticks(figure.lang))


def _heading(figure: Figure, width: int) -> str:
    conditions = textwrap.wrap(printable(figure.conditions), width, max_lines=4, placeholder="…")
    return "\n".join([*textwrap.wrap(printable(figure.title), width), *conditions])


def draw(figure: Figure) -> Plot:
    with matplotlib.style.context(["default", STYLE]):
        drawing = Plot(figsize=(6.4, 3.9), layout="constrained")
        drawing.suptitle(_heading(figure, 58), x=0.012, ha="left", fontsize=12.5, fontweight="bold")
        _plot(figure, drawing.add_subplot(gid=OUR_AXES))
    return drawing


def draw_into(figure: Figure, axes: Axes) -> Drawing:
    """In the user's own style. Gives the whole figure that the axes are in."""
    axes.set_title(_heading(figure, 48))
    _plot(figure, axes)
    for text in axes.findobj(Text):
        if "$" in text.get_text():  # in a team's name, where it is a dollar and starts no formula
            text.set_parse_math(False)
    return axes.figure.figure


def as_image(drawing: Plot, kind: str) -> bytes:
    """`kind` is png, svg or pdf."""
    if kind == "png":
        return _as_png(drawing, dpi=160)
    file = io.BytesIO()
    drawing.savefig(file, format=kind, metadata=_UNDATED[kind])
    return file.getvalue()


def _as_png(drawing: Plot, dpi: int) -> bytes:
    """With a palette, which makes the file a third of the size."""
    from PIL import Image

    file, small = io.BytesIO(), io.BytesIO()
    drawing.savefig(file, format="png", dpi=dpi, pil_kwargs={"compress_level": 0})
    image = Image.open(file).convert("RGB")
    image.quantize(255, Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE).save(small, "png")
    return small.getvalue()
