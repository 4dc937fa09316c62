"""What `--bot NAME=COMMAND` says: the words of a command, and the files that they name."""

import hashlib
import json
import os
import re
import shutil
import sys
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

import oslex

from belote_sim.errors import InputError, quoted

_EXAMPLE = '"mine=node bot.js"'
_NAME = re.compile(r"[a-z_][a-z0-9_-]*")
_OPTION = re.compile(r"-[\w-]*=")  # as in --weights=net.bin


class Word(NamedTuple):
    """`text`, and then the path of a file if it names one."""

    text: str
    file: str = ""

    def __str__(self) -> str:
        return self.text + self.file


@dataclass(frozen=True)
class Command:
    """It runs in `folder`, where its relative paths start. `spelled` is as `--bot` takes it."""

    name: str
    spelled: str
    words: tuple[Word, ...]
    folder: Path

    def arguments(self) -> list[str]:
        """The words that start it. We look for the program, as systems differ in how they do."""
        program, *others = self.words
        found = shutil.which(self.folder / program.file if program.file else program.text)
        if found is None:
            why = "may not be run" if program.file else "was not found"
            raise InputError(
                f"The program of the bot {self.name}, {quoted(str(program))}, {why}. A script "
                f"follows its interpreter, as in {_EXAMPLE}, and a program in this folder starts "
                "with ./"
            )
        if sys.platform == "win32" and found.lower().endswith((".bat", ".cmd")):
            raise InputError(f"Windows would give {found} to a shell. Name the program itself.")
        return [found, *map(str, others)]

    def digest(self) -> str:
        """A hash of its words and files, wherever those lie and whatever their line ends."""
        described = [
            [text, _digest_of(self.folder / file) if file else None] for text, file in self.words
        ]
        return hashlib.sha256(json.dumps(described).encode()).hexdigest()

    def packed(self) -> tuple["Command", dict[str, Path]]:
        """For another machine: the command with other paths, and the file to put at each.

        Files that lie together stay together. An installed program must be there already.
        """
        words, files, elsewhere = [], {}, []
        for word in self.words:
            if not word.file:
                words.append(word)
                continue
            file = Path(os.path.normpath(self.folder / word.file))
            if not words and _is_installed(file):
                words.append(Word(file.as_posix()))
                continue
            if file.is_relative_to(self.folder):
                place = file.relative_to(self.folder)
            else:
                elsewhere.append(file.parent)
                place = Path(f".elsewhere-{elsewhere.index(file.parent)}", file.name)
            words.append(Word(word.text, f"./{place.as_posix()}"))
            files[place.as_posix()] = file
        return replace(self, words=tuple(words)), files

    def unpacked_in(self, folder: Path) -> "Command":
        """A packed command on the other machine, once its files are in this folder."""
        folder.mkdir(exist_ok=True)
        if program := self.words[0].file:
            (folder / program).chmod(0o700)
        return replace(self, folder=folder)


def _digest_of(file: Path) -> str:
    content = file.read_bytes()
    is_text = b"\0" not in content
    return hashlib.sha256(content.replace(b"\r\n", b"\n") if is_text else content).hexdigest()


def _is_installed(program: Path) -> bool:
    is_in_an_environment = (program.parent.parent / "pyvenv.cfg").exists()
    return is_in_an_environment or str(program) in (sys.executable, shutil.which(program.name))


def _word(text: str) -> Word:
    """A word, with the file that it names. A log does not count: it is no part of the bot."""
    option = _OPTION.match(text)
    before = option[0] if option else ""
    path = os.path.expanduser(text.removeprefix(before))  # noqa: PTH111  (these never raise)
    if os.path.isfile(path) and not path.endswith(".log"):  # noqa: PTH113
        return Word(before, path)
    return Word(text)


def parse_command(given: object) -> Command:
    """The command is split as this system's shell would split it, but no shell sees it."""
    name, equals, text = given.partition("=") if isinstance(given, str) else ("", "", "")
    name = name.strip().lower()
    if not equals or not _NAME.fullmatch(name):
        raise InputError(f"A bot is NAME=COMMAND, such as {_EXAMPLE}, not {quoted(given)}.")
    try:
        split = oslex.split(text)
    except ValueError as error:
        raise InputError(f"Cannot split the command of the bot {name}: {error}.") from None
    if not split or "\0" in text:
        raise InputError(f"The bot {name} needs a command, as in {_EXAMPLE}.")
    program, *others = split
    # A bare name is looked for on the PATH, though Windows looks in the working folder first.
    is_a_path = "/" in program or sys.platform == "win32"
    words = _word(program) if is_a_path else Word(program), *map(_word, others)
    command = Command(name, f"{name}={text.strip()}", words, Path.cwd())
    command.arguments()  # so that a missing program is refused now
    return command
