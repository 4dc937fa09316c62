import io
import json
import tracemalloc
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

import belote_sim
from belote_sim import InputError
from belote_sim.notation import reading
from tests.support import RECORD
from tests.support.texts import scraps

LINE = json.dumps(RECORD)
EXPECTED = belote_sim.replay(RECORD)[0]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"face_up": "JH"}, "J♥ is there twice: in N's hand and in face_up. Missing: 10♥"),
        ({"play": "JH KS"}, "Trick 1, K♠ by E: E must follow suit. Legal: Q♥"),
        ({"play": "QH"}, "N does not hold that card"),
        ({"play": "JH JH"}, "played already"),
        ({"play": "TH QH 8H"}, "S must beat the best trump"),
        ({"play": "JH XH"}, "In play, 'XH' is not a card"),
        ({"bids": ["S"]}, "Bid 1, by N: in round 1 only the face-up suit"),
        ({"bids": ["pass"] * 4 + ["H"]}, "may not be named"),
        ({"bids": ["H", "pass"]}, "after a take"),
        ({"bids": ["pass"] * 8}, "nobody has taken"),
        ({"stock": "KH"}, "stock has 1 cards, but must have 11"),
        ({"dealer": "X"}, "not a seat"),
        ({"format": 3}, "newer belote-sim"),
        ({"play": None, "plays": "JH"}, "Did you mean 'play'"),
        ({"hands": None}, "lacks hands"),
    ],
)
def test_a_wrong_record_is_named_with_its_line_and_the_rule(tmp_path, change, message):
    file = tmp_path / "deals.jsonl"
    file.write_text(f"{LINE}\n\n{json.dumps(RECORD | change)}\n")
    with pytest.raises(InputError, match=f"deals.jsonl, line 3: .*{message}"):
        belote_sim.replay(file)


@pytest.mark.parametrize(
    "content",
    [
        f"{LINE}\n{LINE}".encode("utf-8-sig"),
        f"{LINE}\r\n\r\n{LINE}\r\n".encode("utf-16"),
        f"{LINE}\r{LINE}\r".encode("utf-16-be"),
        f"{LINE}\n{LINE}".encode("utf-32"),
        f"{LINE}\n".encode("utf-8-sig") * 2,
        f"{LINE.lower()}\n{LINE.upper()}".encode(),
        json.dumps([RECORD, RECORD]).encode(),
        json.dumps([RECORD, RECORD], indent=2).encode(),
        (json.dumps(RECORD, indent=4) + "\n" + LINE).encode(),
        (json.dumps(RECORD | {"note": "café"}, ensure_ascii=False) + "\n").encode("cp1252") * 2,
        (
            json.dumps(
                RECORD
                | {"face_up": "10♥\ufe0f", "play": ["J♥", "Q♥", "8h", "7H"], "bids": "Hearts"}
            )
            + "\n"
        ).encode()
        * 2,
    ],
)
def test_records_as_people_save_them_give_the_same_result(tmp_path, content):
    file = tmp_path / "deals.json"
    file.write_bytes(content)
    assert belote_sim.replay(file) == [EXPECTED, EXPECTED]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
def test_french_words_and_symbols_are_read_in_each_encoding(tmp_path, encoding):
    play = "valet de cœur, dame de cœur, 8H, 7H" if encoding == "cp1252" else "V♥ D♥ 8♥ 7♥"
    file = tmp_path / "deals.json"
    file.write_text(json.dumps(RECORD | {"play": play}, ensure_ascii=False), encoding=encoding)
    assert belote_sim.replay(file) == [EXPECTED]


def test_lines_that_two_editors_saved_are_both_read(tmp_path):
    symbols = json.dumps(RECORD | {"face_up": "10♥", "note": "♥" * 200}, ensure_ascii=False)
    note = json.dumps(RECORD | {"note": "café"}, ensure_ascii=False)
    file = tmp_path / "deals.json"
    file.write_bytes(f"{symbols}\n".encode() + note.encode("cp1252"))
    assert belote_sim.replay(file) == [EXPECTED, EXPECTED]


class Trickle(io.RawIOBase):
    """A pipe whose writer sends a byte at a time."""

    def __init__(self, content):
        self.content = io.BytesIO(content)

    def readable(self):
        return True

    def readinto(self, buffer):
        return self.content.readinto(memoryview(buffer)[:1])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32-be", "cp1252"])
def test_a_slow_pipe_is_read_as_a_file_is_and_each_line_as_it_comes(monkeypatch, encoding):
    french = RECORD | {"play": "valet de cœur, dame de cœur, 8H, 7H"}
    content = f"{LINE}\n{json.dumps(french, ensure_ascii=False)}\n".encode(encoding)
    pipe = Trickle(content)
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BufferedReader(pipe)))
    values = (value for _, value in reading.read_values("-"))
    assert next(values) == RECORD
    assert pipe.content.tell() < len(content) / 2
    assert list(values) == [french]


def test_a_large_file_of_records_is_never_held_whole(tmp_path):
    file = tmp_path / "deals.jsonl"
    file.write_text((json.dumps(RECORD | {"note": "x " * 5000}) + "\n") * 3000)
    next(reading.read_values(file))  # the imports are not counted
    tracemalloc.start()
    count = sum(1 for _ in reading.read_values(file))
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert count == 3000
    assert peak < file.stat().st_size / 3


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "holds no record"),
        (f"{LINE}\n{LINE[:-1]}\n{LINE}", "line 3.*not valid JSON.*starts on line 2"),
        (f"{LINE}\nhello", "line 2, column 1: not valid JSON"),
        (f"[{LINE},\n", "never closed"),
        ('{"dealer": "N", "dealer": "E"}', "'dealer' is given twice"),
        ("[" * 100_000, "nested too deeply"),
        ("9" * 10_000, "line 1"),
        ('{"a": "' + "x" * 300_000, "one record a line"),
    ],
    ids=range(8),
)
def test_a_broken_file_is_named(tmp_path, monkeypatch, content, message):
    monkeypatch.setattr(reading, "MAX_DOCUMENT", 200_000)
    file = tmp_path / "deals.json"
    file.write_text(content)
    with pytest.raises(InputError, match=message):
        belote_sim.replay(file)


values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | scraps,
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.sampled_from("NESWx"), inner),
    max_leaves=6,
)


@given(st.sampled_from([*RECORD, "format", "score"]), values)
def test_any_value_in_a_record_replays_or_gives_a_clear_error(key, value):
    with suppress(InputError):
        assert belote_sim.replay(RECORD | {key: value})[0].outcome == "unfinished"
