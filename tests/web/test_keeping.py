import pytest

from belote_sim import InputError
from belote_sim.web import keeping
from tests.support.table import served


def test_a_deal_whose_record_a_kill_cut_off_is_kept_at_the_restart_and_only_once(tmp_path):
    with served(tmp_path) as client:
        client.new_match()
        client.finish_the_deal()
        client.act("go-on")
        client.finish_the_deal()
    file = tmp_path / "match-0000.jsonl"
    whole = file.read_text()
    file.write_text(whole.splitlines()[0])
    for _ in range(2):
        with keeping.DataFolder.claim(tmp_path):
            assert file.read_text() == whole


def test_a_move_that_cannot_be_stored_is_not_made(client, monkeypatch):
    def full_disk(*_):
        raise OSError(28, "No space left on device")

    table = client.new_match()
    monkeypatch.setattr(keeping, "write_file", full_disk)
    assert "could not be read or written" in client.act("bot-move")["refusal"]
    assert client.table == table


@pytest.mark.parametrize("content", ['{"format": 2}', '{"format": 1, "rev'])
def test_a_state_that_cannot_be_read_is_refused_and_left_alone(content, tmp_path):
    (tmp_path / "table.json").write_text(content)
    with pytest.raises(InputError, match="damaged, or from a newer"), served(tmp_path):
        pass
    assert (tmp_path / "table.json").read_text() == content


def test_a_new_match_never_takes_the_file_of_an_old_one(tmp_path):
    (tmp_path / "match-0007.jsonl").write_text("")
    with served(tmp_path) as client:
        assert client.new_match()["match"] == 8
        assert client("progress") == {"deals": []}
