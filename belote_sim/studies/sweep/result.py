"""What `sweep` answers."""

from belote_sim.commands.result import Frame
from belote_sim.fields import Fields
from belote_sim.stats.estimate import Estimate
from belote_sim.studies.shared.duels.contracts import ResultWithContracts
from belote_sim.studies.shared.duels.mirrored import DuelRates
from belote_sim.studies.shared.duels.varying import Params
from belote_sim.studies.shared.presentation.teams import TeamInfo
from belote_sim.studies.sweep.layout import Layout


class Point(DuelRates):
    params: Params
    """The value of each key that was varied."""
    margin: Estimate
    """The team's score less its opponent's, a deal."""
    match_win: Estimate
    """The team's chance in a match."""
    match_win_method: str
    """computed, played, or none if the deals cannot tell."""


class BestUnder(Fields):
    given: Params
    """The value of each condition."""
    params: Params
    """The team's parameters with the largest margin there."""
    margin: Estimate
    """That margin, measured again on fresh deals."""
    at_edge: list[str]
    """The keys whose best value is at an end of their range."""


class Change(Fields):
    """A point less the first point, on the same deals. The figures are those of a `Point`."""

    params: Params
    """The value of each key that was varied."""
    differing_rate: Estimate
    """The share of the deals that were scored differently."""
    margin: Estimate
    """In the team's score less its opponent's."""
    score: Estimate
    """In the team's mean score."""
    take_rate: Estimate
    """In the share of the deals that it took."""
    made_rate: Estimate
    """In the share of its takes that it made."""
    passed_rate: Estimate
    """In the share of the deals that nobody took."""


class Weighted(Fields):
    params: Params
    """One of a side's choices."""
    weight: float
    """How often the side makes it."""
    low: float | None
    """With `high`, how far sampling could move the weight: a 95 % interval."""
    high: float | None
    """None when `low` is, as after very few deals."""


class Equilibrium(Fields):
    """A mix for each side, which neither gains by leaving."""

    given: Params
    """The value of each condition that is not the opponent's."""
    value: float
    """The team's margin when both play their mixes."""
    low: float | None
    """With `high`, how far sampling could move the value: a 95 % interval."""
    high: float | None
    """None when `low` is, as after very few deals."""
    team: list[Weighted]
    """The choices with a weight, heaviest first, and then those that sampling could give one."""
    against: list[Weighted]
    """The same for the opponent."""


class SweepResult(ResultWithContracts):
    """Which value of a parameter is best, under each condition."""

    deals: int
    """How many each point played, both ways."""
    team: TeamInfo
    """The team before anything was varied."""
    against: TeamInfo
    """Its opponent."""
    vary: list[str]
    """The keys that were varied."""
    vary_conditions: list[str]
    """Those of them that the team does not choose: rules, bidders, players and the opponent's."""
    seated: list[TeamInfo] | None = None
    """Each team that played in place of those two, if a bidder or a player was varied."""
    varies_only_rules: bool
    """If so, no point is better than another."""
    points: list[Point]
    """Every combination of the values."""
    best: Point
    """The point with the largest margin under the first conditions, measured on fresh deals."""
    best_by: list[BestUnder]
    """The best parameters under each combination of the conditions; empty if none was varied."""
    contenders: list[Params]
    """The points that could still be best under their own conditions."""
    at_edge: list[str]
    """The keys whose best value, under some conditions, is at an end of their range."""
    changes: list[Change] | None = None
    """What each point after the first changes, if conditions alone were varied."""
    equilibrium: Equilibrium | None = None
    """Of the team against the opponent, if that was varied. It is the first of `equilibria`."""
    equilibria: list[Equilibrium] | None = None
    """One for each combination of the other conditions."""

    curve: Frame
    """The `points`."""
    matrix: Frame
    """If the opponent was varied: the margins, with a column for each of its choices."""


def layout_of(result: SweepResult) -> Layout:
    return Layout([point.params for point in result.points], result.vary_conditions)


def moving_figures(result: SweepResult) -> list[str]:
    """The figures of a `Point` that are not the same at all points."""
    names = ("margin", "score", "match_win", "take_rate", "made_rate", "passed_rate")
    points = result.points
    return [name for name in names if len({point[name].value for point in points}) > 1]


def second_deals(*results: SweepResult) -> str:
    """Those on which a best value was measured again. A book has no others."""
    has_a_book = any(result.chosen and result.chosen.deals_from for result in results)
    return "the book that it was chosen on" if has_a_book else "fresh deals"
