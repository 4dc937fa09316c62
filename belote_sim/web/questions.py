"""Puts what the player knows into the options of `advise`, `suggest`, `odds` and `review`."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Generic, Self

from belote_sim.commands.options import Found
from belote_sim.commands.study_command import StudyCommand
from belote_sim.fields import JsonObject
from belote_sim.game.face_up import FACE_UP, in_second_round
from belote_sim.notation.cards import write_card, write_cards
from belote_sim.notation.rules import Rules
from belote_sim.studies.advise import Advise
from belote_sim.studies.advise.result import AdviseResult
from belote_sim.studies.review import Review
from belote_sim.studies.review.result import ReviewResult
from belote_sim.studies.shared.advice.levels import LEVELS
from belote_sim.studies.suggest import Suggest
from belote_sim.studies.suggest.result import SuggestResult
from belote_sim.web.asks import Recollection, Turn
from belote_sim.web.course import ME, Course
from belote_sim.web.picture import picture
from belote_sim.web.state import TableDeal

Advice = AdviseResult | SuggestResult


@dataclass(frozen=True)
class Question(Generic[Found]):
    request: type[StudyCommand[Found]]
    rules: Rules
    options: JsonObject

    def using(self, **options: object) -> Self:
        return replace(self, options=self.options | options)

    def quick(self) -> Self:
        return self.using(no_levels=True)

    def among(self, deal: TableDeal) -> Self:
        """The coach knows the levels. Any other bot may be slow, and is taken for a strong one."""
        teams = deal.model_dump(include={"partner", "opponents"})
        return self.using(**{seat: team for seat, team in teams.items() if team in LEVELS.values()})


def of_a_turn(rules: Rules, turn: Turn) -> Question[AdviseResult]:
    options: JsonObject = {"bids": " ".join(turn.bids)}
    if rules.auction is FACE_UP:
        options = {"face_up": turn.face_up or "", "position": turn.position, "round": turn.round}
    return Question(Advise, rules, options | {"hand": " ".join(turn.hand)})


def _public(rules: Rules, deal: Recollection) -> JsonObject:
    contract: JsonObject = {"bids": " ".join(deal.bids)}
    if rules.auction is FACE_UP:
        contract = {"taker": deal.taker, "trumps": deal.trumps, "face_up": deal.face_up}
    belote = " ".join(deal.announced) or deal.belote
    return {"dealer": deal.dealer, **contract, "play": " ".join(deal.play), "belote": belote}


def of_a_position(
    request: type[StudyCommand[Found]], rules: Rules, deal: Recollection
) -> Question[Found]:
    own = {
        "hand": " ".join(card for card in deal.hand if card not in deal.play),
        "declared": [f"{seat}={' '.join(cards)}" for seat, cards in deal.declared.items()],
    }
    return Question(request, rules, _public(rules, deal) | own)


def remembered(rules: Rules, deal: Recollection) -> JsonObject:
    """As a record."""
    record = _public(rules, deal) | {"hands": {"S": deal.hand}, "declared": deal.declared}
    return record | ({"first_five": deal.first_five} if deal.first_five else {})


def of_a_whole_deal(rules: Rules, deal: Recollection) -> Question[ReviewResult]:
    return Question(Review, rules, {"file": remembered(rules, deal)})


def at_my_turn(course: Course) -> Question[Advice]:
    deal, rules = course.deal, course.rules
    if not course.is_bidding:
        return of_a_position(Suggest, rules, _recollection(course))
    drawn = picture(course)
    turn = {
        "hand": drawn["hands"]["S"],
        "face_up": drawn["face_up"],
        "position": deal.position_of(ME) + 1,
        "round": 2 if in_second_round(deal) else 1,
        "bids": [each["call"] for each in drawn["calls"]],
    }
    return of_a_turn(rules, Turn.model_validate(turn))


def after_the_deal(course: Course) -> Question[ReviewResult]:
    return Question(Review, course.rules, {"file": course.record.to_json(), "seats": "S"})


def _recollection(course: Course) -> Recollection:
    deal, drawn = course.deal, picture(course)
    return Recollection.model_validate(
        {
            "dealer": drawn["dealer"],
            "taker": drawn["contract"]["taker"],
            "trumps": drawn["contract"]["bid"],
            "face_up": drawn["face_up"],
            "bids": [each["call"] for each in drawn["calls"]],
            "hand": write_cards(deal.dealt_to(ME)).split(),
            "play": list(map(write_card, course.record.play)),
            "announced": [card for each in drawn["belotes"] for card in each["cards"]],
            "declared": drawn["declared"],
        }
    )
