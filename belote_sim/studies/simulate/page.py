"""What the result of `simulate` says."""

from functools import partial
from itertools import pairwise

from belote_sim.commands.result import names_of, table_rows
from belote_sim.render.page import Bars, Exhibit, Figure, Grid, Page
from belote_sim.render.text import counted
from belote_sim.stats.estimate import amount, margin, percent, taken_from
from belote_sim.studies.shared.presentation.contracts import contract_exhibits
from belote_sim.studies.shared.presentation.plots import convergence
from belote_sim.studies.shared.presentation.teams import introduced, margin_name
from belote_sim.studies.shared.presentation.wording import INTERVALS, POSITIONS
from belote_sim.studies.simulate import page_of_groups, plots
from belote_sim.studies.simulate.result import SimulateResult

_BINS = (0, 1, 41, 82, 122, 162, 163, 252)
_BINS_OF_CONTREE = (0, 1, 80, 160, 240, 320, 480, 640)


def page(result: SimulateResult) -> Page:
    notes = [
        "The forehand's team, whichever it was, had a margin of "
        f"{margin(result.forehand_margin)} over the dealer's."
    ]
    if result.held_points and result.held_points.value:
        notes.append(
            f"Ties held {amount(result.held_points)} points a deal. "
            "Deals are independent here, so those go to nobody."
        )
    return Page(
        title=f"{result.a.team} against {result.b.team}",
        finding=f"{_finding(result)} {page_of_groups.finding(result)}".strip(),
        size=counted(result.deals, "deal"),
        teams=introduced(result, result.a, result.b),
        exhibits=[*page_of_groups.exhibits(result), *_exhibits(result)],
        notes=notes,
    )


def _finding(result: SimulateResult) -> str:
    a, b = result.a, result.b
    if a.team == b.team and not result.chosen:  # then who won is only noise
        doubled = (
            f", and {percent(result.doubled_rate)} were doubled" if result.doubled_rate else ""
        )
        return (
            f"Between equal teams, {percent(result.passed_rate)} of the deals were passed, "
            f"{percent(result.capot_rate)} had a capot and {percent(result.belote_rate)} a "
            f"belote; {percent(result.failed_rate)} of the contracts failed{doubled}."
        )
    first, second = names_of(result) or "AB"
    return (
        f"Over {counted(result.deals, 'deal')}, {first} won {percent(a.win_rate)} and {second} "
        f"{percent(b.win_rate)}; {margin_name(result)} was {margin(result.margin)} points a deal."
    )


def _exhibits(result: SimulateResult) -> list[Exhibit]:
    peaks = "The spikes are passed deals and failed contracts (0 and 162), and capots (252)."
    if result.doubled_rate:
        peaks = "A team has 0 when it loses a failed or doubled contract, or nobody bids."
    return [
        _teams(result),
        _score_bars(result),
        Figure(
            "scores",
            "What does a team score on a deal?",
            f"The share of the deals dealt at each score. {peaks}",
            partial(plots.scores, result),
        ),
        *contract_exhibits(result),
        *(_of_takes(result) if table_rows(result, "turns") else []),
        Figure(
            "convergence",
            "How sure is the margin?",
            "The estimate as deals were added. The 95 % band halves with four times the deals.",
            partial(convergence, result),
        ),
    ]


def _of_takes(result: SimulateResult) -> list[Exhibit]:
    return [
        Figure(
            "trick_points",
            "How many trick points does the taker win?",
            "The share of each team's takes. With no belote in play, the taker needs 82. "
            "A capot counts 252.",
            partial(plots.trick_points, result),
        ),
        Figure(
            "turns",
            "Who takes, and how does it go?",
            "The share of the deals taken at each turn to speak, split by how the contract ended.",
            partial(plots.turns, result),
        ),
        _turns(result),
        Figure(
            "face_up",
            "How does the face-up card change the deal?",
            "Of the deals with each rank face up: the share taken, and the share of those made.",
            partial(plots.face_up, result),
        ),
        Figure(
            "trumps_held",
            "How many trumps does it take to make the contract?",
            "The made rate by the trumps in the taker's eight cards, with each share of the takes.",
            partial(plots.trumps_held, result),
        ),
    ]


def _teams(result: SimulateResult) -> Grid:
    a, b = result.a, result.b
    rates = {
        "Deals won": (a.win_rate, b.win_rate),
        "Deals lost": (b.win_rate, a.win_rate),
        "Deals tied": (result.tied_rate, result.tied_rate),
        "Deals passed": (result.passed_rate, result.passed_rate),
    }
    if not result.doubled_rate:  # Contrée has a table of its contracts
        rates["Takes"] = (a.take_rate, b.take_rate)
        rates["Made, of its takes"] = (a.made_rate, b.made_rate)
        rates["Failed, of its takes"] = (a.failed_rate, b.failed_rate)
    if not result.tied_rate.value:
        del rates["Deals tied"]
    if result.held_points and result.held_points.value and a.held_rate and b.held_rate:
        rates["Held, of its takes"] = (a.held_rate, b.held_rate)
    rates["Capots"] = (a.capot_rate, b.capot_rate)
    rates["Belotes"] = (a.belote_rate, b.belote_rate)
    rows = [[label, *map(percent, pair)] for label, pair in rates.items()]
    if result.rule_options.declarations:
        rows += [
            ["Declarations that score", percent(a.declaration_rate), percent(b.declaration_rate)],
            ["Their points", amount(a.declared), amount(b.declared)],
        ]
    rows += [
        ["Mean score", amount(a.score), amount(b.score)],
        ["Margin", margin(result.margin), margin(taken_from(0, result.margin))],
    ]
    reading = f"Figures are per deal dealt unless they say otherwise; {INTERVALS}"
    return Grid("The two teams", reading, ["", "A (N-S)", "B (E-W)"], rows)


def _score_bars(result: SimulateResult) -> Bars:
    lows = _BINS_OF_CONTREE if result.doubled_rate else _BINS
    labels = [f"{low}-{end - 1}" if end > low + 1 else str(low) for low, end in pairwise(lows)]
    counts = {"a": [0] * len(lows), "b": [0] * len(lows)}
    for row in table_rows(result, "scores"):
        place = sum(row.whole("score") >= low for low in lows[1:])
        for side, bins in counts.items():
            bins[place] += row.whole(side)
    shares = {side.upper(): [n / result.deals for n in bins] for side, bins in counts.items()}
    return Bars("Points scored on a deal", [*labels, f"{lows[-1]}+"], shares)


def _turns(result: SimulateResult) -> Grid:
    rows = [
        [
            row.text("round"),
            f"{row.text('position')} {POSITIONS[row.whole('position') - 1]}",
            percent(row.estimate("take_rate")),
            percent(row.estimate("made_rate")),
            margin(row.estimate("taker_margin")),
        ]
        for row in table_rows(result, "turns")
    ]
    header = ["Round", "Position", "Takes", "Made", "Taker's margin"]
    reading = "The share of the deals taken at each turn, and how those takes went."
    return Grid("Takes by position and round", reading, header, rows, labels=2)
