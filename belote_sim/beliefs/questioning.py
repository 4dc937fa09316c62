"""How likely one seat's calls and cards were with each of many hands: its strategies are asked.

Each likelihood comes twice: for a seat that does just as its strategies do, and for one that only
resembles them, as a person would.
"""

from collections.abc import Callable
from itertools import combinations
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from belote_sim.beliefs import calling
from belote_sim.beliefs.candidates import Words
from belote_sim.beliefs.habit import HabitFacts, chance_by_habit
from belote_sim.beliefs.history import NO_MOVE, Move, Moves
from belote_sim.game import bits, chance, denominations, pack, tricks
from belote_sim.game.auctions import auction_of
from belote_sim.game.calls import index_of
from belote_sim.game.deal import Deal, belotes_in
from belote_sim.game.equals import equal_to
from belote_sim.native.words import as_one, count_bits, lowest_bit
from belote_sim.plugins.definition import Strategy
from belote_sim.views.auction import auction_view

Chances = NDArray[np.float64]

# A seat that only resembles its strategies: the shares of its cards that it plays by habit and as
# if at random, and the weight of a call that its bidder would not make.
_BY_HABIT, _AT_RANDOM, _ODD_CALL = 0.6, 0.2, 0.08
# In Contrée: what a call's weight in `calling` counts for, and its bidder's agreement. Over all the
# calls of a turn they add up to about 1.
_BY_LIKING, _BY_ITS_BIDDER = 0.3, 0.15
_PROBES, _REPEATS = 64, 16  # questions that are put twice; and if any answer differs, so often all


class Ask(Protocol):
    def __call__(self, strategy: Strategy, deals: Deal, count: int, /) -> Words:
        """What a strategy does next in each of `count` deals, whose words are arrays."""


class Likelihood(NamedTuple):
    """By hand. `never` are the moves that the strategy made with none of them."""

    exact: Chances
    loose: Chances
    never: list[Move]


def draws_of(stream: int, count: int) -> int:
    return chance.stream_draw(stream, as_one(np.arange(count)))


def _agreement(
    ask: Ask,
    strategy: Strategy,
    deals_at: Callable[[Words], Deal],
    accepted: Callable[[Words, Words], NDArray[np.bool_]],
    count: int,
    stream: int,
) -> Chances:
    """How often the strategy's answer to each question is accepted. Most draw no lots, so all the
    questions are repeated only if a few show that it matters."""

    def answers(questions: Words, salt: int) -> Words:
        deals = deals_at(questions)
        deals.streams = [draws_of(chance.stream_draw(stream, salt), len(questions))] * 4
        return ask(strategy, deals, len(questions))

    if not count:
        return np.ones(0)
    every, probes = np.arange(count), np.arange(_PROBES) * count // _PROBES
    first = answers(np.r_[every, probes], 0)
    given = [first[:count]]
    if (first[count:] != first[probes]).any():
        given += [answers(every, salt) for salt in range(1, _REPEATS)]
    return np.mean([accepted(every, each) for each in given], axis=0)


def _never(moves: Moves, rows: Words, agreed: Chances) -> list[Move]:
    """A move that is not the same in all versions is not named."""
    was_made = rows != NO_MOVE
    unexplained = was_made.all(axis=0) & ~(agreed > 0).any(axis=0)
    same = (moves.words[rows] == moves.words[rows[0]]).all(axis=0)
    return [moves.all[row] for row in rows[0, unexplained & same]]


def of_cards(
    ask: Ask, player: Strategy, moves: Moves, versions: Words, dealt: Words, stream: int
) -> Likelihood:
    """`dealt` has the eight cards of each of the four seats. Of equal cards, any is as likely."""
    rows = moves.rows[versions]
    hand_at, row_at = np.arange(len(rows)).repeat(rows.shape[1]), rows.ravel()
    then = moves.before(row_at)
    hands = dealt[then.turn, hand_at] & ~then.played
    legal = tricks.legal_cards(hands, then.duties())
    rivals = bits.PACK & ~(hands | then.played) | then.best
    equal = legal & equal_to(moves.words[row_at], rivals, then.trumps)
    choices = np.flatnonzero(legal != equal)

    def deals_at(questions: Words) -> Deal:
        at = choices[questions]
        deals = moves.before(row_at[at])
        deals.owners = pack.planes_of(list(dealt[:, hand_at[at]]), 2)
        deals.legal = as_one(np.asarray(legal)[at])
        deals.belotes = belotes_in(deals.owners, deals.trumps)
        return deals

    def is_equal(questions: Words, answers: Words) -> NDArray[np.bool_]:
        return np.asarray(answers & np.asarray(equal)[choices[questions]] != 0)

    agreed = np.ones(len(row_at))
    agreed[choices] = _agreement(ask, player, deals_at, is_equal, len(choices), stream)
    by_habit = _BY_HABIT * _by_habit(then, legal, equal) / count_bits(equal)
    otherwise = by_habit + _AT_RANDOM / count_bits(legal)
    exact = (agreed / count_bits(equal)).reshape(rows.shape)
    loose = (1 - _BY_HABIT - _AT_RANDOM) * exact + np.reshape(otherwise, rows.shape)
    return Likelihood(_product(exact), _product(loose), _never(moves, rows, exact))


