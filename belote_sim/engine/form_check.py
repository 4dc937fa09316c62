"""Plays a strategy compiled, and asks the same function, as Python, about each of its decisions."""

import logging
import time
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, suppress
from dataclasses import dataclass

import numpy as np

from belote_sim.engine.block import Lane
from belote_sim.engine.compiling import reads_match_score
from belote_sim.engine.deals import Deals
from belote_sim.engine.faults import position_of
from belote_sim.engine.line_ups import LineUp
from belote_sim.engine.protocols import protocol_of
from belote_sim.engine.seats import raised
from belote_sim.engine.table import Table
from belote_sim.errors import StrategyError, quoted
from belote_sim.game import chance, starts
from belote_sim.game.deal import Deal
from belote_sim.native.reach import Reach
from belote_sim.notation.records import record_of
from belote_sim.notation.replay import make_bid, play_card
from belote_sim.notation.rules import Rules
from belote_sim.plugins.catalogue import DEFAULTS, shipped, shipped_plugin
from belote_sim.plugins.definition import Strategy
from belote_sim.plugins.dialect.sources import is_an_authors
from belote_sim.plugins.dialect.watching import OutOfTime, cut_short_at
from belote_sim.plugins.dialect.wording import USUAL_CAUSES
from belote_sim.plugins.teams import Partners, Team
from belote_sim.views.bids import Bid
from belote_sim.views.cards import Card, Suit

_BEFORE_A_RUN = {"bidder": 40, "player": 4}  # deals, for about 130 decisions
_SECONDS_BEFORE_A_RUN = 0.05

_log = logging.getLogger("belote_sim")
_found_alike: set[tuple[object, ...]] = set()  # so that a loop of short runs pays only once


@dataclass
class Comparison:
    decisions: int = 0  # in which both forms answered alike
    difference: str | None = None  # the first, for its author to read


def compare_forms(
    table: Table, rules: Rules, strategy: Strategy, deals: int, seconds: float
) -> Comparison:
    """Over the table's first deals, with the strategy in all four seats, while the time lasts."""
    found, deadline = Comparison(), 0.0
    files = Reach(strategy.definition.function).files
    with suppress(OutOfTime), np.errstate(all="ignore"):
        for number, deal, compiled in _decisions(table, rules, strategy, deals):
            deadline = deadline or time.thread_time() + seconds  # once all is compiled
            if other := _other_answer(strategy, deal, compiled, cut_short_at(deadline, files)):
                seed = table.seed
                found.difference = _account(strategy, compiled, other, deal, rules, number, seed)
                break
            found.decisions += 1
    return found


def warn_of_differences(table: Table, rules: Rules, teams: Iterable[Team]) -> None:
    """Before a run: a few deals for each compiled strategy that a user wrote."""
    strategies = (strategy for team in teams for strategy in team.strategies)
    _warn(table, rules, strategies, "This run plays the compiled form.")


def warn_before_calling(table: Table, rules: Rules, strategy: Strategy) -> None:
    """The same before a strategy is called as Python, to show what it would do in a run."""
    with suppress(StrategyError):  # one that does not compile can still be called
        _warn(table, rules, [strategy], "This answer is the Python form's.")


def _warn(table: Table, rules: Rules, strategies: Iterable[Strategy], form_in_use: str) -> None:
    for strategy in {each.definition: each for each in strategies}.values():
        definition = strategy.definition
        is_a_users = strategy.plugin is not shipped_plugin() and is_an_authors(definition.function)
        if not (definition.compiled and is_a_users):
            continue
        key = table.routine(strategy), *strategy.params.values()
        if key in _found_alike:
            continue
        with suppress(StrategyError):  # the run reports a fault itself, if it comes to that deal
            deals = _BEFORE_A_RUN[strategy.role]
            found = compare_forms(table, rules, strategy, deals, _SECONDS_BEFORE_A_RUN)
            if found.difference:
                _log.warning("Warning: %s\n%s", found.difference, form_in_use)
            else:
                _found_alike.add(key)


def _decisions(
    table: Table, rules: Rules, strategy: Strategy, count: int
) -> Iterator[tuple[int, Deal, Card | Suit | Bid]]:
    """Each deal's number, a state in which the compiled form was asked, and its answer."""
    own = Partners.both(strategy)
    usual = Partners.both(shipped("bidder", DEFAULTS["bidder"], rules.auction))
    is_a_bidder = strategy.role == "bidder"
    line_up = LineUp((own, own)) if is_a_bidder else LineUp((usual, usual), (own, own))
    # If the strategy reads the match score, each deal after the first is played at another one.
    steps = np.array([[137], [293]]) if reads_match_score(strategy) else np.zeros((2, 1), int)
    first = 0
    while first < count:  # one deal at first, since even compiled it may be slow
        numbers = np.arange(first, min(2 * first + 1, count))
        scores = steps * numbers % rules.packed.target
        deals = Deals.numbered(chance.MAIN, numbers).at_score(*scores)
        ends = np.array(table.play_out(rules, line_up, deals).flat()).T.tolist()
        for number, score, words in zip(numbers.tolist(), scores.T.tolist(), ends, strict=True):
            deal = starts.shuffled(rules.packed, table.seed, chance.MAIN, number)
            deal.match_score, end = score, Lane.from_flat(words)
            record = record_of(end, rules)
            for bid in record.bids:
                if is_a_bidder:
                    yield number, deal, protocol_of(strategy).answer.__from_words__(bid)
                make_bid(deal, bid)
            for card in record.play:
                yield number, deal, Card(card, deal.trumps)
                play_card(deal, card)
        first += len(numbers)


def _other_answer(
    strategy: Strategy, deal: Deal, compiled: Card | Suit | Bid, watch: AbstractContextManager[None]
) -> str | None:
    """What the function did as Python, unless it gave the same answer."""
    protocol = protocol_of(strategy)
    try:
        with watch:
            answer = strategy(protocol.view_of(deal, None))
    except Exception as error:
        return raised(error)
    is_the_same = isinstance(answer, protocol.answers) and answer == compiled
    return None if is_the_same else f"chose {quoted(answer)}."


def _account(
    strategy: Strategy,
    compiled: Card | Suit | Bid,
    as_python: str,
    deal: Deal,
    rules: Rules,
    number: int,
    seed: int,
) -> str:
    seat = rules.seating.names[deal.turn]
    ns, ew = deal.match_score
    score = f" The match stood at {ns} for N-S and {ew} for E-W." if ns or ew else ""
    return (
        f"The {strategy.role} {strategy} differs between its forms. Compiled, it chose {compiled}; "
        f"as Python, it {as_python}\n"
        f"This was deal {number} of seed {seed}, as {seat} in {position_of(deal)}.{score}\n"
        f"{USUAL_CAUSES}\n"
        f"The deal so far, for `Game.from_record(record, seed={seed})`:\n"
        f"{record_of(deal, rules, deal=number).to_line()}"
    )
