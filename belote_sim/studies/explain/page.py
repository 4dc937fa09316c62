"""What the result of `explain` says."""

from collections.abc import Iterator
from functools import partial

from belote_sim.render.page import Exhibit, Figure, Grid, Listing, Page
from belote_sim.render.text import counted
from belote_sim.stats.corrections import among
from belote_sim.stats.estimate import amount, margin, surely_above, surely_below, taken_from
from belote_sim.studies.explain import plots
from belote_sim.studies.explain.result import ExplainResult, Mistake, SituationLoss
from belote_sim.studies.explain.words import in_words
from belote_sim.studies.shared.presentation.wording import INTERVALS, capitalised, cards
from belote_sim.views.bids import Bid
from belote_sim.views.game import Game
from belote_sim.views.playing import PlayView

_MOST_LINES = 8
_SUITS = str.maketrans("SHDC", "♠♥♦♣")


def page(result: ExplainResult) -> Page:
    return Page(
        title=f"Where {result.team.team} loses to {result.against.team}",
        finding=_finding(result),
        size=counted(result.deals, "deal"),
        teams=[("Team", result.team), ("Yardstick", result.against)],
        exhibits=list(_exhibits(result)) if result.situations else [],
        notes=[
            "A loss is what the yardstick's choice would have scored more, with the yardstick "
            "playing on in all four seats. So a plan of several moves that the yardstick does not "
            "follow shows as a loss at its first move, and as a gain later."
        ],
    )


def _finding(result: ExplainResult) -> str:
    if not result.situations:
        return "The team always chose as the yardstick does."
    whole = f"The team's margin is {margin(taken_from(0, result.loss))} points a deal."
    if surely_above(result.loss, 0):
        whole = f"The team loses {amount(result.loss)} points a deal."
    elif surely_below(result.loss, 0):
        whole = f"The team wins by {amount(taken_from(0, result.loss))} points a deal."
    worst = result.moves[0]
    if not surely_above(among(worst.loss, len(result.moves)), 0):
        return f"{whole} No kind of move is shown to cost it points."
    return f"{whole} It loses most when {in_words(worst.situation)}: {amount(worst.loss)}."


def _exhibits(result: ExplainResult) -> Iterator[Exhibit]:
    reading = (
        f"Loss is in points a deal: {margin(result.bidding_loss)} in the auction, and "
        f"{margin(result.play_loss)} in the play. {INTERVALS}"
    )
    yield _grid("The moves that cost most", reading, result.moves)
    yield Figure(
        "losses",
        "Where are the points lost?",
        "The cells add up to the whole loss. Red is a loss, and blue a gain. A figure in brackets "
        "could be luck, and in a blank cell the team never differed from the yardstick.",
        partial(plots.heat_map, result),
    )
    reading = "The same by the trick, or by the turn to speak."
    yield _grid("The situations that cost most", reading, result.situations)
    for mistake in result.examples:
        yield _example(result, mistake)


def _grid(title: str, reading: str, ranked: list[SituationLoss]) -> Grid:
    rows = [
        [
            capitalised(in_words(each.situation)),
            f"{each.decisions:,}",
            f"{100 * each.differing / each.decisions:.0f} %",
            margin(each.loss),
        ]
        for each in ranked[:_MOST_LINES]
    ]
    return Grid(title, reading, ["", "Decisions", "Differing", "Loss"], rows)


def _call(written: str) -> str:
    return written.translate(_SUITS)


def _position(mistake: Mistake) -> list[str]:
    view = Game.from_record(mistake.record).view()
    lines = [f"Hand     {str(view.hand)[1:-1]}"]
    if view.face_up and not isinstance(view, PlayView):
        lines.append(f"Face up  {view.face_up}")
    lines.append(f"Calls    {_call(' '.join(view.calls)) or 'none'}")
    if isinstance(view, PlayView):
        takers = {view.seat: "you", view.partner: "partner", view.left: "your left"}
        contract = _call(str(Bid(view.level, view.trump_suit))) if view.level else view.trump_suit
        lines.append(f"Contract {contract}, by {takers.get(view.taker, 'your right')}")
        played = list(map(str, view.play))
        for trick in range(view.trick_number):
            yours = ["?"] if trick + 1 == view.trick_number else []
            lines.append(f"Trick {trick + 1}  {' '.join(played[4 * trick :][:4] + yours)}")
    return lines


def _example(result: ExplainResult, mistake: Mistake) -> Listing:
    yardstick = result.against
    seated = yardstick.partner if yardstick.partner and mistake.seat in "SW" else yardstick
    if mistake.situation["phase"] == "play":
        told = (
            f"You played {cards(mistake.chose)}, {seated.player.name} plays {cards(mistake.better)}"
        )
    else:
        told = f"You said {_call(mistake.chose)}, {seated.bidder.name} says {_call(mistake.better)}"
    return Listing(
        f"{capitalised(in_words(mistake.situation))}: deal {mistake.deal:,}, as {mistake.seat}",
        "That is on what the seat knew. The last line is a unit test for it.",
        [
            *_position(mistake),
            f"{told}, which is better by {amount(mistake.loss)} points.",
            "",
            mistake.test,
        ],
    )
