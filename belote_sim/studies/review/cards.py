"""Judges the cards of a deal: on what each player knew, and with open cards what they cost."""

import math
from dataclasses import dataclass, field

from belote_sim.native.values import words_of
from belote_sim.notation.cards import write_card
from belote_sim.notation.forgotten import FORGOTTEN
from belote_sim.notation.positions import Position
from belote_sim.notation.recalled import Recalled
from belote_sim.notation.replay import seat_to_move
from belote_sim.runs.session import Session, Stage
from belote_sim.stats.estimate import around, estimate, surely_above
from belote_sim.studies.review.hindsight import escape_of, in_hindsight
from belote_sim.studies.review.mistakes import LOOKS, is_cleared, is_mistake
from belote_sim.studies.review.result import (
    BAD_LUCK,
    FORCED,
    MISTAKE,
    NOT_JUDGED,
    SOUND,
    UNSURE,
    JudgedCard,
)
from belote_sim.studies.shared.advice.batches import Batches
from belote_sim.studies.shared.advice.card_choice import CardRanking
from belote_sim.studies.shared.advice.card_jobs import OpenCards, RealPlay, cheapest_equals
from belote_sim.studies.shared.advice.company import Company
from belote_sim.studies.shared.advice.position import view_in
from belote_sim.studies.shared.advice.reasons import reason_of
from belote_sim.studies.shared.advice.results import OddMove
from belote_sim.views.cards import Card
from belote_sim.views.open import open_view
from belote_sim.views.playing import PlayView
from belote_sim.views.words import word_of


def _settled_verdict(ranking: CardRanking, played: Card) -> str | None:
    """On what the seat knew; None while more worlds might change it."""
    others = [card for card in ranking.job.tried if card not in ranking.equals(played)]
    if not others or ranking.is_sure(played):
        return SOUND
    if is_mistake(ranking.lead(ranking.best, played), len(others), ranking.at_score):
        return MISTAKE
    losses = (ranking.lead(other, played) for other in others)
    return SOUND if is_cleared(losses, ranking.at_score) else None


@dataclass
class CardJudge:
    """Judges the cards of one deal, whose place in its file is `number`. Without a `company`, it
    solves with open cards. `scores` has the match score as N-S and as E-W would say it.

    A mistake is a card that was clearly worse on what its player knew, whatever it cost. Bad luck
    is a card that cost points with the hands as they were, but was not.
    """

    session: Session
    number: int
    deal: Recalled
    company: Company | None
    worlds: int
    scores: list[tuple[int, int]] | None
    fits_teams: bool = True
    never_chosen: list[OddMove] = field(default_factory=list)

    def judge(self) -> list[JudgedCard]:
        position = self.deal.position
        if not position:
            return []
        seats = enumerate(position.opening.players_of(position.play)[:-1])
        return [self._judge(position, turn) for turn, seat in seats if seat in self.deal.judged]

    def _views(self, turn: int) -> list[PlayView]:
        deals = (version.after(turn) for version in self.deal.versions)
        seed = self.session.table.seed
        views = (
            view_in(deal, seed, self.scores[deal.turn & 1] if self.scores else None)
            for deal in deals
        )
        return list({tuple(words_of(view)): view for view in views}.values())

    def _rank(self, views: list[PlayView], turn: int, played: Card) -> CardRanking:
        """A turn gets half its worlds at first, and up to eight times them while it is open."""
        key, where = f"review {self.number} {turn}", f"card {turn + 1} of deal {self.number}"
        if not self.company:
            solving = OpenCards(views)
            stage = Stage(key, f"worlds for {where}")
            return CardRanking(solving, self.session.play(stage, solving, self.worlds))
        half = Batches.covering(math.ceil(self.worlds / 2))
        job = RealPlay(views, self.deal.rules, self.company, half.size, self.scores is not None)
        looks = [half.count * look for look in LOOKS]
        tally = self.session.play(
            Stage(f"{key} {self.worlds}", f"batches of worlds for {where}"),
            job,
            looks[-1],
            looks,
            enough=lambda tally: _settled_verdict(CardRanking(job, tally), played) is not None,
        )
        ranking = CardRanking(job, tally)
        if ranking.pools and not ranking.pools.fit:
            self.fits_teams = False
            never = ranking.pools.never_chosen(job.history, self.deal.rules.seating.names)
            self.never_chosen += [move for move in never if move not in self.never_chosen]
        return ranking

    def _judge(self, position: Position, turn: int) -> JudgedCard:
        deal, views = position.after(turn), self._views(turn)
        played = Card(self.deal.play[turn], deal.trumps)
        written = write_card(word_of(played)) if played else FORGOTTEN
        hindsight = in_hindsight(deal, played) if self.deal.is_open else None
        is_forced = all(len(view.legal) == 1 for view in views)
        judged = JudgedCard(
            trick=turn // 4 + 1,
            seat=seat_to_move(deal),
            card=written,
            cost=hindsight.cost if hindsight else None,
            score_cost=hindsight.score_cost if hindsight else None,
            best=write_card(word_of(hindsight.best)) if hindsight else None,
            search=written,
            expected_loss=estimate(None),
            verdict=FORCED if is_forced else NOT_JUDGED,
            worlds=0,
            reason=None,
            cause=None,
        )
        has_a_choice = played and len(cheapest_equals(views)) > 1
        if not (has_a_choice or (played and is_forced and self.company)):
            return judged
        ranking = self._rank(views, turn, played)
        better = played if is_forced else _weigh(judged, ranking, played)
        judged.update(worlds=ranking.worlds, search=write_card(word_of(better)))
        judged.update(
            made_rate=ranking.made_rate(played), search_made_rate=ranking.made_rate(better)
        )
        if judged.verdict == SOUND and hindsight and hindsight.best != played:
            judged["verdict"] = BAD_LUCK
        is_harmless = judged.verdict == MISTAKE and judged.cost == 0
        if is_harmless and (escape := escape_of(open_view(deal), ranking, played)):
            judged["escape"] = escape
        return judged


def _weigh(judged: JudgedCard, ranking: CardRanking, played: Card) -> Card:
    """Give a card its verdict and its loss. Gives the card that should have been played."""
    if not isinstance(ranking.job, RealPlay):
        loss = ranking.lead(ranking.best, played).estimate()
        judged.update(expected_loss=loss, verdict=MISTAKE if surely_above(loss, 0) else SOUND)
        return ranking.best
    loss, verdict = ranking.loss(played), _settled_verdict(ranking, played) or UNSURE
    better = ranking.best if loss.value else played
    if verdict == UNSURE and better == played:  # it did best so far, but a rival may be better
        better = next(card for card in ranking.cards if card not in ranking.equals(played))
        loss = around(0, ranking.lead(better, played).half_width())
    judged.update(expected_loss=loss, verdict=verdict)
    if verdict in (MISTAKE, UNSURE) and loss.value:
        cause = ranking.cause(played)
        judged.update(cause=cause, reason=reason_of(cause))
    return better
