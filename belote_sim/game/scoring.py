"""From tricks to scores, and from scores to the end of a match. Branch-free."""

from typing import NamedTuple

from belote_sim.game.contract import CAPOT, Contract
from belote_sim.game.rules import PackedRules
from belote_sim.native.conditions import settled
from belote_sim.native.words import no, where

PASSED, MADE, FAILED, HELD = range(4)
OUTCOMES = ("passed", "made", "failed", "held")

TRICKS = 8
LAST_TRICK = 10
DEAL_POINTS = 162
CAPOT_BONUS = 90
BELOTE = 20


class Score(NamedTuple):
    outcome: int
    taker: int
    defence: int
    held: int


def with_capot(points: int, tricks: int) -> int:
    """A team's trick points, from its cards and last trick, and the number of its tricks."""
    return points + where(tricks == TRICKS, CAPOT_BONUS, 0)


class Winnings(NamedTuple):
    """What a team has at the end of the play. Its belote is 20 for each."""

    points: int
    belote: int
    declared: int

    def total(self, rules: PackedRules) -> int:
        """What counts towards the contract."""
        return self.points + self.declared + where(rules.belote_counts, self.belote, 0)

    @property
    def is_a_capot(self) -> bool:
        return self.points == DEAL_POINTS + CAPOT_BONUS


def score_contract(
    rules: PackedRules, contract: Contract, taker: Winnings, defence: Winnings
) -> Score:
    # Declarations go to a team that wins every trick.
    all_declared = taker.declared + defence.declared
    own = where(taker.is_a_capot, all_declared, where(defence.is_a_capot, 0, taker.declared))
    taker, defence = taker._replace(declared=own), defence._replace(declared=all_declared - own)

    outcome, *scores = _score_take(rules, taker, defence)
    if settled(has_level := contract.level != 0) is not False:
        both = zip(_score_bid(rules, contract, taker, defence), (outcome, *scores), strict=True)
        outcome, *scores = (where(has_level, *pair) for pair in both)
    return Score(outcome, *(_rounded(rules, score) for score in scores))


def _score_take(rules: PackedRules, taker: Winnings, defence: Winnings) -> Score:
    """A contract without a level: the taker must beat the defence."""
    tie = taker.total(rules) == defence.total(rules)
    made = (taker.total(rules) > defence.total(rules)) | tie & rules.tie_is_made
    held = tie & rules.tie_is_held
    failed = no(made | held)

    won = taker.points + taker.declared
    keeps_belote = where(held, no(rules.tied_belote_is_held), made | rules.failed_belote_is_kept)
    forfeit = won + where(rules.failed_belote_goes_to_defence, taker.belote, 0)
    return Score(
        where(made, MADE, where(held, HELD, FAILED)),
        where(made, won, 0) + where(keeps_belote, taker.belote, 0),
        sum(defence) + where(failed, forfeit, 0),
        where(held, won + where(keeps_belote, 0, taker.belote), 0),
    )


def _score_bid(rules: PackedRules, contract: Contract, taker: Winnings, defence: Winnings) -> Score:
    """A contract with a level. The *winner* is the taker if it is made, and else the defence."""
    bid_capot, total = contract.level == CAPOT, taker.total(rules)
    reached = (total >= contract.level) & (no(rules.beat_defence) | (total > defence.total(rules)))
    made = where(bid_capot, taker.is_a_capot, reached)
    value = where(bid_capot, rules.capot_bid, contract.level)
    times = where(contract.doubling == 2, rules.redouble, contract.doubling + 1)

    winners_belote = where(made, taker.belote, defence.belote)
    losers_belote = taker.belote + defence.belote - winners_belote
    bonuses = taker.declared + defence.declared + winners_belote
    bonuses = bonuses + where(rules.failed_belote_goes_to_defence, losers_belote, 0)
    stake = where(
        rules.only_the_bid_is_doubled,
        rules.base + value * times + where(taker.is_a_capot, CAPOT_BONUS, 0),
        (rules.base + value) * times,
    )
    is_flat = bid_capot & (rules.capot_bid == 500)
    each_keeps_its_own = made & (contract.doubling == 0) & no(is_flat)
    winner = where(
        each_keeps_its_own, value + sum(taker), where(is_flat, value * times, stake) + bonuses
    )
    loser = where(
        each_keeps_its_own, sum(defence), where(rules.failed_belote_is_kept, losers_belote, 0)
    )

    winner = where(rules.only_the_bid_scores, value * times, winner)
    loser = where(rules.only_the_bid_scores, 0, loser)
    return Score(
        where(made, MADE, FAILED), where(made, winner, loser), where(made, loser, winner), 0
    )


def _rounded(rules: PackedRules, score: int) -> int:
    return where(rules.rounding == 10, (score + 5) // 10 * 10, score)


class Standing(NamedTuple):
    """A match between two deals."""

    ns: int
    ew: int
    held: int
    both_reached: bool
    played: int = 0  # the deals that were not passed


def after_deal(
    rules: PackedRules, before: Standing, outcome: int, taker: int, ns: int, ew: int, held: int
) -> tuple[Standing, bool]:
    """The standing after a deal with this outcome and these scores, and whether the match ends."""
    decided = (outcome == MADE) | (outcome == FAILED)
    ns_wins_deal = (outcome == MADE) == (taker & 1 == 0)
    paid = where(decided, before.held, 0)
    ns = before.ns + ns + where(ns_wins_deal, paid, 0)
    ew = before.ew + ew + where(ns_wins_deal, 0, paid)
    was_played = outcome != PASSED
    played = before.played + was_played
    over = was_played & match_ends(rules, ns, ew, before.both_reached, played)
    both = (ns >= rules.target) & (ew >= rules.target)
    return Standing(ns, ew, before.held - paid + held, both, played), over


def match_ends(
    rules: PackedRules, ns: int, ew: int, both_had_reached: bool, played: int = 0
) -> bool:
    """Whether a deal that was played out, and left these totals, ends the match."""
    ns_reaches, ew_reaches = ns >= rules.target, ew >= rules.target
    one_more = ns_reaches & ew_reaches & rules.extra_deal & no(both_had_reached)
    by_target = (ns_reaches | ew_reaches) & no(one_more)
    return where(rules.length, played >= rules.length, by_target) & (ns != ew)
