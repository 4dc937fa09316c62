import importlib
import sys

import pytest

import belote_sim
from reference.cluster import local_cluster
from tests.support import write

SETTINGS = """
    import functools

    LENGTH = 1

    @functools.cache
    def one():
        return 1

    def wants(view):
        return view.round == 1 and len(view.hand.of(view.face_up.suit)) + one() >= LENGTH
"""
BOTS = """
    import my_settings
    from belote_sim import PASS, bidder
    from my_settings import wants

    @bidder(compile=False)
    def by_function(view):
        return view.face_up.suit if wants(view) else PASS

    @bidder(compile=False)
    def by_module(view):
        return view.face_up.suit if my_settings.wants(view) else PASS

    @bidder(compile=False)
    def by_late_import(view):
        import my_settings as late
        return view.face_up.suit if late.wants(view) else PASS
"""


@pytest.fixture(params=["processes", "cluster"])
def elsewhere(request, tmp_path_factory):
    if request.param == "processes":
        yield {"workers": 2}
    else:
        with local_cluster(tmp_path_factory.mktemp("workers"), workers=1) as cluster:
            yield {"scheduler": cluster.address}


@pytest.mark.slow
def test_workers_play_the_users_modules_as_they_are_in_memory(elsewhere, tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(write(tmp_path / "path/my_settings.py", SETTINGS).parent)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    write(tmp_path / "path/my_bots.py", BOTS)
    plugin = write(tmp_path / "plugin/bots.py", BOTS)
    for name in ("my_settings", "my_bots"):
        sys.modules.pop(name, None)
    settings, bots = map(importlib.import_module, ("my_settings", "my_bots"))

    def margin(team, **where):
        return belote_sim.compare(team, "points", deals=40, seed=1, **where).margin.value

    def reload():
        write(tmp_path / "path/my_settings.py", SETTINGS.replace("LENGTH = 1", "LENGTH = 4"))
        importlib.reload(settings)

    seen = set()
    for change in (lambda: None, lambda: setattr(settings, "LENGTH", 3), reload):
        change()
        seen.add(here := margin(bots.by_module, workers=1))
        for team in (bots.by_function, bots.by_module, bots.by_late_import):
            assert margin(team, **elsewhere) == here, team
        assert margin("by_module", load=plugin, **elsewhere) == here
    assert len(seen) == 3
