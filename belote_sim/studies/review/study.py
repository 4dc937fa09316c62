"""Judges each card of some deals: with open cards, and on what its player knew."""

from dataclasses import dataclass
from os import PathLike

import numpy as np
from numpy.typing import NDArray

from belote_sim.commands.study import Study
from belote_sim.engine.deals import Numbers
from belote_sim.engine.table import Table
from belote_sim.errors import InputError
from belote_sim.fields import Named
from belote_sim.notation.cards import write_card, write_cards, write_suit
from belote_sim.notation.positions import Position, parse_position
from belote_sim.notation.reading import each_record
from belote_sim.notation.replay import seat_to_move, state_json
from belote_sim.runner.job import Chunk
from belote_sim.runner.session import Session, Stage
from belote_sim.stats.estimate import estimate, surely_above
from belote_sim.stats.rows import Row
from belote_sim.strategy.catalogue import Catalogue
from belote_sim.studies.review import Review
from belote_sim.studies.review.result import JudgedCard, ReviewedDeal, ReviewResult
from belote_sim.studies.shared.card_choice import Ranking, parse_worlds, tally_worlds, view_in
from belote_sim.studies.shared.replayed import DealState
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

    def play(self, table: Table, numbers: Numbers) -> Chunk:
        products = np.zeros((32, _SIDE, _SIDE), np.int64)
        turns, salts = np.divmod(numbers, self.worlds)
        for turn in np.unique(turns).tolist():
            view = view_in(self.position.after(turn), table.seed)
            if len(view.legal) > 1:
                own = tally_worlds(view, salts[turns == turn])
                products[turn, : len(own), : len(own)] = own
        return Chunk({"products": products})


class ReviewStudy(Study[ReviewResult]):
    def __init__(self, request: Review, catalogue: Catalogue) -> None:
        super().__init__(request, catalogue, request.rules)
        file = request.file
        self.worlds = self.arguments["worlds"] = parse_worlds(request.worlds)
        self.arguments["teams"] = [str(file) if isinstance(file, str | PathLike) else "FILE"]
        self.positions: list[tuple[int, Position]] = []
        for number, (_, position) in enumerate(each_record(file, request.rules, parse_position), 1):
            if position and position.play:
                self.positions.append((number, position))
            if len(self.positions) > MAX_DEALS:
                raise InputError(f"A review takes at most {MAX_DEALS} deals. Split the file.")
        if not self.positions:
            raise InputError("No card is played in these deals, so there is nothing to review.")
        self.rules = self.positions[0][1].opening.rules
        # Spelled as the first release did, so that its saved reviews go on.
        self.inputs = repr(self.positions).replace("opening=Opening", "contract=Contract")

    def play(self, session: Session) -> ReviewResult:
        deals = [self._review(session, number, position) for number, position in self.positions]
        rows = [_row(deal.number, card) for deal in deals for card in deal.cards]
        return ReviewResult(worlds=self.worlds, reviews=deals, cards=rows)

    def _review(self, session: Session, number: int, position: Position) -> ReviewedDeal:
        contract, turns = position.opening, len(position.play)
        stage = Stage(f"review {number} {self.worlds}", f"worlds of deal {number}")
        tally = session.play(stage, ReviewJob(position, self.worlds), self.worlds * turns)
        products, seed = tally["products"], session.table.seed
        hands = [write_cards(hand, contract.trumps) for hand in position.hands]
        seating = contract.rules.seating
        return ReviewedDeal(
            number=number,
            rules=str(contract.rules),
            direction=seating.direction,
            dealer=seating.names[contract.dealer],
            taker=seating.names[contract.taker],
            trumps=write_suit(contract.trumps),
            face_up=write_card(contract.face_up) if contract.face_up else None,
            hands=Named(seating.by_name(hands)),
            result=DealState.from_json(state_json(position.after())),
            cards=[_judge(position, turn, products[turn], seed) for turn in range(turns)],
        )


def _row(deal: int, card: JudgedCard) -> Row:
    plain = {name: value for name, value in card.items() if name != "expected_loss"}
    return Row.of(deal=deal, **plain, expected_loss=card.expected_loss)


def _judge(position: Position, turn: int, products: NDArray[np.int64], seed: int) -> JudgedCard:
    """A mistake is a card that was clearly worse on what its player knew, whatever it cost. Bad
    luck is a card that cost points with the hands as they were, but was not."""
    deal = position.after(turn)
    view, played = view_in(deal, seed), Card(position.play[turn], deal.trumps)
    end = solve_world(open_view(deal))

    def score_margin(card: Card) -> int:
        return end.our_score(card) - end.their_score(card)

    def worth(card: Card) -> tuple[int, int]:
        return end.our_points(card) - end.their_points(card), score_margin(card)

    best = max([played, *view.legal], key=worth)
    chosen, loss = played, estimate(None)
    verdict = "sound" if best == played else "bad luck"
    if products[0, 0]:  # some worlds were solved
        ranking = Ranking(view, products)
        chosen, loss = ranking.cards[0], ranking.loss(played).estimate()
        if surely_above(loss, 0):
            verdict = "mistake"
    points_missed = end.our_points(best) - end.our_points(played)
    points_given = end.their_points(played) - end.their_points(best)
    return JudgedCard(
        trick=turn // 4 + 1,
        seat=seat_to_move(deal),
        card=write_card(word_of(played)),
        cost=max(points_missed, points_given),
        score_cost=score_margin(best) - score_margin(played),
        best=write_card(word_of(best)),
        search=write_card(word_of(chosen)),
        expected_loss=loss,
        verdict="forced" if len(view.legal) == 1 else verdict,
    )
