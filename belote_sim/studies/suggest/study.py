"""Checks a position as one seat knows it, and ranks its legal cards."""

import math
from dataclasses import replace
from typing import TypedDict

from belote_sim.commands.study import Study
from belote_sim.engine.form_check import check_before_calling
from belote_sim.game.contree import CONTREE
from belote_sim.game.face_up import FACE_UP
from belote_sim.notation import cards as notation
from belote_sim.plugins.catalogue import Catalogue, check_contracts
from belote_sim.runs.session import WORLDS, NotPlayed, Session, Stage
from belote_sim.stats.corrections import among
from belote_sim.stats.estimate import estimate, surely_above
from belote_sim.stats.rows import Row
from belote_sim.studies.shared.advice.at_score import read_score, write_score
from belote_sim.studies.shared.advice.batches import Batches, parse_worlds
from belote_sim.studies.shared.advice.card_choice import CardRanking, trifle
from belote_sim.studies.shared.advice.card_jobs import OPEN, REAL, OpenCards, RealPlay, parse_method
from belote_sim.studies.shared.advice.company import Company, TheOthers, refuse_the_others
from belote_sim.studies.shared.advice.levels import TableLevel, table_levels
from belote_sim.studies.shared.advice.position import read_position, view_in
from belote_sim.studies.shared.advice.reasons import reason_of
from belote_sim.studies.shared.advice.results import OddMove
from belote_sim.studies.suggest import Suggest
from belote_sim.studies.suggest.asking import choice_of
from belote_sim.studies.suggest.result import Candidate, CardLevel, CardOnTable, SuggestResult
from belote_sim.views.cards import Card
from belote_sim.views.playing import PlayView
from belote_sim.views.words import word_of

_USUAL_WORLDS = {REAL: 10_000, OPEN: 300}
_SHARE_AT_A_LEVEL = 1 / 4  # of the worlds


class _OfRealPlay(TheOthers, total=False):
    fits_teams: bool
    never_chosen: list[OddMove]


class _Check(TypedDict, total=False):
    levels: list[CardLevel]
    holds: bool


