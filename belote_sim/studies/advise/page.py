"""What the result of `advise` says."""

from functools import partial

from belote_sim.language import in_figures, marked, say
from belote_sim.render.page import Exhibit, Figure, Grid, Page
from belote_sim.stats.estimate import margin, percent
from belote_sim.studies.advise import plots
from belote_sim.studies.advise.result import AdviseResult, Level, Prospect, disputing
from belote_sim.studies.advise.sure_tricks import sure_tricks
from belote_sim.studies.shared.advice import reasons
from belote_sim.studies.shared.advice.fitting_hands import ANY_HAND
from belote_sim.studies.shared.advice.reasons import lead_of
from belote_sim.studies.shared.presentation import wording

_CLEAR = marked("{best}: it is better than the next choice, {second}, by {lead}.")
_CLOSE = marked("Too close to call between {best} and {second}: the gap is {lead}.")
_ROUND_TWO = marked(
    "The pass is for the sake of round 2: take {suit} then. That chance comes on {rate} of deals."
)
_NOT_DISPUTED = marked("{bid} is best, or too close to call, at every level of play that we tried.")
_DEPENDS = marked("It depends on the table.")
_AMONG = marked("Among {level} ({team}), {bid} is better by {lead}.")
_GAINS_BY_LEVEL = marked("Each bid's gain over passing, with that team in the three other seats.")
_CHANCES_BY_LEVEL = marked(
    "Your chance in the match after each bid, with that team in the three other seats."
)
_READ_LOOSELY = marked(
    "These bidders would almost never make those calls. So the others hold hands with which expert "
    "thinks each call at most {leeway} points worse than its own."
)
_NOT_READ = marked(
    "No hands fit those calls, even loosely, so the other cards were dealt at random."
)


def _title(result: AdviseResult) -> str:
    hand = wording.cards(result.hand)
    if result.face_up:
        title = say(
            "{hand} with {card} face up: {position}, round {round}",
            hand=hand,
            card=wording.cards(result.face_up),
            position=wording.position(result.position),
            round=result.round,
        )
    elif result.calls:
        calls = ", ".join(map(wording.call, result.calls))
        title = say("{hand} after {calls}", hand=hand, calls=calls)
    else:
        title = say("{hand}, first to speak", hand=hand)
    if result.score is None:
        return title
    target = in_figures(f"{result.rule_options['target']:,}")
    return say(
        "{title}, at {score} in a match to {target}", title=title, score=result.score, target=target
    )


def _notes(result: AdviseResult) -> list[str]:
    notes = [say(wording.LUCK_OF_THE_SAMPLE)]
    if result.reached_rate and (result.position, result.round) != (1, 1):
        notes.append(
            say(
                "The earlier seats pass on {rate} of such deals.", rate=percent(result.reached_rate)
            )
        )
    if result.wariness:
        notes[-1] += " " + say(
            "That is too rare to study, so here they are more cautious than usual: "
            "they want {points} more points from a take.",
            points=result.wariness,
        )
    if result.leeway:
        is_read = result.leeway < ANY_HAND
        notes.append(say(_READ_LOOSELY, leeway=result.leeway) if is_read else say(_NOT_READ))
    return notes


def page(result: AdviseResult) -> Page:
    title = _title(result)
    header = [say("Bid"), say("Gain over passing"), say("Margin"), say("Made")]
    reading = say("In points for your team. A pass is valued by playing the auction on.")
    if result.calls is not None:
        header.insert(-1, say("We play it"))
        reading = say(
            "In points for your team, with the auction played on after each call. Made is of the "
            "contracts that your team then plays, or after a double, of theirs."
        )
    if result.score is not None:
        header.append(say("Match won"))
    best = [line for line, option in enumerate(result.options) if option.bid == result.best]
    rows = list(map(_line, result.options))
    exhibits: list[Exhibit] = [Grid(title, reading, header, rows, best=best)]
    finding, why = _finding(result), sure_tricks(result)
    if for_the_best := why.pop(result.best[-2:], None):
        finding += f" {for_the_best}"
    if levels := result.levels:
        exhibits.append(_by_level(result, levels))
        finding += f" {_whether_it_holds(result, levels)}"
    elif levels is not None:
        finding += " " + say(
            "At the other levels of play this turn never came, so they do not check it."
        )
    exhibits.append(
        Figure(
            "prospects",
            say("How might each bid turn out?"),
            say("The chance that your team's margin on the deal is at least this much."),
            partial(plots.prospects, result),
        )
    )
    our_side = [(say("You and partner"), result.partner)]
    if result.me:
        our_side = [(say("You"), result.me), (say("Partner"), result.partner)]
    return Page(
        title=title,
        finding=finding,
        size=wording.deals_played(result.deals),
        teams=[*our_side, (say("Opponents"), result.opponents)],
        exhibits=exhibits,
        notes=[*why.values(), *_notes(result)],
    )


def _finding(result: AdviseResult) -> str:
    best, second = wording.bid(result.best), wording.bid_in_a_sentence(result.runner_up)
    lead = lead_of(result.lead, result.score)
    if result.too_close:
        finding = say(_CLOSE, best=wording.bid_in_a_sentence(result.best), second=second, lead=lead)
    else:
        finding = say(_CLEAR, best=best, second=second, lead=lead)
    if later := result.round_two:
        waiting = say(_ROUND_TWO, suit=wording.suit(later.suit), rate=percent(later.rate))
        return f"{finding} {waiting}"
    return finding


def _whether_it_holds(result: AdviseResult, levels: list[Level]) -> str:
    if changes := disputing(levels, result.best):
        told = (
            say(
                _AMONG,
                level=say(each.name),
                team=each.team,
                bid=wording.bid_in_a_sentence(each.best),
                lead=lead_of(each.lead, result.score),
            )
            for each in changes
        )
        return " ".join([say(_DEPENDS), *told])
    if result.too_close or any(each.too_close or each.best != result.best for each in levels):
        return say(_NOT_DISPUTED, bid=wording.bid(result.best))
    return say(reasons.HOLDS)


def _by_level(result: AdviseResult, levels: list[Level]) -> Grid:
    rows = []
    for level in levels:
        best = reasons.best_at_a_level(wording.bid(level.best), level.too_close)
        if result.score is None:
            figures = [margin(option.gain) for option in level.options if option.gain]
        else:
            figures = [percent(option.match_win) for option in level.options if option.match_win]
        rows.append([reasons.level_label(level.name, level.team), best, *figures])
    shown, reading = result.options[1:], _GAINS_BY_LEVEL
    if result.score is not None:
        shown, reading = result.options, _CHANCES_BY_LEVEL
    header = [say("Level"), say("Best"), *(wording.bid(option.bid) for option in shown)]
    return Grid(say("At each level of play"), say(reading), header, rows, labels=2)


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
