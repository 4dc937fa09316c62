"""What the result of `suggest` says."""

from collections.abc import Iterator
from functools import partial

from belote_sim.language import marked, say, say_as
from belote_sim.notation.seats import show_seat
from belote_sim.render.page import Exhibit, Figure, Grid, Page
from belote_sim.stats.estimate import amount, margin, percent, surely_above
from belote_sim.studies.shared.advice import reasons
from belote_sim.studies.shared.advice.reasons import lead_of, reason_of, seat_name
from belote_sim.studies.shared.presentation.wording import cards
from belote_sim.studies.suggest import plots
from belote_sim.studies.suggest.result import (
    Candidate,
    CardLevel,
    SuggestResult,
    distinct,
    with_equals,
)

_MARGINS = {
    "real": marked(
        "Your margin of score, on deals that fit the bids and the play, if you play on as a "
        "strong player and the others as named."
    ),
    "open": marked(
        "Your margin of score on uniform deals, whatever was bid, if all then play with open cards."
    ),
}
_LOSS = marked("The loss is against the best card on the same deals, and so is the surer figure.")
_LOSS_AT_A_SCORE = marked(
    "The loss is in points of match chance, against the best card on the same deals."
)
_EQUALS = marked("Cards on one line are equal.")
_RATES = {
    "made_rate": marked("Contract made"),
    "our_capot_rate": marked("Your capot"),
    "their_capot_rate": marked("Their capot"),
    "match_win": marked("Match won"),
}
_CAPOT_THAT_MATTERS = 0.05

_ON_LEAD = marked("{seat} to lead from {hand}")
_FOLLOWING = marked("{seat} to play from {hand}, after {trick}")
_PARTNER_WINS = marked("Partner, {seat}, is winning.")
_OPPONENT_WINS = marked("{seat}, an opponent, is winning.")
_ONLY_CARD = marked("Play {card}: it is the only legal card.")
_ALL_EQUAL = marked("Play {card}: the legal cards are all equal.")
_CLEAR = marked("Play {card}: the next best, {other}, loses {loss}.")
_CLOSE = marked("Play {card}, though it is too close to call against {others}.")
_ALL_SURE = marked("Play any of {cards}: with open cards, nothing beats them on any likely deal.")
_SAME = marked("{others} would do just the same.")
_SURE = marked("With open cards, nothing beats {card} on any likely deal.")
_WHY = marked("Why {card}: {reason}.")

_NOT_DISPUTED = marked("No level of play that we tried is sure of another card.")
_DISPUTED = marked("Among {level} ({team}), {card} is better by {lead}.")
_AGREES = marked("{player} would play {card} too.")
_DIFFERS = marked("{player} would play {card}, which loses {loss}.")
_DIFFERS_FREELY = marked("{player} would play {card}, which loses nothing.")


def page(result: SuggestResult) -> Page:
    title = _title(result)
    return Page(
        title=title,
        finding=" ".join([*_finding(result), *_whether_it_holds(result)]),
        size=reasons.worlds(result.worlds),
        teams=reasons.the_others(result.partner, result.opponents),
        exhibits=list(_exhibits(result)),
        notes=[
            *_choice(result),
            *reasons.notes_on_the_fit(result.fits_teams, result.never_chosen or []),
            *reasons.notes_on_the_score(result.score, result.rules),
            reasons.setting(title, result.trumps, result.rule_options),
        ],
    )


def _on_the_table(result: SuggestResult) -> list[str]:
    return [f"{show_seat(each.seat)} {cards(each.card)}" for each in result.trick_in_order or []]


def _title(result: SuggestResult) -> str:
    template = _FOLLOWING if result.trick else _ON_LEAD
    trick = ", ".join(_on_the_table(result)) or cards(result.trick)
    return say(template, seat=show_seat(result.seat), hand=cards(result.hand), trick=trick)


def _exhibits(result: SuggestResult) -> Iterator[Exhibit]:
    if result.trick_in_order and result.winning:
        seats = [each.seat for each in result.trick_in_order]
        is_partner = seats[-2:-1] == [result.winning]
        reading = say(
            _PARTNER_WINS if is_partner else _OPPONENT_WINS, seat=seat_name(result.winning)
        )
        row, winning = _on_the_table(result), (0, seats.index(result.winning))
        header = [say("Lead"), say("Second"), say("Third")][: len(row)]
        yield Grid(say("The trick"), reading, header, [row], labels=3, strong=[winning])
    yield _cards(result)
    shown = distinct(result.cards)
    by_reason: dict[str, list[str]] = {}
    for each in shown:
        if reason := reason_of(each.cause):
            by_reason.setdefault(reason, []).append(with_equals(each))
    if why := [[cards(" ".join(group)), reason] for reason, group in by_reason.items()]:
        reading = say("From the simulated deals. A card is left out if they show no clear cause.")
        yield Grid(say("Why"), reading, [say("Card"), say("What it does")], why, labels=2)
    if result.levels and len(shown) > 1:
        yield _by_level(result, result.levels)
    question = say("What does each card lose?")
    reading = say("Against the best card; 95 % intervals.")
    yield Figure("losses", question, reading, partial(plots.losses, result))


