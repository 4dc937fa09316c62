"""Reads the files that people write, however their editor saved them."""

import io
import json
import math
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import IO, TypeVar

from belote_sim.errors import InputError, quoted
from belote_sim.notation.direction import Differ, always_differ, read_record
from belote_sim.notation.rules import Rules, parse_rules

Records = str | Path | Mapping[str, object] | Sequence[Mapping[str, object]]
T = TypeVar("T")

MAX_DOCUMENT = 64 * 2**20  # characters read at once; a file of a record a line has no limit
_SAMPLE = 2**20  # bytes, which tell the encoding of the rest
_NOT_ASCII = bytes(range(128, 256))
_START_OF_A_VALUE = re.compile(r"[^\s,\ufeff\x1a]")


def name_of(file: str | Path) -> str:
    return "standard input" if str(file) == "-" else str(file)


@contextmanager
def open_text(file: str | Path) -> Iterator[IO[str]]:
    """A file, or `-` for standard input, in UTF-8, UTF-16, UTF-32 or Windows-1252."""
    with ExitStack() as stack:
        try:
            if str(file) == "-":  # unbuffered, so that a pipe's lines are read as they come
                raw = getattr(sys.stdin.buffer, "raw", sys.stdin.buffer)
            else:
                raw = stack.enter_context(Path(file).expanduser().open("rb", buffering=0))
        except (OSError, ValueError) as error:
            raise InputError(f"Cannot read {file}: {getattr(error, 'strerror', error)}.") from None
        assert isinstance(raw, io.RawIOBase | io.BufferedIOBase)
        buffered = io.BufferedReader(raw, _SAMPLE)
        text = io.TextIOWrapper(buffered, _encoding_of(buffered.peek()), "replace")
        stack.callback(lambda: text.detach().detach())  # so that standard input stays open
        yield text


def _encoding_of(sample: bytes) -> str:
    from charset_normalizer import from_bytes

    # Asked about UTF-16 too, charset-normalizer misreads it when it has suit symbols.
    if (unicode := json.detect_encoding(sample)) != "utf-8":
        return unicode
    whole = sample.rstrip(_NOT_ASCII)  # the sample may stop in the middle of a character
    best = from_bytes(whole, cp_isolation=["utf_8", "cp1252"], threshold=math.inf).best()
    return best.encoding if best else unicode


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
    with open_text(file) as stream:
        for number, line in enumerate(iter(lambda: stream.readline(MAX_DOCUMENT + 1), ""), 1):
            if not _START_OF_A_VALUE.search(line) and len(line) <= MAX_DOCUMENT:
                continue
            try:
                values: Iterable[tuple[str, object]] = list(_values(line, name, number))
            except _CutShort:  # so the file is not a record a line
                values = _values(line + stream.read(MAX_DOCUMENT), name, number)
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
            ) from None
        except RecursionError:
            raise InputError(f"{name}, line {line}: nested too deeply for a record.") from None
        except ValueError as error:
            raise InputError(f"{name}, line {line}: {str(error).partition(':')[0]}.") from None
        yield f"{name}, line {line}", value
    if in_array:
        raise _CutShort(f"{name}: the array that starts on line {first_line} is never closed.")


def each_record(
    records: Records,
    rules: str,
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
        try:
            yield place, read_record(read, value, usual, differ)
        except InputError as error:
            raise InputError(f"{place}: {error}") from None
