"""What the result of `advise` says."""

from functools import partial

from belote_sim.render.page import Exhibit, Figure, Grid, Page
from belote_sim.render.text import counted
from belote_sim.stats.estimate import margin, percent
from belote_sim.studies.advise import plots
from belote_sim.studies.advise.result import AdviseResult, Level, Prospect, disputing
from belote_sim.studies.shared.advice.fitting_hands import ANY_HAND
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
_READ_LOOSELY = (
    "These bidders would almost never make those calls. So the others hold hands with which expert "
    "thinks each call at most {leeway} points worse than its own."
)
_NOT_READ = "No hands fit those calls, even loosely, so the other cards were dealt at random."


def _title(result: AdviseResult) -> str:
    title, position = wording.cards(result.hand), wording.POSITIONS[result.position - 1]
    if result.face_up:
        title += f" with {wording.cards(result.face_up)} face up: {position}, round {result.round}"
    elif result.calls:
        title += f" after {', '.join(map(wording.call, result.calls))}"
    else:
        title += ", first to speak"
    if result.score is not None:
        title += f", at {result.score} in a match to {result.rule_options['target']:,}"
    return title


def _notes(result: AdviseResult) -> list[str]:
    notes = [wording.LUCK_OF_THE_SAMPLE]
    if result.reached_rate and (result.position, result.round) != (1, 1):
        notes.append(f"The earlier seats pass on {percent(result.reached_rate)} of such deals.")
    if result.wariness:
        notes[-1] += (
            " That is too rare to study, so here they are more cautious than usual: "
            f"they want {result.wariness} more points from a take."
        )
    if result.leeway:
        is_read = result.leeway < ANY_HAND
        notes.append(_READ_LOOSELY.format(leeway=result.leeway) if is_read else _NOT_READ)
    return notes


def page(result: AdviseResult) -> Page:
    title, header = _title(result), ["Bid", "Gain over passing", "Margin", "Made"]
    reading = "In points for your team. A pass is valued by playing the auction on."
    if result.calls is not None:
        header.insert(-1, "We play it")
        reading = (
            "In points for your team, with the auction played on after each call. Made is of the "
            "contracts that your team then plays, or after a double, of theirs."
        )
    if result.score is not None:
        header.append("Match won")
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
        notes=_notes(result),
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
    shown, figure = result.options[1:], "Each bid's gain over passing"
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
        *([percent(prospect.take_rate)] if prospect.take_rate else []),
        percent(prospect.made_rate) if prospect.made_rate else "",
    ]
    if prospect.match_win:
        line.append(percent(prospect.match_win))
    return line
