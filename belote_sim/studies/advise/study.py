"""Checks a question about a bid, and asks it at this table and at each level of play."""

import re
from dataclasses import replace
from typing import TypedDict

from belote_sim.commands.choosing import possible
from belote_sim.commands.study import Study
from belote_sim.engine.chosen.choice import Choice, parse_given
from belote_sim.errors import InputError
from belote_sim.notation import cards as notation
from belote_sim.notation.bidding import TurnToSpeak, parse_table_position
from belote_sim.notation.records import card_list, check_distinct, word_list
from belote_sim.notation.spelling import parse_count, parse_whole
from belote_sim.plugins.catalogue import Catalogue, TeamLike
from belote_sim.plugins.teams import Team
from belote_sim.runs.session import DEALS, NotPlayed, Session
from belote_sim.stats.corrections import among
from belote_sim.stats.estimate import estimate, surely_above
from belote_sim.stats.rows import Row, distribution
from belote_sim.studies.advise import Advise
from belote_sim.studies.advise.result import AdviseResult, Level, Prospect, RoundTwo, disputing
from belote_sim.studies.shared.advice.at_score import read_score, write_score
from belote_sim.studies.shared.advice.bid_choice import FIRST_CARDS, PASS, BidQuestion, BidRanking
from belote_sim.studies.shared.advice.company import Company, named_team
from belote_sim.studies.shared.advice.levels import TableLevel, table_levels
from belote_sim.studies.shared.advice.takes import refuse_memory
from belote_sim.studies.shared.presentation.teams import info_of

_RAREST = 2000  # deals dealt for each that fits the passes, at most
_DEALT_AT_A_LEVEL = 20  # for each deal that is asked for, unless the table itself needed more
_LEFT_TO_CHANCE = re.compile(r"\?(?![^\s;|/?])")  # a ? before a separator, another ? or the end


class _Check(TypedDict, total=False):
    levels: list[Level]
    holds: bool


def _parse_turn(request: Advise) -> TurnToSpeak:
    """The turn that is asked about. Its `five` lacks the cards that are left to chance."""
    named, unknown = _LEFT_TO_CHANCE.subn(" ", " ".join(word_list(request.hand, "the hand")))
    cards, turned = card_list(named, "the hand"), card_list(request.face_up, "the face-up card", 1)
    if len(cards) + unknown != FIRST_CARDS:
        raise InputError(
            f"the hand has {len(cards) + unknown} cards, but must have {FIRST_CARDS}. "
            "Write ? for a card that is left to chance."
        )
    check_distinct({"the hand": cards, "the face-up card": turned})
    seats_before = parse_table_position(request.position) - 1
    rounds_before = parse_whole(request.round, "round", 1, 2) - 1
    return TurnToSpeak(sum(cards), turned[0], 4 * rounds_before + seats_before)


def _write_hand(cards: int) -> str:
    unknown = ["?"] * (FIRST_CARDS - cards.bit_count())
    return " ".join([*notation.write_cards(cards).split(), *unknown])


class Advice(Study[AdviseResult]):
    def __init__(self, request: Advise, catalogue: Catalogue) -> None:
        super().__init__(request, catalogue, request.rules)
        turn = _parse_turn(request)
        self.me = None if request.me is None else self._seat(request.me, "me")
        self.partner = self._seat(request.partner, "partner")
        opponents = self._seat(request.opponents, "opponents")
        self.company = Company(self.me or self.partner, self.partner, opponents)
        self.duel = self.company.duel(self.rules)
        refuse_memory("advise", *self.teams)
        score = read_score(request.score, self.rules)
        self.question = BidQuestion(turn, parse_count(request.deals, "deals"), score)
        self.no_levels = request.no_levels
        self.arguments |= {
            "hand": _write_hand(turn.five),
            "face_up": notation.write_card(turn.face_up),
            "position": turn.position,
            "round": turn.round,
            "score": write_score(score),
            "no_levels": self.no_levels,
            "deals": self.question.deals,
        }
        if given := parse_given(request.given):
            sifting = Choice(self.rules.seating, given=given)
            self.choose(sifting)  # the other options name the cards and the dealer already
            held = turn.five, 0, 0, 0
            placed = replace(sifting, held=held, face_up=turn.face_up, dealer=turn.dealer)
            self.choice = possible(placed)

    def _seat(self, given: TeamLike, option: str) -> Team:
        team, self.arguments[option] = named_team(self.catalogue, given)
        self.teams.append(team)
        return team

    def play(self, session: Session) -> AdviseResult:
        ranking = self.question.ask(session, DEALS, self.duel, _RAREST)
        if not ranking.deals:
            raise InputError(
                "The earlier seats never passed with these bidders, so this turn does not come. "
                "Choose other bidders for the partner or the opponents."
            )
        best, runner_up, *_ = ranking.ranked
        lead, prospects = ranking.lead(best, runner_up).estimate(), _prospects(ranking)
        scores, later = ranking.scores.items(), ranking.suit_for_round_two()
        return AdviseResult(
            hand=self.arguments["hand"],
            face_up=self.arguments["face_up"],
            position=self.question.turn.position,
            round=self.question.turn.round,
            score=self.arguments["score"],
            target=self.rules.packed.target if self.question.score else None,
            deals=ranking.deals,
            reached_rate=ranking.reached_rate,
            wariness=ranking.wariness,
            me=info_of(self.me) if self.me else None,
            partner=info_of(self.partner),
            opponents=info_of(self.duel.b),
            options=prospects,
            best=best,
            runner_up=runner_up,
            lead=lead,
            too_close=_is_too_close(ranking),
            round_two=RoundTwo(suit=later[0], rate=later[1]) if later else None,
            **self._at_every_level(session, ranking),
            bids=[_row(prospect) for prospect in prospects],
            margins=distribution("margin", {bid: (s.margin, s.counts) for bid, s in scores}),
            scores=distribution("points", {bid: (s.ns, s.counts) for bid, s in scores}),
        )

    def _at_every_level(self, session: Session, own: BidRanking) -> _Check:
        if self.no_levels:
            return {}
        most_dealt = max(own.dealt, _DEALT_AT_A_LEVEL * self.question.deals)
        levels = []
        for level in table_levels(self.catalogue):
            ranking, duel = own, self.company.among(level.team).duel(self.rules)
            if duel != self.duel:
                try:
                    ranking = self.question.ask(session, level.stage(), duel, _RAREST, most_dealt)
                except NotPlayed:
                    return {}
            if ranking.deals:
                levels.append(_level(level, ranking, own.ranked[0]))
        return {"levels": levels, "holds": not disputing(levels, own.ranked[0])}


def _is_too_close(ranking: BidRanking) -> bool:
    best, *others = ranking.ranked
    return not surely_above(among(ranking.lead(best, others[0]).estimate(), len(others)), 0)


def _level(level: TableLevel, ranking: BidRanking, advised: str) -> Level:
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


def _prospects(ranking: BidRanking) -> list[Prospect]:
    prospects = []
    for bid in ranking.bids:
        prospect = Prospect(bid=bid, margin=ranking.margin(bid))
        if bid != PASS:
            prospect.update(gain=ranking.gain(bid), made_rate=ranking.made_rate(bid))
        if ranking.at_score:
            prospect["match_win"] = ranking.match_win(bid)
        prospects.append(prospect)
    return prospects


def _row(prospect: Prospect) -> Row:
    """A pass has the columns of a take, with nothing in them."""
    blank = estimate(None)
    every_column = Prospect(bid=prospect.bid, margin=blank, gain=blank, made_rate=blank)
    return Row.of(**every_column | prospect)
