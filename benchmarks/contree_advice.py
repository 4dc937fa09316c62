"""`advise` in Contrée: how long it takes, and whether it holds when `search` plays the cards."""

from collections.abc import Iterator
from functools import partial
from itertools import count, islice

import numpy as np

import belote_sim
from belote_sim import AdviseResult, Game, bidders
from belote_sim.engine.keys import margins
from belote_sim.engine.table import LineUp, Table
from belote_sim.game.contree import CONTREE
from belote_sim.notation.bidding import auction_position
from belote_sim.notation.calls import parse_calls
from belote_sim.notation.rules import parse_rules
from belote_sim.plugins.catalogue import Catalogue
from belote_sim.runs.checkpoint import Checkpoint
from belote_sim.runs.pools import open_pool
from belote_sim.runs.session import DEALS, Session
from belote_sim.studies.shared.advice.fitting_hands import fitting_deals
from belote_sim.studies.shared.duels.mirrored import Duel
from benchmarks.measuring import in_turn, line, mean_of

SEED, RULES, CLOSE = 812, parse_rules("contree"), 15
HAND = "JS 9S 7H AS TH 8C AD KD"


def waiting_times() -> None:
    team = "expert+learned"
    simulate = partial(belote_sim.simulate, team, team, rules="contree", deals="120k", seed=1)
    for bids in ("", "80H pass", "80H pass 110H", "80H 100S 110H 120S 130H pass pass"):
        advise = partial(belote_sim.advise, HAND, bids=bids, rules="contree", seed=1)
        took, _, ratio = in_turn(advise, simulate, 3)
        line(f"advise after [{bids}]", f"{took:.1f} s, {ratio:.1f}× a simulate")


def close_hands() -> Iterator[AdviseResult]:
    """Turns of `expert`'s auctions, one a deal, at which the two best calls are close."""
    for number in count():
        game = Game.deal(SEED, number, "contree")
        for _ in range(number % 4):
            game = game.after(bidders.contree_expert(game.auction_view()))
        if game.is_bidding and len(game.legal) > 1:
            hand, bids = " ".join(map(str, game.auction_view().hand)), game.record()["bids"]
            advice = belote_sim.advise(hand, bids=bids, rules="contree", seed=SEED, no_levels=True)
            if (advice.lead.value or 0) < CLOSE:
                yield advice


def shifts_by_search(advice: AdviseResult, deals: int) -> list[float]:
    """On each deal, the best call's lead when `search` plays, less that when `learned` does."""
    catalogue = Catalogue().under(CONTREE)
    teams = [catalogue.team(f"expert+{player}") for player in ("learned", "search")]
    table, deal = Table(SEED + 1, teams), auction_position(RULES, advice.hand, advice.calls)
    with open_pool(teams, 1, None, []) as pool:
        session = Session(table, pool, Checkpoint(), 0, lambda *_: None, lambda _: None)
        fitting = fitting_deals(session, DEALS, deal, Duel(teams[0], teams[0], RULES))
    dealt = fitting.among(table, np.arange(3_000_000))
    dealt = dealt.only(np.arange(min(deals, len(dealt))))
    best, second = (
        dealt.after_calls(deal, parse_calls(call, CONTREE)[0])
        for call in (advice.best, advice.runner_up)
    )
    learned, search = (
        margins(table.play(RULES, [LineUp.of(team, team)], best, ["score_key"])[0, 0])
        - margins(table.play(RULES, [LineUp.of(team, team)], second, ["score_key"])[0, 0])
        for team in teams
    )
    return list(map(float, search - learned))


def with_search(hands: int = 40, deals: int = 150) -> None:
    pooled, outside, reversed_ = [], 0, 0
    for advice in islice(close_hands(), hands):
        shifts, lead = shifts_by_search(advice, deals), advice.lead
        shift, error = np.mean(shifts), 1.96 * np.std(shifts, ddof=1) / len(shifts) ** 0.5
        outside += abs(shift) - error > (lead.high or 0) - (lead.value or 0)
        reversed_ += (lead.high or 0) + shift + error < 0
        pooled += shifts
        line(f"{advice.hand} after {advice.calls}", f"lead {lead}, moved by {mean_of(shifts)}")
    line("what search adds to the best call's lead", mean_of(pooled))
    line(f"of {hands} close hands", f"{outside} surely leave their interval, {reversed_} reverse")


def main() -> None:
    waiting_times()
    with_search()
