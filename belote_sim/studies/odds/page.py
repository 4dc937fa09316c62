"""What the result of `odds` says."""

from functools import partial

from belote_sim.render.page import Figure, Grid, Page
from belote_sim.render.text import counted
from belote_sim.stats.estimate import Estimate, percent
from belote_sim.studies.odds import plots
from belote_sim.studies.odds.result import OddsResult, TrumpSplit
from belote_sim.studies.shared.advice import reasons
from belote_sim.studies.shared.advice.reasons import SEATS
from belote_sim.studies.shared.presentation.wording import cards, suit

_READ = {
    "none": "Every deal that fits the cards seen counts alike.",
    "bids": "Deals are weighed by how well they explain the bids of the teams named.",
    "all": "Deals are weighed by how well they explain every bid and card of the teams named.",
}
_RAREST_SPLIT, _LIKELY = 0.01, 0.6
_NO_TRUMPS = "No other seat has a trump left."
_TOP_TRUMP = (
    "{seat} holds {card}, the highest trump that is out.",
    "{seat} probably holds {card}, the highest trump that is out: {chance}.",
    "The place of {card}, the highest trump that is out, is open: {seat} is likeliest, {chance}.",
)
_ACE = ("{seat} holds {card}.", "{seat} probably holds {card}: {chance}.")
_SPLIT = "With {out} trumps out, the likeliest split is {split}: {chance}."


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
        teams=reasons.the_others(result.partner, result.opponents),
        finding_leads=True,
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
        notes=[
            *reasons.notes_on_the_fit(result.fits_teams, result.never_chosen or []),
            *reasons.notes_on_the_score(result.score, result.rules),
            reasons.SETTING.format(title=title, trumps=suit(result.trumps), direction=direction),
        ],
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
    """Where the highest trump that is out lies, and then the aces; the split comes last."""
    likeliest, top = result.trump_splits[0], next(iter(result.holds), None)
    out = sum(likeliest.split.values())
    aces = [card for card in result.holds if card[0] == "A" and card[1] != result.trumps]
    sentences = [_place(result, top, _TOP_TRUMP) if out and top else _NO_TRUMPS]
    sentences += [_place(result, ace, _ACE) for ace in aces if _holder(result, ace)[1] >= _LIKELY]
    if out > 1:
        split = ", ".join(f"{seat} {count}" for seat, count in likeliest.split.items())
        sentences.append(_SPLIT.format(out=out, split=split, chance=_chance(likeliest.chance)))
    return " ".join(sentences)


def _holder(result: OddsResult, card: str) -> tuple[str, float]:
    chances = ((seat, chance.value or 0) for seat, chance in result.holds[card].items())
    return max(chances, key=lambda pair: pair[1])


def _place(result: OddsResult, card: str, templates: tuple[str, ...]) -> str:
    """`templates` are for a card whose place is certain, likely, and open."""
    seat, _ = _holder(result, card)
    chance = result.holds[card][seat]
    template = templates[0 if chance.low == 1 else 1 if (chance.value or 0) >= _LIKELY else 2]
    return template.format(seat=SEATS[seat], card=cards(card), chance=_chance(chance))
