"""What the result of `advise` says."""

from functools import partial

from belote_sim.render.page import Exhibit, Figure, Grid, Page
from belote_sim.render.text import counted
from belote_sim.stats.estimate import margin, percent
from belote_sim.studies.advise import plots
from belote_sim.studies.advise.result import AdviseResult, Level, Prospect, disputing
from belote_sim.studies.shared.advice.reasons import lead_of
from belote_sim.studies.shared.presentation import wording

_CLEAR = "{best}: it is better than the next choice, {second}, by {lead}."
_CLOSE = "Too close to call between {best} and {second}: the gap is {lead}."
_ROUND_TWO = (
    "The pass is for the sake of round 2: take {suit} then. That chance comes on {rate} of deals."
)
_HOLDS = "That holds at every level of play that we tried."
_NOT_DISPUTED = "{bid} is best, or too close to call, at every level of play that we tried."
_DEPENDS = "It depends on the table."
_AMONG = "Among {level} ({team}), {bid} is better by {lead}."


def page(result: AdviseResult) -> Page:
    title = (
        f"{wording.cards(result.hand)} with {wording.cards(result.face_up)} face up: "
        f"{wording.POSITIONS[result.position - 1]}, round {result.round}"
    )
    header = ["Bid", "Gain over passing", "Margin", "Made"]
    if result.score is not None:
        title += f", at {result.score} in a match to {result.rule_options['target']:,}"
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


def _finding(result: AdviseResult) -> str:
    best, second = wording.bid(result.best), wording.bid(result.runner_up).lower()
    lead = lead_of(result.lead, result.score)
    if result.too_close:
        finding = _CLOSE.format(best=best.lower(), second=second, lead=lead)
    else:
        finding = _CLEAR.format(best=best, second=second, lead=lead)
    if later := result.round_two:
        waiting = _ROUND_TWO.format(suit=wording.suit(later.suit), rate=percent(later.rate))
        return f"{finding} {waiting}"
    return finding


def _whether_it_holds(result: AdviseResult, levels: list[Level]) -> str:
    if changes := disputing(levels, result.best):
        told = (
            _AMONG.format(
                level=each.name,
                team=each.team,
                bid=wording.bid(each.best).lower(),
                lead=lead_of(each.lead, result.score),
            )
            for each in changes
        )
        return " ".join([_DEPENDS, *told])
    if result.too_close or any(each.too_close or each.best != result.best for each in levels):
        return _NOT_DISPUTED.format(bid=wording.bid(result.best))
    return _HOLDS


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
    reading = f"{figure}, with that team in the three other seats."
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