class Suggestion(Study[SuggestResult]):
    auctions = FACE_UP, CONTREE

    def __init__(self, request: Suggest, catalogue: Catalogue) -> None:
        super().__init__(request, catalogue, request.rules)
        self.deal, position = read_position(request, self.rules)
        self.method, self.no_levels = parse_method(request.method), request.no_levels
        self.company, self.score = None, read_score(request.score, self.rules)
        if self.method == OPEN:
            refuse_the_others(request, self.catalogue, "the method open")
        else:
            self.company = Company.named_in(request, self)
            self.arguments |= {"score": write_score(self.score), "no_levels": self.no_levels}
        given = request.worlds
        self.worlds = _USUAL_WORLDS[self.method] if given is None else parse_worlds(given)
        self.player = None
        if request.player is not None:
            self.player = self.catalogue.strategy("player", request.player)
            check_contracts([self.player], self.rules)
        self.arguments |= position | {
            "method": self.method,
            "player": str(self.player) if self.player else None,
            "worlds": self.worlds,
        }

    def _rank(self, session: Session, view: PlayView) -> CardRanking:
        if not self.company:
            solving = OpenCards([view])
            return CardRanking(solving, session.play(WORLDS, solving, self.worlds))
        batches = Batches.covering(self.worlds)
        job = RealPlay([view], self.rules, self.company, batches.size, self.score is not None)
        stage = Stage(f"batches of {batches.size}", "batches of worlds")
        return CardRanking(job, session.play(stage, job, batches.count))

    def play(self, session: Session) -> SuggestResult:
        view, trumps = view_in(self.deal, session.table.seed, self.score), self.deal.trumps
        choice, names = None, self.rules.seating.names
        if self.player:
            choice = _written(choice_of(self.player, view))
            check_before_calling(session.table, self.rules, self.player)
        ranking = self._rank(session, view)
        candidates = _candidates(ranking)
        before = [(view.seat - back) & 3 for back in range(view.trick_size, 0, -1)]
        return SuggestResult(
            worlds=ranking.worlds,
            method=self.method,
            seat=names[view.seat],
            hand=notation.write_cards(word_of(view.hand), trumps),
            trumps=notation.write_suit(trumps),
            trick=notation.write_cards(word_of(view.trick), trumps),
            trick_in_order=[
                CardOnTable(seat=names[seat], card=_written(*view.trick & view.played_by(seat)))
                for seat in before
            ],
            winning=names[view.winner] if before else None,
            score=write_score(self.score),
            **self._of_real_play(ranking),
            best=candidates[0].card,
            cards=candidates,
            player=self.arguments["player"],
            choice=choice,
            **self._at_every_level(session, ranking),
            ranking=list(map(_row, candidates)),
        )

    def _of_real_play(self, ranking: CardRanking) -> _OfRealPlay:
        if not (isinstance(ranking.job, RealPlay) and ranking.pools):
            return {}
        never = ranking.pools.never_chosen(ranking.job.history, self.rules.seating.names)
        others = ranking.job.company.described()
        return {**others, "fits_teams": ranking.pools.fit, "never_chosen": never}

    def _at_every_level(self, session: Session, own: CardRanking) -> _Check:
        if self.no_levels or not isinstance(own.job, RealPlay):
            return {}
        batches, levels = Batches.covering(math.ceil(_SHARE_AT_A_LEVEL * self.worlds)), []
        for level in table_levels(self.catalogue):
            ranking, company = own, own.job.company.among(level.team)
            if company != own.job.company:
                job = replace(own.job, company=company, size=batches.size)
                stage = level.stage(str(batches.size), "batches of worlds")
                try:
                    ranking = CardRanking(job, session.play(stage, job, batches.count))
                except NotPlayed:
                    return {}
            levels.append(_level(level, ranking, own.best))
        rivals, least = len(levels) * (len(own.job.tried) - 1), trifle(own.at_score)
        for each in levels:
            is_other = each.best != _written(own.best) and (each.lead.value or 0) >= least
            each["disputes"] = is_other and surely_above(among(each.lead, rivals), 0)
        return {"levels": levels, "holds": not any(each.disputes for each in levels)}


def _written(card: Card) -> str:
    return notation.write_card(word_of(card))


def _level(level: TableLevel, ranking: CardRanking, advised: Card) -> CardLevel:
    others = [card for card in ranking.cards if not ranking.has_no_loss(card)]
    agrees = advised in ranking.equals(ranking.best)
    over_the_next = ranking.loss(others[0]) if others else estimate(0, 0, 0)
    return CardLevel(
        name=level.name,
        team=str(level.team),
        worlds=ranking.worlds,
        best=_written(ranking.best),
        too_close=bool(others) and not surely_above(over_the_next, 0),
        lead=over_the_next if agrees else ranking.loss(advised),
        disputes=False,
        options=_candidates(ranking),
    )


def _candidates(ranking: CardRanking) -> list[Candidate]:
    candidates = []
    for card in ranking.cards:
        (capot, ours, theirs), cause = ranking.capot_rates(card), ranking.cause(card)
        candidate = Candidate(
            card=_written(card),
            margin=ranking.margin(card).estimate(),
            loss=ranking.loss(card),
            made_rate=ranking.made_rate(card),
            capot_rate=capot,
            our_capot_rate=ours,
            their_capot_rate=theirs,
            same_as=[_written(other) for other in ranking.equals(card) if other != card],
            sure=ranking.is_sure(card),
            reason=reason_of(cause),
            cause=cause,
        )
        if ranking.at_score:
            candidate["match_win"] = ranking.match_win(card)
        candidates.append(candidate)
    return candidates


def _row(candidate: Candidate) -> Row:
    cells = {name: value for name, value in candidate.items() if name != "cause"}
    return Row.of(**cells | {"same_as": " ".join(candidate.same_as or [])})
