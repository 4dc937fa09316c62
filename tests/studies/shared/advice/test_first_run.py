import pytest

from belote_sim.studies.shared.advice import first_run


@pytest.mark.parametrize(("rules", "for_all"), [("ffb", False), ("contree:contracts=all", True)])
def test_the_strategies_are_compiled_ahead_for_the_contracts_in_play(monkeypatch, rules, for_all):
    asked = []
    monkeypatch.setattr(
        first_run, "routine_of", lambda each, *form: asked.append((each.name, *form))
    )
    first_run.for_a_bid(rules, no_levels=True)
    assert asked == [("learned", for_all), ("expert", for_all)]
