import shutil
import subprocess

import pytest
from pypdf import PdfReader

from belote_sim.render import latex
from belote_sim.render.page import Grid

NAME = r"[a] \input{b} 50% & c_d #1 $2 ~ ^ --e"
GRID = Grid(
    "J♥ or 9♠?", "At 95 %.", ["Team", "Margin"], [["a-1", "-0.5 ± 0.1"], [NAME, "+1"]], best=[0]
)


def test_a_table_has_true_signs_and_a_bold_best_row_and_a_name_stays_text():
    lines = latex.table(GRID).splitlines()
    assert r"\caption{J$\heartsuit$ or 9$\spadesuit$? At 95 \%.}" in lines
    assert r"\textbf{a-1} & \textbf{$-$0.5 $\pm$ 0.1} \\" in lines
    assert (
        r"{[}a{]} \textbackslash{}input\{b\} 50\% \& c\_d \#1 \$2 \textasciitilde{} "
        r"\textasciicircum{} -{}-e & +1 \\"
    ) in lines


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("pdflatex"), reason="no pdflatex on PATH")
def test_a_short_and_a_long_table_compile(tmp_path):
    long = Grid("Long", "", ["n", "À cœur"], [[str(n), "1\u202f000 ↑"] for n in range(99)])
    start = r"\documentclass{article}\usepackage{booktabs,longtable}\begin{document}"
    paper = [start, latex.table(GRID), latex.table(long), r"\end{document}"]
    (tmp_path / "paper.tex").write_text("\n".join(paper), encoding="utf-8")
    command = ["pdflatex", "-halt-on-error", "-interaction=batchmode", "paper.tex"]
    subprocess.run(command, cwd=tmp_path, check=True)
    text = " ".join(page.extract_text() for page in PdfReader(tmp_path / "paper.pdf").pages)
    assert "50% &" in text and "98" in text
