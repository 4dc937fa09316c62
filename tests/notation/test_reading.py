import json

import pytest

import belote_sim
from belote_sim import InputError
from belote_sim.engine.chosen.book import read_book
from belote_sim.notation.rules import parse_rules
from belote_sim.notation.spelling import parse_count
from tests.support import RECORD, write


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("250k", 250_000),
        ("10M", 10**7),
        ("1e9", 10**9),
        ("1_000", 1000),
        ("2.5m", 2_500_000),
        ("1G", 10**9),
        (1e6, 10**6),
    ],
)
def test_counts(text, count):
    assert parse_count(text, "deals") == count


@pytest.mark.parametrize("text", ["0", "-5", "1.5", "1,00", "nan", "1e99", "", "k", True, None])
def test_bad_counts(text):
    with pytest.raises(InputError, match="deals must be"):
        parse_count(text, "deals")


@pytest.mark.parametrize(
    "text", ["2,500,000", "2 500 000", "2\u202f500\xa0000", "2.500.000", "2'500'000", "2,5 M"]
)
def test_a_count_may_have_separators(text):
    assert parse_count(text, "deals") == 2_500_000


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"deals": "20.000"}, "is '20.000' 20, or 20000"),
        ({"deals": "2,500k"}, "2500, or 2500000"),
        ({"deals": "2,5"}, "not a whole number"),
        ({"deals": "1,000.000"}, "not a whole number"),
        ({"seed": "1.000"}, "1, or 1000"),
        ({"a": "points:threshold=40.000"}, "40, or 40000"),
        ({"rules": "classic:target=2.000"}, "2, or 2000"),
        ({"rules": "casual, tie=made"}, "write 'casual:tie=made'"),
    ],
)
def test_a_number_that_may_mean_two_things_is_refused(arguments, message):
    with pytest.raises(InputError, match=message):
        belote_sim.simulate(**arguments)


@pytest.mark.parametrize("target", ["2k", "2,000", "2 000"])
def test_a_target_is_written_as_a_count_is(target):
    assert str(parse_rules(f"ffb:target={target},rounding=10")) == "ffb:rounding=10,target=2000"


def test_a_range_with_a_dash_is_shown_its_dots():
    with pytest.raises(InputError, match=r"write 'threshold=40\.\.50:5'"):
        belote_sim.sweep("points", vary="threshold=40-50:5")


@pytest.mark.parametrize(
    ("form", "cause"),
    [
        ("```json\n{}\n```", "Remove the lines of ```"),
        ("# Thursday\n{}", "JSON has no comments"),
        ('{{"hands": {},}}', "Remove the comma"),
        ("{{“hands”: {}}}", "Use straight quotes"),
    ],
)
def test_what_json_does_not_allow_is_named(tmp_path, form, cause):
    with pytest.raises(InputError, match=cause):
        belote_sim.replay(write(tmp_path / "deal.json", form.format(json.dumps(RECORD))))


def test_a_deals_numbers_may_come_back_from_a_spreadsheet_as_text_or_with_a_point(tmp_path):
    dealt = belote_sim.Game.deal(1, 7)
    for number in ("7", 7.0):
        record = dealt.record() | {"deal": number, "swapped": "0"}
        again = belote_sim.Game.from_record(record, seed=1)
        assert again.view().random(1 << 20) == dealt.view().random(1 << 20)
        assert (
            len(read_book(write(tmp_path / "book.json", json.dumps(record)), parse_rules("ffb")))
            == 1
        )
