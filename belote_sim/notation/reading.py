"""Reads the files that people write, however their editor saved them."""

import codecs
import io
import json
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any, TypeVar

from belote_sim.errors import InputError, quoted
from belote_sim.notation.records import read_record
from belote_sim.notation.rules import Rules, parse_rules

Records = str | Path | Mapping[str, object] | Sequence[Mapping[str, object]]
T = TypeVar("T")

MAX_DOCUMENT = 64 * 2**20  # characters read at once; a file of a record a line has no limit
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_BETWEEN = re.compile(r"[\s,\ufeff\x1a]*")


def _fall_back_to_windows_1252(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


codecs.register_error("belote_sim.windows", _fall_back_to_windows_1252)


def name_of(file: str | Path) -> str:
    return "standard input" if str(file) == "-" else str(file)


@contextmanager
def open_text(file: str | Path) -> Iterator[IO[str]]:
    """A file, or `-` for standard input, in UTF-8, UTF-16, UTF-32 or Windows-1252."""
    try:
        raw: Any = sys.stdin.buffer if str(file) == "-" else Path(file).expanduser().open("rb")
    except (OSError, ValueError) as error:
        raise InputError(f"Cannot read {file}: {getattr(error, 'strerror', error)}.") from None
    buffered = raw if hasattr(raw, "peek") else io.BufferedReader(raw)
    start = buffered.peek(4)[:4]
    encoding = next((name for mark, name in _MARKS.items() if start.startswith(mark)), "utf-8-sig")
    if encoding == "utf-8-sig" and start[:2].count(0) == 1:
        encoding = "utf-16-le" if start[0] else "utf-16-be"
    errors = "belote_sim.windows" if encoding == "utf-8-sig" else "replace"
    text = io.TextIOWrapper(buffered, encoding, errors)
    try:
        yield text
    finally:
        text.detach() if str(file) == "-" else text.close()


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
            if _BETWEEN.fullmatch(line) and len(line) <= MAX_DOCUMENT:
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
    while (at := _BETWEEN.match(text, at).end()) < len(text):  # type: ignore[union-attr]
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
    records: Records, rules: str, read: Callable[[object, Rules], T], in_matches: bool = False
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
            yield place, read_record(read, value, usual)
        except InputError as error:
            raise InputError(f"{place}: {error}") from None
