"""All that the table remembers, as it is stored."""

from __future__ import annotations

from functools import cached_property
from typing import Literal, Self

from pydantic import BaseModel, ConfigDict

from belote_sim.commands.options import DEFAULT_RULES
from belote_sim.fields import JsonObject
from belote_sim.notation.records import parse_record
from belote_sim.notation.replay import by_team
from belote_sim.notation.rules import parse_rules
from belote_sim.web.course import Course


def course_of(record: JsonObject) -> Course:
    return Course.of(parse_record(record, parse_rules(DEFAULT_RULES)))


class TableDeal(BaseModel):
    """A record, with these keys besides its own. Numbers count from 0."""

    model_config = ConfigDict(extra="allow", frozen=True)

    match: int
    deal: int
    partner: str
    opponents: str
    day: str
    hinted: bool = False
    taken_back: bool = False
    replay: int = 0  # not 0 if it was played on from a turn of its review, outside the match

    @cached_property
    def course(self) -> Course:
        return course_of(self.model_dump())

    def __deepcopy__(self, memo: object = None) -> Self:
        return self  # it never changes

    def changed(self, course: Course | None = None, **keys: object) -> TableDeal:
        course, kept = course or self.course, self.model_dump(exclude={"score"})
        score = {"score": by_team(course.deal.score)} if course.is_over else {}
        return TableDeal.model_validate(kept | course.record.to_json() | score | keys)


class Match(BaseModel):
    """The last of its `deals` is the one on the table."""

    seed: int
    deals: list[TableDeal]


class Quiz(BaseModel):
    tried: int = 0  # the deals that were searched for problems
    problem: JsonObject | None = None  # a record, which stops at the player's turn
    choice: str | None = None
    answered: int = 0
    right: int = 0
    lost: float = 0


class State(BaseModel):
    format: Literal[1] = 1
    revision: int = 0  # it rises at each change of the game, so that a stale tab is noticed
    match: Match | None = None
    aside: TableDeal | None = None  # a replay, which is on the table while the match waits
    quiz: Quiz = Quiz()
    losses: dict[int, dict[int, float]] = {}  # by match and deal, once it has been reviewed

    @property
    def on_the_table(self) -> TableDeal | None:
        return self.aside or (self.match.deals[-1] if self.match else None)

    def put(self, deal: TableDeal) -> None:
        """In place of the one on the table."""
        if deal.replay:
            self.aside = deal
        elif self.match:
            self.match.deals[-1] = deal
