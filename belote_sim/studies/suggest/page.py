"""What the result of `suggest` says."""

from collections.abc import Iterator
from functools import partial

from belote_sim.render.page import Exhibit, Figure, Grid, Page
from belote_sim.render.text import counted
from belote_sim.stats.estimate import amount, margin, percent, surely_above
from belote_sim.studies.shared.advice import reasons
from belote_sim.studies.shared.advice.reasons import SEATS, lead_of
from belote_sim.studies.shared.presentation.wording import cards, suit
from belote_sim.studies.suggest import plots
from belote_sim.studies.suggest.result import (
    Candidate,
    CardLevel,
    SuggestResult,
    distinct,
    with_equals,
)

_MARGINS = {
    "real": "Your margin of score, on deals that fit the bids and the play, if you play on as a "
    "strong player and the others as named.",
    "open": "Your margin of score on uniform deals, whatever was bid, if all then play with open "
    "cards.",
}
_LOSS = "The loss is against the best card on the same deals, and so is the surer figure."
_LOSS_AT_A_SCORE = "The loss is in points of match chance, against the best card on the same deals."
_EQUALS = "Cards on one line are equal."
_RATES = {
    "made_rate": "Contract made",
    "our_capot_rate": "Your capot",
    "their_capot_rate": "Their capot",
    "match_win": "Match won",
}
_CAPOT_THAT_MATTERS = 0.05

_ON_LEAD = "{seat} to lead from {hand}"
_FOLLOWING = "{seat} to play from {hand}, after {trick}"
_PARTNER_WINS, _OPPONENT_WINS = "Partner, {seat}, is winning.", "{seat}, an opponent, is winning."

_ONLY_CARD = "Play {card}: it is the only legal card."
_ALL_EQUAL = "Play {card}: the legal cards are all equal."
_CLEAR = "Play {card}: the next best, {other}, loses {loss}."
_CLOSE = "Play {card}, though it is too close to call against {others}."
_ALL_SURE = "Play any of {cards}: with open cards, nothing beats them on any likely deal."
_SAME = "{others} would do just the same."
_SURE = "With open cards, nothing beats {card} on any likely deal."
_WHY = "Why {card}: {reason}."
_WHY_NOT = "Why not {card}: {reason}."

_HOLDS = "That holds at every level of play that we tried."
_NOT_DISPUTED = "No level of play that we tried is sure of another card."
_DISPUTED = "Among {level} ({team}), {card} is better by {lead}."
_AGREES = "{player} would play {card} too."
_DIFFERS = "{player} would play {card}, which loses {loss}."
_DIFFERS_FREELY = "{player} would play {card}, which loses nothing."


def page(result: SuggestResult) -> Page:
    title, direction = _title(result), result.rule_options.get("direction", "clockwise")
    return Page(
        title=title,
        finding=" ".join([*_finding(result), *_whether_it_holds(result)]),
        size=counted(result.worlds, "world"),
        teams=reasons.the_others(result.partner, result.opponents),
        exhibits=list(_exhibits(result)),
        notes=[
            *_choice(result),
            *reasons.notes_on_the_fit(result.fits_teams, result.never_chosen or []),
            *reasons.notes_on_the_score(result.score, result.rules),
            reasons.SETTING.format(title=title, trumps=suit(result.trumps), direction=direction),
        ],
    )


def _title(result: SuggestResult) -> str:
    played = ", ".join(f"{each.seat} {cards(each.card)}" for each in result.trick_in_order or [])
    template = _FOLLOWING if result.trick else _ON_LEAD
    trick = played or cards(result.trick)
    return template.format(seat=result.seat, hand=cards(result.hand), trick=trick)


def _exhibits(result: SuggestResult) -> Iterator[Exhibit]:
    if result.trick_in_order and result.winning:
        seats = [each.seat for each in result.trick_in_order]
        is_partner = seats[-2:-1] == [result.winning]
        reading = (_PARTNER_WINS if is_partner else _OPPONENT_WINS).format(
            seat=SEATS[result.winning]
        )
        row = [f"{each.seat} {cards(each.card)}" for each in result.trick_in_order]
        header, winning = ["Lead", "Second", "Third"][: len(row)], (0, seats.index(result.winning))
        yield Grid("The trick", reading, header, [row], labels=3, strong=[winning])
    yield _cards(result)
    shown = distinct(result.cards)
    by_reason: dict[str, list[str]] = {}
    for each in shown:
        if each.reason:
            by_reason.setdefault(each.reason, []).append(with_equals(each))
    if why := [[cards(" ".join(group)), reason] for reason, group in by_reason.items()]:
        reading = "From the simulated deals. A card is left out if they show no clear cause."
        yield Grid("Why", reading, ["Card", "What it does"], why, labels=2)
    if result.levels and len(shown) > 1:
        yield _by_level(result, result.levels)
    question, reading = "What does each card lose?", "Against the best card; 95 % intervals."
    yield Figure("losses", question, reading, partial(plots.losses, result))


def _loss(result: SuggestResult, candidate: Candidate) -> str:
    if candidate.loss.high == 0:
        return "none"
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
    header = ["Card", "Margin", "Loss", *(_RATES[rate] for rate in rates)]
    return Grid("The legal cards", " ".join(reading), header, rows)


def _by_level(result: SuggestResult, levels: list[CardLevel]) -> Grid:
    rows = []
    for level in levels:
        (advised,) = (each for each in level.options if each.card == result.best)
        best = cards(with_equals(level.options[0])) + (" (close)" if level.too_close else "")
        name = f"{level.name.capitalize()} ({level.team})"
        rows.append([name, best, margin(advised.margin), _loss(result, advised)])
    header = ["Level", "Best", "Margin", "Loss"]
    reading = "The margin and loss of {card}, with that team in the three other seats."
    reading = reading.format(card=cards(result.best))
    return Grid("At each level of play", reading, header, rows, labels=2)


def _finding(result: SuggestResult) -> Iterator[str]:
    best, *others = distinct(result.cards)
    card = cards(best.card)
    if not others:
        yield (_ALL_EQUAL if best.same_as else _ONLY_CARD).format(card=card)
        return
    close = [other for other in others if not surely_above(other.loss, 0)]
    if close and all(each.sure for each in (best, *close)):
        yield _ALL_SURE.format(cards=cards(" ".join(map(with_equals, (best, *close)))))
    else:
        if close:
            yield _CLOSE.format(card=card, others=cards(" ".join(map(with_equals, close))))
        else:
            loss = lead_of(others[0].loss, result.score)
            yield _CLEAR.format(card=card, other=cards(others[0].card), loss=loss)
        if best.same_as:
            yield _SAME.format(others=cards(" ".join(best.same_as)))
        if best.sure:
            yield _SURE.format(card=card)
    if best.reason:
        yield _WHY.format(card=card, reason=best.reason)
    elif others[0].reason:
        yield _WHY_NOT.format(card=cards(others[0].card), reason=others[0].reason)


def _whether_it_holds(result: SuggestResult) -> list[str]:
    if not result.levels or len(distinct(result.cards)) == 1:
        return []
    if result.holds:
        agree = all(level.best == result.best or level.lead.high == 0 for level in result.levels)
        return [_HOLDS if agree else _NOT_DISPUTED]
    return [
        _DISPUTED.format(
            level=level.name,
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
    return [template.format(player=result.player, card=cards(result.choice), loss=loss)]
