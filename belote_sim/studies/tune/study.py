"""Searches for a team's best parameters, holds a final, and measures the winner afresh."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from belote_sim.commands.study import Study
from belote_sim.engine.deals import Numbers
from belote_sim.engine.keys import margins
from belote_sim.engine.table import Table
from belote_sim.fields import Named
from belote_sim.game import chance
from belote_sim.game.auctions import AUCTIONS
from belote_sim.notation.spelling import MAX_COUNT, parse_count
from belote_sim.plugins.catalogue import Catalogue
from belote_sim.plugins.definition import ROLES
from belote_sim.plugins.teams import Team
from belote_sim.runs.job import Chunk, Tally
from belote_sim.runs.session import DEALS, NotPlayed, Session, Stage
from belote_sim.runs.storage.identity import digest
from belote_sim.stats.estimate import estimate
from belote_sim.stats.rows import Row, columns_of
from belote_sim.stats.samples import Sample, moments
from belote_sim.studies.shared.duels.contracts import ContractTables, keys_of, tables_of_meetings
from belote_sim.studies.shared.duels.mirrored import Duel, DuelsJob
from belote_sim.studies.shared.duels.stakes import stakes_of
from belote_sim.studies.shared.duels.varying import Params, spelled
from belote_sim.studies.shared.presentation.teams import info_of, plain_value
from belote_sim.studies.tune import Tune
from belote_sim.studies.tune.budget import FINALISTS, budget_for
from belote_sim.studies.tune.parameters import Number, parse_parameters, spell_ends
from belote_sim.studies.tune.result import Tuned, TuneResult, TuningRound
from belote_sim.studies.tune.search import Positions, Search

_COLUMNS = ("deals", *columns_of("margin"))
_EDGE = 0.01
# The search plays deals that `deal` can show, and that no comparison with its seed gets to.
_FIRST_DEAL = MAX_COUNT // 2

Values = tuple[Number, ...]  # one for each parameter


@dataclass
class CandidatesJob(DuelsJob):
    """Tallies each duel's margin, and then the first one's less the last one's."""

    first: int = 0  # the number of its first deal

    def play(self, table: Table, numbers: Numbers) -> Chunk:
        # Only the chunk's own array of numbers counts towards `fit_rate`, and a copy does not.
        own = numbers + self.first if self.first else numbers
        keys = self.keys(table, table.deals(self.series, own))
        sums = [margins(home) - margins(away) for home, away in keys]
        return Chunk({"moments": np.array(list(map(moments, [*sums, sums[0] - sums[-1]])))})


@dataclass
class Trials:
    """Plays stage after stage, each on deals of its own, and counts what they spend."""

    session: Session
    budget: int
    spent: int = 0
    stage: Stage = DEALS  # the latest

    def play(self, duels: list[Duel], deals: int, series: int) -> list[Sample]:
        """The duels share the deals equally. Gives the samples of a `CandidatesJob`."""
        count = deals // len(duels)
        # Another budget or another optimiser tries other candidates, which must be played anew.
        key = digest([series, self.spent, count, *(duel.key for duel in duels)])
        self.stage = Stage(f"candidates {key}", "deals")
        first = 0 if series == chance.FRESH else _FIRST_DEAL + self.spent

        def spent_with(tally: Tally) -> int:
            return self.spent + (len(duels) * int(tally["moments"][0, 0]) if tally else 0)

        tally = self.session.play(
            self.stage,
            CandidatesJob(duels, series, first),
            count,
            measure=lambda tally: (spent_with(tally), self.budget),
        )
        self.spent = spent_with(tally)
        sums, swing = tally["moments"].tolist(), stakes_of(duels[0].rules).swing
        return [Sample(size, total, squares, swing, per=2) for size, total, squares in sums]


