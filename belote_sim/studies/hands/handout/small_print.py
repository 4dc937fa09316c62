"""What the handout says of its run: the warnings, the rules, and how far to trust it."""

import math
from collections.abc import Iterator

from belote_sim.language import in_figures, marked, say
from belote_sim.render.style import signed
from belote_sim.render.text import printable
from belote_sim.stats.estimate import amount
from belote_sim.studies.hands.figures import HandsFigures
from belote_sim.studies.hands.handout.turns import Turn
from belote_sim.studies.shared.advice.levels import LEVELS
from belote_sim.studies.shared.presentation.teams import TeamInfo

_ROUGH = 1.5  # a threshold that luck could move by more than this many counts is only a rough one
_RULES = {  # those that bear on a bid
    "must_ruff=true": marked("You must ruff unless partner is winning."),
    "must_ruff=false": marked("You need not ruff."),
    "must_overtrump=true": marked("You must overtrump if you can."),
    "must_overtrump=false": marked("You need not overtrump."),
    "must_undertrump=true": marked(
        "If you cannot beat an opponent's ruff, you still play a trump."
    ),
    "must_undertrump=false": marked("If you cannot beat an opponent's ruff, you may discard."),
    "rise_over_partner=false": marked("You need not rise over partner's trump."),
    "belote_counts=true": marked("Belote helps to make the contract."),
    "belote_counts=false": marked("Belote does not help to make the contract."),
    "tie=fails": marked("On a tie, the taker fails."),
    "tie=made": marked("On a tie, the contract is made."),
    "tie=held": marked("On a tie, the taker's points are held over."),
    "failed_belote=lost": marked("A taker who fails loses the belote."),
    "failed_belote=kept": marked("A taker who fails keeps the belote."),
    "failed_belote=defence": marked("If the taker fails, the belote goes to the defence."),
    "rounding=10": marked("Scores are rounded to tens."),
    "forced_take=jack": marked("With a jack face up, the forehand must take."),
    "contracts=all": marked("No trump and all trump may be named in round 2."),
    "declarations=true": marked("Declarations score, but the count leaves them out."),
    "declarations=false": marked("There are no declarations."),
}
_TEAMS = {
    "beginners": marked("beginners ({team})"),
    "club players": marked("club players ({team})"),
    "strong players": marked("strong players ({team})"),
}
_MOVES = {
    "beginners": marked("Among beginners, the thresholds move by {span}."),
    "club players": marked("Among club players, the thresholds move by {span}."),
    "strong players": marked("Among strong players, the thresholds move by {span}."),
}


def warnings(result: HandsFigures, turns: list[Turn]) -> Iterator[str]:
    if result.chosen:
        yield say(
            "The study dealt only chosen deals, so the advice holds for those alone: {conditions}.",
            conditions=result.chosen,
        )
    if result.partial:
        yield say("The simulation was stopped before its end.")
    if any(turn.luck is None or turn.luck > _ROUGH for turn in turns):
        yield say("Too few hands were played at some turns, so their thresholds are only rough.")
    if result.model is None:
        yield say("This run has no model, so the page bids by the index card. Play it again.")
    if result.team.sees_all_cards or result.against.sees_all_cards:
        yield say(
            "One of the simulated teams saw all four hands, so this is no advice for a real table."
        )


def cost_of_the_card(result: HandsFigures) -> str:
    if result.card_cost is None:
        return ""
    cost = amount(result.card_cost)
    if result.score:
        return say(
            "The card is an aid to memory. Against the page's model, a team that uses it on this "
            "deal wins {cost} fewer matches in 100.",
            cost=cost,
        )
    return say(
        "The card is an aid to memory. Against the page's model, a team that uses it loses {cost} "
        "points a deal.",
        cost=cost,
    )


def rules(result: HandsFigures) -> Iterator[str]:
    yield say("The rules are “{rules}”.", rules=result.rules)
    for option, value in result.rule_options.items():
        if sentence := _RULES.get(f"{option}={value}".lower()):
            yield say(sentence)
    if result.score is None:
        yield say("The advice takes no account of the match score.")
    else:
        yield say(
            "The match stands at {score}, your side first, and goes to {target}.",
            score=result.score,
            target=result.rule_options["target"],
        )


def _team_name(team: TeamInfo) -> str:
    for level, spelled in LEVELS.items():
        if spelled == team.team:
            return say(_TEAMS[level], team=spelled)
    return printable(team.team)


def trust(result: HandsFigures, turns: list[Turn]) -> Iterator[str]:
    team, against = _team_name(result.team), _team_name(result.against)
    yield say(
        "A computer played out both the take and the pass, at every turn of {deals} deals.",
        deals=in_figures(f"{result.deals:,}"),
    )
    if team == against:
        yield say("All four seats were simulated: {team}.", team=team)
    else:
        yield say(
            "All four seats were simulated: {team} on your side, and {against} against you.",
            team=team,
            against=against,
        )
    yield say("They were never measured against people, so your table may differ.")
    if lucks := [turn.luck for turn in turns if turn.luck is not None]:
        yield say(
            "The luck of the deals could move a threshold by up to {luck} (95 % interval).",
            luck=in_figures(f"{math.ceil(10 * max(lucks)) / 10}"),
        )
    for level in result.levels or []:
        moves = [
            turn.needed_among[level.name] - turn.needed
            for turn in turns
            if turn.luck is not None and level.name in turn.needed_among
        ]
        if any(moves):
            least, most = (signed(move, 0) if move else "0" for move in (min(moves), max(moves)))
            span = least if least == most else say("{least} to {most}", least=least, most=most)
            yield say(_MOVES[level.name], span=span)
