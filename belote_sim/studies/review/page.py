"""What the result of `review` says."""

from collections.abc import Iterator

from belote_sim.game.bits import SUIT_LETTERS
from belote_sim.notation.seats import CLOCKWISE, COUNTERCLOCKWISE
from belote_sim.render.page import CardTable, Exhibit, Grid, Page
from belote_sim.render.text import counted
from belote_sim.stats.estimate import amount, percent
from belote_sim.studies.review.result import (
    BAD_LUCK,
    MISTAKE,
    NOT_JUDGED,
    JudgedBid,
    JudgedCard,
    PlayedTrick,
    ReviewedDeal,
    ReviewResult,
)
from belote_sim.studies.shared.presentation import wording
from belote_sim.studies.shared.presentation.replayed import DealState
from belote_sim.studies.shared.presentation.wording import cards, rank, suit

_MARKS = {MISTAKE: " ?", BAD_LUCK: " ~"}
_METHODS = {
    "real": "A mistake is sure to lose on what the seat knew, with strong players playing on, "
    "even allowing for all the tests that one deal takes. " + wording.LUCK_OF_THE_SAMPLE,
    "open": "Cards are judged on uniform deals, solved with open cards, and each test stands "
    "alone: a narrow mistake may be chance. The bids are not judged.",
}


def page(result: ReviewResult) -> Page:
    deals, notes = result.reviews, [_METHODS[result.method]]
    if result.method == "real" and not all(deal.bids for deal in deals):
        notes.append(
            "The bids of a seat that spoke are judged if face_up and its first_five are given."
        )
    return Page(
        title=f"Review of {counted(len(deals), 'deal')}",
        finding=_finding(deals),
        size=counted(result.worlds, "world"),
        exhibits=[exhibit for deal in deals for exhibit in _exhibits(deal)],
        notes=notes,
    )


def _finding(deals: list[ReviewedDeal]) -> str:
    judged = [card for deal in deals for card in deal.cards]
    bids = [bid for deal in deals for bid in deal.bids if bid.verdict != NOT_JUDGED]
    if not judged and not bids:
        return "No card can be judged without the hand of a seat that has played. Add it to hands."
    sentences = []
    if judged:
        wrong = sum(card.verdict == MISTAKE for card in judged)
        unlucky = sum(card.verdict == BAD_LUCK for card in judged)
        sentence = f"Of {counted(len(judged), 'card')}, {wrong} could have been known to be worse"
        if any(card.cost is not None for card in judged):
            sentence += f", and {unlucky} cost points through bad luck"
        sentences.append(f"{sentence}.")
    if bids:
        wrong = sum(bid.verdict == MISTAKE for bid in bids)
        sentences.append(f"Of {counted(len(bids), 'bid')}, {wrong} clearly lost points.")
    if mistakes := [told for deal in deals for told in _mistakes(deal, len(deals) > 1)]:
        _, worst = max(mistakes, key=lambda told: told[0])
        sentences.append(f"The worst was {worst}.")
    return " ".join(sentences)


def _mistakes(deal: ReviewedDeal, is_one_of_several: bool) -> Iterator[tuple[float, str]]:
    """Each one's expected loss, and the mistake in words."""
    where = f" of deal {deal.number}" if is_one_of_several else ""
    for card in deal.cards:
        if card.verdict == MISTAKE:
            what = f"{card.seat}'s {cards(card.card)} in trick {card.trick}{where}"
            better = f"{cards(card.search)} was better by {amount(card.expected_loss)} points"
            yield card.expected_loss.value or 0, f"{what}: {better}"
    for bid in deal.bids:
        if bid.verdict == MISTAKE:
            what = f"{bid.seat}'s {wording.bid(bid.bid).lower()} in round {bid.round}{where}"
            best = wording.bid(str(bid.best)).lower()
            better = f"{best} was better by {amount(bid.expected_loss)} points"
            yield bid.expected_loss.value or 0, f"{what}: {better}"


def _exhibits(deal: ReviewedDeal) -> Iterator[Exhibit]:
    yield _table(deal)
    if bids := deal.bids:
        yield _bids(bids)
    if tricks := deal.tricks:
        marks = {card.card: _MARKS.get(card.verdict, "") for card in deal.cards}
        reading = f"? a mistake; ~ bad luck. {_ending(deal.result)}"
        yield _tricks("The tricks", reading, deal, tricks, marks)
    if mistakes := [card for card in deal.cards if card.verdict == MISTAKE]:
        yield _wrong_cards(mistakes)
    if unlucky := [card for card in deal.cards if card.verdict == BAD_LUCK]:
        yield _unlucky_cards(unlucky)
    if line := deal.best_line:
        reading = f"If all four see every card, and play for trick points. {_ending(line.result)}"
        yield _tricks("A best line of play", reading, deal, line.tricks, {})


