"""What the page may send. Nothing else is read, and every text and list has a limit."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, StringConstraints

Card = Annotated[str, StringConstraints(pattern=r"^([789TJQKA][SHDC]|\?)$")]
Move = Annotated[str, StringConstraints(pattern=r"^[0-9A-Za-z]{1,8}$")]
Seat = Literal["N", "E", "S", "W"]
Name = Annotated[str, StringConstraints(max_length=1000)]
Number = Annotated[int, Field(ge=0, lt=1 << 40)]
Cards = Annotated[list[Card], Field(max_length=8)]
Calls = Annotated[list[Move], Field(max_length=64)]
ProblemKind = Literal["bid", "lead", "play"]


class Ask(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class AtRevision(Ask):
    """It is carried out only if the game is still as the page last saw it."""

    revision: Number


class UnderRules(Ask):
    rules: Name
    direction: Literal["clockwise", "counterclockwise"]
    contracts: Literal["suits", "all"] = "suits"


class NewMatch(AtRevision, UnderRules):
    partner: Name
    opponents: Name


class MyMove(AtRevision):
    move: Move


class FinishedDeal(Ask):
    match: Number
    deal: Number
    replay: Number = 0


class PlayOn(AtRevision, FinishedDeal):
    turn: Number


class Turn(Ask):
    """A turn to speak: Contrée's has `bids`, and the face-up game's the rest."""

    hand: Cards
    face_up: Card | None = None
    position: Literal[1, 2, 3, 4] = 1
    round: Literal[1, 2] = 1
    bids: Calls = []


class Recollection(Ask):
    """A deal as South saw it. `hand` is as it was dealt, and `first_five` may be left out."""

    dealer: Seat
    taker: Seat | None = None
    trumps: Move | None = None
    face_up: Card | None = None
    bids: Calls = []
    hand: Cards
    first_five: Cards = []
    play: Annotated[list[Card], Field(max_length=32)] = []
    belote: Seat | None = None
    announced: Cards = []  # in place of `belote`: the cards that were played with it
    declared: dict[Seat, Cards] = {}


class AboutCalls(UnderRules):
    bids: Calls


class AboutTurn(UnderRules):
    turn: Turn


class AboutDeal(UnderRules):
    deal: Recollection


class DealQuestion(AboutDeal):
    command: Literal["suggest", "odds", "review"]


class NewProblem(UnderRules):
    kind: ProblemKind


class Choice(Ask):
    problem: Number
    move: Move
