"""The solver against colver's on the same random full deals, and the players that cost time."""

from collections.abc import Callable
from functools import partial

import belote_sim
from belote_sim.fields import JsonObject
from benchmarks.measuring import in_turn, line, seconds
from reference import referee
from reference.exactness import full_deals
from reference.peers import colver_deal

DEALS = 120


def in_every_suit(record: JsonObject) -> list[JsonObject]:
    taker, _, hands = referee.contract(record)
    contract = {"rules": record["rules"], "dealer": record["dealer"], "taker": taker}
    return [contract | {"trumps": suit, "hands": hands} for suit in "SHDC"]


def main() -> None:
    solve = partial(belote_sim.solve, workers=1)
    positions, times = full_deals(DEALS), [0.0] * 4
    solve(positions[0])
    for record in positions:  # deal by deal, so that both meet the same drift
        game = colver_deal(record)
        works = [game.solve_all_suits, partial(solve, in_every_suit(record))]
        works += [game.solve_scores, partial(solve, record, all_cards=True)]
        times = [total + seconds(work) for total, work in zip(times, works, strict=True)]
    for what, (theirs, ours), count in (
        ("the value alone", times[:2], 4),
        ("all cards", times[2:], 1),
    ):
        each = 1000 / (count * DEALS)
        both = f"{ours * each:.1f} ms against {theirs * each:.0f} ms"
        line(what, f"{theirs / ours:.1f}× colver ({both})")

    def simulate(team: str, deals: int) -> Callable[[], object]:
        return partial(belote_sim.simulate, team, team, deals=deals, seed=1, workers=1)

    for team, deals in (
        ("tuned", 2_000_000),
        ("expert", 2_000_000),
        ("learned", 100_000),
        ("search", 100),
        ("oracle", 100),
    ):
        _, took, ratio = in_turn(simulate("points", 2_000_000), simulate(team, deals), 3)
        share = ratio * deals / 2_000_000
        figure = f"{deals / took:,.0f} deals/s, {share:.2g}× the default teams"
        line(f"{team} on both sides", figure)
