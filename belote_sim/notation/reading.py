"""Reads files of records, however their editor saved them."""

import io
import json
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO, TypeVar

from belote_sim.errors import InputError, quoted
from belote_sim.notation.direction import Differ, always_differ, read_record
from belote_sim.notation.files import decoded, hints_for, name_of, opened, within
from belote_sim.notation.rules import Rules, parse_rules

if TYPE_CHECKING:
    from _typeshed import WriteableBuffer

Records = str | Path | Mapping[str, object] | Sequence[Mapping[str, object]]
T = TypeVar("T")

MAX_DOCUMENT = 64 * 2**20  # characters read at once; a file of a record a line has no limit
_START_OF_A_VALUE = re.compile(r"[^\s,\ufeff\x1a]")


class _Rewound(io.RawIOBase):
    """A stream whose first bytes were read, from its start. A pipe cannot seek."""

    def __init__(self, first: bytes, rest: BinaryIO) -> None:
        assert isinstance(rest, io.BufferedIOBase)
        self._first, self._rest = io.BytesIO(first), rest

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: "WriteableBuffer", /) -> int:
        return self._first.readinto(buffer) or self._rest.readinto1(buffer)


def _lines(stream: BinaryIO) -> Iterator[str]:
    """Each as soon as it has come, and decoded by itself, so that a pipe reads as a file does."""
    first = stream.read(4)
    unicode = json.detect_encoding(first)
    is_wide = not unicode.startswith("utf-8")
    rewound = io.BufferedReader(_Rewound(first, stream))
    text = io.TextIOWrapper(rewound, unicode if is_wide else "latin-1", "replace")  # byte for byte
    while line := text.readline(MAX_DOCUMENT + 1):
        if len(line) > MAX_DOCUMENT or is_wide or line.isascii():
            yield line
        else:
            yield decoded(line.encode("latin-1"))


def _document(first: str, rest: Iterator[str]) -> str:
    """These lines as one text, up to the first that takes it past the limit."""
    text = io.StringIO()
    for line in chain([first], rest):
        text.write(line)
        if text.tell() > MAX_DOCUMENT:
            break
    return text.getvalue()


def _no_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    fields: dict[str, object] = {}
    for key, value in pairs:
        if key in fields:
            raise ValueError(f"the key {quoted(key)} is given twice")
        fields[key] = value
    return fields


_DECODER = json.JSONDecoder(object_pairs_hook=_no_repeats)


def read_values(file: str | Path) -> Iterator[tuple[str, object]]:
    """Each JSON value of a file, with its place: one a line, indented, or in an array."""
    name, found = name_of(file), False
    with opened(file) as stream:
        lines = _lines(stream)
        for number, line in enumerate(lines, 1):
            if not _START_OF_A_VALUE.search(line) and len(line) <= MAX_DOCUMENT:
                continue
            try:
                values: Iterable[tuple[str, object]] = list(_values(line, name, number))
            except _CutShort:  # so the file is not a record a line
                values = _values(_document(line, lines), name, number)
            for value in values:
                found = True
                yield value
    if not found:
        raise InputError(f"{name} holds no record.")


class _CutShort(InputError):
    """The text ended inside a value."""


def _values(text: str, name: str, first_line: int) -> Iterator[tuple[str, object]]:
    if len(text) > MAX_DOCUMENT:
        raise InputError(
            f"{name}, line {first_line}: more than {MAX_DOCUMENT >> 20} MB without a whole record "
            "on a line. A large file must have one record a line."
        )
    at, line, counted, in_array = 0, first_line, 0, False
    while found := _START_OF_A_VALUE.search(text, at):
        at = found.start()
        if text[at] == ("]" if in_array else "["):
            at, in_array = at + 1, not in_array
            continue
        line, counted = line + text.count("\n", counted, at), at
        try:
            value, at = _DECODER.raw_decode(text, at)
        except json.JSONDecodeError as error:
            kind = InputError if text[error.pos :].strip() else _CutShort
            where = f"line {first_line + error.lineno - 1}, column {error.colno}"
            is_on_a_later_line = error.lineno > line - first_line + 1
            start = f", in the record that starts on line {line}" if is_on_a_later_line else ""
            raise kind(
                f"{name}, {where}: not valid JSON ({error.msg.removesuffix(' at')}){start}."
                f"{_cause(text, error.pos)}"
            ) from None
        except RecursionError:
            raise InputError(f"{name}, line {line}: nested too deeply for a record.") from None
        except ValueError as error:
            raise InputError(f"{name}, line {line}: {str(error).partition(':')[0]}.") from None
        yield f"{name}, line {line}", value
    if in_array:
        raise _CutShort(f"{name}: the array that starts on line {first_line} is never closed.")


def _cause(text: str, at: int) -> str:
    """What people write at that place, and JSON does not allow."""
    if text.startswith(("#", "//", "/*"), at):
        return " JSON has no comments."
    if re.search(r",\s*[]}]", text[max(at - 200, 0) : at + 200]):
        return " Remove the comma before the closing bracket."
    return hints_for(text[at : at + 3])


def each_record(
    records: Records,
    rules: str | Path,
    read: Callable[[object, Rules], T],
    in_matches: bool = False,
    differ: Differ[T] = always_differ,
) -> Iterator[tuple[str, T]]:
    """What `read` makes of each record, with its place. An error names the place too."""
    usual = parse_rules(rules, in_matches=in_matches)
    if isinstance(records, str | Path):
        values = read_values(records)
    else:
        listed = [records] if isinstance(records, Mapping) else records
        values = ((f"Record {number}", value) for number, value in enumerate(listed, 1))
    for place, value in values:
        with within(place):
            yield place, read_record(read, value, usual, differ)
