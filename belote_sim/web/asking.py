"""Questions about a hand or a deal that the player taps in."""

from belote_sim.errors import InputError
from belote_sim.fields import JsonObject
from belote_sim.game import bits, chance, starts
from belote_sim.language import say
from belote_sim.notation.forgotten import FORGOTTEN
from belote_sim.notation.recalled import parse_recalled
from belote_sim.notation.rules import Rules
from belote_sim.studies.odds import Odds
from belote_sim.studies.suggest import Suggest
from belote_sim.web import asks, questions
from belote_sim.web.coach import Coach
from belote_sim.web.course import ME, Course
from belote_sim.web.offer import Offer
from belote_sim.web.picture import picture
from belote_sim.web.telling import told


class Asking:
    def __init__(self, offer: Offer, coach: Coach) -> None:
        self._offer, self._coach = offer, coach

    def calls(self, ask: asks.AboutCalls) -> JsonObject:
        """What may be said after these calls, which does not depend on the cards."""
        rules = self._offer.rules(ask)
        course = Course.dealt(starts.shuffled(rules.packed, 0, chance.MAIN, 0), rules)
        for call in ask.bids:
            if not course.is_bidding:
                raise InputError(say("The auction is over."))
            course = course.after(course.checked(call))
        every_call = picture(course).get("every_call", [])
        return {"legal": course.legal if course.is_bidding else [], "every_call": every_call}

    def seats(self, ask: asks.AboutDeal) -> JsonObject:
        """Who played each card, and then who is to play. An impossible deal is refused."""
        rules = self._offer.rules(ask)
        return {"seats": [rules.seating.names[seat] for seat in _players(rules, ask.deal)]}

    def about_a_turn(self, ask: asks.AboutTurn) -> JsonObject:
        return told(self._coach.answer(questions.of_a_turn(self._offer.rules(ask), ask.turn)))

    def about_a_deal(self, ask: asks.DealQuestion) -> JsonObject:
        rules, deal = self._offer.rules(ask), ask.deal
        *played, to_play = _players(rules, deal)
        if ask.command == "review":
            if not played and not deal.first_five:
                raise InputError(say("Tap in the cards that were played first."))
            return told(self._coach.answer(questions.of_a_whole_deal(rules, deal)))
        if FORGOTTEN in (*deal.hand, *deal.play):
            raise InputError(
                say("This question needs every card. Only a review can leave one open.")
            )
        if to_play != ME or len(played) == len(bits.CARDS):
            raise InputError(say("It is not your turn. Add cards, or put some back, until it is."))
        request = Suggest if ask.command == "suggest" else Odds
        return told(self._coach.answer(questions.of_a_position(request, rules, deal)))


def _players(rules: Rules, deal: asks.Recollection) -> list[int]:
    position = parse_recalled(questions.remembered(rules, deal), rules).position
    if position is None:
        raise InputError(say("All four passed, so there is no contract to play."))
    return position.opening.players_of(position.play)
