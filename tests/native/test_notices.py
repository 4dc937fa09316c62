import io
import sys
from contextlib import ExitStack

from belote_sim.native import notices
from belote_sim.render.progress import compiling_display, progress_display


class Terminal(io.StringIO):
    def isatty(self):
        return True


def compile_three(monkeypatch):
    monkeypatch.setattr(notices, "_count", 0)
    for title in ("the engine", "the bidder \x1b[31m" + "long" * 50, "the solver"):
        with notices.compiling(title):
            pass


def test_a_log_gets_one_line_for_all_the_routines(monkeypatch, caplog, capsys):
    with compiling_display(), progress_display(True):
        compile_three(monkeypatch)
    assert [message.split()[0] for message in caplog.messages] == ["Compiling"]
    assert not capsys.readouterr().err


def test_a_terminal_writes_over_one_line_and_leaves_it_blank(monkeypatch, caplog):
    monkeypatch.setattr(sys, "stderr", Terminal())
    monkeypatch.setenv("COLUMNS", "70")
    with compiling_display():
        compile_three(monkeypatch)
    *lines, after = sys.stderr.getvalue().split("\r")
    assert all(line.isprintable() and len(line) == 69 for line in lines)
    assert lines[-2].strip() == "Compiling routine 3, kept for later runs: the solver"
    assert not (lines[-1].strip() or after or caplog.messages)


def test_while_there_is_a_progress_bar_it_has_the_notice(monkeypatch, caplog):
    monkeypatch.setattr(sys, "stderr", terminal := Terminal())
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.delenv("NO_COLOR", raising=False)
    with compiling_display(), ExitStack() as outlasting_the_bar, progress_display(True):
        outlasting_the_bar.enter_context(notices.compiling("the solver"))
    (line, *_) = (line for line in terminal.getvalue().split("\r") if "the solver" in line)
    assert "━" in line
    assert not caplog.messages
