"""The page of `review`."""

from collections.abc import Iterator
from typing import Any

from belote_sim.render import text
from belote_sim.render.page import Block, Listing, Page, Summary, Table, Tables

_MARKS = {"mistake": " ?", "bad luck": " ~"}


def page(summary: Summary, tables: Tables) -> Page:
    deals = summary["reviews"]
    cards = [(deal, card) for deal in deals for card in deal["cards"]]
    mistakes = [pair for pair in cards if pair[1]["verdict"] == "mistake"]
    unlucky = sum(card["verdict"] == "bad luck" for _, card in cards)
    finding = (
        f"Of {text.counted(len(cards), 'card')}, {len(mistakes)} could have been known to be "
        f"worse, and {unlucky} cost points through bad luck."
    )
    if mistakes:
        deal, worst = max(mistakes, key=lambda pair: pair[1]["expected_loss"]["value"])
        played, better = text.cards(worst["card"]), text.cards(worst["search"])
        loss = text.amount(worst["expected_loss"])
        finding += (
            f" The worst was {worst['seat']}'s {played} in trick {worst['trick']}"
            + f" of deal {deal['number']}" * (len(deals) > 1)
            + f": {better} was better by {loss} points."
        )
    blocks = [block for deal in deals for block in _blocks(deal)]
    return Page(f"Review of {text.counted(len(deals), 'deal')}", finding, [], blocks)


def _blocks(deal: dict[str, Any]) -> Iterator[Block]:
    face_up = f", with {text.cards(deal['face_up'])} face up" if deal["face_up"] else ""
    contract = (
        f"{deal['dealer']} dealt, and {deal['taker']} took "
        f"in {text.suit(deal['trumps'])}{face_up}. Rules {deal['rules']}."
    )
    hands = [f"{seat}  {text.cards(hand)}" for seat, hand in deal["hands"].items()]
    yield Listing(f"Deal {deal['number']}", contract, hands)

    played = [
        f"{c['seat']} {text.cards(c['card'])}{_MARKS.get(c['verdict'], '')}" for c in deal["cards"]
    ]
    played += [""] * (-len(played) % 4)
    tricks = [[str(at // 4 + 1), *played[at : at + 4]] for at in range(0, len(played), 4)]
    result = deal["result"]
    ending = "The play stops there."
    if "score" in result:
        ending = result["outcome"].capitalize() + ": N-S {NS}, E-W {EW}.".format(**result["score"])
    reading = f"? a mistake; ~ bad luck. {ending}"
    yield Table("The tricks", reading, ["", "Lead", "Second", "Third", "Last"], tricks, labels=5)

    rows = [
        [
            f"{c['trick']}. {c['seat']} {text.cards(c['card'])}",
            c["verdict"],
            *(text.cards(c[key]) for key in ("best", "search")),
            *(str(c[key]) for key in ("cost", "score_cost")),
            text.amount(c["expected_loss"]),
        ]
        for c in deal["cards"]
        if c["verdict"] in _MARKS
    ]
    if rows:
        header = ["Card", "Verdict", "Best", "Search", "Cost", "In score", "Expected loss"]
        reading = (
            "Best and cost (trick points, and margin of score) are with open cards. Search and the "
            "expected loss (margin of score) know only that seat's cards. Other cards cost nothing."
        )
        yield Table("The cards in question", reading, header, rows, labels=4)
