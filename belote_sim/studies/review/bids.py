"""Judges the bids of a deal, each on the five cards that its seat held."""

from dataclasses import dataclass

from belote_sim.notation.bidding import TurnToSpeak
from belote_sim.notation.cards import write_cards, write_suit
from belote_sim.notation.recalled import Recalled
from belote_sim.runs.session import Session, Stage
from belote_sim.stats.estimate import estimate, surely_above
from belote_sim.stats.samples import SMALLEST_SAMPLE
from belote_sim.studies.review.mistakes import is_mistake
from belote_sim.studies.review.result import MISTAKE, NOT_JUDGED, SOUND, JudgedBid
from belote_sim.studies.shared.advice.bid_choice import PASS, BidQuestion, BidRanking
from belote_sim.studies.shared.advice.levels import TableLevel
from belote_sim.studies.shared.duels.mirrored import Duel

_RAREST = 500  # deals dealt for each that fits the passes, at most


@dataclass
class BidJudge:
    """Judges the bids of one deal. `number` is that deal's place in its file."""

    session: Session
    number: int
    duel: Duel
    levels: list[TableLevel]
    deals: int

    def judge(self, deal: Recalled) -> list[JudgedBid]:
        judged = []
        for passes, suit in enumerate(deal.bids):
            seat = (deal.dealer + 1 + passes) & 3
            if deal.fives[seat]:
                turn = TurnToSpeak(deal.fives[seat], deal.face_up, passes)
                bid = write_suit(suit) if suit else PASS
                judged.append(self._judge(turn, deal.rules.seating.names[seat], bid))
        return judged

    def _ask(self, turn: TurnToSpeak, level: TableLevel | None = None) -> BidRanking:
        key, question = f"bid {self.number} {turn.passes}", BidQuestion(turn, self.deals)
        if level:
            return question.ask(self.session, level.stage(key), level.duel, _RAREST)
        stage = Stage(key, f"deals for bid {turn.passes + 1} of deal {self.number}")
        return question.ask(self.session, stage, self.duel, _RAREST)

    def _judge(self, turn: TurnToSpeak, seat: str, bid: str) -> JudgedBid:
        ranking = self._ask(turn)
        best, loss, verdict, right_among = None, estimate(None), NOT_JUDGED, []
        if ranking.deals >= SMALLEST_SAMPLE:
            best, verdict = ranking.ranked[0], SOUND
            lead = ranking.lead(best, bid)
            loss = estimate(0, 0, 0) if bid == best else lead.estimate()
            if is_mistake(lead, len(ranking.bids) - 1):
                verdict, right_among = MISTAKE, self._levels_that_prefer(turn, bid, best)
        return JudgedBid(
            round=turn.round,
            seat=seat,
            hand=write_cards(turn.five),
            bid=bid,
            best=best,
            expected_loss=loss,
            verdict=verdict,
            holds=not right_among if verdict == MISTAKE else None,
            right_among=right_among,
        )

    def _levels_that_prefer(self, turn: TurnToSpeak, bid: str, other: str) -> list[str]:
        return [
            level.name
            for level in self.levels
            if level.duel != self.duel
            and surely_above(self._ask(turn, level).lead(bid, other).estimate(), 0)
        ]
