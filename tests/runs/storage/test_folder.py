"""A folder opens as its last finished state at every instant, and only our files are replaced."""

import errno
import gc
import itertools
import os
import pickle
import random
import shutil
from contextlib import suppress
from pathlib import Path

import pytest
from pyarrow import parquet

import belote_sim
from belote_sim import InputError
from belote_sim.runs.session import Session
from belote_sim.runs.storage.files import output_file
from reference.changes import CHANGES, TEAM, Trial, cheap_and_eager, play, state_of
from tests.support import ROOT, write

OPERATIONS = ("replace", "unlink", "rmdir", "fsync")  # fsync stands for the write before it


@pytest.fixture(autouse=True)
def cheap(monkeypatch):
    monkeypatch.setattr(os, "fsync", lambda descriptor: None)
    monkeypatch.setattr("belote_sim.runs.storage.files._PAUSES", (0, 0, 0))
    with cheap_and_eager():
        yield


def make_with(trial, before_each):
    """Make the change, and call something before each operation on a file."""
    folder, busy = trial.fresh(), []

    def watched(operation):
        def call(*arguments, **named):
            if not busy:
                busy.append(True)
                try:
                    before_each()
                finally:
                    busy.clear()
            return operation(*arguments, **named)

        return call

    with pytest.MonkeyPatch.context() as patch:
        for name in OPERATIONS:
            patch.setattr(os, name, watched(getattr(os, name)))
        trial.change.make(folder)


def check(trial, folder, chance):
    """Every break is opened. Going on takes longer, so one in four is."""
    if chance.random() < 0.25:
        trial.check(folder)
    else:
        trial.check_state(folder)


@pytest.mark.slow
@pytest.mark.parametrize("name", CHANGES)
def test_a_kill_before_any_file_operation_leaves_the_old_run_or_the_new(name, tmp_path):
    trial, copies, chance = Trial(CHANGES[name], tmp_path), [], random.Random(name)
    make_with(
        trial, lambda: copies.append(shutil.copytree(trial.folder, tmp_path / f"{len(copies)}"))
    )
    assert state_of(copies[0]) == trial.before
    assert state_of(copies[-1]) == trial.after
    for copy in copies:
        check(trial, copy, chance)


@pytest.mark.parametrize("name", CHANGES)
@pytest.mark.slow
def test_a_failure_of_any_file_operation_leaves_the_old_run_or_the_new(name, tmp_path):
    trial, chance = Trial(CHANGES[name], tmp_path), random.Random(name)
    for failing in itertools.count():
        done = itertools.count()

        def fail(failing=failing, done=done):
            if next(done) == failing:
                raise OSError(errno.ENOSPC, "No space left on device")

        with suppress(OSError):
            make_with(trial, fail)
        if next(done) <= failing:
            break
        check(trial, trial.folder, chance)
    assert failing > 8


def stop_after_a_chunk(monkeypatch, error):
    take = Session.play

    def stopping(self, *arguments, **named):
        keep = self.on_chunk

        def on_chunk(chunk):
            keep(chunk)
            raise error

        self.on_chunk = on_chunk
        return take(self, *arguments, **named)

    monkeypatch.setattr(Session, "play", stopping)


def test_a_finished_run_outlives_a_rerun_whose_reader_leaves(tmp_path, monkeypatch):
    play(tmp_path)
    before = state_of(tmp_path)
    stop_after_a_chunk(monkeypatch, BrokenPipeError)
    with pytest.raises(BrokenPipeError):
        belote_sim.match(TEAM, TEAM, matches=4, keep_deals=True, out=tmp_path, records="-")
    assert state_of(tmp_path) == before


def test_an_overwrite_that_was_stopped_goes_on_without_the_flag_or_the_seed(tmp_path, monkeypatch):
    old = play(tmp_path)
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt) as stop:
        stop_after_a_chunk(patch, KeyboardInterrupt)
        play(tmp_path, seed=2, overwrite=True)
    assert belote_sim.report(tmp_path) == old
    again = belote_sim.match(TEAM, TEAM, matches=4, keep_deals=True, out=tmp_path)
    assert again == belote_sim.load(tmp_path) == play(None, seed=2)
    so_far = stop.value.partial.kept_deals
    assert so_far.equals(again.kept_deals.head(len(so_far)))


def test_a_result_keeps_its_own_deals_when_its_folder_is_overwritten(tmp_path):
    first, loaded = play(tmp_path), belote_sim.load(tmp_path)
    in_another_process = pickle.loads(pickle.dumps(first))
    second = play(tmp_path, seed=2, overwrite=True)
    assert first.kept_deals.equals(play(None).kept_deals)
    assert loaded.kept_deals.equals(first.kept_deals)
    assert second.kept_deals.equals(play(None, seed=2).kept_deals)
    with pytest.raises(InputError, match="replaced or removed after it was made"):
        _ = in_another_process.kept_deals
    aside = first._run.kept.folder
    del first
    gc.collect()
    assert not aside.exists()


@pytest.mark.parametrize("overwrite", [False, True])
def test_saving_a_result_where_it_came_from_loses_nothing(tmp_path, overwrite):
    results = [play(tmp_path), play(tmp_path), belote_sim.load(tmp_path), play(None)]
    before, checkpoint = state_of(tmp_path), (tmp_path / "checkpoint").read_bytes()
    for result in results:
        result.save(tmp_path, overwrite=overwrite)
        assert state_of(tmp_path) == before
        assert (tmp_path / "checkpoint").read_bytes() == checkpoint
    assert play(tmp_path, matches=9).kept_deals.equals(play(None, matches=9).kept_deals)


