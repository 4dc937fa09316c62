"""The chosen deals of a request, and what its result says about them."""

from dataclasses import replace

from belote_sim.commands.options import ChoosesDeals, PlaysBooks
from belote_sim.engine.chosen.book import read_book
from belote_sim.engine.chosen.choice import Choice, parse_choice
from belote_sim.engine.chosen.sieve import Sieve
from belote_sim.engine.source import TRIES
from belote_sim.errors import InputError
from belote_sim.notation.rules import Rules
from belote_sim.runs.job import Tally
from belote_sim.stats.estimate import Estimate, estimate
from belote_sim.stats.samples import rate


def choice_of(request: ChoosesDeals, rules: Rules) -> Choice:
    options = request.hold, request.face_up, request.dealer, request.given
    choice = parse_choice(rules, *options)
    if isinstance(request, PlaysBooks) and request.deals_from is not None:
        if choice:
            raise InputError("deals_from fixes every card. Leave out the other conditions.")
        choice = replace(choice, book=read_book(request.deals_from, rules))
    if choice and rules.packed.pack_is_only_cut:
        raise InputError("Chosen deals are always shuffled. Leave shuffle=cut out of the rules.")
    return possible(choice)


def possible(choice: Choice) -> Choice:
    """Refuse conditions that nothing fits, before anything is played or written."""
    if choice.given:
        Sieve(choice).refuse_if_nothing_fits()
    return choice


def fit_rate(choice: Choice, tally: Tally) -> Estimate:
    """The share of the tries that met the conditions. Placing cards rejects none."""
    if not choice.given:
        return estimate(1, 1, 1)
    return rate(*tally[TRIES].tolist()) if TRIES in tally else estimate(None)
