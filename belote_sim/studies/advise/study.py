"""Checks a question about a bid, and asks it at this table and at each level of play."""

from dataclasses import replace
from typing import TypedDict

from belote_sim.commands.choosing import possible
from belote_sim.commands.study import Study
from belote_sim.engine.chosen.choice import Choice, parse_given
from belote_sim.errors import InputError
from belote_sim.game.contree import CONTREE
from belote_sim.game.face_up import FACE_UP
from belote_sim.plugins.catalogue import Catalogue, TeamLike
from belote_sim.plugins.teams import Team
from belote_sim.runs.session import DEALS, NotPlayed, Session
from belote_sim.stats.corrections import among
from belote_sim.stats.estimate import Estimate, estimate, surely_above
from belote_sim.stats.rows import Row, distribution
from belote_sim.studies.advise import Advise
from belote_sim.studies.advise.questions import contree_question, face_up_question
from belote_sim.studies.advise.result import AdviseResult, Level, Prospect, RoundTwo, disputing
from belote_sim.studies.shared.advice.at_score import write_score
from belote_sim.studies.shared.advice.bid_choice import BidQuestion, BidRanking
from belote_sim.studies.shared.advice.call_choice import CallQuestion, CallRanking
from belote_sim.studies.shared.advice.company import Company, named_team
from belote_sim.studies.shared.advice.levels import TableLevel, table_levels
from belote_sim.studies.shared.advice.ranking import PASS, Ranking
from belote_sim.studies.shared.advice.takes import refuse_memory
from belote_sim.studies.shared.presentation.teams import info_of

_DEALT_AT_A_LEVEL = 20  # for each deal that is asked for, unless the table itself needed more


class _Check(TypedDict, total=False):
    levels: list[Level]
    holds: bool


class _Turn(TypedDict, total=False):
    """The keys that depend on the auction."""

    face_up: str | None
    calls: list[str]
    position: int
    round: int
    reached_rate: Estimate
    wariness: int
    leeway: int
    round_two: RoundTwo | None


class Advice(Study[AdviseResult]):
    auctions = FACE_UP, CONTREE
    question: BidQuestion | CallQuestion

    def __init__(self, request: Advise, catalogue: Catalogue) -> None:
        super().__init__(request, catalogue, request.rules)
        read = face_up_question if self.rules.auction is FACE_UP else contree_question
        self.question, asked = read(request, self.rules)
        self.me = None if request.me is None else self._seat(request.me, "me")
        self.partner = self._seat(request.partner, "partner")
        opponents = self._seat(request.opponents, "opponents")
        self.company = Company(self.me or self.partner, self.partner, opponents)
        self.duel = self.company.duel(self.rules)
        refuse_memory("advise", *self.teams)
        self.no_levels = request.no_levels
        self.arguments |= asked | {
            "score": write_score(self.question.score),
            "no_levels": self.no_levels,
            "deals": self.question.deals,
        }
        if isinstance(self.question, BidQuestion) and (given := parse_given(request.given)):
            turn, sifting = self.question.turn, Choice(self.rules.seating, given=given)
            self.choose(sifting)  # the other options name the cards and the dealer already
            held = turn.five, 0, 0, 0
            placed = replace(sifting, held=held, face_up=turn.face_up, dealer=turn.dealer)
            self.choice = possible(placed)

    def _seat(self, given: TeamLike, option: str) -> Team:
        team, self.arguments[option] = named_team(self.catalogue, given)
        self.teams.append(team)
        return team

    def play(self, session: Session) -> AdviseResult:
        ranking = self.question.ask(session, DEALS, self.duel)
        if not ranking.deals:
            raise InputError(
                "The earlier seats never passed with these bidders, so this turn does not come. "
                "Choose other bidders for the partner or the opponents."
            )
        best, runner_up, *_ = ranking.ranked
        lead, prospects = ranking.lead(best, runner_up).estimate(), _prospects(ranking)
        scores = ranking.scores.items()
        return AdviseResult(
            hand=self.arguments["hand"],
            **self._turn(ranking),
            score=self.arguments["score"],
            target=self.rules.packed.target if self.question.score else None,
            deals=ranking.deals,
            me=info_of(self.me) if self.me else None,
            partner=info_of(self.partner),
            opponents=info_of(self.duel.b),
            options=prospects,
            best=best,
            runner_up=runner_up,
            lead=lead,
            too_close=_is_too_close(ranking),
            **self._at_every_level(session, ranking),
            bids=[_row(prospect) for prospect in prospects],
            margins=distribution("margin", {bid: (s.margin, s.counts) for bid, s in scores}),
            scores=distribution("points", {bid: (s.ns, s.counts) for bid, s in scores}),
        )

    def _turn(self, ranking: Ranking) -> _Turn:
        if isinstance(ranking, CallRanking):
            calls = (self.arguments["bids"] or "").split()
            rounds, seats = divmod(len(calls), 4)
            return _Turn(
                face_up=None,
                calls=calls,
                position=seats + 1,
                round=rounds + 1,
                leeway=ranking.leeway,
            )
        assert isinstance(ranking, BidRanking)
        later = ranking.suit_for_round_two()
        return _Turn(
            face_up=self.arguments["face_up"],
            position=self.arguments["position"],
            round=self.arguments["round"],
            reached_rate=ranking.reached_rate,
            wariness=ranking.wariness,
            round_two=RoundTwo(suit=later[0], rate=later[1]) if later else None,
        )

    def _at_every_level(self, session: Session, own: Ranking) -> _Check:
        if self.no_levels:
            return {}
        levels, question = [], self.question
        if isinstance(question, BidQuestion) and isinstance(own, BidRanking):
            most_dealt = max(own.dealt, _DEALT_AT_A_LEVEL * question.deals)
            question = replace(question, most_dealt=most_dealt)
        for level in table_levels(self.catalogue):
            ranking, duel = own, self.company.among(level.team).duel(self.rules)
            if duel != self.duel:
                try:
                    ranking = question.ask(session, level.stage(), duel)
                except NotPlayed:
                    return {}
            if ranking.deals:
                levels.append(_level(level, ranking, own.ranked[0]))
        return {"levels": levels, "holds": not disputing(levels, own.ranked[0])}


def _is_too_close(ranking: Ranking) -> bool:
    best, *others = ranking.ranked
    return not surely_above(among(ranking.lead(best, others[0]).estimate(), len(others)), 0)


def _level(level: TableLevel, ranking: Ranking, advised: str) -> Level:
    best, runner_up, *_ = ranking.ranked
    return Level(
        name=level.name,
        team=str(level.team),
        deals=ranking.deals,
        best=best,
        too_close=_is_too_close(ranking),
        lead=ranking.lead(best, runner_up if best == advised else advised).estimate(),
        options=_prospects(ranking),
    )


def _prospects(ranking: Ranking) -> list[Prospect]:
    prospects = []
    for bid in ranking.bids:
        prospect = Prospect(bid=bid, margin=ranking.margin(bid))
        if bid != PASS:
            prospect.update(gain=ranking.gain(bid), made_rate=ranking.made_rate(bid))
        if isinstance(ranking, CallRanking):
            prospect["take_rate"] = ranking.take_rate(bid)
        if ranking.at_score:
            prospect["match_win"] = ranking.match_win(bid)
        prospects.append(prospect)
    return prospects


def _row(prospect: Prospect) -> Row:
    """A pass has the columns of a take, with nothing in them."""
    blank = estimate(None)
    every_column = Prospect(bid=prospect.bid, margin=blank, gain=blank, made_rate=blank)
    return Row.of(**every_column | prospect)
