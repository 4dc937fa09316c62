"""`tune` finds good parameters within its budget, and always the same ones."""

import numpy as np
import pytest

import belote_sim
from belote_sim import PASS, InputError
from belote_sim.bidders import points
from belote_sim.commands.running import Interrupted
from belote_sim.runs import chunks
from belote_sim.studies.tune import study
from belote_sim.studies.tune.budget import budget_for
from belote_sim.studies.tune.search import Search
from tests.support import ROOT, write

BAD_START = "points:jack=5,nine=40"
SMALL = {"vary": ["jack=0..40", "nine=0..40"], "deals": 3000, "seed": 1}


@pytest.fixture(scope="module")
def tuned():
    vary = {"jack": (0, 40), "nine": range(0, 41, 2), "aces_first": (False, True)}
    return belote_sim.tune(BAD_START, vary=vary, deals="600k", seed=1, workers=1)


def test_bad_values_are_tuned_to_a_team_that_can_be_pasted(tuned):
    best = tuned.best
    assert (type(best.params.jack), best.params.nine % 2, best.params.aces_first) == (int, 0, True)
    assert tuned.start.margin.high < -3
    assert tuned.gain.value == pytest.approx(best.margin.value - tuned.start.margin.value)
    pasted = belote_sim.compare(best.team, "points", deals="50k", seed=2)
    assert pasted.margin.value > -0.7
    assert f"\n{best.team}\n" in str(tuned)
    assert list(tuned.progress.deals) == [each.deals for each in tuned.rounds]
    assert [tuned.plot(name).axes[0].get_xlabel() for name in tuned.plots] == [
        "Deals spent",
        "Round of the search",
    ]


def test_the_answer_is_measured_on_the_fresh_deals_of_its_seed(tuned):
    vary = "threshold=44"
    fresh = belote_sim.sweep(tuned.best.team, vary=vary, against="points", deals="30k", seed=1)
    assert fresh.best.margin == tuned.best.margin


def test_no_deal_is_used_by_two_stages_and_the_budget_is_kept(monkeypatch):
    played, keys = [], study.CandidatesJob.keys

    def noting(job, table, deals):
        played.extend((deals.series, number, len(job.duels)) for number in deals.numbers.tolist())
        return keys(job, table, deals)

    monkeypatch.setattr(study.CandidatesJob, "keys", noting)
    result = belote_sim.tune(BAD_START, **SMALL, workers=1)
    assert len({deal[:2] for deal in played}) == len(played)
    assert 2900 < sum(candidates for *_, candidates in played) == result.deals <= 3000


@pytest.mark.parametrize("parameters", [1, 6, 30])
@pytest.mark.parametrize("deals", [1290, 5000, 60_000_000, 10**13])
def test_every_candidate_of_every_stage_gets_a_deal(deals, parameters):
    budget = budget_for(deals, parameters)
    assert min(budget.rounds) > budget.population
    assert min(budget.final, budget.confirmation) >= 8
    assert 0.99 * deals < sum(budget.rounds) + budget.final + budget.confirmation <= deals


def test_the_answer_depends_neither_on_workers_nor_on_the_machines_eigenvectors(monkeypatch):
    usual, eigh = belote_sim.tune(BAD_START, **SMALL, workers=1), np.linalg.eigh

    def elsewhere(matrix):
        values, vectors = eigh(matrix)
        return values[::-1] * (1 + 1e-15), -vectors[:, ::-1]

    monkeypatch.setattr(np.linalg, "eigh", elsewhere)
    assert belote_sim.tune(BAD_START, **SMALL, workers=2) == usual
    assert belote_sim.tune(BAD_START, **SMALL | {"seed": 2}).rounds != usual.rounds


