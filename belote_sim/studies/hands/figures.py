"""What `hands` finds, from which its handout is made."""

from belote_sim.commands.result import Frame, Result, table_rows
from belote_sim.errors import InputError
from belote_sim.fields import Fields, Named
from belote_sim.notation.spelling import join_settings
from belote_sim.stats.estimate import Estimate
from belote_sim.stats.rows import Row
from belote_sim.studies.shared.presentation.teams import TeamInfo

FEWEST_HANDS = 30  # in a cell of the chart, for it to be drawn or disputed


class BreakEven(Fields):
    """Where taking starts to pay, at one turn of the auction."""

    round: int
    """1 or 2."""
    position: int
    """From 1 for the forehand."""
    count: Estimate
    """The count above which taking beats passing."""


class Repeat(Fields):
    """The study again, with one change. `repeat["with"]` says what was changed."""

    team: TeamInfo
    """The team of this repeat."""
    thresholds: list[BreakEven] | None = None
    """Each turn's break-even point, in the count of the run's index card."""
    break_even: list[BreakEven]
    """The same in the count of `points`."""
    moves: list[BreakEven]
    """How far each of `thresholds` moves from the run's own, paired deal by deal."""
    break_even_moves: list[BreakEven] | None = None
    """The same for `break_even`."""


class HandsLevel(Fields):
    """The same study, with one team in the three seats that are not to speak."""

    name: str
    """The level in words, such as "club players"."""
    team: str
    """The team, spelled as a command takes it."""
    thresholds: list[BreakEven]
    """Each turn's break-even point, in the count of the run's index card."""
    break_even: list[BreakEven] | None = None
    """The same in the count of `points`."""


class RaiseRule(Fields):
    """What to add to partner's opening in Contrée: the sum of these. With nothing, pass."""

    start: int
    """For any hand. It may be negative."""
    jack: int
    """For the jack of partner's suit."""
    nine: int
    """For its nine."""
    other_trump: int
    """For each other card of it."""
    side_ace: int
    """For each ace of another suit."""
    gain: Estimate
    """What raising so earns over passing, in points, each time that partner opens."""


class HandsModel(Fields):
    """A model of what taking gains with each hand, by which the handout bids."""

    weights: list[str]
    """`fitted_bidder(name, 1, weights)` bids by it."""
    doubts: list[float]
    """For each of the eight turns, how far its gain for one hand may be out."""


class HandsFigures(Result):
    """The keys and tables of a `HandsResult`.

    In Contrée, it has `raise_rule`, `openings` and `raises`, and what is about counts or rounds is
    empty.
    """

    deals: int
    """How many were dealt."""
    team: TeamInfo
    """The team whose hands were judged."""
    against: TeamInfo
    """Its opponents."""
    score: str | None = None
    """The match score, ours first, if one was given."""
    against_watches_score: bool | None = None
    """At a match score: whether the opponents may act on it."""
    scale: str | None = None
    """What the page counts on: `fitted`, as `thresholds` do, or `points`, as `break_even` does."""
    index_card: Named[int] | None
    """The count and thresholds that fit this run, as parameters of the `table` bidder."""
    face_up_bonus: Named[int] | None = None
    """What the jack or nine of trumps adds to that count when it is the face-up card."""
    thresholds: list[BreakEven] | None = None
    """Each turn's break-even point, in that count."""
    model: HandsModel | None = None
    """It sees more of a hand than the index card does."""
    card_cost: Estimate | None = None
    """What a team loses a deal by the index card, against the model, on fresh deals."""
    count_values: Named[int]
    """The count of the `points` bidder, which is the same in every run."""
    break_even: list[BreakEven]
    """Each turn's break-even point, in the count of `points`."""
    repeats: list[Repeat]
    """The same under other rules, or with other teams."""
    levels: list[HandsLevel] | None = None
    """The break-even points at each level of play. None with `no_levels`."""
    holds: bool | None = None
    """True unless a level is sure of the other bid in a cell of `chart`. None with `no_levels`."""

    raise_rule: RaiseRule | None = None
    """In Contrée, the rule in whole tens that earns most."""

    openings: Frame = Frame()
    """In Contrée, by position and what the hand holds in its best suit: the `opening`, or 0 for
    a pass; the `lowest` and `highest` that may be as good; and each level's gain over passing."""
    raises: Frame = Frame()
    """The same for what partner adds to an opening, as `raise_by`."""
    break_evens: Frame = Frame()
    """By `scale`, `case` (the run, a repeat or a level) and turn: the break-even `count`, and its
    `shift` from the run's own. A level's shift is not paired, so its interval is wider."""
    no_suit: Frame = Frame()
    """Under `contracts=all`, by position, `contract`, `tops` and `seconds`, which are aces and tens
    at NT and jacks and nines at AT: its `gain` over the pass or suit that is advised otherwise, and
    whether it surely `pays`. In Contrée, that is at the best `opening`."""
    no_suit_raises: Frame = Frame()
    """In Contrée, the same for the best `raise_by` of partner's opening, against a pass."""
    by_holdings: Frame = Frame()
    """By turn, jack, nine, number of trumps and side aces."""
    by_belote: Frame = Frame()
    """By turn, and whether the hand has the belote."""
    by_face_up: Frame = Frame()
    """By turn and the rank of the face-up card."""
    by_counts: Frame = Frame()
    """By turn and the count of `points`."""
    by_card_count: Frame = Frame()
    """By turn and the count of the index card."""
    chart: Frame = Frame()
    """As `by_holdings`, with a face-up jack or nine apart, and the levels that dispute a cell."""

    @property
    def bidder(self) -> str:
        """The index card as a bidder that any command takes: `table`, with this run's values."""
        return join_settings("table", fitted_card(self))


def common_rows(result: HandsFigures, table: str) -> list[Row]:
    """Those that enough hands fell in."""
    return [row for row in table_rows(result, table) if row.whole("hands") >= FEWEST_HANDS]


def fitted_card(result: HandsFigures) -> dict[str, int]:
    """Every parameter of the `table` bidder, as fitted to this run."""
    if not result.index_card or result.face_up_bonus is None:
        raise InputError("This run has no fitted index card. Run its command again to get one.")
    return whole_card(result.index_card, result.face_up_bonus)


def whole_card(index_card: dict[str, int], face_up_bonus: dict[str, int]) -> dict[str, int]:
    return index_card | {f"face_up_{name}": value for name, value in face_up_bonus.items()}
