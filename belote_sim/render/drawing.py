"""Figures as matplotlib objects. They are made without pyplot, so no window or state is touched."""

import io
import textwrap
import warnings

import matplotlib
from matplotlib.figure import Figure as Drawing

from belote_sim.render.page import Figure
from belote_sim.render.style import STYLE
from belote_sim.render.text import printable


class Plot(Drawing):
    """A figure that shows in a notebook even if pyplot was never imported."""

    def _repr_png_(self) -> bytes:
        return as_png(self, dpi=100)


def draw(figure: Figure) -> Plot:
    with matplotlib.rc_context(matplotlib.rcParamsDefault | STYLE):
        drawing = Plot(figsize=(6.4, 3.9), layout="constrained")
        title = textwrap.fill(printable(figure.title), 58)
        drawing.suptitle(title, x=0.012, ha="left", fontsize=12.5, fontweight="bold")
        figure.plot(drawing.add_subplot())
    return drawing


def as_png(drawing: Drawing, dpi: int = 160) -> bytes:
    """With a palette, which makes the file a third of the size."""
    from PIL import Image

    file, small = io.BytesIO(), io.BytesIO()
    with warnings.catch_warnings(), matplotlib.rc_context(STYLE):
        warnings.filterwarnings("ignore", "Glyph .* missing")
        drawing.savefig(file, format="png", dpi=dpi, pil_kwargs={"compress_level": 0})
    image = Image.open(file).convert("RGB")
    image.quantize(255, Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE).save(small, "png")
    return small.getvalue()