def test_a_stopped_search_goes_on_from_where_it_was(tmp_path, monkeypatch, caplog):
    monkeypatch.setattr("belote_sim.commands.reports.report_files", lambda result: {})
    whole, stages = belote_sim.tune(BAD_START, **SMALL), []

    def noting(table, job, first, end):
        stages.append(job.first)
        if len(set(stages)) == 3 and not (tmp_path / "checkpoint").exists():
            raise KeyboardInterrupt
        return chunks.play_timed(table, job, first, end)

    monkeypatch.setattr("belote_sim.runs.pools.play_timed", noting)
    with pytest.raises(Interrupted) as stopped:
        belote_sim.tune(BAD_START, **SMALL, out=tmp_path, workers=1)
    assert stopped.value.partial.rounds == whole.rounds[:2]
    assert "has not played fresh deals yet" in str(stopped.value.partial)
    assert belote_sim.tune(BAD_START, **SMALL, out=tmp_path, workers=1) == whole
    assert "played again" not in caplog.text
    more = SMALL | {"deals": 4000}
    assert belote_sim.tune(BAD_START, **more, out=tmp_path) == belote_sim.tune(BAD_START, **more)


def test_a_real_parameter_of_ones_own_bidder_is_tuned():
    @belote_sim.bidder
    def timid(view, nerve=0.1):
        return points(view) if view.random(1000) < 1000 * nerve else PASS

    result = belote_sim.tune(timid, vary="nerve=0..1", against="points", deals="60k", seed=1)
    assert result.best.params.nerve > 0.9
    assert result.ranges == {"nerve": [0.0, 1.0]}
    assert any(each.params.nerve % 1 for each in result.rounds[1:])


def test_an_experiment_tunes_a_plugin_of_thirty_parameters_on_chosen_deals(tmp_path):
    names = [f"w{number}" for number in range(30)]
    source = f"""
        from belote_sim import PASS, bidder

        @bidder(compile=False)
        def wide(view, {", ".join(f"{name}=0.0" for name in names)}):
            return view.face_up.suit if view.round == 1 and w0 > 0 else PASS
    """
    write(tmp_path / "wide.py", source)
    keys = {"command": "tune", "teams": "wide", "load": "wide.py", "given": "north.jacks"}
    keys |= {"vary": [f"{name}=-1..1" for name in names], "deals": 1300, "seed": 1}
    write(tmp_path / "tune.toml", "".join(f"{key} = {value!r}\n" for key, value in keys.items()))
    result = belote_sim.run(tmp_path / "tune.toml", workers=1)
    assert list(result.best.params) == names
    assert result.fit_rate.low < 0.512 < result.fit_rate.high  # 1 - C(28, 5) / C(32, 5)


def test_the_search_finds_a_peak_in_thirty_dimensions_even_at_their_ends():
    peak, search = np.linspace(0, 1, 30), Search([0.5] * 30, 64, seed=1)
    for _ in range(60):
        search.tell([-round(1e9 * ((x - peak) ** 2).sum()) for x in search.ask()])
    assert search.settled()[0] == pytest.approx(peak, abs=0.05)


@pytest.mark.parametrize(
    ("vary", "message"),
    [
        ([], "1 to 30 parameters, not 0"),
        (["jack=1..9"] * 31, "1 to 30 parameters, not 31"),
        (["jack=1..9", "Bidder.jack=2..8"], "varied twice"),
        ("jak=1..9", "Did you mean 'jack'"),
        ("bidder.jak=1..9", "Did you mean 'jack'"),
        ("jack", "not of the form"),
        ("jack=1,2,3", "not a range"),
        ("jack=1-9", "two dots"),
        ("jack=9..1", "backward"),
        ("jack=5..5", "nothing to choose"),
        ("jack=0.5..9", "whole number"),
        ("jack=1..9:0.5", "whole number"),
        ("jack=1..1e12", "must be from"),
        ("jack=1..1e99", "too many steps"),
        ("aces_first=0..2", "true or false"),
        ("rules.target=1..9", "use sweep"),
    ],
)
def test_a_bad_range_is_refused_before_any_play(vary, message):
    with pytest.raises(InputError, match=message):
        belote_sim.tune("points", vary=vary, deals="1000G")


def test_a_budget_that_cannot_pay_for_one_round_is_refused():
    with pytest.raises(InputError, match="needs at least 130"):
        belote_sim.tune("points", vary="jack=1..9", deals=129)


def test_a_saved_tuning_opens_and_its_search_still_takes_the_same_steps():
    stored = belote_sim.load(ROOT / "tests/released/0.2.0/runs/tune")
    assert stored.best.team in str(stored)
    again = belote_sim.tune(BAD_START, **SMALL)
    assert (again.rounds, again.best) == (stored.rounds, stored.best)