def _by_habit(then: Deal, legal: int, equal: int) -> float:
    """That it plays one of the `equal` cards."""
    winners, trumps = legal & then.beating, denominations.ranked_as_trumps(then.trumps)
    ends = [end(cards, trumps) for cards in (legal, winners) for end in (bits.lowest, bits.highest)]
    partner_is_winning = (then.trick_size != 0) & (then.winner == then.turn ^ 2)
    return chance_by_habit(
        HabitFacts(partner_is_winning, winners != 0, *(equal & end != 0 for end in ends))
    )


def _product(chances: Chances) -> Chances:
    """Along each line, in a fixed order, so that every machine rounds alike."""
    product = np.ones(len(chances))
    for column in chances.T:
        product *= column
    return product


def _first_cards(held: Words, size: int, most: int, stream: int) -> Words:
    """For each hand, a line of the sets of `size` cards that it may have bid on: all of them, or
    else `most` that are drawn at random."""
    cards, rest = [], as_one(held)
    for _ in range(int(held[0]).bit_count()):
        cards.append(lowest_bit(rest))
        rest = rest ^ cards[-1]
    later = np.array(list(combinations(range(len(cards)), len(cards) - size)), np.intp)
    chosen = np.arange(len(later))[None, :]
    if most < len(later):
        chosen = np.reshape(
            chance.below(draws_of(stream, len(held) * most), len(later)), (-1, most)
        )
    first, by_place, lines = held[:, None], np.array(cards), np.arange(len(held))[:, None]
    for places in later.T:
        first = first ^ by_place[places[chosen], lines]
    return first


def _loosely(agreed: Chances, moves: Moves, held: Words) -> Chances:
    """The chance of each call for a seat that only resembles its bidder. Contrée has many calls,
    and an odd one still tells much of the hand."""
    if not moves.all[0].before.rules.is_contree:
        return _ODD_CALL + (1 - _ODD_CALL) * agreed
    liked, hands = np.empty(agreed.shape[::-1]), held.astype(np.uint32)
    for weights, move in zip(liked, moves.all, strict=False):  # each version has the same calls
        then, index = auction_view(move.before), index_of(move.word)
        calling.weigh_call(weights, then, index, hands, calling.new_values())
    return _BY_LIKING * liked.T + _BY_ITS_BIDDER * agreed


def of_calls(
    ask: Ask, bidder: Strategy, moves: Moves, versions: Words, held: Words, tries: int, stream: int
) -> Likelihood:
    """`held` are the seat's cards but for one that was face up. Which of them it had while it bid
    is not known, so up to `tries` sets are tried."""
    spoken, example = moves.rows[versions], moves.all[0].before
    size = auction_of(example.rules).first_cards
    firsts = _first_cards(held, size, tries, chance.stream_draw(stream, -1))
    rows = spoken.repeat(firsts.shape[1], axis=0)
    first_at, turn_at = (rows != NO_MOVE).nonzero()
    row_at, own = rows[first_at, turn_at], example.position_of(example.turn)

    def deals_at(questions: Words) -> Deal:
        deals, first = moves.before(row_at[questions]), firsts.ravel()[first_at[questions]]
        places = [first if position == own else 0 for position in range(4)]
        deals.pack = pack.planes_of([*places, deals.face_up, bits.PACK ^ first ^ deals.face_up], 4)
        return deals

    def is_the_call(questions: Words, answers: Words) -> NDArray[np.bool_]:
        return np.asarray(answers == moves.words[row_at[questions]])

    agreed = np.ones(rows.shape)
    agreed[first_at, turn_at] = _agreement(ask, bidder, deals_at, is_the_call, len(row_at), stream)
    exact, loose = (
        _product(each).reshape(firsts.shape).cumsum(axis=1)[:, -1] / firsts.shape[1]
        for each in (agreed, _loosely(agreed, moves, held))
    )
    return Likelihood(exact, loose, _never(moves, rows, agreed))
