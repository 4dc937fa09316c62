"""The answer of `hands`, in a player's words."""

from belote_sim.language import marked, say
from belote_sim.stats.corrections import among
from belote_sim.stats.estimate import amount, surely_above
from belote_sim.studies.hands.chart import cells_of
from belote_sim.studies.hands.figures import BreakEven, common_rows
from belote_sim.studies.hands.result import HandsResult
from belote_sim.studies.hands.scales import Scale
from belote_sim.studies.shared.presentation.wording import either

# Each family of trump holdings, from its shortest, by its line in the chart.
_FAMILIES = (
    {"J 9 x": marked("with jack and nine and a third trump")},
    {
        "J x": marked("with the jack and one other trump"),
        "J x x": marked("with the jack and two other trumps"),
        "J x x x": marked("with the jack and three other trumps"),
    },
    {
        "9 x": marked("with the nine and one other trump"),
        "9 x x": marked("with the nine and two other trumps"),
        "9 x x x": marked("with the nine and three other trumps"),
    },
    {
        "x x": marked("with two lower trumps"),
        "x x x": marked("with three lower trumps"),
        "x x x x": marked("with four lower trumps"),
    },
)
_HOLDINGS_TRIED = 1 + sum(map(len, _FAMILIES))  # and the face-up jack
_NEEDS = (
    marked("{count} as forehand in round {round}"),
    marked("{count} in second position in round {round}"),
    marked("{count} in third position in round {round}"),
    marked("{count} as dealer in round {round}"),
)


def headline(result: HandsResult, scale: Scale) -> str:
    counts = _counts(scale.turns(result), scale)
    sentences = (_hands_that_take(result), counts, _whether_it_holds(result))
    return " ".join(filter(None, sentences))


def _hands_that_take(result: HandsResult) -> str:
    """The shortest holding of each family on which the forehand surely gains with no side ace."""
    cells = cells_of(result, round=1, position=1)
    sure = {
        holding
        for (holding, side_aces), row in cells.items()
        if side_aces == 0 and surely_above(among(row.estimate("gain"), _HOLDINGS_TRIED), 0)
    }
    shortest = [
        next((words for holding, words in family.items() if holding in sure), None)
        for family in _FAMILIES
    ]
    # The jack and the nine together are worth naming only if the jack needs more company alone.
    if sure & {"J x", "J x x"}:
        shortest = shortest[1:]
    named = [words for words in shortest if words]
    if not named:
        return ""
    sentence = say(
        "First to speak and with no side ace, take {holdings} (counting the face-up card).",
        holdings=either(map(say, named)),
    )
    if "J↑" in sure:
        sentence += " " + say("A face-up jack is enough on its own.")
    return sentence


def _counts(turns: list[BreakEven], scale: Scale) -> str:
    known = [turn for turn in turns if turn.count.value is not None]
    if not known:
        return say(
            "These deals show no break-even point. Play more, or use bidders that pass more."
        )
    known.sort(key=lambda turn: turn.count.value or 0)
    low, high = (
        say(_NEEDS[turn.position - 1], count=amount(turn.count), round=turn.round)
        for turn in (known[0], known[-1])
    )
    if len(known) == 1:
        return say(
            "On {scale}, you need {need}. No other turn shows a break-even point.",
            need=low,
            scale=scale,
        )
    if (count := amount(known[0].count)) == amount(known[-1].count):
        return say(
            "On {scale}, you need {need} at each turn that shows a break-even point.",
            need=count,
            scale=scale,
        )
    return say("On {scale}, you need from {low} to {high}.", low=low, high=high, scale=scale)


def _whether_it_holds(result: HandsResult) -> str:
    cells = common_rows(result, "chart")
    if not cells or result.holds is None:
        return ""
    if result.holds:
        return say("The advice is the same at every level of play that was tried.")
    disputed = sum(bool(row["disputed_by"]) for row in cells)
    return say(
        "For {disputed} of {kinds} kinds of hand, the bid depends on the level of play.",
        disputed=disputed,
        kinds=len(cells),
    )
