"""What the result of `advise` says."""

from functools import partial

from belote_sim.render.page import Exhibit, Figure, Grid, Page
from belote_sim.render.text import counted
from belote_sim.stats.estimate import Estimate, amount, margin, percent, surely_above
from belote_sim.studies.advise import plots
from belote_sim.studies.advise.result import AdviseResult, Level, Prospect
from belote_sim.studies.shared.presentation import wording


def page(result: AdviseResult) -> Page:
    title = (
        f"{_hand(result.hand)} with {wording.cards(result.face_up)} face up: "
        f"{wording.POSITIONS[result.position - 1]}, round {result.round}"
    )
    header = ["Bid", "Gain over passing", "Margin", "Made"]
    if result.score is not None:
        title += f", at {result.score}"
        header.append("Match won")
    reading = "In points for your team. A pass is valued by playing the auction on."
    notes = [wording.LUCK_OF_THE_SAMPLE]
    if (result.position, result.round) != (1, 1):
        notes.append(f"The earlier seats pass on {percent(result.reached_rate)} of such deals.")
    if result.wariness:
        notes[-1] += (
            " That is too rare to study, so here they are more cautious than usual: "
            f"they want {result.wariness} more points from a take."
        )
    exhibits: list[Exhibit] = [Grid(title, reading, header, list(map(_line, result.options)))]
    finding = _finding(result)
    if levels := result.levels:
        exhibits.append(_by_level(result, levels))
        finding += f" {_whether_it_holds(result, levels)}"
    elif levels is not None:
        finding += " At the other levels of play this turn never came, so they do not check it."
    exhibits.append(
        Figure(
            "prospects",
            "How might each bid turn out?",
            "The chance that your team's margin on the deal is at least this much.",
            partial(plots.prospects, result),
        )
    )
    our_side = [("You and partner", result.partner)]
    if result.me:
        our_side = [("You", result.me), ("Partner", result.partner)]
    return Page(
        title=title,
        finding=finding,
        size=counted(result.deals, "deal"),
        teams=[*our_side, ("Opponents", result.opponents)],
        exhibits=exhibits,
        notes=notes,
    )


def _hand(written: str) -> str:
    return " ".join(card if card == "?" else wording.cards(card) for card in written.split())


def _lead(result: AdviseResult, lead: Estimate) -> str:
    if result.score is None:
        return f"{amount(lead)} points"
    return f"{amount(lead, scale=100)} points of match chance"


def _finding(result: AdviseResult) -> str:
    best, second = wording.bid(result.best), wording.bid(result.runner_up).lower()
    lead = _lead(result, result.lead)
    if result.too_close:
        return f"Too close to call between {best.lower()} and {second}: the gap is {lead}."
    return f"{best}: it is better than the next choice, {second}, by {lead}."


def _whether_it_holds(result: AdviseResult, levels: list[Level]) -> str:
    if changes := [each for each in levels if each.best != result.best and _is_sure(each)]:
        told = (
            f"among {each.name} ({each.team}), {wording.bid(each.best).lower()} is better by "
            f"{_lead(result, each.lead)}"
            for each in changes
        )
        return f"It depends on the table: {'; '.join(told)}."
    if result.too_close or not all(map(_is_sure, levels)):
        best = wording.bid(result.best)
        return f"{best} is best, or too close to call, at every level of play that we tried."
    return "That holds at every level of play that we tried."


def _is_sure(level: Level) -> bool:
    return surely_above(level.lead, 0)


def _by_level(result: AdviseResult, levels: list[Level]) -> Grid:
    rows = []
    for level in levels:
        best = wording.bid(level.best) + (" (close)" if level.too_close else "")
        if result.score is None:
            figures = [margin(option.gain) for option in level.options if option.gain]
        else:
            figures = [percent(option.match_win) for option in level.options if option.match_win]
        rows.append([f"{level.name.capitalize()} ({level.team})", best, *figures])
    shown, figure = result.options[1:], "Each take's gain over passing"
    if result.score is not None:
        shown, figure = result.options, "Your chance in the match after each bid"
    header = ["Level", "Best", *(wording.bid(option.bid) for option in shown)]
    reading = f"{figure}, with that team in all four seats."
    return Grid("At each level of play", reading, header, rows, labels=2)


def _line(prospect: Prospect) -> list[str]:
    line = [
        wording.bid(prospect.bid),
        margin(prospect.gain) if prospect.gain else "",
        margin(prospect.margin),
        percent(prospect.made_rate) if prospect.made_rate else "",
    ]
    if prospect.match_win:
        line.append(percent(prospect.match_win))
    return line