def _loss(result: SuggestResult, candidate: Candidate) -> str:
    if candidate.loss.high == 0:
        return say_as("loss", "none")
    return amount(candidate.loss, scale=1 if result.score is None else 100)


def _matters(rate: str, candidates: list[Candidate]) -> bool:
    if rate not in candidates[0]:
        return False
    return "capot" not in rate or any(
        each[rate].value >= _CAPOT_THAT_MATTERS for each in candidates
    )


def _cards(result: SuggestResult) -> Grid:
    shown = distinct(result.cards)
    rates = [rate for rate in _RATES if _matters(rate, shown)]
    rows = [
        [
            cards(with_equals(each)),
            margin(each.margin),
            "" if each is shown[0] else _loss(result, each),
            *(percent(each[rate]) for rate in rates),
        ]
        for each in shown
    ]
    reading = [_MARGINS[result.method], _LOSS if result.score is None else _LOSS_AT_A_SCORE]
    if len(shown) < len(result.cards):
        reading.append(_EQUALS)
    header = [say("Card"), say("Margin"), say("Loss"), *(say(_RATES[rate]) for rate in rates)]
    return Grid(say("The legal cards"), " ".join(map(say, reading)), header, rows, best=[0])


def _by_level(result: SuggestResult, levels: list[CardLevel]) -> Grid:
    rows = []
    for level in levels:
        (advised,) = (each for each in level.options if each.card == result.best)
        best = reasons.best_at_a_level(cards(with_equals(level.options[0])), level.too_close)
        name = reasons.level_label(level.name, level.team)
        rows.append([name, best, margin(advised.margin), _loss(result, advised)])
    header = [say("Level"), say("Best"), say("Margin"), say("Loss")]
    reading = say(
        "The margin and loss of {card}, with that team in the three other seats.",
        card=cards(result.best),
    )
    return Grid(say("At each level of play"), reading, header, rows, labels=2)


def _finding(result: SuggestResult) -> Iterator[str]:
    best, *others = distinct(result.cards)
    card = cards(best.card)
    if not others:
        yield say(_ALL_EQUAL if best.same_as else _ONLY_CARD, card=card)
        return
    close = [other for other in others if not surely_above(other.loss, 0)]
    if close and all(each.sure for each in (best, *close)):
        yield say(_ALL_SURE, cards=cards(" ".join(map(with_equals, (best, *close)))))
    else:
        if close:
            yield say(_CLOSE, card=card, others=cards(" ".join(map(with_equals, close))))
        else:
            loss = lead_of(others[0].loss, result.score)
            yield say(_CLEAR, card=card, other=cards(others[0].card), loss=loss)
        if best.same_as:
            yield say(_SAME, others=cards(" ".join(best.same_as)))
        if best.sure:
            yield say(_SURE, card=card)
    if best.cause:
        yield say(_WHY, card=card, reason=reason_of(best.cause))
    elif others[0].cause:
        yield say(reasons.WHY_NOT, card=cards(others[0].card), reason=reason_of(others[0].cause))


def _whether_it_holds(result: SuggestResult) -> list[str]:
    if not result.levels or len(distinct(result.cards)) == 1:
        return []
    if result.holds:
        agree = all(level.best == result.best or level.lead.high == 0 for level in result.levels)
        return [say(reasons.HOLDS if agree else _NOT_DISPUTED)]
    return [
        say(
            _DISPUTED,
            level=say(level.name),
            team=level.team,
            card=cards(level.best),
            lead=lead_of(level.lead, result.score),
        )
        for level in result.levels
        if level.disputes
    ]


def _choice(result: SuggestResult) -> list[str]:
    """What the player that was named would do."""
    if result.choice is None:
        return []
    (chosen,) = (candidate for candidate in result.cards if candidate.card == result.choice)
    template = _DIFFERS_FREELY if chosen.loss.high == 0 else _DIFFERS
    if result.choice == result.best:
        template = _AGREES
    loss = lead_of(chosen.loss, result.score)
    return [say(template, player=result.player, card=cards(result.choice), loss=loss)]
