"""What `match` answers."""

from belote_sim.commands.result import Frame
from belote_sim.fields import Fields, Named
from belote_sim.game.rules import RuleValue
from belote_sim.stats.estimate import Estimate
from belote_sim.studies.shared.duels.contracts import ResultWithContracts
from belote_sim.studies.shared.presentation.teams import TeamInfo


class MatchFigures(Fields):
    win_rate: Estimate
    """The share of the matches that it won."""
    win_rate_dealing_first: Estimate
    """The same, of the matches in which it dealt first."""
    final_score: Estimate
    """Its mean score when a match ended."""


class MatchSide(TeamInfo, MatchFigures):
    """A team, and how it did."""


class Course(Fields):
    """How the matches went under one set of rules."""

    rules: str
    """The rules, spelled as `--rules` takes them."""
    rule_options: Named[RuleValue]
    """The value of every rule option."""
    win_rate: Estimate
    """The share of the matches that A won."""
    deals_per_match: Estimate
    """Passed deals included."""
    passed_rate: Estimate
    """The share of the deals that nobody took."""
    failed_rate: Estimate
    """The share of the contracts that failed."""
    capot_rate: Estimate
    """The share of the contracts in which one team won every trick."""
    void_rate: Estimate
    """The share of the hands of eight cards that lacked a suit."""
    changes: Named[Estimate] | None = None
    """Each of those figures less that under the run's own rules, paired match by match."""


class MatchResult(ResultWithContracts):
    """Who won whole matches."""

    matches: int
    """How many were played."""
    deals: int
    """How many deals they took in all."""
    a: MatchSide
    """The team that sat N-S."""
    b: MatchSide
    """The team that sat E-W."""
    deals_per_match: Estimate
    """Passed deals included."""
    passed_per_match: Estimate
    """The deals of a match that nobody took."""
    series_to_show: Estimate
    """How many matches a series needs for the better team to win it 19 times in 20."""
    first_dealer_win_rate: Estimate
    """The share of the matches won by the team that dealt first."""
    by_rules: list[Course] | None = None
    """With `repeat_with`: under the run's own rules, and then under each of those."""

    teams: Frame
    """The figures of `a` and `b`."""
    lengths: Frame
    """How many matches had each number of deals."""
    final_scores: Frame
    """How often each team ended on each score."""
