"""Which cards of a deal cost points, and which of those could the player have known better?"""

from dataclasses import dataclass
from os import PathLike
from typing import Any

import numpy as np
from numpy.typing import NDArray

from belote_sim.analysis.card_choice import Ranking, parse_worlds, tally_worlds, view_in
from belote_sim.analysis.estimates import columns, estimate
from belote_sim.analysis.study import Findings, Study
from belote_sim.engine.table import Table
from belote_sim.errors import InputError
from belote_sim.notation import cards as notation
from belote_sim.notation.cards import SEATS, write_card
from belote_sim.notation.positions import Position, parse_position
from belote_sim.notation.reading import Records, each_record
from belote_sim.notation.replay import state_json
from belote_sim.runner.job import Chunk
from belote_sim.runner.session import Session
from belote_sim.strategy.catalogue import Catalogue
from belote_sim.views.cards import Card
from belote_sim.views.open import open_view
from belote_sim.views.words import word_of
from belote_sim.views.worlds import solve_world

MAX_DEALS = 100
_SIDE = 1 + 2 * 8  # of the products of a turn with eight legal cards


@dataclass
class ReviewJob:
    """Number n is world `n % worlds` of turn `n // worlds`."""

    position: Position
    worlds: int
    chunk_limit: int = 256

    def play(self, table: Table, numbers: NDArray[np.int64]) -> Chunk:
        products = np.zeros((32, _SIDE, _SIDE), np.int64)
        turns, salts = np.divmod(numbers, self.worlds)
        for turn in np.unique(turns).tolist():
            view = view_in(self.position.after(turn), table.seed)
            if len(view.legal) > 1:
                part = tally_worlds(view, salts[turns == turn])
                products[turn, : len(part), : len(part)] = part
        return Chunk({"products": products})


class Review(Study):
    command = "review"
    size_argument = "worlds"
    teams_wanted = "the name of one file"

    def __init__(
        self,
        catalogue: Catalogue,
        file: Records,
        *,
        rules: str = "classic",
        worlds: int | str = 100,
    ) -> None:
        super().__init__(catalogue, rules)
        self.worlds = self.arguments["worlds"] = parse_worlds(worlds)
        self.arguments["teams"] = [str(file) if isinstance(file, str | PathLike) else "FILE"]
        self.positions: list[tuple[int, Position]] = []
        for number, (_, position) in enumerate(each_record(file, rules, parse_position), 1):
            if position and position.play:
                self.positions.append((number, position))
            if len(self.positions) > MAX_DEALS:
                raise InputError(f"A review takes at most {MAX_DEALS} deals. Split the file.")
        if not self.positions:
            raise InputError("No card is played in these deals, so there is nothing to review.")
        self.rules = self.positions[0][1].opening.rules
        # Spelled as the first release did, so that its saved reviews go on.
        self.inputs = repr(self.positions).replace("opening=Opening", "contract=Contract")

    def play(self, session: Session) -> Findings:
        deals = []
        for number, position in self.positions:
            job, count = ReviewJob(position, self.worlds), self.worlds * len(position.play)
            tally = session.play(f"worlds of deal {number}", job, count, variant=str(self.worlds))
            cards = [
                _judge(position, turn, tally["products"][turn], session.table.seed)
                for turn in range(len(position.play))
            ]
            deals.append({"number": number, **_describe(position), "cards": cards})
        rows = [
            {"deal": deal["number"]}
            | {key: value for key, value in card.items() if key != "expected_loss"}
            | columns("expected_loss", card["expected_loss"])
            for deal in deals
            for card in deal["cards"]
        ]
        return Findings({"worlds": self.worlds, "reviews": deals}, {"cards": rows})


def _describe(position: Position) -> dict[str, Any]:
    contract, end = position.opening, position.after()
    return {
        "rules": str(contract.rules),
        "dealer": SEATS[contract.dealer],
        "taker": SEATS[contract.taker],
        "trumps": notation.write_suit(contract.trumps),
        "face_up": write_card(contract.face_up) if contract.face_up else None,
        "hands": {
            seat: notation.write_cards(hand, contract.trumps)
            for seat, hand in zip(SEATS, position.hands, strict=True)
        },
        "result": state_json(end),
    }


def _judge(position: Position, turn: int, products: NDArray[np.int64], seed: int) -> dict[str, Any]:
    """A mistake is a card that was clearly worse on what its player knew, whatever it cost. Bad
    luck is a card that cost points with the hands as they were, but was not."""
    deal = position.after(turn)
    view, card = view_in(deal, seed), Card(position.play[turn], deal.trumps)
    end = solve_world(open_view(deal))

    def worth(card: Card) -> tuple[int, int]:
        return end.our_points(card) - end.their_points(card), end.our_score(card) - end.their_score(
            card
        )

    best = max([card, *view.legal], key=worth)
    chosen, loss = card, estimate(None)
    if products[0, 0]:
        ranking = Ranking(view, products)
        chosen, loss = ranking.cards[0], ranking.loss(card).estimate()
    mistake = loss["low"] is not None and loss["low"] > 0
    verdict = "mistake" if mistake else "bad luck" if best != card else "sound"
    return {
        "trick": turn // 4 + 1,
        "seat": SEATS[deal.turn],
        "card": write_card(word_of(card)),
        "cost": max(
            end.our_points(best) - end.our_points(card),
            end.their_points(card) - end.their_points(best),
        ),
        "score_cost": worth(best)[1] - worth(card)[1],
        "best": write_card(word_of(best)),
        "search": write_card(word_of(chosen)),
        "expected_loss": loss,
        "verdict": "forced" if len(view.legal) == 1 else verdict,
    }
