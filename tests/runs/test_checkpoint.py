from functools import partial
from itertools import dropwhile

import pandas as pd
import pytest

import belote_sim
from belote_sim import InputError
from belote_sim.engine.table import Table
from belote_sim.runs.session import Session, Stage
from belote_sim.runs.storage.folder import RunFolder
from reference import kills
from tests.support import cli, timeless


@pytest.mark.slow
@pytest.mark.parametrize("words", kills.RUNS[:2], ids=lambda words: words[0])
def test_a_run_that_is_killed_and_resumed_equals_an_unbroken_one(words, tmp_path):
    assert kills.kill_and_resume(words, tmp_path, most=3, seed=1) > 0


def deals_played(monkeypatch):
    counts, play = [], Table.play

    def counting(self, rules, line_ups, deals, wanted):
        counts.append(len(deals.numbers))
        return play(self, rules, line_ups, deals, wanted)

    monkeypatch.setattr(Table, "play", counting)
    return counts


@pytest.mark.slow
def test_more_deals_extend_a_finished_run_without_replaying_it_all(tmp_path, monkeypatch):
    first = belote_sim.simulate(deals=5001, keep_deals=True, out=tmp_path)
    counts = deals_played(monkeypatch)
    longer = belote_sim.simulate(deals=7000, keep_deals=True, out=tmp_path)
    assert 1999 < sum(counts) <= 1999 + 300  # the first ones are played again, as a check
    whole = belote_sim.simulate(deals=7000, keep_deals=True, seed=first.seed)
    assert longer == whole
    pd.testing.assert_frame_equal(longer.kept_deals, whole.kept_deals)
    with pytest.raises(InputError, match="finished with more deals"):
        belote_sim.simulate(deals=10, keep_deals=True, out=tmp_path)


RUNS = {
    "compare": lambda **o: belote_sim.compare(
        "points:threshold=48", "points", until_decided=True, rules="ffb", **o
    ),
    "match": lambda **o: belote_sim.match(matches=2000, **o),
    "tournament": lambda **o: belote_sim.tournament("points", "folk", "random", deals=2000, **o),
    "sweep": lambda **o: belote_sim.sweep(
        "points", vary="threshold=40,50", deals=2000, rules="ffb", **o
    ),
    "advise": lambda **o: belote_sim.advise("JH 9H AS 7D 8C", "7S", 2, deals=2000, **o),
    "hands": lambda **o: belote_sim.hands(deals=1000, repeat_with="ffb", **o),
    "best-reply": lambda **o: belote_sim.best_reply(deals=2000, steps=2, **o),
}


@pytest.mark.slow
@pytest.mark.parametrize("name", RUNS)
def test_every_study_goes_on_after_ctrl_c_at_any_point(name, tmp_path, monkeypatch):
    monkeypatch.setattr("belote_sim.commands.reports.report_files", lambda result: {})
    monkeypatch.setattr("belote_sim.runs.chunks._FIRST_CHUNK", 900)
    unbroken, play = RUNS[name](seed=1), Session.play

    def interrupted(self, *arguments, **named):
        def on_chunk(chunk):
            if next(chunks) % 2 == 0:
                raise KeyboardInterrupt

        self.on_chunk = on_chunk
        return play(self, *arguments, **named)

    chunks, result, so_far = iter(range(1, 10**6)), None, []
    monkeypatch.setattr(Session, "play", interrupted)
    while result is None:
        try:
            result = RUNS[name](seed=1, out=tmp_path)
        except KeyboardInterrupt as stop:
            so_far.append(stop.partial)
    assert result == unbroken
    assert result.partial is None and "Partial result" not in str(result)
    shown = list(dropwhile(lambda each: each is None, so_far))  # the first stops may be too early
    assert shown
    for each in shown:
        assert each.partial is True and each.to_json()["partial"]
        assert type(each) is type(unbroken) and "Partial result" in str(each)
    assert timeless(shown[0]) != timeless(unbroken) | {"partial": True}


