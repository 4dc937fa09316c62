"""What `hands` says of no trump and all trump."""

from collections.abc import Iterator
from dataclasses import replace

from belote_sim.language import marked, say, say_as
from belote_sim.render.page import Grid, Page
from belote_sim.stats.estimate import margin
from belote_sim.stats.rows import Row
from belote_sim.studies.hands.figures import HandsFigures, common_rows
from belote_sim.studies.shared.presentation import wording

Cells = dict[tuple[int, int], Row]  # by tops and seconds
_POSITIONS = (1, 2, 3, 4)

_RANKS = {"NT": "AT", "AT": "J9"}
_TITLES = {
    "NT": marked("No trump, by aces and tens"),
    "AT": marked("All trump, by jacks and nines"),
}
_NAME = marked("As forehand in round 2, take {contract} with at least {holdings}.")
_OPEN = marked("As forehand, open {contract} with at least {holdings}.")
_NEVER = marked("These deals show no hand with which the forehand surely gains by {contract}.")
_OF_TAKES = marked(
    "In round 2, with the face-up card: the gain over the pass or the best suit, whichever fits "
    "the hand."
)
_OF_OPENINGS = marked(
    "The best level, and its gain over the call of the suits' chart; for a raise of partner's "
    "opening, over a pass. Openings are tried from two aces, or two jacks."
)
_LEFT_OUT = marked(
    "It is for these teams alone. Hands that never gain by it are left out; blank is too rare."
)
_SUITS_ONLY = marked("The other counts and charts set only a suit against a pass.")


def _cells(result: HandsFigures, table: str, contract: str, position: int | None = None) -> Cells:
    return {
        (row.whole("tops"), row.whole("seconds")): row
        for row in common_rows(result, table)
        if (row["contract"], row.get("position")) == (contract, position)
    }


def _holding(contract: str, held: tuple[int, int]) -> str:
    ranks = (rank for rank, count in zip(_RANKS[contract], held, strict=True) for _ in range(count))
    return " ".join(map(wording.rank, ranks)) or say_as("trumps", "none")


def _least_that_pay(result: HandsFigures, contract: str, position: int) -> str:
    """The holdings that surely gain and include no other that does, in words; or nothing."""
    cells = _cells(result, "no_suit", contract, position)
    paying = [held for held in sorted(cells, reverse=True) if cells[held]["pays"]]
    return wording.either(
        _holding(contract, (tops, seconds))
        for tops, seconds in paying
        if sum(other[0] <= tops and other[1] <= seconds for other in paying) == 1
    )


def rules_of_thumb(result: HandsFigures) -> Iterator[str]:
    """For the handout: a sentence for each contract that pays with some hand."""
    for contract in _RANKS:
        needs = [
            say(
                "{position}: {holdings}.", position=wording.position(at).capitalize(), holdings=held
            )
            for at in _POSITIONS
            if (held := _least_that_pay(result, contract, at))
        ]
        if needs:
            first = say(
                "In round 2, prefer {contract} with at least these cards.",
                contract=wording.suit(contract),
            )
            yield " ".join([first, *needs])


def _finding(result: HandsFigures, contract: str) -> str:
    holdings = _least_that_pay(result, contract, position=1)
    template = (_OPEN if result.raise_rule else _NAME) if holdings else _NEVER
    return say(template, contract=wording.suit(contract), holdings=holdings)


def _figure(row: Row | None) -> str:
    if row is None:
        return ""
    call = row.get("opening") or ("raise_by" in row and f"+{row['raise_by']}")
    gain = margin(row.estimate("gain"))
    return f"{call} ({gain})" if call else gain


def _grids(result: HandsFigures, contract: str) -> Iterator[Grid]:
    columns = {
        wording.position(position).capitalize(): _cells(result, "no_suit", contract, position)
        for position in _POSITIONS
    }
    if raises := _cells(result, "no_suit_raises", contract):
        columns[say("Raise")] = raises
    hopeful = {
        held
        for cells in columns.values()
        for held, row in cells.items()
        if (row.number("gain") or 0) > 0
    }
    rows, paying = [], set()
    for line, held in enumerate(sorted(hopeful, reverse=True)):
        found = [cells.get(held) for cells in columns.values()]
        rows.append([_holding(contract, held), *map(_figure, found)])
        paying |= {(line, at) for at, row in enumerate(found, 1) if row and row["pays"]}
    reading = f"{say(_OF_OPENINGS if result.raise_rule else _OF_TAKES)} {say(_LEFT_OUT)}"
    if rows:
        yield Grid(say(_TITLES[contract]), reading, [say("Hand"), *columns], rows, strong=paying)


def with_no_suit(page: Page, result: HandsFigures) -> Page:
    """The page about the suits, with the two other contracts if the rules have them."""
    if result.rule_options.get("contracts") != "all":
        return page
    grids = [grid for contract in _RANKS for grid in _grids(result, contract)]
    return replace(
        page,
        finding=" ".join([page.finding, *(_finding(result, contract) for contract in _RANKS)]),
        exhibits=[*page.exhibits, *grids],
        notes=[say(_SUITS_ONLY), *page.notes],
    )
