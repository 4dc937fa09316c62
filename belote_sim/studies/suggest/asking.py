"""Asks any kind of player what it would play from one seat's view."""

from collections import Counter

from belote_sim.beliefs.worlds import likely_worlds
from belote_sim.engine.seats import raised
from belote_sim.errors import StrategyError, quoted
from belote_sim.plugins.definition import Strategy, arguments_of
from belote_sim.views.batch import Batch
from belote_sim.views.cards import Card
from belote_sim.views.open import OpenView, at_first_lead
from belote_sim.views.playing import PlayView
from belote_sim.views.worlds import sample_world

_WORLDS_FOR_A_SEER, _DRAWS = 25, 2000


def choice_of(player: Strategy, view: PlayView) -> Card:
    """A player that sees all cards is shown likely worlds, and its commonest card is given."""
    views = [view]
    if player.definition.sees_all_cards:
        views = [*likely_worlds(view, _WORLDS_FOR_A_SEER, draws=_DRAWS)]
    try:
        answers = [_answer(player, each) for each in views]
    except Exception as error:
        raise StrategyError(f"The player {player} {raised(error)}") from None
    cards = []
    for answer in answers:
        if not isinstance(answer, Card) or answer not in view.legal:
            raise StrategyError(
                f"The player {player} chose {quoted(answer)}, but the legal cards are {view.legal}."
            )
        cards.append(answer)
    return Counter(cards).most_common(1)[0][0]


def _answer(player: Strategy, view: PlayView) -> object:
    definition = player.definition
    if definition.has_memory:
        bot = definition.function(**arguments_of(player))
        for earlier in _earlier_turns(view, definition.sees_all_cards):
            bot.play(earlier)
        return bot.play(view)
    if definition.batch:
        (index,) = definition.function(Batch.of([view]), **arguments_of(player))
        return next((card for card in view.legal if card.index == index), index)
    return player(view)


def _earlier_turns(view: PlayView, sees_all_cards: bool) -> list[PlayView]:
    """What the seat saw whenever it played, for a player with memory."""
    world = view if isinstance(view, OpenView) else sample_world(view)
    replayed, turns = at_first_lead(world), list[PlayView]()
    while replayed.played != view.played:
        if replayed.seat == view.seat:
            turns.append(replayed if sees_all_cards else replayed.seen())
        replayed = replayed.after((view.played_in(replayed.trick_number) & replayed.hand).lowest())
    return turns
