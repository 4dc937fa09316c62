"""The tricks of a deal as it was played, and as it would be played with open cards."""

from dataclasses import replace

from belote_sim.game.deal import Phase
from belote_sim.notation.cards import write_card
from belote_sim.notation.forgotten import FORGOTTEN
from belote_sim.notation.positions import Position
from belote_sim.notation.replay import play_cards, state_json
from belote_sim.studies.review.hindsight import in_hindsight
from belote_sim.studies.review.result import BestLine, PlayedTrick
from belote_sim.studies.shared.presentation.replayed import DealState
from belote_sim.views.cards import Card, Cards
from belote_sim.views.words import word_of


def tricks_of(position: Position, remembered: list[int]) -> list[PlayedTrick]:
    """`remembered` is the play with 0 for each card that the position only supposes."""
    written = [write_card(card) if card else FORGOTTEN for card in remembered]
    deal, names = position.after(0), position.opening.seat_names
    tricks = [
        PlayedTrick(
            leader=names[trick.leader],
            cards=written[4 * number : 4 * number + 4],
            winner=names[trick.winner],
            points=trick.points,
        )
        for number, trick in enumerate(play_cards(deal, position.play))
    ]
    if rest := written[4 * len(tricks) :]:
        leader = names[(deal.turn - len(rest)) & 3]
        tricks.append(PlayedTrick(leader=leader, cards=rest, winner=None, points=None))
    return tricks


def best_line(position: Position) -> BestLine:
    """Among equal cards it takes the one that was really played first, to stay near the deal."""
    deal, line = position.after(0), []
    while deal.phase != Phase.OVER:
        lowest = word_of(Cards(deal.legal, deal.trumps).lowest())
        nearest = next((card for card in position.play if card & deal.legal), lowest)
        line.append(word_of(in_hindsight(deal, Card(nearest, deal.trumps)).best))
        deal.advance_by_card(line[-1])
    tricks = tricks_of(replace(position, play=line), line)
    return BestLine(tricks=tricks, result=DealState.from_json(state_json(deal)))
