"""What do I play? Ranks the legal cards from what one seat knows, over sampled worlds."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from belote_sim.analysis.estimates import Paired, Sample, columns
from belote_sim.analysis.study import Findings, Study
from belote_sim.engine.table import Table
from belote_sim.errors import InputError
from belote_sim.game import starts
from belote_sim.game.deal import Deal
from belote_sim.game.scoring import DEAL_POINTS
from belote_sim.notation import cards as notation
from belote_sim.notation.records import card_list
from belote_sim.notation.spelling import parse_count
from belote_sim.runner.job import Chunk
from belote_sim.runner.session import Session
from belote_sim.strategy.catalogue import Catalogue
from belote_sim.views.by_hand import playing_position
from belote_sim.views.cards import Card
from belote_sim.views.playing import PlayView, play_view
from belote_sim.views.words import word_of
from belote_sim.views.worlds import sample_world, solve_world

MAX_WORLDS = 10**6
_SMALL_SURPRISE = DEAL_POINTS // 4  # for the gap between two cards, which is often nothing


def view_in(deal: Deal, seed: int) -> PlayView:
    deal = replace(deal)
    starts.give_streams(deal, seed)
    return play_view(deal)


def tally_worlds(view: PlayView, salts: Any) -> NDArray[np.int64]:
    """Each legal card's margin of score, and then each one's margin of trick points."""
    rows = []
    for salt in salts:
        end, cards = solve_world(sample_world(view, int(salt))), list(view.legal)
        scores = [end.our_score(card) - end.their_score(card) for card in cards]
        rows.append([*scores, *(end.our_points(c) - end.their_points(c) for c in cards)])
    return Paired.tally(np.transpose(rows))


class Ranking:
    """The legal cards of a view, the best first, in the order in which `search` would choose."""

    def __init__(self, view: PlayView, products: NDArray[np.int64]) -> None:
        self._paired = paired = Paired(products)
        self._at = {card: index for index, card in enumerate(view.legal)}

        def worth(card: Card) -> list[int]:
            return [paired.of(self._at[card] + offset).total for offset in (0, len(self._at))]

        self.cards = sorted(self._at, key=worth, reverse=True)

    def margin(self, card: Card) -> Sample:
        return self._paired.of(self._at[card])

    def loss(self, card: Card) -> Sample:
        """Against the best card, world by world."""
        return self._paired.gap(self._at[self.cards[0]], self._at[card], _SMALL_SURPRISE)


def parse_worlds(worlds: int | str) -> int:
    if (count := parse_count(worlds, "worlds")) > MAX_WORLDS:
        raise InputError(f"worlds must be at most {MAX_WORLDS:,}, not {count:,}.")
    return count


@dataclass
class WorldsJob:
    view: PlayView
    chunk_limit: int = 256

    def play(self, table: Table, numbers: NDArray[np.int64]) -> Chunk:
        return Chunk({"products": tally_worlds(self.view, numbers)})


class Suggestion(Study):
    command = "suggest"
    size_argument = "worlds"
    teams_wanted = "none"

    def __init__(
        self,
        catalogue: Catalogue,
        *,
        hand: str,
        dealer: str,
        taker: str,
        trumps: str,
        face_up: str | None = None,
        play: str = "",
        belote: str | None = None,
        declared: str | Sequence[str] = (),
        rules: str = "classic",
        worlds: int | str = 300,
    ) -> None:
        super().__init__(catalogue, rules)
        given = {"dealer": dealer, "taker": taker, "trumps": trumps, "face_up": face_up}
        self.deal = playing_position(
            self.rules,
            hand=hand,
            dealer=dealer,
            taker=taker,
            trumps=trumps,
            face_up=face_up,
            play=play,
            belote=belote,
            declared=declared,
        )
        cards, played = card_list(hand, "the hand"), card_list(play, "the play")
        shown = [declared] if isinstance(declared, str) else list(declared)
        self.worlds = parse_worlds(worlds)
        written = {"hand": cards, "play": played}
        self.arguments |= {
            k: " ".join(map(notation.write_card, v)) or None for k, v in written.items()
        }
        self.arguments |= given | {"belote": belote, "declared": shown, "worlds": self.worlds}

    def play(self, session: Session) -> Findings:
        view = view_in(self.deal, session.table.seed)
        ranking = Ranking(view, session.play("worlds", WorldsJob(view), self.worlds)["products"])
        options: list[dict[str, Any]] = [
            {
                "card": notation.write_card(word_of(card)),
                "margin": ranking.margin(card).estimate(),
                "loss": ranking.loss(card).estimate(),
            }
            for card in ranking.cards
        ]
        options[0]["loss"] = dict.fromkeys(("value", "low", "high"), 0.0)
        summary = {
            "worlds": ranking.margin(ranking.cards[0]).size,
            "seat": notation.SEATS[view.seat],
            "hand": notation.write_cards(word_of(view.hand), word_of(view.trumps)),
            "trumps": notation.write_suit(word_of(view.trumps)),
            "trick": notation.write_cards(word_of(view.trick), word_of(view.trumps)),
            "best": options[0]["card"],
            "cards": options,
        }
        rows = [
            {"card": o["card"], **columns("margin", o["margin"]), **columns("loss", o["loss"])}
            for o in options
        ]
        return Findings(summary, {"ranking": rows})
