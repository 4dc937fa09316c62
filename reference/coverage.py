"""Counts how often the 95 % intervals hold the value of a very long run."""

from collections import Counter
from collections.abc import Callable
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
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


def _moved(deals: int | str, seed: int) -> Figures:
    run: Figures = {"deals": deals, "seed": seed, "workers": _workers(deals), "no_levels": True}
    (repeat,) = belote_sim.hands(TEAMS[0], repeat_with="ffb", **run).repeats
    return {f"position {turn.position}": turn.count for turn in repeat.moves[:2]}


def _changed(matches: int | str, seed: int) -> Figures:
    run: Figures = {"matches": matches, "seed": seed, "workers": _workers(matches)}
    _, other = belote_sim.match(*TEAMS, repeat_with="casual", **run).by_rules or ()
    return {name: (other.changes or {})[name] for name in ("win_rate", "failed_rate")}


def _workers(deals: int | str) -> int | None:
    return 1 if isinstance(deals, int) else None


def _check(name: str, run: Callable[..., Figures], deals: int = 2000) -> Check:
    return Check(name, lambda seed: (run(deals, seed), None), lambda long, _: run(long, LONG_SEED))


CHECKS = [
    _check("simulate", _simulated),
    _check("compare", lambda deals, seed: _compared(TEAMS, deals, seed)),
    _check("compare, close teams", lambda deals, seed: _compared(CLOSE, deals, seed), 5000),
    _check("compare, Contrée", lambda deals, seed: _compared(TEAMS, deals, seed, rules="contree")),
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


REPEATS = [
    _check("hands --repeat-with", _moved, 30_000),
    _check("match --repeat-with", _changed, 300),
]
"""What a repeat changes, paired with the run on the same deals."""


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


# Verdicts between equal teams: the random player with other salts.
_RUN: Figures = {"deals": 300, "workers": 1, "rules": "classic:target=100"}  # whose odds are quick
_MOST_DEALS, _MOST_EXTENSIONS, _FIELD = 30_000, 3, 8


def _equal(salt: int) -> str:
    return f"points+random:salt={salt}"


def _follows_the_advice(seed: int) -> bool:
    """Extends a comparison by the deals that it asks for, as a saved run does, until it decides."""
    run = _RUN | {"seed": seed, "top": 0}
    for _ in range(1 + _MOST_EXTENSIONS):
        result = belote_sim.compare(_equal(0), _equal(1), **run)
        if result.verdict != "undecided" or result.deals == _MOST_DEALS:
            break
        deals = min(result.deals + (result.more_deals_needed or _MOST_DEALS), _MOST_DEALS)
        run |= {"deals": deals, "extended": True}
    return result.verdict != "undecided"


def _runs_a_gauntlet(seed: int) -> bool:
    result = belote_sim.tournament(*map(_equal, range(_FIELD)), gauntlet=True, seed=seed, **_RUN)
    return "no meeting is decided" not in result.finding


def _runs_a_tournament(seed: int) -> bool:
    told = str(belote_sim.tournament(*map(_equal, range(_FIELD // 2)), seed=seed, **_RUN))
    return " beats " in told or " loses " in told


def _compares_side_by_side(seed: int) -> bool:
    """As the study of the sayings does."""
    lines = ['command = "compare"', "overview = true", "top = 0"]
    lines += [f"{key} = {_RUN[key]!r}" for key in ("deals", "rules")]
    for part in range(_FIELD):
        lines += ["[[part]]", f'teams = ["{_equal(2 * part)}", "{_equal(2 * part + 1)}"]']
    with TemporaryDirectory() as folder:
        file = Path(folder, "equals.toml")
        file.write_text("\n".join(lines))
        told = str(belote_sim.run(file, seed=seed, workers=1))
    return f"{_FIELD} are too close to call" not in told


def _sweeps_conditions(seed: int) -> bool:
    vary = f"against.salt=1..{_FIELD}"
    finding = belote_sim.sweep(_equal(0), vary=vary, seed=seed, **_RUN).finding
    return "neither its made rate nor its score surely moves" not in finding


HEADLINES = {
    "compare, extended as it advises": _follows_the_advice,
    "a gauntlet of 8": _runs_a_gauntlet,
    "a tournament of 4": _runs_a_tournament,
    "an overview of 8 comparisons": _compares_side_by_side,
    "a sweep of 8 conditions": _sweeps_conditions,
}
"""For a seed, whether each claims a difference that is not there."""
