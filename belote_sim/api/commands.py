"""The analysis commands as functions.

They share these arguments:

- a team: `"BIDDER+PLAYER"`, a lone name, a strategy, or a pair of names or strategies;
- `rules`: `"PRESET[:option=value,...]"`;
- `seed`: drawn if absent, and given in the result;
- `workers`: by default, the cores that this process may use. It never changes a result;
- `scheduler`: the address of a Dask scheduler, or a `Client`, to play on in place of this machine;
- `load`: plug-in files or folders, each `PATH` or `LABEL=PATH`;
- `out`, `overwrite`: a folder for the run and its report, from which the same call goes on;
- `progress`: show how far the run has come, on standard error.
"""

from contextlib import nullcontext
from typing import Any

from belote_sim.analysis.axes import Vary
from belote_sim.analysis.comparison import Comparison
from belote_sim.analysis.matches import Match
from belote_sim.analysis.simulation import Simulation
from belote_sim.analysis.study import Study
from belote_sim.analysis.sweep import Sweep
from belote_sim.analysis.tournament import Tournament
from belote_sim.api.result import Result
from belote_sim.api.running import File, Options, execute
from belote_sim.storage.files import output_file
from belote_sim.storage.manifest import Part
from belote_sim.strategy.catalogue import DEFAULT_TEAM, Catalogue, Loads, TeamLike


def play_study(study: Study, options: Options, keep_deals: bool = False) -> Result:
    study.keeps_deals, study.writes_records = bool(keep_deals), options.records is not None
    return execute([Part(study)], options)


def simulate(
    a: TeamLike = DEFAULT_TEAM,
    b: TeamLike = DEFAULT_TEAM,
    *,
    deals: int | str = "1M",
    keep_deals: bool = False,
    records: File = None,
    rules: str = "classic",
    seed: int | None = None,
    workers: int | None = None,
    load: Loads = (),
    scheduler: Any = None,
    out: File = None,
    overwrite: bool = False,
    progress: bool = False,
) -> Result:
    """What happens when team `a`, sitting N-S, meets team `b`?

    `keep_deals` gives the result a table `kept_deals`; `records` is a file for every deal.
    """
    study = Simulation(Catalogue(load), a, b, rules=rules, deals=deals)
    return play_study(
        study, Options(seed, workers, scheduler, out, overwrite, progress, records), keep_deals
    )


def compare(
    a: TeamLike,
    b: TeamLike,
    *,
    against: TeamLike | None = None,
    deals: int | str | None = None,
    until_decided: bool = False,
    precision: float | None = None,
    top: int = 5,
    differences: File = None,
    keep_deals: bool = False,
    rules: str = "classic",
    seed: int | None = None,
    workers: int | None = None,
    load: Loads = (),
    scheduler: Any = None,
    out: File = None,
    overwrite: bool = False,
    progress: bool = False,
) -> Result:
    """Which team is better, by how much, how surely? Each deal is played twice, sides swapped.

    `deals` is 1M, or a cap of 100M with `until_decided` (stop at a verdict) or `precision` (stop
    at ± that many points a deal). `differences` is a file for the `top` deals that differed most.
    With `against`, each plays that third team, and the margin is the difference of theirs.
    """
    study = Comparison(
        Catalogue(load),
        a,
        b,
        against=against,
        rules=rules,
        deals=deals,
        until_decided=until_decided,
        precision=precision,
        top=top,
    )
    with nullcontext() if differences is None else output_file(differences) as file:
        result = play_study(
            study, Options(seed, workers, scheduler, out, overwrite, progress), keep_deals
        )
        for row in result._tables["differences"] if file else ():
            print(row["record_as_ns"], row["record_as_ew"], sep="\n", file=file)
    return result


def match(
    a: TeamLike = DEFAULT_TEAM,
    b: TeamLike = DEFAULT_TEAM,
    *,
    matches: int | str = "100k",
    keep_deals: bool = False,
    records: File = None,
    rules: str = "classic",
    seed: int | None = None,
    workers: int | None = None,
    load: Loads = (),
    scheduler: Any = None,
    out: File = None,
    overwrite: bool = False,
    progress: bool = False,
) -> Result:
    """Who wins whole matches to the rules' target? Strategies see the match score."""
    study = Match(Catalogue(load), a, b, rules=rules, matches=matches)
    return play_study(
        study, Options(seed, workers, scheduler, out, overwrite, progress, records), keep_deals
    )


def tournament(
    *teams: TeamLike | list[TeamLike],
    deals: int | str = "200k",
    rules: str = "classic",
    seed: int | None = None,
    workers: int | None = None,
    load: Loads = (),
    scheduler: Any = None,
    out: File = None,
    overwrite: bool = False,
    progress: bool = False,
) -> Result:
    """How do these teams rank? Every pair plays the same deals. They may also come as one list."""
    entered = [t for given in teams for t in (given if isinstance(given, list) else [given])]
    study = Tournament(Catalogue(load), *entered, rules=rules, deals=deals)
    return play_study(study, Options(seed, workers, scheduler, out, overwrite, progress))


def sweep(
    team: TeamLike,
    *,
    vary: Vary,
    against: TeamLike | None = None,
    deals: int | str = "200k",
    rules: str = "classic",
    seed: int | None = None,
    workers: int | None = None,
    load: Loads = (),
    scheduler: Any = None,
    out: File = None,
    overwrite: bool = False,
    progress: bool = False,
) -> Result:
    """Which value of a parameter is best, against the team's own defaults or another team?

    `vary` is `"threshold=30..60:5"`, two such for a grid, or `{"threshold": range(30, 61)}`.
    """
    study = Sweep(Catalogue(load), team, vary=vary, against=against, rules=rules, deals=deals)
    return play_study(study, Options(seed, workers, scheduler, out, overwrite, progress))
