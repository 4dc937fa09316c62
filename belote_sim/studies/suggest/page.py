"""What the result of `suggest` says."""

from functools import partial

from belote_sim.render.page import Figure, Grid, Page
from belote_sim.render.text import counted
from belote_sim.stats.estimate import amount, margin, percent, surely_above
from belote_sim.studies.shared.presentation.wording import cards, suit
from belote_sim.studies.suggest import plots
from belote_sim.studies.suggest.result import Candidate, SuggestResult

_MARGINS = {
    "real": "Your margin of score, on deals that fit the bids and the play, if strong players play "
    "on.",
    "open": "Your margin of score on uniform deals, whatever was bid, if all then play with open "
    "cards.",
}


def page(result: SuggestResult) -> Page:
    best, *others = result.cards
    header, rows = ["Card", "Margin", "Loss"], []
    for candidate in result.cards:
        loss = amount(candidate.loss) if candidate in others else ""
        rows.append([cards(candidate.card), margin(candidate.margin), loss])
        if candidate.made_rate:
            rows[-1].append(percent(candidate.made_rate))
    if best.made_rate:
        header.append("Contract made")
    reading = (
        f"{_MARGINS[result.method]} "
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
            Grid("The legal cards", reading, header, rows),
            Figure(
                "losses",
                "What does each card lose?",
                "Against the best card; 95 % intervals.",
                partial(plots.losses, result),
            ),
        ],
        notes=[
            *_choice(result),
            f"{title}. Trumps: {suit(result.trumps)}. The seats were read {direction}.",
        ],
    )


def _finding(best: Candidate, others: list[Candidate]) -> str:
    play = f"Play {cards(best.card)}"
    if not others:
        return f"{play}: it is the only legal card."
    if close := [other.card for other in others if not surely_above(other.loss, 0)]:
        return f"{play}, though it is too close to call against {cards(' '.join(close))}."
    second = others[0]
    return f"{play}: the next best, {cards(second.card)}, loses {amount(second.loss)} points."


def _choice(result: SuggestResult) -> list[str]:
    """What the player that was named would do."""
    if result.choice is None:
        return []
    plays = f"{result.player} would play {cards(result.choice)}"
    if result.choice == result.best:
        return [f"{plays} too."]
    (chosen,) = (candidate for candidate in result.cards if candidate.card == result.choice)
    return [f"{plays}, which loses {amount(chosen.loss)} points."]
