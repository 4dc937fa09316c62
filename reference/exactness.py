"""Counts the deals on which the solver differs from brute force, or from colver."""

import belote_sim
from belote_sim.fields import JsonObject
from reference.brute_force import best_ends
from reference.dealing import records
from reference.peers import COLVER_CARDS, COLVER_RULES, colver_deal

PLAY_OPTIONS = [
    "classic",
    "casual",
    *(f"classic:must_{duty}=false" for duty in ("ruff", "overtrump", "undertrump")),
    "classic:rise_over_partner=false",
    "classic:must_overtrump=false,must_undertrump=false",
]


def endings(rules: str, count: int) -> list[JsonObject]:
    """Deals cut anywhere in the last four tricks. Up to half are heading for a capot."""
    played = records("always+random", "always+random", rules=rules, deals=count)
    played += records("points+greedy", "points+greedy", rules=rules, deals=12 * count)
    played = [record for record in played if record["play"]]
    capots = [record for record in played if max(record["score"].values()) > 200]
    chosen = [*capots[: count // 2], *played][:count]
    return [r | {"play": " ".join(r["play"].split()[: 16 + n % 15])} for n, r in enumerate(chosen)]


def against_brute_force(rules: str, count: int) -> int:
    """How many endings differ, for any card or for the value alone."""
    cut = endings(rules, count)
    solved = zip(cut, belote_sim.solve(cut, all_cards=True), belote_sim.solve(cut), strict=True)
    return sum(
        by_card.cards != best_ends(record) or by_card.points != alone.points
        for record, by_card, alone in solved
    )


def full_deals(count: int) -> list[JsonObject]:
    """`always` takes whatever it holds, so these are random deals with random trumps."""
    return [r | {"play": ""} for r in records("always", "always", rules=COLVER_RULES, deals=count)]


def against_colver(count: int) -> int:
    deals, wrong = full_deals(count), 0
    for record, ours in zip(deals, belote_sim.solve(deals, all_cards=True), strict=True):
        scores = colver_deal(record).solve_scores()["scores"]
        theirs = {COLVER_CARDS[card]: points for card, points in scores}
        wrong += theirs != {card: points.NS for card, points in ours.cards.items()}
    return wrong
