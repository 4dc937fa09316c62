"""Judges the bids of a deal, each on the five cards that its seat held."""

from dataclasses import dataclass, replace

from belote_sim.notation.bidding import TurnToSpeak
from belote_sim.notation.cards import write_cards, write_suit
from belote_sim.notation.recalled import Recalled
from belote_sim.runs.session import Session, Stage
from belote_sim.stats.estimate import estimate, surely_above
from belote_sim.stats.samples import SMALLEST_SAMPLE
from belote_sim.studies.review.mistakes import is_cleared, is_mistake
from belote_sim.studies.review.result import MISTAKE, NOT_JUDGED, SOUND, UNSURE, JudgedBid
from belote_sim.studies.shared.advice.bid_choice import BidQuestion, BidRanking
from belote_sim.studies.shared.advice.company import Company
from belote_sim.studies.shared.advice.levels import TableLevel
from belote_sim.studies.shared.advice.ranking import PASS

_RAREST = 500  # deals dealt for each that fits the passes, at most
_MORE_IF_OPEN = 4  # times as many deals


@dataclass
class BidJudge:
    """Judges the bids of one deal, whose place in its file is `number`. `scores` has the match
    score as N-S and as E-W would say it."""

    session: Session
    number: int
    deal: Recalled
    company: Company
    levels: list[TableLevel]
    deals: int
    scores: list[tuple[int, int]] | None

    def judge(self) -> list[JudgedBid]:
        deal, judged = self.deal, []
        for passes, suit in enumerate(deal.bids):
            seat = (deal.dealer + 1 + passes) & 3
            if deal.fives[seat]:
                turn = TurnToSpeak(deal.fives[seat], deal.face_up, passes)
                question = BidQuestion(
                    turn, self.deals, self.scores[seat & 1] if self.scores else None
                )
                bid = write_suit(suit) if suit else PASS
                judged.append(self._judge(question, deal.rules.seating.names[seat], bid))
        return judged

    def _ask(self, question: BidQuestion, level: TableLevel | None = None) -> BidRanking:
        passes = question.turn.passes
        key, company = f"bid {self.number} {passes} {question.deals}", self.company
        stage = Stage(key, f"deals for bid {passes + 1} of deal {self.number}")
        if level:
            stage, company = level.stage(key), company.among(level.team)
        return question.ask(self.session, stage, company.duel(self.deal.rules), _RAREST)

    def _judge(self, question: BidQuestion, seat: str, bid: str) -> JudgedBid:
        ranking = self._ask(question)
        best, loss, verdict, right_among = None, estimate(None), NOT_JUDGED, []
        if ranking.deals >= SMALLEST_SAMPLE:
            if not _settled_verdict(ranking, bid):
                ranking = self._ask(replace(question, deals=_MORE_IF_OPEN * question.deals))
            best = ranking.ranked[0]
            loss = estimate(0, 0, 0) if bid == best else ranking.lead(best, bid).estimate()
            verdict = _settled_verdict(ranking, bid) or (UNSURE if loss.value else SOUND)
            if verdict == MISTAKE:
                right_among = self._levels_that_prefer(question, bid, best)
        return JudgedBid(
            round=question.turn.round,
            seat=seat,
            hand=write_cards(question.turn.five),
            bid=bid,
            best=best,
            expected_loss=loss,
            verdict=verdict,
            holds=not right_among if verdict == MISTAKE else None,
            right_among=right_among,
        )

    def _levels_that_prefer(self, question: BidQuestion, bid: str, other: str) -> list[str]:
        return [
            level.name
            for level in self.levels
            if self.company.among(level.team) != self.company
            and surely_above(self._ask(question, level).lead(bid, other).estimate(), 0)
        ]


def _settled_verdict(ranking: BidRanking, bid: str) -> str | None:
    """None while more deals might change it."""
    losses = [ranking.lead(other, bid) for other in ranking.ranked if other != bid]
    if is_mistake(losses[0], len(losses), ranking.at_score):
        return MISTAKE
    return SOUND if is_cleared(losses, ranking.at_score) else None
