"""Ends a process with all that it started.

As a script, it does so once its standard input closes. One runs beside each bot, so that not even a
run that is killed leaves a process behind.
"""

import os
import signal
import sys
from contextlib import suppress

import psutil


def family_of(pid: int) -> list[psutil.Process]:
    """The process and its descendants."""
    with suppress(psutil.Error):
        process = psutil.Process(pid)
        return [process, *process.children(recursive=True)]
    return []


def kill(pid: int, family: list[psutil.Process]) -> None:
    """The process leads a group, which also holds the descendants whose parents have ended."""
    if sys.platform != "win32":
        with suppress(OSError):
            os.killpg(pid, signal.SIGKILL)
    for member in family:
        with suppress(psutil.Error):
            member.kill()


if __name__ == "__main__":
    sys.stdin.buffer.read()
    kill(int(sys.argv[1]), family_of(int(sys.argv[1])))
