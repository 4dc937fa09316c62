"""What the result of `suggest` says."""

from functools import partial

from belote_sim.render.page import Figure, Grid, Page
from belote_sim.render.text import counted
from belote_sim.stats.estimate import amount, margin, surely_above
from belote_sim.studies.shared.wording import cards, suit
from belote_sim.studies.suggest import plots
from belote_sim.studies.suggest.result import Candidate, SuggestResult


def page(result: SuggestResult) -> Page:
    best, *others = result.cards
    rows = [[cards(best.card), margin(best.margin), ""]]
    rows += [[cards(other.card), margin(other.margin), amount(other.loss)] for other in others]
    reading = (
        "The margin of score if all then play with open cards, which flatters every card alike. "
        "The loss is against the best card on the same deals, and so is the surer figure."
    )
    trick = cards(result.trick) if result.trick else "lead"
    title = f"{result.seat} to play from {cards(result.hand)}, on {trick}"
    direction = result.rule_options.get("direction", "clockwise")
    return Page(
        title=title,
        finding=_finding(best, others),
        size=counted(result.worlds, "world"),
        exhibits=[
            Grid("The legal cards", reading, ["Card", "Margin", "Loss"], rows),
            Figure(
                "losses",
                "What does each card lose?",
                "Against the best card; 95 % intervals.",
                partial(plots.losses, result),
            ),
        ],
        notes=[f"{title}. Trumps: {suit(result.trumps)}. The seats were read {direction}."],
    )


def _finding(best: Candidate, others: list[Candidate]) -> str:
    play = f"Play {cards(best.card)}"
    if not others:
        return f"{play}: it is the only legal card."
    if close := [other.card for other in others if not surely_above(other.loss, 0)]:
        return f"{play}, though it is too close to call against {cards(' '.join(close))}."
    second = others[0]
    return f"{play}: the next best, {cards(second.card)}, loses {amount(second.loss)} points."
