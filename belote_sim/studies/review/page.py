"""What the result of `review` says."""

from collections.abc import Iterator
from typing import NamedTuple

from belote_sim.game.bits import SUIT_LETTERS
from belote_sim.language import marked, say, say_counted
from belote_sim.notation.forgotten import FORGOTTEN
from belote_sim.notation.seats import CLOCKWISE, COUNTERCLOCKWISE, show_seat
from belote_sim.render.page import CardTable, Exhibit, Grid, Page
from belote_sim.stats.estimate import Estimate, percent
from belote_sim.studies.review.result import (
    BAD_LUCK,
    FORCED,
    MISTAKE,
    NOT_JUDGED,
    SOUND,
    UNSURE,
    JudgedBid,
    JudgedCard,
    PlayedTrick,
    ReviewedDeal,
    ReviewResult,
)
from belote_sim.studies.shared.advice import reasons
from belote_sim.studies.shared.presentation import wording
from belote_sim.studies.shared.presentation.replayed import DealState
from belote_sim.studies.shared.presentation.wording import cards, rank, suit

_MARKS = {MISTAKE: " !", UNSURE: " *", BAD_LUCK: " ~"}
_LEGEND = marked("! a mistake; * unsure; ~ bad luck.")
_LEGEND_WITH_GAPS = marked("! a mistake; * unsure; ~ bad luck; ? a forgotten small card.")
_METHODS = {
    "real": marked(
        "A mistake is sure to lose on what the seat knew, if it plays on as a strong player "
        "and the others as named, even allowing for all the tests that one deal takes."
    ),
    "open": marked(
        "Cards are judged on uniform deals, solved with open cards, and each test stands "
        "alone: a narrow mistake may be chance. The bids are not judged."
    ),
}
_NOTHING_JUDGED = marked(
    "No card can be judged without the hand of a seat that has played. Add it to hands."
)
_TOTALS = {
    (False, False): marked("{moves}: no mistake found."),
    (False, True): marked("{moves}: no mistake found, but {unsure} unsure."),
    (True, False): marked("{moves}: {mistakes}."),
    (True, True): marked("{moves}: {mistakes}, and {unsure} unsure."),
}
_A_CARD = marked("{seat}'s {card} in trick {trick}")
_A_BID = marked("{seat}'s {bid} in round {round}")
_OF_A_DEAL = marked("{move} of deal {deal}")
_WORST = {
    MISTAKE: marked("The worst was {move}: {better} was better by {loss}."),
    UNSURE: marked("The most doubtful was {move}: {better} may be better, by {loss}."),
}
_VERDICTS = {
    FORCED: marked("forced"),
    SOUND: marked("sound"),
    MISTAKE: marked("mistake"),
    UNSURE: marked("unsure"),
    NOT_JUDGED: marked("not judged"),
}
_ENDINGS = {
    "passed": marked("Passed: N-S {ns}, E-W {ew}."),
    "made": marked("Made: N-S {ns}, E-W {ew}."),
    "failed": marked("Failed: N-S {ns}, E-W {ew}."),
    "held": marked("Held: N-S {ns}, E-W {ew}."),
}
_ROLES = {"dealer": marked("dealer"), "taker": marked("taker")}


class _Fault(NamedTuple):
    """A bid or card that is a mistake or unsure, in words."""

    verdict: str
    loss: Estimate
    move: str
    better: str
    why: str | None = None


def page(result: ReviewResult) -> Page:
    deals = result.reviews
    never = [move for deal in deals for move in deal.never_chosen or []] if len(deals) == 1 else []
    notes = [
        *reasons.notes_on_the_fit(all(deal.fits_teams for deal in deals), never),
        *reasons.notes_on_the_score(result.score, result.rules),
        say(_METHODS[result.method]),
    ]
    if result.method == "real":
        notes[-1] += " " + say(wording.LUCK_OF_THE_SAMPLE)
    if result.method == "real" and not all(deal.bids or deal.calls for deal in deals):
        notes.append(
            say("The bids of a seat that spoke are judged if face_up and its first_five are given.")
        )
    return Page(
        title=say_counted("Review of {count} deal", "Review of {count} deals", len(deals)),
        finding=" ".join(_finding(deals, result.score)),
        size=reasons.worlds(result.worlds),
        teams=reasons.the_others(result.partner, result.opponents),
        exhibits=[exhibit for deal in deals for exhibit in _exhibits(deal, result.score)],
        notes=notes,
    )