@pytest.fixture
def finished(tmp_path, monkeypatch):
    monkeypatch.setattr("belote_sim.commands.reports.report_files", lambda result: {})
    belote_sim.simulate(deals=100, seed=1, out=tmp_path)
    return tmp_path


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"seed": 2}, "its seed was 1, not 2"),
        ({"rules": "classic:tie=made"}, "its rule tie was fails"),
        ({"a": "folk"}, "its teams"),
    ],
)
def test_another_run_is_refused_by_name(finished, change, message):
    with pytest.raises(InputError, match=message):
        belote_sim.simulate(deals=200, out=finished, **change)


def test_a_finished_run_says_when_it_is_only_shown_again(finished, caplog):
    before = belote_sim.load(finished)
    assert belote_sim.simulate(deals=100, out=finished).to_json() == before.to_json()
    assert "only shown again" in caplog.text
    caplog.clear()
    belote_sim.simulate(deals=200, out=finished)
    assert not caplog.text


def test_a_run_that_stopped_early_takes_any_cap_that_it_did_not_pass(tmp_path, monkeypatch):
    monkeypatch.setattr("belote_sim.commands.reports.report_files", lambda result: {})
    compare = partial(belote_sim.compare, "points", "always", until_decided=True, out=tmp_path)
    first = compare(seed=1)
    assert compare(deals=50_000) == first
    with pytest.raises(InputError, match=f"more deals than that: {first.deals:,}"):
        compare(deals=first.deals - 1)


def test_another_engine_is_refused(finished, monkeypatch):
    monkeypatch.setattr("belote_sim.runs.storage.manifest.ENGINE_VERSION", 99)
    with pytest.raises(InputError, match="engine version"):
        belote_sim.simulate(deals=200, out=finished)


def test_a_damaged_checkpoint_is_reported(finished):
    content = bytearray((finished / "checkpoint").read_bytes())
    content[300] ^= 1
    (finished / "checkpoint").write_bytes(content)
    with pytest.raises(InputError, match=r"it is damaged\. Delete that file"):
        belote_sim.simulate(deals=200, out=finished)
    (finished / "checkpoint").unlink()
    assert belote_sim.simulate(deals=200, out=finished) == belote_sim.simulate(deals=200, seed=1)


def test_a_second_process_on_the_same_folder_is_refused(finished):
    with RunFolder.claim(finished, overwrite=False):
        assert (
            "Another belote-sim"
            in cli("simulate", "--out", finished, "--overwrite", status=2).stderr
        )
    assert belote_sim.load(finished).deals == 100


@pytest.mark.slow
def test_a_run_goes_on_after_a_full_disk(tmp_path):
    import resource

    words = (
        "simulate",
        "--deals",
        "100k",
        "--seed",
        1,
        "--keep-deals",
        "--json",
        "--out",
        tmp_path,
    )
    cli(*words[:2], 100, *words[3:])
    cramped = {"preexec_fn": lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (10**6, 10**6))}
    assert f"too large: {tmp_path}/deals.parquet/part-" in cli(*words, status=1, **cramped).stderr
    assert belote_sim.load(tmp_path).deals == 100
    assert timeless(cli(*words).stdout) == timeless(belote_sim.simulate(deals="100k", seed=1))
    assert list(belote_sim.load(tmp_path).kept_deals.deal) == list(range(100_000))


def test_a_run_goes_on_although_its_progress_title_has_changed(tmp_path, monkeypatch):
    monkeypatch.setattr("belote_sim.commands.reports.report_files", lambda document: {})
    belote_sim.simulate(deals=100, out=tmp_path)
    monkeypatch.setattr("belote_sim.studies.simulate.study.DEALS", Stage("main", "donnes"))
    monkeypatch.setattr("belote_sim.commands.outputs.Outputs.take", None)  # no chunk is added
    assert belote_sim.simulate(deals=100, out=tmp_path).deals == 100
