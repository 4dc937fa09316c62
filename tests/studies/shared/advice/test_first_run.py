import pytest

import belote_sim
from belote_sim.commands import running
from belote_sim.studies.shared.advice import first_run

BID = {"hand": "JH 8H AS 7D 8C", "face_up": "7H", "deals": 100, "seed": 1}


@pytest.mark.parametrize(("workers", "cores", "helpers"), [(2, 2, 1), (1, 2, 0), (2, 1, 0)])
def test_advice_has_a_second_compiler_only_with_a_second_core(monkeypatch, workers, cores, helpers):
    given, compiling_ahead = [], running.compiling_ahead
    monkeypatch.setattr(running, "available_cores", lambda: cores)
    monkeypatch.setattr(running, "compiling_ahead", lambda w: given.append(w) or compiling_ahead(w))
    belote_sim.advise(**BID, no_levels=True, workers=workers)
    assert len(given) == helpers


@pytest.mark.parametrize("rules", ["classic", "contree"])
def test_the_second_compiler_is_given_the_teams_of_the_levels_last_first(monkeypatch, rules):
    compiled = []
    monkeypatch.setattr(first_run, "routine_of", compiled.append)
    first_run.for_a_bid(rules, no_levels=False)
    names = [strategy.name for strategy in compiled]
    assert names == ["learned", "expert", "heuristic", "points", "greedy", "folk"]
    auctions = {strategy.definition.auction for strategy in compiled[1::2]}
    assert (auctions == {"contree"}) == (rules == "contree")


def test_cards_are_valued_with_what_the_second_compiler_begins_with(monkeypatch):
    compiled = []
    monkeypatch.setattr(first_run, "routine_of", lambda s: compiled.append(s.name))
    first_run.for_a_card("classic", "real", no_levels=True)
    first_run.for_a_review("open")
    assert compiled == ["learned"]
