"""What `compare` answers."""

from belote_sim.commands.result import Frame
from belote_sim.fields import Named
from belote_sim.stats.estimate import Estimate
from belote_sim.studies.shared.duels.contracts import ResultWithContracts
from belote_sim.studies.shared.presentation.teams import TeamInfo

SOURCES = {
    "card_play": "Card play",
    "as_taker": "Card play as taker",
    "in_defence": "Card play in defence",
    "bid_differently": "Deals bid differently",
}


class Compared(TeamInfo):
    margin: Estimate | None = None
    """With a third team: its margin against that."""
    match_win: Estimate | None = None
    """With a third team: its chance in a match with that."""


class CompareResult(ResultWithContracts):
    """Which of two teams is better."""

    deals: int
    """How many were played, each twice."""
    a: Compared
    """The team whose margin is given."""
    b: Compared
    """The team that it was compared with."""
    against: TeamInfo | None
    """The third team that each played, if there was one."""
    margin: Estimate
    """A's score less B's, a deal. With a third team, A's margin less B's."""
    verdict: str
    """Which is shown to be better: a, b or undecided."""
    interval: str
    """any_time if the intervals hold whenever a run chooses to stop, and otherwise fixed."""
    stopped_early: bool
    """Whether it played fewer deals than it might have."""
    precision: float | None
    """The precision that was asked for."""
    differing_deals: int
    """The deals on which the two did not score alike."""
    margin_per_differing_deal: Estimate | None = None
    """The margin on those deals alone."""
    required_margin: float | None = None
    """The margin that was required, if any."""
    meets_margin: bool | None = None
    """Whether the margin's interval lies above that."""
    habit_rate: Estimate | None = None
    """With `habit`: the share of a team's deals on which A bids or plays as B would not."""
    habit_worth: Estimate | None = None
    """With `habit`: how much higher the team's margin is on such a deal."""
    opposite: TeamInfo | None = None
    """The team that never has A's habit, if one was named."""
    unprompted_rate: Estimate | None = None
    """With `opposite`: how often B does as A would, the first time in a deal that it matters."""
    margin_over_opposite: Estimate | None = None
    """With `opposite`: what `margin` would be with that team in B's place."""
    more_deals_needed: int | None
    """If undecided: about how many more would decide, were the margin what it seems."""
    variance_saved: float | None
    """The share of the variance that playing each deal both ways removed."""
    match_win: Estimate
    """A's chance in a match."""
    match_win_method: str
    """computed, played, or none if the deals cannot tell."""
    matches: int
    """How many matches were played for that chance."""
    sources: Named[Estimate]
    """Parts that add up to the margin. Their names are those of `SOURCES`."""
    only_losses: bool = False
    """Whether `differences` has only deals that A lost."""

    margin_sources: Frame
    """The `sources`."""
    differences: Frame
    """The deals that differed most, with the records of both plays."""
    convergence: Frame
    """The margin as deals were added."""

    @property
    def _falls_short(self) -> bool:
        return self.meets_margin is False
