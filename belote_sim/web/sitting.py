"""What the player does at the table. Each action answers with the table as it then is."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache

from belote_sim.errors import InputError
from belote_sim.fields import JsonObject
from belote_sim.language import say
from belote_sim.notation.rules import parse_rules
from belote_sim.web import asks
from belote_sim.web.bots import LEVEL_SCORE, Bots
from belote_sim.web.coach import Coach
from belote_sim.web.course import ME
from belote_sim.web.keeping import DataFolder
from belote_sim.web.matches import ScoreSheet, first_deal, next_deal, streams_of
from belote_sim.web.offer import Offer
from belote_sim.web.picture import picture
from belote_sim.web.questions import at_my_turn
from belote_sim.web.reviews import finished_deal
from belote_sim.web.state import Match, State, TableDeal
from belote_sim.web.telling import told_advice


class Stale(Exception):
    """The game has moved on since the page saw it, as in another tab."""


class Sitting:
    def __init__(self, offer: Offer, folder: DataFolder, coach: Coach) -> None:
        self._offer, self._folder, self._coach = offer, folder, coach
        self._seated = lru_cache(maxsize=4)(self._seat)

    def look(self, _: asks.Ask | None = None) -> JsonObject:
        state = self._folder.state
        table: JsonObject = {"revision": state.revision, "picture": None}
        if deal := state.on_the_table:
            course = deal.course
            table |= deal.model_dump(include=set(TableDeal.model_fields)) | {
                "picture": picture(course),
                "may_take_back": bool(course.turns_of(ME)) and not course.is_over,
                "sheet": ScoreSheet(state.match).described() if state.match else None,
            }
        return {"table": table}

    def new_match(self, ask: asks.NewMatch) -> JsonObject:
        rules, seed = self._offer.rules(ask), self._offer.seed()
        self._offer.check_teams(rules, ask.partner, ask.opponents)
        with self._changing(ask) as state:
            begun = [state.match.deals[0].match] if state.match else []
            number = max([*begun, *self._folder.matches()], default=-1) + 1
            deal = first_deal(rules, seed, number, ask.partner, ask.opponents)
            self._bots_for(deal)
            state.match, state.aside = Match(seed=seed, deals=[deal]), None
        return self.look()

    def move(self, ask: asks.MyMove) -> JsonObject:
        with self._changing(ask) as state:
            deal = _at_my_turn(state)
            state.put(deal.changed(deal.course.after(deal.course.checked(ask.move))))
        return self.look()

    def bot_move(self, ask: asks.AtRevision) -> JsonObject:
        with self._changing(ask) as state:
            deal, match = _unfinished(state), state.match
            if deal.course.is_my_turn:
                raise Stale
            streams = streams_of(deal, match.seed if match else 0)
            standing = ScoreSheet(match).standing if match and not deal.replay else LEVEL_SCORE
            state.put(deal.changed(self._bots_for(deal).move(deal.course, streams, standing)))
        return self.look()

    def take_back(self, ask: asks.AtRevision) -> JsonObject:
        with self._changing(ask) as state:
            deal = _unfinished(state)
            if not (turns := deal.course.turns_of(ME)):
                raise Stale
            state.put(deal.changed(deal.course.before(turns[-1]), taken_back=True))
        return self.look()

    def hint(self, ask: asks.AtRevision) -> JsonObject:
        """It is given only once the deal is marked, and so only if the turn has not passed."""
        if (state := self._folder.state).revision != ask.revision:
            raise Stale
        deal = _at_my_turn(state)
        result = self._coach.answer(at_my_turn(deal.course).quick().among(deal))
        with self._changing(ask) as state:
            state.put(deal.changed(hinted=True))
        return self.look() | {"hint": told_advice(result)}

    def go_on(self, ask: asks.AtRevision) -> JsonObject:
        """From a replay back to the match, or from a finished deal to the next."""
        with self._changing(ask) as state:
            match = state.match
            if state.aside:
                state.aside = None
            elif match and match.deals[-1].course.is_over and not ScoreSheet(match).is_over:
                match.deals.append(next_deal(match))
            else:
                raise Stale
        return self.look()

    def play_on(self, ask: asks.PlayOn) -> JsonObject:
        deal = finished_deal(self._folder, ask)
        with self._changing(ask) as state:
            course = deal.course.before(min(ask.turn, len(deal.course.moves) - 1))
            self._bots_for(deal)
            state.aside = deal.changed(course, taken_back=True, replay=state.revision)
        return self.look()

    @contextmanager
    def _changing(self, ask: asks.AtRevision) -> Iterator[State]:
        with self._folder.changing() as state:
            if state.revision != ask.revision:
                raise Stale
            state.revision += 1
            yield state

    def _bots_for(self, deal: TableDeal) -> Bots:
        return self._seated(str(deal.course.rules), deal.partner, deal.opponents)

    def _seat(self, rules_name: str, *names: str) -> Bots:
        rules = parse_rules(rules_name, in_matches=True)
        try:
            ns, ew = (self._offer.team(rules, name) for name in names)
        except InputError:
            why = say("A bot of this match is not loaded. Restart with its --load, or start anew.")
            raise InputError(why) from None
        return Bots(rules, ns, ew)


def _unfinished(state: State) -> TableDeal:
    deal = state.on_the_table
    if deal is None or deal.course.is_over:
        raise Stale
    return deal


def _at_my_turn(state: State) -> TableDeal:
    if not (deal := _unfinished(state)).course.is_my_turn:
        raise InputError(say("It is not your turn."))
    return deal
