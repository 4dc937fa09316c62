"""The `belote-sim` command: how failures become messages and exit statuses."""

import codecs
import errno
import io
import logging
import os
import sys
import traceback
from contextlib import suppress
from typing import NoReturn

import click

from belote_sim.commands.click_commands import Commands, debug_flag
from belote_sim.errors import BeloteError, InputError
from belote_sim.runs.storage.standard_output import even_if_unread, is_a_closed_pipe
from belote_sim.version import __version__

_INTERRUPTED = 130
_NO_ROOM = (errno.ENOSPC, errno.EFBIG)
_ASCII = {"♠": "S", "♥": "H", "♦": "D", "♣": "C", "±": "+/-", "█": "#", "─": "-", "×": "x"}


@click.group(
    cls=Commands,
    params=[debug_flag()],
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    epilog="Try: belote-sim simulate points+heuristic folk+greedy --deals 10M",
)
@click.version_option(__version__, prog_name="belote-sim", message="%(prog)s %(version)s")
def belote_sim() -> None:
    """Study Belote by playing millions of deals between strategies.

    A team is BIDDER+PLAYER, and a strategy NAME[:key=value,...], as in
    points:threshold=45+heuristic. Counts may be written 250k, 10M or 1e9.
    """


def _in_ascii(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    text = error.object[error.start : error.end]
    return "".join(_ASCII.get(c) or ascii(c)[1:-1] for c in text), error.end


class _Printable(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return _printable(record.getMessage())


def _printable(message: str) -> str:
    from belote_sim.render.text import printable  # not at the top, to keep `--help` quick

    return printable(message)


def _fail(status: int, message: str) -> NoReturn:
    with even_if_unread():
        if "--debug" in sys.argv:
            traceback.print_exc()
        click.echo(_printable(message), err=True)
    _leave(status)


def _fail_to_use_a_file(error: OSError) -> NoReturn:
    """Every file that we open is named in its errors, so one without a name is standard output."""
    if is_a_closed_pipe(error):
        _leave(0)
    name = error.filename or ("standard output" if error.errno in _NO_ROOM else None)
    why = error.strerror or error
    _fail(1, f"Error: {why}: {name}" if name else f"Error: {why}")


def _leave(status: int) -> NoReturn:
    """Exit, without Python's complaint about output that can no longer be written."""
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:
            with suppress(OSError, ValueError):
                os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
    if status == _INTERRUPTED:
        if workers := sys.modules.get("multiprocessing.util"):
            workers._run_finalizers(0)  # or Python warns of the semaphores that they leave
        os._exit(status)  # without waiting for a slow strategy to finish its turn
    sys.exit(status)


def main() -> None:
    # Idle BLAS threads spin at start-up, and nothing here needs them.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    codecs.register_error("belote_sim.ascii", _in_ascii)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="belote_sim.ascii")
    notices = logging.StreamHandler()
    notices.setFormatter(_Printable())
    logging.getLogger("belote_sim").handlers = [notices]
    try:
        with belote_sim.make_context("belote-sim", sys.argv[1:]) as context:
            belote_sim.invoke(context)
        sys.stdout.flush()
    except click.exceptions.Exit as done:
        _leave(done.exit_code)
    except click.ClickException as error:
        with even_if_unread():
            error.show()
        _leave(error.exit_code)
    except KeyboardInterrupt:
        _fail(_INTERRUPTED, "Stopped.")
    except BeloteError as error:
        _fail(2 if isinstance(error, InputError) else 1, f"Error: {error}")
    except OSError as error:
        _fail_to_use_a_file(error)
    except MemoryError:
        _fail(1, "Error: out of memory.")
    except Exception as error:
        _fail(1, f"Error: belote-sim failed unexpectedly ({error!r}). --debug shows where.")
