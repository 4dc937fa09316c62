"""What the result of `odds` says."""

from functools import partial

from belote_sim.render.page import Figure, Grid, Page
from belote_sim.render.text import counted
from belote_sim.stats.estimate import Estimate, percent
from belote_sim.studies.odds import plots
from belote_sim.studies.odds.result import OddsResult, TrumpSplit
from belote_sim.studies.shared.presentation.wording import cards, suit

_READ = {
    "none": "Every deal that fits the cards seen counts alike.",
    "bids": "Deals are weighed by how well they explain the bids.",
    "all": "Deals are weighed by how well they explain the bids and every card played.",
}
_RAREST_SPLIT = 0.01


def page(result: OddsResult) -> Page:
    seats = list(result.trump_splits[0].split)
    roles = zip(seats, ("next", "partner", "before you"), strict=True)
    holders = [[cards(card), *map(_chance, by.values())] for card, by in result.holds.items()]
    exactness = "The chances are exact." if result.exact else "± is the luck of the sample."
    title = f"The unseen cards, as {result.seat} sees them from {cards(result.hand)}"
    direction = result.rule_options.get("direction", "clockwise")
    return Page(
        title=title,
        finding=_finding(result),
        size=counted(result.worlds, "world"),
        exhibits=[
            Grid(
                "Who holds each card",
                f"{_READ[result.infer]} {exactness} A dash cannot be.",
                ["Card", *(f"{seat} ({role})" for seat, role in roles)],
                holders,
            ),
            _splits(seats, result.trump_splits),
            Figure(
                "holders",
                "Who holds each unseen card?",
                "Each bar is shared out by the chances, with 95 % intervals.",
                partial(plots.holders, result),
            ),
        ],
        notes=[f"{title}. Trumps: {suit(result.trumps)}. The seats were read {direction}."],
    )


def _chance(chance: Estimate) -> str:
    if chance.low is None or chance.low != chance.high:
        return percent(chance)
    return f"{100 * chance.low:.1f} %" if chance.low else "–"


def _splits(seats: list[str], splits: list[TrumpSplit]) -> Grid:
    shown = [each for each in splits if (each.chance.value or 0) >= _RAREST_SPLIT]
    rows = [[*map(str, each.split.values()), _chance(each.chance)] for each in shown]
    reading = "How many of the unseen trumps each seat holds."
    if len(shown) < len(splits):
        reading += f" Left out: {counted(len(splits) - len(shown), 'split')} under 1 %."
    return Grid("How the trumps are split", reading, [*seats, "Chance"], rows, labels=3)


def _finding(result: OddsResult) -> str:
    likeliest = result.trump_splits[0]
    if not (out := sum(likeliest.split.values())):
        return "No other seat has a trump left."
    top, by_seat = next(iter(result.holds.items()))
    holder = max(by_seat, key=lambda seat: by_seat[seat].value or 0)
    split = ", ".join(f"{seat} {count}" for seat, count in likeliest.split.items())
    return (
        f"With {counted(out, 'trump')} out, the likeliest split is {split}: "
        f"{_chance(likeliest.chance)}. The highest, {cards(top)}, is likeliest with {holder}: "
        f"{_chance(by_seat[holder])}."
    )
