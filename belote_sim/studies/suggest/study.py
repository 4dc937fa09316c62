"""Checks a position as one seat knows it, and ranks its legal cards."""

from dataclasses import dataclass

from belote_sim.commands.study import Study
from belote_sim.engine.deals import Numbers
from belote_sim.engine.form_check import warn_before_calling
from belote_sim.engine.table import Table
from belote_sim.notation import cards as notation
from belote_sim.plugins.catalogue import Catalogue
from belote_sim.runs.job import Chunk
from belote_sim.runs.session import WORLDS, Session, Stage
from belote_sim.stats.estimate import estimate
from belote_sim.stats.rows import Row
from belote_sim.studies.shared.advice.batches import parse_worlds
from belote_sim.studies.shared.advice.card_choice import (
    OPEN,
    REAL,
    Ranking,
    Valuing,
    parse_method,
    valuing_by,
)
from belote_sim.studies.shared.advice.options import REFERENCE_TEAM
from belote_sim.studies.shared.advice.position import read_position, view_in
from belote_sim.studies.suggest import Suggest
from belote_sim.studies.suggest.asking import choice_of
from belote_sim.studies.suggest.result import Candidate, SuggestResult
from belote_sim.views.playing import PlayView
from belote_sim.views.words import word_of

_USUAL_WORLDS = {REAL: 10_000, OPEN: 300}


@dataclass
class WorldsJob:
    """Each number is a batch of worlds."""

    view: PlayView
    valuing: Valuing

    @property
    def chunk_limit(self) -> int:
        return self.valuing.chunk_limit

    def play(self, table: Table, numbers: Numbers) -> Chunk:
        return Chunk(self.valuing.tally(table, self.view, numbers))


class Suggestion(Study[SuggestResult]):
    def __init__(self, request: Suggest, catalogue: Catalogue) -> None:
        super().__init__(request, catalogue, request.rules)
        self.deal, position = read_position(request, self.rules)
        self.method, reference = parse_method(request.method), catalogue.team(REFERENCE_TEAM)
        if self.method == REAL:
            self.teams.append(reference)
        given = request.worlds
        worlds = _USUAL_WORLDS[self.method] if given is None else parse_worlds(given)
        self.valuing = valuing_by(self.method, worlds, self.rules, reference.players)
        self.player = None
        if request.player is not None:
            self.player = catalogue.strategy("player", request.player)
        self.arguments |= position | {
            "method": self.method,
            "player": str(self.player) if self.player else None,
            "worlds": worlds,
        }

    def _rank(self, session: Session, view: PlayView) -> Ranking:
        job, batches, stage = WorldsJob(view, self.valuing), self.valuing.batches, WORLDS
        if self.method == REAL:
            stage = Stage(f"batches of {batches.size}", "batches of worlds")
        return Ranking(view, session.play(stage, job, batches.count), batches)

    def play(self, session: Session) -> SuggestResult:
        view, trumps = view_in(self.deal, session.table.seed), self.deal.trumps
        choice = None
        if self.player:
            choice = notation.write_card(word_of(choice_of(self.player, view)))
            warn_before_calling(session.table, self.rules, self.player)
        ranking = self._rank(session, view)
        best = ranking.cards[0]
        candidates = [
            Candidate(
                card=notation.write_card(word_of(card)),
                margin=ranking.margin(card).estimate(),
                loss=estimate(0, 0, 0) if card == best else ranking.loss(card).estimate(),
                made_rate=ranking.made_rate(card),
            )
            for card in ranking.cards
        ]
        return SuggestResult(
            worlds=ranking.worlds,
            method=self.method,
            seat=self.rules.seating.names[view.seat],
            hand=notation.write_cards(word_of(view.hand), trumps),
            trumps=notation.write_suit(trumps),
            trick=notation.write_cards(word_of(view.trick), trumps),
            best=candidates[0].card,
            cards=candidates,
            player=self.arguments["player"],
            choice=choice,
            ranking=[Row.of(**candidate) for candidate in candidates],
        )
