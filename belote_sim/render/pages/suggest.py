"""The page of `suggest`."""

from typing import Any

from belote_sim.render import text
from belote_sim.render.page import Figure, Page, Summary, Table, Tables


def page(summary: Summary, tables: Tables) -> Page:
    best, *others = summary["cards"]
    close = [o["card"] for o in others if o["loss"]["low"] is None or o["loss"]["low"] <= 0]
    if not others:
        finding = f"Play {text.cards(best['card'])}: it is the only legal card."
    elif close:
        rivals = text.cards(" ".join(close))
        finding = (
            f"Play {text.cards(best['card'])}, though it is too close to call against {rivals}."
        )
    else:
        finding = (
            f"Play {text.cards(best['card'])}: the next best, {text.cards(others[0]['card'])}, "
            f"loses {text.amount(others[0]['loss'])} points."
        )
    rows = [
        [
            text.cards(o["card"]),
            text.margin(o["margin"]),
            "" if o is best else text.amount(o["loss"]),
        ]
        for o in summary["cards"]
    ]
    reading = (
        "The margin of score if all then play with open cards, which flatters every card alike. "
        "The loss is against the best card on the same deals, and so is the surer figure."
    )
    blocks: list[Any] = [
        Table("The legal cards", reading, ["Card", "Margin", "Loss"], rows),
        Figure("losses", "What does each card lose?", "Against the best card; 95 % intervals."),
    ]
    trick = f", on {text.cards(summary['trick'])}" if summary["trick"] else ", on lead"
    title = f"{summary['seat']} to play from {text.cards(summary['hand'])}{trick}"
    return Page(title, finding, [], blocks, [f"{title}. Trumps: {text.suit(summary['trumps'])}."])
