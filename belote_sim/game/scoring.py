"""From tricks to scores, and from scores to the end of a match. Branch-free."""

from typing import NamedTuple

from belote_sim.game.rules import PackedRules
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


def score_contract(
    rules: PackedRules,
    taker: int,
    defence: int,
    taker_belote: int,
    defence_belote: int,
    taker_declared: int,
    defence_declared: int,
) -> Score:
    """The score of a deal, from each side's trick points, belote (20 or 0) and declarations."""
    # Declarations go to a team that wins every trick, and from then on count as its trick points.
    all_declared, capot = taker_declared + defence_declared, DEAL_POINTS + CAPOT_BONUS
    taker_declared = where(taker == capot, all_declared, where(defence == capot, 0, taker_declared))
    taker, defence = taker + taker_declared, defence + all_declared - taker_declared
    taker_total = taker + where(rules.belote_counts, taker_belote, 0)
    defence_total = defence + where(rules.belote_counts, defence_belote, 0)
    tie = taker_total == defence_total
    made = (taker_total > defence_total) | tie & rules.tie_is_made
    held = tie & rules.tie_is_held
    failed = no(made | held)

    keeps_belote = where(held, no(rules.tied_belote_is_held), made | rules.failed_belote_is_kept)
    taker_score = where(made, taker, 0) + where(keeps_belote, taker_belote, 0)
    forfeit = taker + where(rules.failed_belote_goes_to_defence, taker_belote, 0)
    defence_score = defence + defence_belote + where(failed, forfeit, 0)
    at_stake = taker + where(keeps_belote, 0, taker_belote)
    return Score(
        where(made, MADE, where(held, HELD, FAILED)),
        _rounded(rules, taker_score),
        _rounded(rules, defence_score),
        _rounded(rules, where(held, at_stake, 0)),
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