def _table(deal: ReviewedDeal) -> CardTable:
    dealt = 8 if deal.taker else 5

    def seat(name: str) -> list[str]:
        roles = [role for role in ("dealer", "taker") if deal[role] == name]
        held = deal.hands[name].split()
        lines = [", ".join([name, *roles])]
        for letter in SUIT_LETTERS:
            ranks = " ".join(rank(card[0]) for card in held if card[1] == letter)
            if ranks or len(held) == dealt:
                lines.append(f"{suit(letter)} {ranks or '–'}")
        if len(held) < dealt:
            lines.append(f"{dealt - len(held)} not known")
        return lines

    centre = [f"Trumps {suit(deal.trumps)}" if deal.trumps else "All passed"]
    if deal.face_up:
        centre.append(f"{cards(deal.face_up)} face up")
    reading = f"Rules {deal.rules}; the seats were read {deal.direction}."
    if any(len(hand.split()) < dealt for hand in deal.hands.values()):
        reading += " What a card really cost, and a best line of play, need all four hands."
    north, east, south, west = map(seat, "NESW")
    return CardTable(f"Deal {deal.number}", reading, north, east, south, west, centre)


def _bids(bids: list[JudgedBid]) -> Grid:
    rows = []
    for each in bids:
        verdict, better, loss = each.verdict, "", ""
        if each.best not in (None, each.bid):
            better, loss = wording.bid(str(each.best)), amount(each.expected_loss)
        if each.holds:
            verdict += ", and no level that we tried prefers it"
        elif each.right_among:
            verdict += f", but right among {' and '.join(each.right_among)}"
        elif better:
            verdict = "not clearly worse"
        said = f"{each.seat}, round {each.round}: {wording.bid(each.bid).lower()}"
        rows.append([said, cards(each.hand), verdict, better, loss])
    reading = "On the seat's first five cards, among strong players. The loss is in points."
    if any(each.verdict == NOT_JUDGED for each in bids):
        reading += " A turn that they almost never reach is not judged."
    return Grid("The bids", reading, ["Bid", "Hand", "Verdict", "Better", "Loss"], rows, labels=4)


def _tricks(
    title: str, reading: str, deal: ReviewedDeal, tricks: list[PlayedTrick], marks: dict[str, str]
) -> Grid:
    names = (CLOCKWISE if deal.direction == CLOCKWISE.direction else COUNTERCLOCKWISE).names
    rows, winning = [], set()
    for line, trick in enumerate(tricks):
        first = names.index(trick.leader)
        seats, row = names[first:] + names[:first], [""] * 4
        for place, card in enumerate(trick.cards):
            row[place] = f"{seats[place]} {cards(card)}{marks.get(card, '')}"
        won = trick.winner or ""
        if trick.winner:
            winning.add((line, 1 + seats.index(trick.winner)))
        if trick.points is not None:
            won += f" {trick.points}"
        rows.append([str(line + 1), *row, won])
    header = ["", "Lead", "Second", "Third", "Last", "Won by"]
    return Grid(title, reading, header, rows, labels=6, strong=winning)


def _ending(end: DealState) -> str:
    if end.score is None:
        return "The play stops there."
    return f"{end.outcome.capitalize()}: N-S {end.score.NS}, E-W {end.score.EW}."


def _named(card: JudgedCard) -> str:
    return f"{card.trick}. {card.seat} {cards(card.card)}"


def _this_time(mistake: JudgedCard) -> str:
    if mistake.cost is None:
        return "Not known without the other hands."
    if mistake.cost:
        return f"It cost {counted(mistake.cost, 'trick point')}, and {mistake.score_cost} in score."
    harmless = f"No harm: as the cards lay, {cards(mistake.search)} wins no more against best play."
    if mistake.escape is None:
        return harmless
    seat, card = mistake.escape.seat, cards(mistake.escape.card)
    return f"{harmless} {seat} held {card}; the loss comes mostly when {seat} does not."


def _wrong_cards(mistakes: list[JudgedCard]) -> Grid:
    rows = []
    for each in mistakes:
        loss = f"{amount(each.expected_loss)} points"
        made, at_best = each.made_rate, each.search_made_rate
        if made and at_best and made.value != at_best.value:
            loss += f". Made: {percent(made)}, against {percent(at_best)}"
        rows.append([_named(each), cards(each.search), loss, _this_time(each)])
    header = ["Card", "Better", "Expected loss", "This time"]
    reading = (
        "The better card, the loss in margin of score, and the chance that the contract is made "
        "rest only on what that seat knew. This time is with open cards."
    )
    return Grid("The mistakes", reading, header, rows, labels=4)


def _unlucky_cards(unlucky: list[JudgedCard]) -> Grid:
    rows = [
        [_named(each), cards(each.best or ""), str(each.cost), str(each.score_cost)]
        for each in unlucky
    ]
    header = ["Card", "With open cards", "Trick points lost", "In score"]
    reading = "These were not clearly worse on what the seat knew. The other cards cost nothing."
    return Grid("The bad luck", reading, header, rows, labels=2)
