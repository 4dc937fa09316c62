"""Checks a position as one seat knows it, and ranks its legal cards."""

from dataclasses import dataclass

from belote_sim.commands.study import Study
from belote_sim.engine.deals import Numbers
from belote_sim.engine.table import Table
from belote_sim.notation import cards as notation
from belote_sim.notation.records import card_list
from belote_sim.runner.job import Chunk
from belote_sim.runner.session import WORLDS, Session
from belote_sim.stats.estimate import estimate
from belote_sim.stats.rows import Row
from belote_sim.strategy.catalogue import Catalogue
from belote_sim.studies.shared.card_choice import Ranking, parse_worlds, tally_worlds, view_in
from belote_sim.studies.suggest import Suggest
from belote_sim.studies.suggest.result import Candidate, SuggestResult
from belote_sim.views.by_hand import playing_position
from belote_sim.views.playing import PlayView
from belote_sim.views.words import word_of


def _in_order(cards: list[int]) -> str | None:
    return " ".join(map(notation.write_card, cards)) or None


@dataclass
class WorldsJob:
    view: PlayView
    chunk_limit: int = 256

    def play(self, table: Table, numbers: Numbers) -> Chunk:
        return Chunk({"products": tally_worlds(self.view, numbers)})


class Suggestion(Study[SuggestResult]):
    def __init__(self, request: Suggest, catalogue: Catalogue) -> None:
        super().__init__(request, catalogue, request.rules)
        shown = [request.declared] if isinstance(request.declared, str) else list(request.declared)
        self.deal = playing_position(
            self.rules,
            hand=request.hand,
            dealer=request.dealer,
            taker=request.taker,
            trumps=request.trumps,
            face_up=request.face_up,
            play=request.play,
            belote=request.belote,
            declared=shown,
        )
        self.worlds = parse_worlds(request.worlds)
        self.arguments |= {
            "hand": _in_order(card_list(request.hand, "the hand")),
            "play": _in_order(card_list(request.play, "the play")),
            "dealer": request.dealer,
            "taker": request.taker,
            "trumps": request.trumps,
            "face_up": request.face_up,
            "belote": request.belote,
            "declared": shown,
            "worlds": self.worlds,
        }

    def play(self, session: Session) -> SuggestResult:
        view, trumps = view_in(self.deal, session.table.seed), self.deal.trumps
        ranking = Ranking(view, session.play(WORLDS, WorldsJob(view), self.worlds)["products"])
        best = ranking.cards[0]
        candidates = [
            Candidate(
                card=notation.write_card(word_of(card)),
                margin=ranking.margin(card).estimate(),
                loss=estimate(0, 0, 0) if card == best else ranking.loss(card).estimate(),
            )
            for card in ranking.cards
        ]
        return SuggestResult(
            worlds=ranking.margin(best).size,
            seat=self.rules.seating.names[view.seat],
            hand=notation.write_cards(word_of(view.hand), trumps),
            trumps=notation.write_suit(trumps),
            trick=notation.write_cards(word_of(view.trick), trumps),
            best=candidates[0].card,
            cards=candidates,
            ranking=[Row.of(**candidate) for candidate in candidates],
        )
