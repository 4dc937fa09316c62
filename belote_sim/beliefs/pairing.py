"""Candidates for Contrée, whose auctions may fit only one uniform deal in 100,000.

A seat's moves depend on its own hand alone. So each seat's hands are listed and weighed apart.
Hands of the two seats whose moves tell most are then drawn by weight, and a pair that shares no
card is a candidate. It counts for as much less as it was likelier to be drawn.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from belote_sim.beliefs.candidates import Words, candidates, fraction, ways_to_deal
from belote_sim.beliefs.history import History
from belote_sim.beliefs.pool import PRIORS, Pool, at_even_steps, certain, shared_out, total
from belote_sim.beliefs.questioning import Chances, Likelihood, draws_of
from belote_sim.game import chance
from belote_sim.native.words import as_one
from belote_sim.search.sampler import Hidden

_LEAST_SHARE = 0.02  # of the draws, for each way of explaining the deal
_MOST_ROUNDS = 200  # at the first lead, two hands share no card once in 57 times


def may_hold(hidden: Hidden) -> list[int]:
    return [hidden.left_may, hidden.partner_may, hidden.right_may]


def hand_sizes(hidden: Hidden) -> tuple[int, int, int]:
    right_size = hidden.unseen.bit_count() - hidden.left_size - hidden.partner_size
    return hidden.left_size, hidden.partner_size, right_size


def _of_one_hand(hidden: Hidden, other: int) -> Hidden:
    """Its left is that seat, and its right has all the other cards."""
    may, size = may_hold(hidden), hand_sizes(hidden)[other]
    own, rest = may[other], may[other - 1] | may[other - 2]
    return replace(
        hidden, left_may=own, right_may=rest, left_size=size, partner_size=0, own_eight=0
    )


def hands_of(history: History, other: int, count: int, stream: int) -> Pool:
    """Hands for the left, partner or the right (0 to 2), each as likely as any. The two other
    hands are not of the right sizes."""
    alone = [_of_one_hand(hidden, other) for hidden in history.hidden]
    counts, is_complete = shared_out(np.array(list(map(ways_to_deal, alone))), count, stream)
    drawn = []
    for version, hidden in enumerate(history.hidden):
        own, _, rest = candidates(
            alone[version], counts[version], chance.stream_draw(stream, version)
        )
        of_the_next = rest & may_hold(hidden)[other - 2]
        drawn.append(np.roll([own, of_the_next, rest ^ of_the_next], other, axis=0))
    return Pool.unread(drawn, is_complete)


def _likings(lists: Sequence[Pool]) -> list[Chances]:
    """How likely each listed hand is to be drawn, at most 1. Each way of explaining the deal gets
    about the share of the draws that it has of the weight."""
    sums = np.array([[total(part) for part in each.explanations] for each in lists])
    shares = PRIORS * sums[0] * sums[1] * sums[2]
    shares = _LEAST_SHARE + shares / total(shares)
    likings = []
    for each, own_sums in zip(lists, sums, strict=True):
        parts = zip(each.explanations, shares, own_sums, strict=True)
        liking = np.zeros(len(each.versions))
        for part, share, whole in parts:
            liking += part * (share / whole) if whole else 0
        likings.append(liking / liking.max())
    return likings


def paired(history: History, lists: Sequence[Pool], count: int, stream: int) -> Pool:
    """About `count` candidates, from the `hands_of` each seat with its moves read."""
    likings = _likings(lists)
    first, second, third = sorted(range(3), key=lambda at: total(likings[at]) / len(likings[at]))
    ones, twos = (
        at_even_steps(likings[at], count, fraction(stream, -1 - at)) for at in (first, second)
    )
    # A hand is paired only within its version, and a list has the versions in order.
    sizes = np.bincount(lists[second].versions[twos], minlength=len(history.hidden))
    ones = ones[sizes[lists[first].versions[ones]] > 0]
    versions, starts = lists[first].versions[ones], sizes.cumsum() - sizes
    start, size = starts[versions], as_one(sizes[versions])
    one, two = lists[first].hands[first, ones], lists[second].hands[second, twos]
    unseen, may = (
        np.array(words)[versions]
        for words in zip(*((h.unseen, may_hold(h)[third]) for h in history.hidden), strict=True)
    )
    needed = unseen & ~(one | may)  # since the third seat cannot have them

    pairs: list[Words] = []
    while len(pairs) < _MOST_ROUNDS and sum(each.shape[1] for each in pairs) < count:
        draws = draws_of(chance.stream_draw(stream, len(pairs)), len(one))
        drawn = start + np.asarray(chance.below(draws, size))
        kept = np.flatnonzero(two[drawn] & (one | needed) == needed)
        pairs.append(np.array([kept, drawn[kept]]))
    at_one, at_two = np.hstack(pairs)

    hands = np.empty((3, len(at_one)), np.int64)
    hands[first], hands[second] = one[at_one], two[at_two]
    hands[third] = unseen[at_one] ^ hands[first] ^ hands[second]
    versions, liked = versions[at_one], likings[first][ones[at_one]] * likings[second][twos[at_two]]
    kept = np.flatnonzero(_declare_as_shown(history, versions, hands))
    weights = (sizes[versions] / sizes.max() / liked)[kept]
    cards, calls = Likelihood(weights, weights, []), certain(len(kept))
    return Pool(versions[kept], hands[:, kept], cards, calls, is_complete=False, lists=lists)


def _declare_as_shown(history: History, versions: Words, hands: Words) -> Words:
    fits = np.ones(len(versions), np.int64)
    for version, hidden in enumerate(history.hidden):
        if hidden.own_eight:
            left, partner = map(as_one, hands[:2, versions == version])
            fits[versions == version] = hidden.declares_as_shown(left, partner)
    return fits
