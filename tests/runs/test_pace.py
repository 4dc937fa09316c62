from dataclasses import replace
from types import SimpleNamespace

from belote_sim.native import cache, vectors
from belote_sim.render.progress import progress_display


def test_compiling_does_not_count_towards_the_rate_or_the_time_left(monkeypatch, capsys, tmp_path):
    clock = SimpleNamespace(now=100.0, monotonic=lambda: clock.now)

    def build():
        clock.now += 30
        return replace(vectors.compile_routine(lambda *_: None), owner=build)

    monkeypatch.setattr(cache, "time", clock)
    monkeypatch.setattr(cache, "_seconds_compiling", 0.0)
    with progress_display(True) as report:
        report("deals", 0, 1000)
        cache.routine(str(tmp_path), "a kernel", build)
        clock.now += 2
        report("deals", 200, 1000)
    assert capsys.readouterr().err.endswith("200 of 1,000 deals, 100/s, 0:00:08 left\n")