class Tuning(Study[TuneResult]):
    auctions = tuple(AUCTIONS.values())

    def __init__(self, request: Tune, catalogue: Catalogue) -> None:
        super().__init__(request, catalogue, request.rules)
        self.team = self.add_team(request.team)
        self.against = self.add_opponent(request.against, self.team)
        self.arguments["vary"] = spelled(request.vary, spell_ends)
        self.parameters = parse_parameters(self.arguments["vary"], self.team)
        self.deals = self.arguments["deals"] = parse_count(request.deals, "deals")
        self.budget = budget_for(self.deals, len(self.parameters), bool(keys_of(self.rules)))
        self.start = tuple(parameter.start for parameter in self.parameters)

    def play(self, session: Session) -> TuneResult:
        trials, rounds = Trials(session, self.deals), list[TuningRound]()
        first = [parameter.first_position for parameter in self.parameters]
        search = Search(first, self.budget.population, session.table.seed)
        best, contracts = None, ContractTables()
        best_margin = start_margin = gain = estimate(None)
        with suppress(NotPlayed):
            for deals in self.budget.rounds:
                finalists = self._round(search, trials, deals, rounds)
                best = finalists[0]
            final = self._race(trials, finalists, self.budget.final)
            best = max(final, key=lambda values: final[values].total)
            duels = [self._duel(self._team(best)), self._duel(self.team)]
            confirmed = trials.play(duels, self.budget.confirmation, chance.FRESH)
            best_margin, start_margin, gain = (sample.estimate() for sample in confirmed)
            self.main_stage = trials.stage
            teams = {"Best": self._team(best), "Start": self.team, "Against": self.against}
            deals, pairs = self.budget.contracts, [(0, 2), (1, 2)]
            contracts = tables_of_meetings(session, teams, pairs, self.rules, deals, chance.FRESH)
            if rows := contracts.get("contracts") or contracts.get("kinds"):
                trials.spent += rows[-1].whole("deals")  # the opponent, last, played every one
        if best is None:
            raise NotPlayed
        return TuneResult(
            deals=trials.spent,
            team=info_of(self.team),
            against=info_of(self.against),
            ranges=Named({parameter.key: list(parameter.ends) for parameter in self.parameters}),
            start=Tuned(team=str(self.team), params=self._params(self.start), margin=start_margin),
            best=Tuned(team=str(self._team(best)), params=self._params(best), margin=best_margin),
            gain=gain,
            at_edge=self._at_edge(best),
            rounds=rounds,
            progress=[self._row(each) for each in rounds],
            **contracts,
        )

    def _round(
        self, search: Search, trials: Trials, deals: int, rounds: list[TuningRound]
    ) -> list[Values]:
        """Play one more round, and give the finalists if it were the last."""
        centre, asked = self._values(search.centres[-1]), list(map(self._values, search.ask()))
        samples = self._race(trials, [centre, *asked], deals)
        search.tell([samples[values].total for values in asked])
        margin = samples[centre].estimate()
        rounds.append(TuningRound(deals=trials.spent, params=self._params(centre), margin=margin))
        guesses = list(map(self._values, search.settled()))
        if all(parameter.holds_the_start for parameter in self.parameters):
            guesses.append(self.start)
        leaders = sorted(samples, key=lambda values: -samples[values].total)
        return list(dict.fromkeys([*guesses, *leaders]))[:FINALISTS]

    def _race(self, trials: Trials, entered: Iterable[Values], deals: int) -> dict[Values, Sample]:
        """All play the same deals. One that was entered twice plays once."""
        distinct = list(dict.fromkeys(entered))
        duels = [self._duel(self._team(values)) for values in distinct]
        return dict(zip(distinct, trials.play(duels, deals, chance.MAIN)[:-1], strict=True))

    def _values(self, positions: Positions) -> Values:
        return tuple(
            parameter.value_at(at) for parameter, at in zip(self.parameters, positions, strict=True)
        )

    def _params(self, values: Values) -> Params:
        keys = [parameter.key for parameter in self.parameters]
        return Named(zip(keys, map(plain_value, values), strict=True))

    def _team(self, values: Values) -> Team:
        team, settings = self.team, list(zip(self.parameters, values, strict=True))
        for role in ROLES:
            team = team.using(
                role, {parameter.name: to for parameter, to in settings if parameter.role == role}
            )
        return team

    def _duel(self, team: Team) -> Duel:
        return Duel(team, self.against, self.rules)

    def _at_edge(self, values: Values) -> list[str]:
        return [
            parameter.key
            for parameter, value in zip(self.parameters, values, strict=True)
            if not isinstance(value, bool)
            and not parameter.value_at(_EDGE) < value < parameter.value_at(1 - _EDGE)
        ]

    def _row(self, played: TuningRound) -> Row:
        row = Row.of(deals=played.deals, margin=played.margin)
        for parameter in self.parameters:
            # A parameter that is called like one of the columns goes under its full name.
            name = (
                f"{parameter.role}.{parameter.name}" if parameter.key in _COLUMNS else parameter.key
            )
            row[name] = played.params[parameter.key]
        return row
