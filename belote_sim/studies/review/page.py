"""What the result of `review` says."""

from collections.abc import Iterator

from belote_sim.render.page import Exhibit, Grid, Listing, Page
from belote_sim.render.text import counted
from belote_sim.stats.estimate import amount
from belote_sim.studies.review.result import JudgedCard, ReviewedDeal, ReviewResult
from belote_sim.studies.shared.wording import cards, suit

_MARKS = {"mistake": " ?", "bad luck": " ~"}


def page(result: ReviewResult) -> Page:
    deals = result.reviews
    return Page(
        title=f"Review of {counted(len(deals), 'deal')}",
        finding=_finding(deals),
        size=counted(result.worlds, "world"),
        exhibits=[exhibit for deal in deals for exhibit in _exhibits(deal)],
    )


def _finding(deals: list[ReviewedDeal]) -> str:
    judged = [(deal, card) for deal in deals for card in deal.cards]
    mistakes = [(deal, card) for deal, card in judged if card.verdict == "mistake"]
    unlucky = sum(card.verdict == "bad luck" for _, card in judged)
    finding = (
        f"Of {counted(len(judged), 'card')}, {len(mistakes)} could have been known to be "
        f"worse, and {unlucky} cost points through bad luck."
    )
    if not mistakes:
        return finding
    deal, worst = max(mistakes, key=lambda mistake: mistake[1].expected_loss.value or 0)
    where = f"trick {worst.trick}"
    if len(deals) > 1:
        where += f" of deal {deal.number}"
    return (
        f"{finding} The worst was {worst.seat}'s {cards(worst.card)} in {where}: "
        f"{cards(worst.search)} was better by {amount(worst.expected_loss)} points."
    )


def _exhibits(deal: ReviewedDeal) -> Iterator[Exhibit]:
    contract = f"{deal.dealer} dealt, and {deal.taker} took in {suit(deal.trumps)}"
    if deal.face_up:
        contract += f", with {cards(deal.face_up)} face up"
    hands = [f"{seat}  {cards(hand)}" for seat, hand in deal.hands.items()]
    reading = f"{contract}. Rules {deal.rules}; the seats were read {deal.direction}."
    yield Listing(f"Deal {deal.number}", reading, hands)
    yield _tricks(deal)
    if doubtful := [card for card in deal.cards if card.verdict in _MARKS]:
        yield _in_question(doubtful)


def _tricks(deal: ReviewedDeal) -> Grid:
    played = [
        f"{each.seat} {cards(each.card)}{_MARKS.get(each.verdict, '')}" for each in deal.cards
    ]
    while len(played) % 4:
        played.append("")
    rows = [[str(lead // 4 + 1), *played[lead : lead + 4]] for lead in range(0, len(played), 4)]
    ending = "The play stops there."
    if "score" in (end := deal.result):
        ending = f"{end.outcome.capitalize()}: N-S {end.score.NS}, E-W {end.score.EW}."
    reading = f"? a mistake; ~ bad luck. {ending}"
    return Grid("The tricks", reading, ["", "Lead", "Second", "Third", "Last"], rows, labels=5)


def _in_question(doubtful: list[JudgedCard]) -> Grid:
    rows = [
        [
            f"{each.trick}. {each.seat} {cards(each.card)}",
            each.verdict,
            cards(each.best),
            cards(each.search),
            str(each.cost),
            str(each.score_cost),
            amount(each.expected_loss),
        ]
        for each in doubtful
    ]
    header = ["Card", "Verdict", "Best", "Search", "Cost", "In score", "Expected loss"]
    reading = (
        "Best and cost (trick points, and margin of score) are with open cards. Search and the "
        "expected loss (margin of score) know only that seat's cards. Other cards cost nothing."
    )
    return Grid("The cards in question", reading, header, rows, labels=4)
