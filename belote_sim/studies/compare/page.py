"""What the result of `compare` says."""

from collections.abc import Iterator
from functools import partial

from belote_sim.commands.result import is_in_an_overview, names_of, table_rows
from belote_sim.render.page import Exhibit, Figure, Grid, Page
from belote_sim.render.text import counted
from belote_sim.stats.estimate import UNKNOWN, bounded, margin, percent
from belote_sim.studies.compare import plots
from belote_sim.studies.compare.finding import finding
from belote_sim.studies.compare.result import SOURCES, CompareResult
from belote_sim.studies.shared.presentation.contracts import contract_exhibits
from belote_sim.studies.shared.presentation.plots import convergence
from belote_sim.studies.shared.presentation.teams import introduced, margin_name
from belote_sim.studies.shared.presentation.wording import (
    INTERVALS,
    MATCH_METHODS,
    capitalised,
    notes_on_the_cut,
)


def page(result: CompareResult) -> Page:
    teams = introduced(result, result.a, result.b)
    if result.against:
        teams.append(("C", result.against))
    if result.opposite:
        teams.append(("The opposite habit", result.opposite))
    # One habit hardly moves the tables of contracts, which would fill a page for each part.
    is_brief = result.habit_rate and is_in_an_overview(result)
    return Page(
        title=f"{result.a.team} compared with {result.b.team}",
        finding=finding(result),
        size=counted(result.deals, "deal"),
        teams=teams,
        exhibits=[*_exhibits(result), *([] if is_brief else contract_exhibits(result))],
        notes=[*_notes(result), *notes_on_the_cut(result.rule_options)],
    )


def _exhibits(result: CompareResult) -> Iterator[Exhibit]:
    yield _figures(result)
    yield Figure(
        "convergence",
        "How sure is the margin?",
        f"{capitalised(margin_name(result))} as deals were added. Once the 95 % band leaves zero, "
        "a team is better.",
        partial(convergence, result),
    )
    parts = {name: part for name, part in result.sources.items() if part.value}
    is_split = len(parts) > 1 and not result.habit_rate
    if result.differing_deals and result.sources:
        yield Figure(
            "sources",
            f"Where does {margin_name(result)} come from?",
            "The parts add up to the margin. Card play is judged on the deals that both teams "
            "bid alike, against what B's player makes of the same contract.",
            partial(plots.sources, result),
            in_report=is_split,
        )
    if is_split:
        yield Grid(
            "Where the margin comes from",
            "Points a deal that A gains over B. They add up to the margin.",
            ["", "A's gain"],
            [[SOURCES[name], margin(part)] for name, part in parts.items()],
        )
    if rows := _differences(result):
        reading = "The margin on each side of the table. --differences FILE saves them for replay."
        title = "Deals that A lost by most" if result.only_losses else "Deals that differed most"
        yield Grid(title, reading, ["Deal", "As N-S", "As E-W"], rows)


def _figures(result: CompareResult) -> Grid:
    if result.a.margin and result.b.margin and result.a.match_win and result.b.match_win:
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
    rows.append(["Deals, each played twice", f"{result.deals:,}"])
    if result.habit_rate and result.habit_worth:
        rows.append(["Deals on which the habit changes a move", percent(result.habit_rate)])
        rows.append(["A's gain each time", margin(result.habit_worth)])
    else:
        rows.append(["Deals on which the teams differed", f"{result.differing_deals:,}"])
        if result.differing_deals and result.margin_per_differing_deal:
            rows.append(["The margin on those deals", margin(result.margin_per_differing_deal)])
    if result.unprompted_rate and result.margin_over_opposite:
        rows.append(["Times that B has the habit by itself", percent(result.unprompted_rate)])
        rows.append(["A's margin over the opposite habit", margin(result.margin_over_opposite)])
    saved = UNKNOWN if result.variance_saved is None else f"{100 * result.variance_saved:.0f} %"
    rows.append(["Variance saved by the mirror", saved])
    reading = f"{INTERVALS} The match chance is {MATCH_METHODS[result.match_win_method]}."
    return Grid(capitalised(" against ".join(names_of(result) or "AB")), reading, ["", ""], rows)


def _differences(result: CompareResult) -> list[list[str]]:
    lines = []
    for row in table_rows(result, "differences"):
        deal = row.text("deal")
        if result.against:
            deal += f", {row.text('side').upper()}"
        lines.append([deal, f"{row.whole('margin_as_ns'):+}", f"{row.whole('margin_as_ew'):+}"])
    return lines


def _notes(result: CompareResult) -> Iterator[str]:
    if result.interval == "any_time":
        yield "The intervals are the wider kind that holds whenever a run chooses to stop."
    if result.more_deals_needed and result.interval == "fixed":
        yield "To play more, raise --deals in a saved run, or else add --extended too."
    if result.precision and not result.stopped_early:
        figures = bounded(result.margin)
        if not figures or figures[2] - figures[0] > result.precision:
            yield f"The run reached its cap before ± {result.precision:g}. Raise --deals."
