"""A club's rules in a file."""

import json

import pytest

import belote_sim
from belote_sim import Game, InputError
from belote_sim.notation.rules import parse_rules
from tests.support import write
from tests.support.commands import typed

CLUB = 'title = "Le Vieux Cœur"\npreset = "ffb"\ntarget = 1500\nmust-undertrump = false\n'
SPELLED = "ffb:must_undertrump=false,target=1500"


@pytest.fixture
def club(tmp_path):
    return write(tmp_path / "club.toml", CLUB)


def test_a_file_is_its_preset_with_its_options_and_can_be_changed_again(club):
    assert parse_rules(club) == parse_rules(str(club)) == parse_rules(SPELLED)
    assert parse_rules(club).title == "Le Vieux Cœur"
    assert str(parse_rules(f"{club}:target=700")) == SPELLED.replace("1500", "700")
    assert Game.deal(1, rules=club).record() == Game.deal(1, rules=SPELLED).record()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("target = 700", "It needs a line such as preset"),
        ('preset = "fbb"', "Did you mean 'ffb'"),
        ('preset = "club.toml"', "Unknown rules preset"),
        ('presett = "ffb"', "Did you mean 'preset'"),
        ('preset = "ffb"\ntarget = 1.000', "must be clear"),
        ('preset = "contree"\ntie = "made"', "means nothing in Contrée"),
        ("preset = ffb", "Not valid TOML"),
    ],
)
def test_a_wrong_file_is_refused_by_name_with_the_cause(tmp_path, text, message):
    with pytest.raises(InputError, match=f"club.toml: .*{message}"):
        parse_rules(write(tmp_path / "club.toml", text))


def test_a_saved_run_and_its_records_do_not_need_the_file(club, tmp_path):
    out, records = tmp_path / "run", tmp_path / "deals.jsonl"
    words = ["match", "--matches", 20, "--seed", 1, "--workers", 1, "--out", out, "--json"]
    first = json.loads(typed(*words, "--rules", club, "--repeat-with", f"{club}:tie=made"))
    typed("simulate", "--deals", 3, "--rules", club, "--records", records)
    club.unlink()
    assert not [file for file in out.glob("*.*") if b"club.toml" in file.read_bytes()]
    again = json.loads(typed(*words, "--rules", SPELLED, "--repeat-with", f"{SPELLED},tie=made"))
    assert again == first
    assert [deal.record["rules"] for deal in belote_sim.replay(records)] == [SPELLED] * 3


def test_an_experiment_finds_the_file_beside_itself(club, tmp_path):
    text = 'command = "hands"\nrules = "club.toml"\nrepeat_with = ["club.toml:tie=made"]\n'
    study = write(tmp_path / "study.toml", f"{text}deals = 100\nno_levels = true")
    result = belote_sim.run(study, seed=1, workers=1, out=tmp_path / "run")
    assert result.rules == SPELLED
    assert "club.toml" not in (tmp_path / "run/run.json").read_text()


def test_no_output_replaces_the_file(club):
    with pytest.raises(InputError, match="so it cannot write there"):
        belote_sim.simulate(rules=str(club), deals=3, records=club)
    assert club.read_text("utf-8") == CLUB


def test_a_record_cannot_make_its_reader_open_a_file(club):
    with pytest.raises(InputError, match="cannot name a file of rules"):
        belote_sim.replay(Game.deal(1).record() | {"rules": str(club)})