def _finding(deals: list[ReviewedDeal], score: str | None) -> Iterator[str]:
    played = [card.verdict for deal in deals for card in deal.cards if card.verdict != NOT_JUDGED]
    said = [bid.verdict for deal in deals for bid in deal.bids if bid.verdict != NOT_JUDGED]
    if not played and not said:
        yield say(_NOTHING_JUDGED)
        return
    moves = [
        say_counted("{count} card", "{count} cards", len(played)) if played else "",
        say_counted("{count} bid", "{count} bids", len(said)) if said else "",
    ]
    wrong, unsure = ((played + said).count(verdict) for verdict in (MISTAKE, UNSURE))
    yield say(
        _TOTALS[wrong > 0, unsure > 0],
        moves=wording.listed(filter(None, moves)),
        mistakes=say_counted("{count} mistake", "{count} mistakes", wrong),
        unsure=unsure,
    )
    if faults := [fault for deal in deals for fault in _faults(deal, len(deals) > 1)]:
        worst = max(faults, key=lambda fault: (fault.verdict == MISTAKE, fault.loss.value or 0))
        loss = reasons.lead_of(worst.loss, score)
        yield say(_WORST[worst.verdict], move=worst.move, better=worst.better, loss=loss)
        if worst.why:
            yield worst.why
    if unlucky := played.count(BAD_LUCK):
        yield say_counted(
            "Bad luck cost points on {count} card.",
            "Bad luck cost points on {count} cards.",
            unlucky,
        )


def _name(deal: ReviewedDeal) -> str:
    """Two records may have one number, as the two plays of a comparison do."""
    if deal.deal is None:
        return str(deal.number)
    return say("{deal} (record {number})", deal=deal.deal, number=deal.number)


def _faults(deal: ReviewedDeal, is_one_of_several: bool) -> Iterator[_Fault]:
    def placed(move: str) -> str:
        return say(_OF_A_DEAL, move=move, deal=_name(deal)) if is_one_of_several else move

    for card in deal.cards:
        if card.verdict in _WORST:
            move = say(_A_CARD, seat=show_seat(card.seat), card=cards(card.card), trick=card.trick)
            reason = reasons.reason_of(card.cause)
            why = reason and say(reasons.WHY_NOT, card=cards(card.card), reason=reason)
            yield _Fault(card.verdict, card.expected_loss, placed(move), cards(card.search), why)
    for bid in deal.bids:
        if bid.verdict in _WORST:
            said, best = (wording.bid_in_a_sentence(str(each)) for each in (bid.bid, bid.best))
            move = say(_A_BID, seat=show_seat(bid.seat), bid=said, round=bid.round)
            yield _Fault(bid.verdict, bid.expected_loss, placed(move), best)


def _exhibits(deal: ReviewedDeal, score: str | None) -> Iterator[Exhibit]:
    yield _table(deal)
    if bids := deal.bids:
        yield _bids(bids, score, is_contree=bool(deal.calls))
    if tricks := deal.tricks:
        marks = {card.card: _MARKS.get(card.verdict, "") for card in deal.cards}
        has_gaps = any(FORGOTTEN in trick.cards for trick in tricks)
        reading = f"{say(_LEGEND_WITH_GAPS if has_gaps else _LEGEND)} {_ending(deal.result)}"
        yield _tricks(say("The tricks"), reading, deal, tricks, marks)
    if mistakes := [card for card in deal.cards if card.verdict == MISTAKE]:
        yield _wrong_cards(mistakes, score)
    if unsure := [card for card in deal.cards if card.verdict == UNSURE]:
        yield _unsure_cards(unsure, score)
    if unlucky := [card for card in deal.cards if card.verdict == BAD_LUCK]:
        yield _unlucky_cards(unlucky)
    if line := deal.best_line:
        reading = say("If all four see every card, and play for trick points.")
        reading += f" {_ending(line.result)}"
        yield _tricks(say("A best line of play"), reading, deal, line.tricks, {})


