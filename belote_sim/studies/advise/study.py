"""Checks a question about a bid, and ranks the answers."""

from belote_sim.commands.study import Study
from belote_sim.errors import InputError
from belote_sim.game import bits, scoring
from belote_sim.game.contract import may_take
from belote_sim.notation import cards as notation
from belote_sim.notation.bidding import parse_score, parse_turn
from belote_sim.notation.spelling import MAX_COUNT, parse_count
from belote_sim.runner.job import Tally
from belote_sim.runner.session import DEALS, Session
from belote_sim.stats.convergence import POINTS
from belote_sim.stats.estimate import estimate, surely_above
from belote_sim.stats.rows import Row, distribution
from belote_sim.stats.samples import Paired, rate
from belote_sim.strategy.catalogue import Catalogue
from belote_sim.studies.advise import Advise
from belote_sim.studies.advise.job import AdviceJob
from belote_sim.studies.advise.result import AdviseResult, Prospect
from belote_sim.studies.shared.duels import Duel
from belote_sim.studies.shared.outcomes import Scores
from belote_sim.studies.shared.takes import refuse_memory
from belote_sim.studies.shared.teams import info_of

_RAREST = 2000  # deals dealt for each that fits the passes, at most
_PATIENCE = 100_000  # deals dealt before a turn is given up as too rare
_PASS = 0  # its place among the job's choices


class Advice(Study[AdviseResult]):
    def __init__(self, request: Advise, catalogue: Catalogue) -> None:
        super().__init__(request, catalogue, request.rules)
        self.turn = parse_turn(request.hand, request.face_up, request.position, request.round)
        us = self.add_team(request.partner, "partner")
        them = self.add_team(request.opponents, "opponents")
        refuse_memory("advise", us, them)
        self.duel = Duel(us, them, self.rules)
        self.score = None if request.score is None else parse_score(request.score, self.rules)
        self.deals = parse_count(request.deals, "deals")
        self.arguments |= {
            "hand": notation.write_cards(self.turn.five),
            "face_up": notation.write_card(self.turn.face_up),
            "position": self.turn.position,
            "round": self.turn.round,
            "score": "{}-{}".format(*self.score) if self.score else None,
            "deals": self.deals,
        }

    def _job(self) -> tuple[AdviceJob, dict[str, int]]:
        """The question with its suits in a canonical order, so that their names cannot matter,
        and the job's choice that answers each bid. Suits that are held alike share one."""

        def shape(suit: int) -> tuple[int, int]:
            return bits.pattern(self.turn.face_up & suit), bits.pattern(self.turn.five & suit)

        ordered = sorted(bits.SUIT_CARDS, key=shape, reverse=True)
        shapes = list(map(shape, ordered))

        def renamed(cards: int) -> int:
            held = [divmod(index, 8) for index, card in enumerate(bits.CARDS) if card & cards]
            new_suit = [ordered.index(suit) for suit in bits.SUIT_CARDS]
            return sum(bits.CARDS[8 * new_suit[suit] + rank] for suit, rank in held)

        face_up, first_round = self.turn.face_up, self.turn.round == 1
        legal = [suit for suit in bits.SUIT_CARDS if may_take(suit, face_up, first_round)]
        stands_for = {suit: shapes.index(shape(suit)) for suit in legal}
        suits = sorted(set(stands_for.values()))
        takes = {notation.write_suit(suit): 1 + suits.index(stands_for[suit]) for suit in legal}
        turn = self.turn._replace(five=renamed(self.turn.five), face_up=renamed(self.turn.face_up))
        return AdviceJob(self.duel, turn, suits, self.score), {"pass": _PASS} | takes

    def _progress(self, tally: Tally) -> tuple[int, int]:
        fitting = int(tally["paired"][0, 0]) if tally else 0
        return min(fitting, self.deals), self.deals

    def _enough(self, tally: Tally) -> bool:
        fitting, dealt = tally["paired"][0, 0], tally["dealt"][0]
        return fitting >= self.deals or (dealt >= _PATIENCE and dealt > fitting * _RAREST)

    def play(self, session: Session) -> AdviseResult:
        job, choices = self._job()
        tally = session.play(DEALS, job, MAX_COUNT, POINTS.tolist(), self._enough, self._progress)
        paired = Paired(tally["paired"], scoring.DEAL_POINTS)
        deals = paired.of(_PASS).size
        if not deals:
            raise InputError(
                "The earlier seats never passed with these bidders, so this turn does not come. "
                "Choose other bidders for the partner or the opponents."
            )
        scores = {bid: Scores(tally[f"scores {choice}"]) for bid, choice in choices.items()}
        prospects = [_prospect(bid, choice, paired, scores[bid]) for bid, choice in choices.items()]
        measure, surprise = choices, scoring.DEAL_POINTS
        if self.score:
            first_win = 1 + len(job.suits)
            measure, surprise = {bid: first_win + choice for bid, choice in choices.items()}, 1
            for prospect in prospects:
                prospect["match_win"] = rate(paired.of(measure[prospect.bid]).total, deals)
        best, runner_up, *_ = sorted(measure, key=lambda bid: -paired.of(measure[bid]).total)
        lead = paired.gap(measure[best], measure[runner_up], surprise).estimate()
        margins = {bid: (after.margin, after.counts) for bid, after in scores.items()}
        points = {bid: (after.ns, after.counts) for bid, after in scores.items()}
        return AdviseResult(
            hand=self.arguments["hand"],
            face_up=self.arguments["face_up"],
            position=self.turn.position,
            round=self.turn.round,
            score=self.arguments["score"],
            deals=deals,
            reached_rate=rate(deals, int(tally["dealt"][0])),
            partner=info_of(self.duel.a),
            opponents=info_of(self.duel.b),
            options=prospects,
            best=best,
            runner_up=runner_up,
            lead=lead,
            too_close=not surely_above(lead, 0),
            bids=[_row(prospect) for prospect in prospects],
            margins=distribution("margin", margins),
            scores=distribution("points", points),
        )


def _prospect(bid: str, choice: int, paired: Paired, scores: Scores) -> Prospect:
    margin = paired.of(choice).estimate()
    if choice == _PASS:
        return Prospect(bid=bid, margin=margin)
    gain = paired.gap(choice, _PASS, scoring.DEAL_POINTS).estimate()
    made_rate = scores.rate(scores.outcome == scoring.MADE)
    return Prospect(bid=bid, margin=margin, gain=gain, made_rate=made_rate)


def _row(prospect: Prospect) -> Row:
    """A pass has the columns of a take, with nothing in them."""
    blank = estimate(None)
    every_column = Prospect(bid=prospect.bid, margin=blank, gain=blank, made_rate=blank)
    return Row.of(**every_column | prospect)
