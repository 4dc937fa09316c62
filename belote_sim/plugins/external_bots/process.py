"""One running copy of a bot. Each of its pipes has a thread, so that none can block the run."""

import subprocess
import sys
import threading
import time
from collections import deque
from contextlib import suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import IO

from belote_sim.plugins.external_bots import watchdog

_LONGEST_LINE = 1 << 22
_LAST_LINES, _LONGEST_REMARK = 12, 2000  # of its standard error
_GLANCE_SECONDS = 0.1
_DYING_SECONDS = 1.0

# A bot runs in a process group of its own, so that Ctrl-C reaches only us. Windows needs this flag.
_OWN_GROUP = getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0)


class NoAnswer(Exception):
    """Its text says what the bot did, and follows the bot's name in a sentence."""


class Died(NoAnswer):
    """It ended, or closed its output, while it was being asked."""


def _start(words: list[str], folder: Path | None, outputs: int) -> "subprocess.Popen[bytes]":
    return subprocess.Popen(
        words,
        cwd=folder,
        stdin=subprocess.PIPE,
        stdout=outputs,
        stderr=outputs,
        start_new_session=True,
        creationflags=_OWN_GROUP,
    )


class Process:
    def __init__(self, words: list[str], folder: Path) -> None:
        try:
            self._child = child = _start(words, folder, subprocess.PIPE)
        except OSError as error:
            raise NoAnswer(f"could not be started: {error.strerror}.") from None
        watching = [sys.executable, "-P", watchdog.__file__, str(child.pid)]
        self._watchdog = _start(watching, None, subprocess.DEVNULL)
        self.messages = 0  # how many it has been sent
        self.is_muted = False  # if so, its standard error is not passed on
        self._to_write: SimpleQueue[bytes | None] = SimpleQueue()
        self._to_read: SimpleQueue[bool] = SimpleQueue()  # true for a line, and false at the end
        self._lines: SimpleQueue[bytes] = SimpleQueue()
        self._remarks: deque[str] = deque(maxlen=_LAST_LINES)
        self._ending = threading.Lock()
        self._relay = threading.Thread(target=self._pass_on, args=[child.stderr], daemon=True)
        self._relay.start()
        threading.Thread(target=self._write, args=[child.stdin], daemon=True).start()
        threading.Thread(target=self._read, args=[child.stdout], daemon=True).start()

    def _write(self, pipe: IO[bytes]) -> None:
        with suppress(OSError), pipe:  # if it has ended, `answer_to` finds that out
            while (line := self._to_write.get()) is not None:
                pipe.write(line)
                pipe.flush()

    def _read(self, pipe: IO[bytes]) -> None:
        with pipe:
            while self._to_read.get():
                self._lines.put(pipe.readline(_LONGEST_LINE))

    def _pass_on(self, pipe: IO[bytes]) -> None:
        with pipe:
            while line := pipe.readline(_LONGEST_REMARK).decode(errors="replace"):
                self._remarks.append(line)
                with suppress(OSError, ValueError):
                    sys.stderr.write("" if self.is_muted else line)

    @property
    def last_remarks(self) -> str:
        """The end of what it wrote to standard error."""
        return "".join(self._remarks.copy()).rstrip()

    def answer_to(self, line: bytes, seconds: float) -> bytes:
        """Send it a line, and wait so long for one."""
        self.messages += 1
        self._to_write.put(line + b"\n")
        self._to_read.put(True)
        deadline = time.monotonic() + seconds
        while time.monotonic() < deadline:
            has_ended = self._child.poll() is not None  # a child of its own may hold the pipe open
            with suppress(Empty):
                if answer := self._lines.get(timeout=_GLANCE_SECONDS):
                    return answer
                has_ended = True
            if has_ended:
                raise Died(self._how_it_ended())
        raise NoAnswer(
            f"did not answer within {seconds:g} s. It must read each line, and end and flush each "
            "answer. If it only needs longer, raise --bot-timeout."
        )

    def _how_it_ended(self) -> str:
        try:
            status = self._child.wait(_DYING_SECONDS)
        except subprocess.TimeoutExpired:
            return "closed its standard output without answering."
        if status < 0:
            return f"was killed by signal {-status} before it answered."
        return f"ended with status {status} before it answered."

    def end(self, patience: float = 0) -> None:
        """Close its input, give it some seconds to leave, and kill whatever is left of it."""
        with self._ending:
            if self._watchdog.returncode is not None:
                return
            family = watchdog.family_of(self._child.pid) if self._child.returncode is None else []
            self._to_write.put(None)
            with suppress(subprocess.TimeoutExpired):
                self._child.wait(patience)
            watchdog.kill(self._child.pid, family)
            self._child.wait()
            self._to_read.put(False)
            self._watchdog.kill()
            self._watchdog.communicate()
            self._relay.join(_DYING_SECONDS)
