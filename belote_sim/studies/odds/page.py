"""What the result of `odds` says."""

from functools import partial
from itertools import groupby

from belote_sim.language import in_figures, marked, say, say_as, say_counted
from belote_sim.notation.seats import show_seat
from belote_sim.render.page import Figure, Grid, Page
from belote_sim.stats.estimate import Estimate, percent
from belote_sim.studies.odds import plots
from belote_sim.studies.odds.result import OddsResult, TrumpSplit, other_seats
from belote_sim.studies.shared.advice import reasons
from belote_sim.studies.shared.presentation.wording import cards, suit

_READ = {
    "none": marked("Every deal that fits the cards seen counts alike."),
    "bids": marked("Deals are weighed by how well they explain the bids of the teams named."),
    "all": marked(
        "Deals are weighed by how well they explain every bid and card of the teams named."
    ),
}
_ROLES = marked("{seat} (next)"), marked("{seat} (partner)"), marked("{seat} (before you)")
_RAREST_SPLIT, _LIKELY, _MOST_SPLITS_A_SUIT = 0.01, 0.6, 4
_NO_TRUMPS = marked("No other seat has a trump left.")
_TOP_TRUMP = (
    marked("{seat} holds {card}, the highest trump that is out."),
    marked("{seat} probably holds {card}, the highest trump that is out: {chance}."),
    marked(
        "The place of {card}, the highest trump that is out, is open: "
        "{seat} is likeliest, {chance}."
    ),
)
_ACE = (marked("{seat} holds {card}."), marked("{seat} probably holds {card}: {chance}."))
_TOP_OF_A_SUIT = (
    *_ACE,
    marked("The place of {card} is open: {seat} is likeliest, {chance}."),
)
_SPLIT = marked("With {out} trumps out, the likeliest split is {split}: {chance}.")


def page(result: OddsResult) -> Page:
    seats = list(map(show_seat, other_seats(result)))
    roles = [say(role, seat=seat) for role, seat in zip(_ROLES, seats, strict=True)]
    holders = [[cards(card), *map(_chance, by.values())] for card, by in result.holds.items()]
    exactness = (
        say("The chances are exact.") if result.exact else say("± is the luck of the sample.")
    )
    title = say(
        "The unseen cards, as {seat} sees them from {hand}",
        seat=show_seat(result.seat),
        hand=cards(result.hand),
    )
    return Page(
        title=title,
        finding=_top_of_each_suit(result) if result.suit_splits else _finding(result),
        size=reasons.worlds(result.worlds),
        teams=reasons.the_others(result.partner, result.opponents),
        finding_leads=True,
        exhibits=[
            Grid(
                say("Who holds each card"),
                " ".join([say(_READ[result.infer]), exactness, say("A dash cannot be.")]),
                [say("Card"), *roles],
                holders,
            ),
            _splits(seats, result),
            Figure(
                "holders",
                say("Who holds each unseen card?"),
                say("Each bar is shared out by the chances, with 95 % intervals."),
                partial(plots.holders, result),
            ),
        ],
        notes=[
            *reasons.notes_on_the_fit(result.fits_teams, result.never_chosen or []),
            *reasons.notes_on_the_score(result.score, result.rules),
            reasons.setting(title, result.trumps, result.rule_options),
        ],
    )


def _chance(chance: Estimate) -> str:
    if chance.low is None or chance.low != chance.high:
        return percent(chance)
    return in_figures(f"{100 * chance.low:.1f}") + say_as("unit", " %") if chance.low else "–"


def _cells(way: TrumpSplit) -> list[str]:
    return [*map(str, way.split.values()), _chance(way.chance)]


def _suit_splits(seats: list[str], splits: dict[str, list[TrumpSplit]]) -> Grid:
    rows = [
        [suit(letter), *_cells(way)]
        for letter, ways in splits.items()
        for way in ways[:_MOST_SPLITS_A_SUIT]
        if any(way.split.values())
    ]
    reading = say("How many unseen cards of a suit each seat holds, in the likeliest splits.")
    header = [say("Suit"), *seats, say("Chance")]
    return Grid(say("How the suits are split"), reading, header, rows, labels=4)


def _splits(seats: list[str], result: OddsResult) -> Grid:
    if result.suit_splits:
        return _suit_splits(seats, result.suit_splits)
    splits = result.trump_splits
    shown = [each for each in splits if (each.chance.value or 0) >= _RAREST_SPLIT]
    rows = list(map(_cells, shown))
    reading = say("How many of the unseen trumps each seat holds.")
    if rare := len(splits) - len(shown):
        reading += " " + say_counted(
            "Left out: {count} split under 1 %.", "Left out: {count} splits under 1 %.", rare
        )
    return Grid(say("How the trumps are split"), reading, [*seats, say("Chance")], rows, labels=3)


def _finding(result: OddsResult) -> str:
    """Where the highest trump that is out lies, and then the aces; the split comes last."""
    likeliest, top = result.trump_splits[0], next(iter(result.holds), None)
    out = sum(likeliest.split.values())
    aces = [card for card in result.holds if card[0] == "A" and card[1] != result.trumps]
    sentences = [_place(result, top, _TOP_TRUMP) if out and top else say(_NO_TRUMPS)]
    sentences += [_place(result, ace, _ACE) for ace in aces if _holder(result, ace)[1] >= _LIKELY]
    if out > 1:
        split = ", ".join(f"{show_seat(seat)} {count}" for seat, count in likeliest.split.items())
        sentences.append(say(_SPLIT, out=out, split=split, chance=_chance(likeliest.chance)))
    return " ".join(sentences)


def _top_of_each_suit(result: OddsResult) -> str:
    """`holds` has each suit from its highest card."""
    tops = [next(own) for _, own in groupby(result.holds, key=lambda card: card[1])]
    if not tops:
        return say("Every card has been seen.")
    places = " ".join(_place(result, card, _TOP_OF_A_SUIT) for card in tops)
    return say(
        "In each suit, the highest card that is out: {cards}. {places}",
        cards=cards(" ".join(tops)),
        places=places,
    )


def _holder(result: OddsResult, card: str) -> tuple[str, float]:
    chances = ((seat, chance.value or 0) for seat, chance in result.holds[card].items())
    return max(chances, key=lambda pair: pair[1])


def _place(result: OddsResult, card: str, templates: tuple[str, ...]) -> str:
    """`templates` are for a card whose place is certain, likely, and open."""
    seat, _ = _holder(result, card)
    chance = result.holds[card][seat]
    template = templates[0 if chance.low == 1 else 1 if (chance.value or 0) >= _LIKELY else 2]
    return say(template, seat=reasons.seat_name(seat), card=cards(card), chance=_chance(chance))
