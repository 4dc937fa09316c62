"""Counts how often the 95 % intervals hold the value of a very long run."""

from collections import Counter
from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple

import belote_sim

Figures = dict[str, Any]
LONG_SEED = 10**9
TEAMS = ("points+heuristic", "folk+greedy")
CLOSE = ("points:threshold=47", "points")


class Check(NamedTuple):
    """`sample(seed)` gives estimates and a key; `truth(deals, key)` gives those of a long run."""

    name: str
    sample: Callable[[int], tuple[Figures, Any]]
    truth: Callable[[str, Any], Figures]
    conservative: bool = False


def _simulated(deals: int | str, seed: int) -> Figures:
    result = belote_sim.simulate(*TEAMS, deals=deals, seed=seed, workers=_workers(deals))
    rates = {name: result.a[name] for name in ("score", "win_rate", "take_rate", "made_rate")}
    return {"margin": result.margin, **rates}


def _compared(teams: tuple[str, str], deals: int | str, seed: int, **options: Any) -> Figures:
    result = belote_sim.compare(
        *teams, deals=deals, seed=seed, workers=_workers(deals), top=0, **options
    )
    return {"margin": result.margin, "match_win": result.match_win}


def _best(vary: str, deals: int | str, seed: int) -> tuple[Figures, int]:
    best = belote_sim.sweep(
        "points",
        vary=f"threshold={vary}",
        against="folk",
        deals=deals,
        seed=seed,
        workers=_workers(deals),
    ).best
    figures = {name: best[name] for name in ("margin", "match_win", "take_rate", "made_rate")}
    return figures, int(best.params.threshold)


def _rated(deals: int | str, seed: int) -> Figures:
    result = belote_sim.tournament(*TEAMS, "folk", deals=deals, seed=seed, workers=_workers(deals))
    return {f"elo of {rating.team}": rating.elo for rating in result.ratings}


def _in_equilibrium(deals: int | str, seed: int) -> Figures:
    vary = ["threshold=40..52:4", "against.threshold=42..50:4"]
    result = belote_sim.sweep("points", vary=vary, deals=deals, seed=seed, workers=_workers(deals))
    return {"value": result.equilibrium}


def _workers(deals: int | str) -> int | None:
    return 1 if isinstance(deals, int) else None


def _check(name: str, run: Callable[..., Figures], deals: int = 2000) -> Check:
    return Check(name, lambda seed: (run(deals, seed), None), lambda long, _: run(long, LONG_SEED))


CHECKS = [
    _check("simulate", _simulated),
    _check("compare", lambda deals, seed: _compared(TEAMS, deals, seed)),
    _check("compare, close teams", lambda deals, seed: _compared(CLOSE, deals, seed), 5000),
    _check("tournament", _rated),
    Check(
        "sweep's best",
        lambda seed: _best("40..48:4", 2000, seed),
        lambda long, best: _best(str(best), long, LONG_SEED)[0],
    ),
    Check(
        "compare --until-decided",
        lambda seed: (
            _compared(("points:threshold=52", "points"), 50_000, seed, until_decided=True),
            None,
        ),
        lambda long, _: _compared(("points:threshold=52", "points"), long, LONG_SEED),
        conservative=True,
    ),
]


EQUILIBRIUM = _check("a sweep's equilibrium", _in_equilibrium, 5000)
"""Apart from the others, since each run of it solves 200 linear programs."""


def hits(check: Check, seeds: int, long_run: str) -> Counter[str]:
    """For each figure, on how many seeds its interval held the long run's value."""
    truth, covered = cache(check.truth), Counter[str]()
    for seed in range(seeds):
        figures, key = check.sample(seed)
        for name, figure in figures.items():
            covered[name] += figure.low <= truth(long_run, key)[name].value <= figure.high
    return covered


def false_verdicts(seeds: int, cap: str) -> int:
    """How often `--until-decided` tells apart two teams that differ only in their salt."""
    options: Figures = {"until_decided": True, "deals": cap, "top": 0}
    runs = (belote_sim.compare("random", "random:salt=1", seed=s, **options) for s in range(seeds))
    return sum(run.verdict != "undecided" for run in runs)
