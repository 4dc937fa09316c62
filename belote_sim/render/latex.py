"""Tables as LaTeX, for the packages `booktabs` and `longtable`. Any engine reads them."""

import re

from belote_sim.render.page import Grid
from belote_sim.render.text import printable

_SPELLED = str.maketrans(
    {
        **{sign: "\\" + sign for sign in "#$%&_{}"},
        # After the end of a row, a bracket or a star would be read as part of that command.
        **{sign: "{" + sign + "}" for sign in "[]*"},
        **{"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"},
        **{"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", '"': "''"},
        **{"♠": r"$\spadesuit$", "♥": r"$\heartsuit$", "♦": r"$\diamondsuit$", "♣": r"$\clubsuit$"},
        **{"±": r"$\pm$", "−": "$-$", "×": r"$\times$", "≥": r"$\geq$", "≤": r"$\leq$"},
        **{"↑": r"$\uparrow$", "→": r"$\rightarrow$", "★": r"$\star$", "○": r"$\circ$"},
        **{"\u00a0": "~", "\u202f": r"\,", "\n": " "},
    }
)
_MINUS = re.compile(r"(?<![\w.-])-(?=\d)")
_DASH = re.compile("-(?=-)")  # TeX would join two into one
_LONGEST_LINE = 30  # characters; a column of longer labels wraps
_WRAPPED_SHARE = 0.45  # of the line, for all such columns
_MOST_ON_A_PAGE = 35  # rows


def _text(words: str) -> str:
    return _DASH.sub("-{}", _MINUS.sub("−", printable(words)).translate(_SPELLED))


def _columns(grid: Grid) -> str:
    wraps = [any(len(row[at]) > _LONGEST_LINE for row in grid.rows) for at in range(grid.labels)]
    wrapped = rf"p{{{_WRAPPED_SHARE / max(sum(wraps), 1):.2f}\linewidth}}"
    labels = "".join(wrapped if each else "l" for each in wraps)
    return labels + "r" * (len(grid.header) - grid.labels)


def table(grid: Grid) -> str:
    """A float, or if it is longer than a page a `longtable`. The caption says how to read it."""
    header, *rows = (
        " & ".join(row) + r" \\"
        for row in (map(_text, grid.header), *grid.styled(_text, r"\textbf{{{}}}".format))
    )
    title = grid.title if grid.title.endswith(("?", ".")) else grid.title + "."
    caption = rf"\caption{{{_text(f'{title} {grid.reading}'.strip())}}}"
    head, body = [r"\toprule", header, r"\midrule"], [*rows, r"\bottomrule"]
    if len(rows) > _MOST_ON_A_PAGE:
        start = [rf"\begin{{longtable}}{{{_columns(grid)}}}", caption + r" \\"]
        lines = [*start, *head, r"\endfirsthead", *head, r"\endhead", *body, r"\end{longtable}"]
    else:
        start = [r"\begin{table}[htbp]", r"\centering\small", caption]
        cells = [rf"\begin{{tabular}}{{{_columns(grid)}}}", *head, *body, r"\end{tabular}"]
        lines = [*start, *cells, r"\end{table}"]
    return "\n".join([r"% \usepackage{booktabs,longtable}", *lines, ""])
