"""Judges the bids of a deal, each on the cards that its seat held then."""

from dataclasses import dataclass, replace

from belote_sim.game.face_up import FACE_UP, forces_a_take
from belote_sim.notation.bidding import TurnToSpeak, auction_position
from belote_sim.notation.calls import write_call
from belote_sim.notation.cards import write_cards
from belote_sim.notation.recalled import Recalled
from belote_sim.notation.replay import legal_calls
from belote_sim.runs.session import Session, Stage
from belote_sim.stats.estimate import estimate, surely_above
from belote_sim.stats.samples import SMALLEST_SAMPLE
from belote_sim.studies.review.mistakes import is_cleared, is_mistake
from belote_sim.studies.review.result import FORCED, MISTAKE, NOT_JUDGED, SOUND, UNSURE, JudgedBid
from belote_sim.studies.shared.advice.bid_choice import BidQuestion
from belote_sim.studies.shared.advice.call_choice import CallQuestion, CallRanking
from belote_sim.studies.shared.advice.company import Company
from belote_sim.studies.shared.advice.fitting_hands import ANY_HAND
from belote_sim.studies.shared.advice.levels import TableLevel
from belote_sim.studies.shared.advice.ranking import Ranking

Question = BidQuestion | CallQuestion

_DEALS_A_WORLD, _DEALS_A_WORLD_IN_CONTREE = 10, 2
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
    worlds: int
    scores: list[tuple[int, int]] | None

    def judge(self) -> list[JudgedBid]:
        turns = range(len(self.deal.bids))
        return [self._judge(turn) for turn in turns if self.deal.bid_on[self._seat_at(turn)]]

    def _seat_at(self, turn: int) -> int:
        return (self.deal.dealer + 1 + turn) & 3

    def _question(self, turn: int) -> Question:
        deal, seat = self.deal, self._seat_at(turn)
        hand, score = deal.bid_on[seat], self.scores[seat & 1] if self.scores else None
        if deal.rules.auction is FACE_UP:
            turn_to_speak = TurnToSpeak(hand, deal.face_up, turn)
            return BidQuestion(turn_to_speak, _DEALS_A_WORLD * self.worlds, score, _RAREST)
        before = [write_call(call, deal.rules.auction) for call in deal.bids[:turn]]
        position = auction_position(deal.rules, write_cards(hand), before, score)
        deals = _DEALS_A_WORLD_IN_CONTREE * self.worlds
        return CallQuestion(position, deals, score, also=(deal.bids[turn],))

    def _ask(self, turn: int, question: Question, level: TableLevel | None = None) -> Ranking:
        key, company = f"bid {self.number} {turn} {question.deals}", self.company
        stage = Stage(key, f"deals for bid {turn + 1} of deal {self.number}")
        if level:
            stage, company = level.stage(key), company.among(level.team)
        return question.ask(self.session, stage, company.duel(self.deal.rules))

    def _judge(self, turn: int) -> JudgedBid:
        rules, seat, question = self.deal.rules, self._seat_at(turn), self._question(turn)
        bid = write_call(self.deal.bids[turn], rules.auction)
        best, loss, verdict, right_among = None, estimate(None), NOT_JUDGED, []
        only_passes = isinstance(question, CallQuestion) and len(legal_calls(question.deal)) == 1
        if only_passes or forces_a_take(rules.packed, self.deal.face_up):
            verdict = FORCED
        elif _can_judge(ranking := self._ask(turn, question)):
            if not _settled_verdict(ranking, bid):
                ranking = self._ask(turn, replace(question, deals=_MORE_IF_OPEN * question.deals))
            best = ranking.ranked[0]
            loss = estimate(0, 0, 0) if bid == best else ranking.lead(best, bid).estimate()
            verdict = _settled_verdict(ranking, bid) or (UNSURE if loss.value else SOUND)
            if verdict == MISTAKE:
                right_among = self._levels_that_prefer(turn, question, bid, best)
        return JudgedBid(
            round=turn // 4 + 1,
            seat=rules.seating.names[seat],
            hand=write_cards(self.deal.bid_on[seat]),
            bid=bid,
            best=best,
            expected_loss=loss,
            verdict=verdict,
            holds=not right_among if verdict == MISTAKE else None,
            right_among=right_among,
        )

    def _levels_that_prefer(self, turn: int, question: Question, bid: str, other: str) -> list[str]:
        return [
            level.name
            for level in self.levels
            if self.company.among(level.team) != self.company
            and surely_above(self._ask(turn, question, level).lead(bid, other).estimate(), 0)
        ]


def _can_judge(ranking: Ranking) -> bool:
    """Not at a turn that almost never comes."""
    has_no_fit = isinstance(ranking, CallRanking) and ranking.leeway == ANY_HAND
    return ranking.deals >= SMALLEST_SAMPLE and not has_no_fit


def _settled_verdict(ranking: Ranking, bid: str) -> str | None:
    """None while more deals might change it."""
    losses = [ranking.lead(other, bid) for other in ranking.ranked if other != bid]
    if is_mistake(losses[0], len(losses), ranking.at_score):
        return MISTAKE
    return SOUND if is_cleared(losses, ranking.at_score) else None
