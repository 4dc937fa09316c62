"""What the result of `compare` says."""

from collections.abc import Iterator
from functools import partial

from belote_sim.commands.result import rows_of
from belote_sim.render.page import Exhibit, Figure, Grid, Page
from belote_sim.render.text import counted
from belote_sim.stats.estimate import UNKNOWN, amount, bounded, margin, percent, span, taken_from
from belote_sim.studies.compare import plots
from belote_sim.studies.compare.result import SOURCES, CompareResult
from belote_sim.studies.shared.plots import convergence
from belote_sim.studies.shared.teams import TeamInfo
from belote_sim.studies.shared.wording import INTERVALS, MATCH_METHODS, notes_on_the_cut


def page(result: CompareResult) -> Page:
    teams: list[tuple[str, TeamInfo]] = [("A", result.a), ("B", result.b)]
    if result.against:
        teams.append(("C", result.against))
    return Page(
        title=f"{result.a.team} compared with {result.b.team}",
        finding=_finding(result),
        size=counted(result.deals, "deal"),
        teams=teams,
        exhibits=list(_exhibits(result)),
        notes=[*_notes(result), *notes_on_the_cut(result.rule_options)],
    )


def _exhibits(result: CompareResult) -> Iterator[Exhibit]:
    yield _figures(result)
    yield Figure(
        "convergence",
        "How sure is the margin?",
        "A's margin as deals were added. Once the 95 % band leaves zero, a team is better.",
        partial(convergence, result),
    )
    if result.differing_deals and result.sources:
        yield Figure(
            "sources",
            "Where does A's margin come from?",
            "The parts add up to the margin. Card play is judged on the deals that both teams "
            "bid alike, against what B's player makes of the same contract.",
            partial(plots.sources, result),
        )
        yield Grid(
            "Where the margin comes from",
            "Points a deal that A gains over B. They add up to the margin.",
            ["", "A's gain"],
            [[SOURCES[name], margin(part)] for name, part in result.sources.items()],
        )
    if rows := _differences(result):
        reading = "The margin on each side of the table. --differences FILE saves them for replay."
        yield Grid("Deals that differed most", reading, ["Deal", "As N-S", "As E-W"], rows)


def _figures(result: CompareResult) -> Grid:
    if result.against:
        rows = [
            ["A's margin less B's, points a deal", margin(result.margin)],
            ["A's margin against C", margin(result.a.margin)],
            ["B's margin against C", margin(result.b.margin)],
            ["A's chance in a match with C", percent(result.a.match_win)],
            ["B's chance in a match with C", percent(result.b.match_win)],
        ]
    else:
        rows = [
            ["A's margin, points a deal", margin(result.margin)],
            ["A's chance in a match", percent(result.match_win)],
        ]
    saved = result.variance_saved
    rows += [
        ["Deals, each played twice", f"{result.deals:,}"],
        ["Deals on which the teams differed", f"{result.differing_deals:,}"],
        ["Variance saved by the mirror", UNKNOWN if saved is None else f"{100 * saved:.0f} %"],
    ]
    reading = f"{INTERVALS} The match chance is {MATCH_METHODS[result.match_win_method]}."
    return Grid("A against B", reading, ["", ""], rows)


def _differences(result: CompareResult) -> list[list[str]]:
    lines = []
    for row in rows_of(result, "differences"):
        deal = row.text("deal")
        if result.against:
            deal += f", {row.text('side').upper()}"
        lines.append([deal, f"{row.whole('margin_as_ns'):+}", f"{row.whole('margin_as_ew'):+}"])
    return lines


def _finding(result: CompareResult) -> str:
    deals = counted(result.deals, "deal")
    if not (figures := bounded(result.margin)):
        return f"Undecided: {deals} cannot tell two teams apart. Play some thousands."
    if not result.differing_deals:
        return f"The two teams never differed: on {deals}, each scored just what the other did."
    if result.verdict != "undecided":
        return _decided(result)
    _, low, high = figures
    advice = "Four times the deals would halve that range."
    if more := result.more_deals_needed:
        advice = f"If it is as large as it seems, about {more:,} more deals would tell."
    return (
        "Undecided, which is not the same as equal: A's margin may be anywhere from "
        f"{span(low, high, signed=True)} points a deal. {advice}"
    )


def _decided(result: CompareResult) -> str:
    winner, lead, chance = result.a, result.margin, result.match_win
    if result.verdict == "b":
        winner, lead, chance = result.b, taken_from(0, lead), taken_from(1, chance)
    better = f"{result.verdict.upper()} ({winner.team}) is better, by {amount(lead)} points a deal"
    if result.against:
        return f"{better} against {result.against.team}."
    if chance.value is None:
        return f"{better}."
    return f"{better}, and wins {percent(chance)} of matches."


def _notes(result: CompareResult) -> Iterator[str]:
    if result.interval == "any_time":
        yield "The intervals are the wider kind that holds whenever a run chooses to stop."
    if result.precision and not result.stopped_early:
        figures = bounded(result.margin)
        if not figures or figures[2] - figures[0] > result.precision:
            yield f"The run reached its cap before ± {result.precision:g}. Raise --deals."