def _contract(trumps: str | None) -> str:
    if trumps in wording.NO_SUIT:
        return wording.capitalised(suit(trumps))
    return say("Trumps {suit}", suit=suit(trumps)) if trumps else say("All passed")


def _table(deal: ReviewedDeal) -> CardTable:
    dealt = 8 if deal.taker or deal.calls else 5

    def seat(name: str) -> list[str]:
        roles = [say(words) for role, words in _ROLES.items() if deal[role] == name]
        held = deal.hands[name].split()
        lines = [", ".join([show_seat(name), *roles])]
        for letter in SUIT_LETTERS:
            ranks = " ".join(rank(card[0]) for card in held if card[1] == letter)
            if ranks or len(held) == dealt:
                lines.append(f"{suit(letter)} {ranks or '–'}")
        if len(held) < dealt:
            lines.append(say_counted("{count} not known", "{count} not known", dealt - len(held)))
        return lines

    centre = [_contract(deal.trumps)]
    if deal.face_up:
        centre.append(say("{card} face up", card=cards(deal.face_up)))
    reading = say(
        "Rules {rules}; the seats were read {direction}.",
        rules=deal.rules,
        direction=wording.direction(deal.direction),
    )
    if deal.calls:
        reading += " " + say("The calls: {calls}.", calls=", ".join(map(wording.call, deal.calls)))
    if any(len(hand.split()) < dealt for hand in deal.hands.values()):
        reading += " " + say(
            "What a card really cost, and a best line of play, need all four hands."
        )
    north, east, south, west = map(seat, "NESW")
    return CardTable(
        say("Deal {name}", name=_name(deal)), reading, north, east, south, west, centre
    )


def _verdict_of(bid: JudgedBid) -> str:
    if bid.holds:
        return say("mistake, and no level that we tried prefers it")
    if bid.right_among:
        return say(
            "mistake, but right among {levels}", levels=wording.listed(map(say, bid.right_among))
        )
    is_close = bid.verdict == SOUND and bid.best != bid.bid
    return say("not clearly worse") if is_close else say(_VERDICTS[bid.verdict])


def _bids(bids: list[JudgedBid], score: str | None, is_contree: bool) -> Grid:
    rows = []
    for each in bids:
        better = loss = ""
        if each.best not in (None, each.bid):
            better, loss = wording.bid(str(each.best)), reasons.lead_of(each.expected_loss, score)
        said = say(
            "{seat}, round {round}: {bid}",
            seat=show_seat(each.seat),
            round=each.round,
            bid=wording.bid_in_a_sentence(each.bid),
        )
        rows.append([said, cards(each.hand), _verdict_of(each), better, loss])
    reading = say("On the seat's first five cards, with the partner and opponents that are named.")
    if is_contree:
        reading = say("On the seat's eight cards, with the partner and opponents that are named.")
    if any(each.verdict == NOT_JUDGED for each in bids):
        reading += " " + say("A turn that they almost never let come is not judged.")
    return Grid(
        say("The bids"),
        reading,
        [say("Bid"), say("Hand"), say("Verdict"), say("Better"), say("Loss")],
        rows,
        labels=4,
    )