def test_kept_deals_read_whole_when_a_later_release_has_added_a_column(tmp_path):
    play(tmp_path)
    first = tmp_path / "deals.parquet/part-000000.parquet"
    parquet.write_table(parquet.read_table(first).drop_columns("deal"), first)
    assert play(tmp_path, matches=9).kept_deals.equals(
        play(None, 9).kept_deals.drop(columns="deal")
    )


def test_an_earlier_result_replaces_a_longer_run_only_when_told_to(tmp_path):
    short = play(tmp_path)
    before = state_of(tmp_path)
    play(tmp_path, matches=9)
    with pytest.raises(InputError, match="finished with more matches"):
        short.save(tmp_path)
    short.save(tmp_path, overwrite=True)
    assert state_of(tmp_path) == before
    assert play(tmp_path, matches=9) == play(None, matches=9)


@pytest.mark.parametrize(
    "name",
    [
        *("report.md", "checkpoint", "run.json", "summary.json", "tables", "tables/lengths.csv"),
        *("figures/one.png", "deals.parquet", "deals.parquet/part-000000.parquet"),
    ],
)
def test_overwriting_never_replaces_a_file_of_the_users(tmp_path, name):
    mine = write(tmp_path / name, "mine")
    with pytest.raises(InputError, match=f"{name} was not written by a run"):
        play(tmp_path, overwrite=True)
    if name != "report.md":  # which the stand-in for a report lacks
        with pytest.raises(InputError):
            play(None).save(tmp_path, overwrite=True)
    assert mine.read_text() == "mine"


def test_a_users_own_bidder_is_refused_before_any_play(tmp_path, monkeypatch):
    mine = write(tmp_path / "bidder.py", "mine")
    monkeypatch.delattr(Session, "play")
    with pytest.raises(InputError, match=r"bidder\.py was not written by a run"):
        belote_sim.best_reply(out=tmp_path, overwrite=True)
    assert list(tmp_path.iterdir()) == [mine]


def test_a_run_with_a_damaged_manifest_can_be_overwritten(tmp_path):
    play(tmp_path)
    write(tmp_path / "run.json", "{")
    assert play(tmp_path, seed=2, overwrite=True) == belote_sim.load(tmp_path)


def test_a_first_release_run_that_was_killed_as_it_finished_goes_on(tmp_path):
    folder = shutil.copytree(ROOT / "tests/released/0.1.0/unfinished/sweep", tmp_path / "run")
    write(folder / "summary.json", "{}")
    write(folder / "tables/curve.csv", "")
    sweep = {"vary": "boldness=-2,0,2", "against": "folk+greedy", "deals": 900}
    assert belote_sim.sweep("tuned+heuristic", out=folder, **sweep) == belote_sim.load(folder)


@pytest.mark.parametrize(
    ("command", "option"),
    [("simulate", "records"), ("compare", "differences"), ("best_reply", "save")],
)
def test_two_runs_cannot_write_one_file(tmp_path, command, option):
    teams = [TEAM] if command == "best_reply" else [TEAM, TEAM]
    with output_file(tmp_path / "file") as first:
        first.write("the first's")
        with pytest.raises(InputError, match=r"Another belote-sim is writing to .*file"):
            getattr(belote_sim, command)(*teams, deals=10, **{option: tmp_path / "file"})
    assert [file.read_text() for file in tmp_path.iterdir()] == ["the first's"]


def test_an_output_file_cannot_take_a_name_of_the_run(tmp_path):
    with pytest.raises(InputError, match="needs the name"):
        belote_sim.simulate(out=tmp_path, records=tmp_path / "summary.json")


def hold_open(monkeypatch, file, tries):
    """As Windows does, refuse to replace a file, so many times."""
    replace, refusals = os.replace, itertools.count()

    def refusing(source, target):
        if Path(target) == file and next(refusals) < tries:
            raise PermissionError(errno.EACCES, "Access is denied")
        replace(source, target)

    monkeypatch.setattr(os, "replace", refusing)


def test_a_file_that_a_scanner_holds_for_a_moment_is_waited_for(tmp_path, monkeypatch, caplog):
    hold_open(monkeypatch, tmp_path / "summary.json", tries=2)
    play(tmp_path)
    assert (tmp_path / "summary.json").exists()
    assert not caplog.text


@pytest.mark.parametrize("name", ["tables/teams.csv", "checkpoint"])
def test_a_file_that_stays_open_does_not_abort_the_run(tmp_path, monkeypatch, caplog, name):
    play(tmp_path)
    before = (tmp_path / name).read_bytes()
    with monkeypatch.context() as patch:
        hold_open(patch, tmp_path / name, tries=10**9)
        longer = play(tmp_path, matches=9)
        assert f"The run is saved. Cannot replace {tmp_path / name}" in caplog.text
        assert belote_sim.load(tmp_path) == longer
        with pytest.raises(InputError, match="Close it"):
            belote_sim.report(tmp_path)
    belote_sim.report(tmp_path)
    assert (tmp_path / name).read_bytes() != before


def test_records_go_beside_a_file_that_stays_open(tmp_path, monkeypatch, caplog):
    old = write(tmp_path / "deals.jsonl", "old")
    hold_open(monkeypatch, old, tries=10**9)
    belote_sim.simulate(TEAM, TEAM, deals=3, records=old)
    assert len((tmp_path / "deals-2.jsonl").read_text().splitlines()) == 3
    assert "deals-2.jsonl" in caplog.text
