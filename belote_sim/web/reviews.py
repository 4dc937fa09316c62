"""The review of a deal that was played here, and the losses of all of them."""

from collections.abc import Iterator

from belote_sim.errors import InputError
from belote_sim.fields import JsonObject
from belote_sim.language import say
from belote_sim.stats.estimate import amount
from belote_sim.studies.review.result import MISTAKE, UNSURE, JudgedBid, JudgedCard, ReviewedDeal
from belote_sim.studies.shared.advice.reasons import reason_of
from belote_sim.web import asks
from belote_sim.web.coach import Coach
from belote_sim.web.course import ME, Course
from belote_sim.web.keeping import DataFolder
from belote_sim.web.picture import EVERY_SEAT, picture
from belote_sim.web.questions import after_the_deal
from belote_sim.web.state import TableDeal


def finished_deal(folder: DataFolder, ask: asks.FinishedDeal) -> TableDeal:
    for each in folder.finished(ask.match, bool(ask.replay)):
        if (each.deal, each.replay) == (ask.deal, ask.replay) and each.course.is_over:
            return each
    raise InputError(say("There is no such finished deal."))


class Reviews:
    def __init__(self, folder: DataFolder, coach: Coach) -> None:
        self._folder, self._coach = folder, coach

    def steps(self, ask: asks.FinishedDeal) -> JsonObject:
        """The deal at every turn, with all cards shown."""
        course = finished_deal(self._folder, ask).course
        turns = map(course.before, range(len(course.states)))
        return {"steps": [picture(each, EVERY_SEAT) for each in turns]}

    def review(self, ask: asks.FinishedDeal) -> JsonObject:
        """The worst first. The deal's loss is that of its mistakes and unsure moves together."""
        deal = finished_deal(self._folder, ask)
        (reviewed,) = self._coach.answer(after_the_deal(deal.course).among(deal)).reviews
        faults = list(_faults(deal.course, reviewed))
        faults.sort(key=lambda fault: (fault["verdict"] != MISTAKE, -fault["points"]))
        loss = round(sum(fault["points"] for fault in faults), 2)
        if not deal.replay:
            with self._folder.changing() as state:
                state.losses.setdefault(deal.match, {})[deal.deal] = loss
        return {"faults": faults, "loss": loss}

    def progress(self, _: asks.Ask) -> JsonObject:
        losses = self._folder.state.losses
        deals = [
            each.model_dump(include={"match", "deal", "day"})
            | {
                "was_helped": each.hinted or each.taken_back,
                "loss": losses.get(match, {}).get(each.deal),
            }
            for match in self._folder.matches()
            for each in self._folder.finished(match)
        ]
        return {"deals": deals}


def _faults(course: Course, reviewed: ReviewedDeal) -> Iterator[JsonObject]:
    judged: list[JudgedBid | JudgedCard] = [*reviewed.bids, *reviewed.cards]
    for turn, each in zip(course.turns_of(ME), judged, strict=True):
        if each.verdict not in (MISTAKE, UNSURE):
            continue
        fault = {
            "turn": turn,
            "verdict": each.verdict,
            "points": each.expected_loss.value or 0,
            "loss": amount(each.expected_loss),
        }
        if isinstance(each, JudgedCard):
            why = reason_of(each.cause)
            yield fault | {
                "trick": each.trick,
                "move": each.card,
                "better": each.search,
                "why": why,
            }
        else:
            yield fault | {"move": each.bid, "better": each.best}