def _tricks(
    title: str, reading: str, deal: ReviewedDeal, tricks: list[PlayedTrick], marks: dict[str, str]
) -> Grid:
    names = (CLOCKWISE if deal.direction == CLOCKWISE.direction else COUNTERCLOCKWISE).names
    rows, winning = [], set()
    for line, trick in enumerate(tricks):
        first = names.index(trick.leader)
        seats, row = names[first:] + names[:first], [""] * 4
        for place, card in enumerate(trick.cards):
            row[place] = f"{show_seat(seats[place])} {cards(card)}{marks.get(card, '')}"
        won = show_seat(trick.winner or "")
        if trick.winner:
            winning.add((line, 1 + seats.index(trick.winner)))
        if trick.points is not None:
            won += f" {trick.points}"
        rows.append([str(line + 1), *row, won])
    header = ["", say("Lead"), say("Second"), say("Third"), say("Last"), say("Won by")]
    return Grid(title, reading, header, rows, labels=6, strong=winning)


def _ending(end: DealState) -> str:
    if end.score is None:
        return say("The play stops there.")
    return say(_ENDINGS[end.outcome], ns=end.score.NS, ew=end.score.EW)


def _named(card: JudgedCard) -> str:
    return f"{card.trick}. {show_seat(card.seat)} {cards(card.card)}"


def _this_time(mistake: JudgedCard) -> str:
    if mistake.cost is None:
        return ""
    if mistake.cost:
        return say_counted(
            "It cost {count} trick point, and {score} in score.",
            "It cost {count} trick points, and {score} in score.",
            mistake.cost,
            score=mistake.score_cost,
        )
    harmless = say(
        "No harm: as the cards lay, {card} wins no more against best play.",
        card=cards(mistake.search),
    )
    if mistake.escape is None:
        return harmless
    seat, card = show_seat(mistake.escape.seat), cards(mistake.escape.card)
    why = say(
        "{seat} held {card}; the loss comes mostly when {seat} does not.", seat=seat, card=card
    )
    return f"{harmless} {why}"


def _faulty_cards(title: str, reading: str, header: list[str], rows: list[list[str]]) -> Grid:
    """Without the columns that are empty."""
    shown = [at for at in range(len(header)) if any(row[at] for row in rows)]
    header, *rows = ([row[at] for at in shown] for row in (header, *rows))
    return Grid(title, reading, header, rows, labels=len(header))


def _wrong_cards(mistakes: list[JudgedCard], score: str | None) -> Grid:
    rows = []
    for each in mistakes:
        loss = reasons.lead_of(each.expected_loss, score)
        made, at_best = each.made_rate, each.search_made_rate
        if made and at_best and made.value != at_best.value:
            loss = say(
                "{loss}. Made: {made}, against {at_best}",
                loss=loss,
                made=percent(made),
                at_best=percent(at_best),
            )
        rows.append(
            [
                _named(each),
                cards(each.search),
                loss,
                reasons.reason_of(each.cause) or "",
                _this_time(each),
            ]
        )
    header = [say("Card"), say("Better"), say("Expected loss"), say("Why"), say("This time")]
    reading = say(
        "The better card, the loss, its cause and the chance that the contract is made rest only "
        "on what that seat knew. This time is with open cards."
    )
    return _faulty_cards(say("The mistakes"), reading, header, rows)


def _unsure_cards(unsure: list[JudgedCard], score: str | None) -> Grid:
    rows = [
        [
            _named(each),
            cards(each.search),
            reasons.lead_of(each.expected_loss, score),
            reasons.reason_of(each.cause) or "",
        ]
        for each in unsure
    ]
    header = [say("Card"), say("Seems better"), say("Expected loss"), say("Why")]
    reading = say(
        "These were neither cleared nor shown to be mistakes. More worlds may settle them."
    )
    return _faulty_cards(say("Still unsure"), reading, header, rows)


def _unlucky_cards(unlucky: list[JudgedCard]) -> Grid:
    rows = [
        [_named(each), cards(each.best or ""), str(each.cost), str(each.score_cost)]
        for each in unlucky
    ]
    header = [say("Card"), say("With open cards"), say("Trick points lost"), say("In score")]
    reading = say(
        "These were not worse on what the seat knew. The cards without a mark cost nothing."
    )
    return Grid(say("The bad luck"), reading, header, rows, labels=2)
