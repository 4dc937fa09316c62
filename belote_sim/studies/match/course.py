"""How the deals of some matches went. A deal may depend on the last, so the match is the sample."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from belote_sim.engine.block import Lane
from belote_sim.engine.keys import PLAY
from belote_sim.engine.matches import Matches
from belote_sim.fields import Named
from belote_sim.game import bits, scoring
from belote_sim.native.words import count_bits
from belote_sim.notation.rules import Rules
from belote_sim.stats.samples import Paired, rate
from belote_sim.studies.match.result import Course

SURPRISING_DEALS = 2  # more or fewer in a match
_OF_DEALS = ("deals", "passed", "taken", "failed", "capots", "hands", "void")
_COUNTED = (*_OF_DEALS, "won", "matches")
_RATIOS = {
    "win_rate": ("won", "matches"),
    "deals_per_match": ("deals", "matches"),
    "passed_rate": ("passed", "deals"),
    "failed_rate": ("failed", "taken"),
    "capot_rate": ("capots", "taken"),
    "void_rate": ("void", "hands"),
}


def matches_of(deals: Lane) -> NDArray[np.int64]:
    """The number of the match that each deal is of."""
    return np.asarray(deals.number[0] | deals.number[1] << 32)


def counts_by_match(played: Matches) -> NDArray[np.int64]:
    """A row for each thing counted. The history has every match's first deal, then the second
    ones, and so on."""
    matches = matches_of(played.history[0])
    counts = np.zeros((len(_OF_DEALS), len(matches)), np.int64)
    for deals in played.history:
        counts[:, np.searchsorted(matches, matches_of(deals))] += _counts(deals)
    return np.vstack([counts, played.ns > played.ew, np.ones_like(matches)])


def _counts(deals: Lane) -> NDArray[np.int64]:
    taken = np.asarray(deals.outcome != scoring.PASSED)
    suits_held = [count_bits(bits.suits_of(deals.dealt_to(seat)) & bits.ACES) for seat in range(4)]
    counts = {
        "deals": np.ones_like(taken),
        "passed": ~taken,
        "taken": taken,
        "failed": deals.outcome == scoring.FAILED,
        "capots": PLAY.field(np.asarray(deals.play_key), "capot") != 0,
        "hands": 4 * taken,
        "void": np.sum(np.array(suits_held) < 4, axis=0) * taken,
    }
    return np.array([counts[name] for name in _OF_DEALS], np.int64)


def courses(products: NDArray[np.int64], all_rules: list[Rules]) -> list[Course]:
    """From the `Paired` tally of the counts under each of the rules in turn."""
    paired, found = Paired(products, surprise=1), []
    for index, rules in enumerate(all_rules):
        ratios = {name: _places(index, *ratio) for name, ratio in _RATIOS.items()}
        won, matches = (paired.of(place).total for place in ratios["win_rate"])
        lengths = replace(paired.of(ratios["deals_per_match"][0]), surprise=SURPRISING_DEALS)
        course = Course(
            rules=str(rules),
            rule_options=Named(rules.in_force),
            win_rate=rate(won, matches),
            deals_per_match=lengths.estimate(),
            passed_rate=paired.share(*ratios["passed_rate"]),
            failed_rate=paired.share(*ratios["failed_rate"]),
            capot_rate=paired.share(*ratios["capot_rate"]),
            void_rate=paired.share(*ratios["void_rate"]),
        )
        if index:
            course["changes"] = Named(
                {
                    name: paired.gap_of_ratios(ratios[name], _places(0, *ratio))
                    for name, ratio in _RATIOS.items()
                }
            )
        found.append(course)
    return found


def _places(index: int, part: str, whole: str) -> tuple[int, int]:
    first = index * len(_COUNTED)
    return first + _COUNTED.index(part), first + _COUNTED.index(whole)
