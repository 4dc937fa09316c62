"""What `hands` answers."""

from belote_sim.commands.result import Frame, Result
from belote_sim.fields import Fields, Named
from belote_sim.stats.estimate import Estimate
from belote_sim.studies.shared.teams import TeamInfo


class BreakEven(Fields):
    round: int
    """1 or 2."""
    position: int
    """From 1 for the forehand."""
    count: Estimate
    """The count above which taking beats passing."""


class Repeat(Fields):
    """Its key `with`, which Python cannot have as an attribute, is what was changed."""

    team: TeamInfo
    """The team of this repeat."""
    break_even: list[BreakEven]
    """At each turn."""


class HandsResult(Result):
    """How strong a hand must be. The tables give the gain of taking over passing."""

    deals: int
    """How many were dealt."""
    team: TeamInfo
    """The team whose hands were judged."""
    against: TeamInfo
    """Its opponents."""
    count_values: Named[int]
    """What each thing in a hand adds to its count."""
    break_even: list[BreakEven]
    """At each turn."""
    repeats: list[Repeat]
    """The same under other rules, or with other teams."""
    index_card: Named[int] | None
    """The parameters of the shipped `table` bidder."""

    by_holdings: Frame
    """By turn, jack, nine, number of trumps and side aces."""
    by_belote: Frame
    """By turn, and whether the hand has the belote."""
    by_face_up: Frame
    """By turn and the rank of the face-up card."""
    by_counts: Frame
    """By turn and count."""
    chart: Frame
    """As `by_holdings`, with the positions of a round together."""
