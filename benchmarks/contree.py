"""Contrée's `expert`: against colver's bidders, beside `folk`, what its bids hold, and its speed.

Every figure is of mirrored deals, on a seed that no training used.
"""

import tempfile
import time
from pathlib import Path

import colver
import numpy as np

import belote_sim
from belote_sim import AuctionView, Bid, Card, Game, bidder, bidders, players
from belote_sim.stats.estimate import margin
from benchmarks.measuring import in_turn, line, mean_of
from reference import referee
from reference.peers import COLVER_CALLS, COLVER_CARDS, COLVER_CONTREE, colver_auction
from training.contree.model import Model
from training.contree.recipe import Recipe, outcomes_in, train_stage

SEED = 811
_SPEC = """
[bid]
strategy = "{}"
[play]
method = "{}"
parallel = false
{}
[worlds]
source = "uniform"
"""
_CALLS = [Bid.parse(call) for call in COLVER_CALLS]


def _agents(
    bidding: str, play: str = "heuristic", more: str = "", seed: int = 0
) -> list[colver.Agent]:
    return [
        colver.Agent(_SPEC.format(bidding, play, more), seat, 4 * seed + seat) for seat in range(4)
    ]


_BIDDERS = {name: _agents(name) for name in ("improved", "improved_v2", "maxi", "smart")}


@bidder(auction="contree", compile=False)
def colvers(view: AuctionView, name: str = "improved") -> Bid:
    """It reads only its own hand and the calls, so the other cards may lie anywhere."""
    hands = [[referee.PACK[card.index] for card in view.hand]]
    hands += [[referee.PACK[card.index] for card in view.unseen][at::3] for at in range(3)]
    by_seat = {referee.SEATS[(view.seat + step) & 3]: hand for step, hand in enumerate(hands)}
    game = colver_auction(referee.SEATS[view.dealer], by_seat)
    for call in view.calls:
        game.step(COLVER_CALLS.index(call))
    return _CALLS[_BIDDERS[name][view.seat].action(game)]


def against_colvers_bidders(deals: int = 20_000) -> None:
    for name in _BIDDERS:
        theirs = colvers.using(name=name), players.learned
        result = belote_sim.compare(
            "expert+learned", theirs, rules=COLVER_CONTREE, deals=deals, seed=SEED, top=0, workers=1
        )
        line(f"expert against colver's {name}", margin(result.margin))


def _against_ismcts(number: int, our_team: int, seconds: list[float]) -> int:
    """Our margin on one deal. The thinking time of each side is added to `seconds`."""
    game = Game.deal(SEED, number, COLVER_CONTREE)
    record = game.record()
    theirs = colver_auction(record["dealer"], {s: h.split() for s, h in record["hands"].items()})
    agents = _agents("improved", "ismcts", "time_ms = 10\n", number)[1 - our_team :: 2]
    for agent in agents:
        agent.init_deal(theirs)
    while not game.is_over:
        began, is_theirs = time.process_time(), game.to_move & 1 != our_team
        if is_theirs:
            action = agents[game.to_move >> 1].action(theirs)
        elif game.is_bidding:
            action = COLVER_CALLS.index(str(bidders.contree_expert(game.auction_view())))
        else:
            action = COLVER_CARDS.index(referee.PACK[players.learned(game.play_view()).index])
        seconds[is_theirs] += time.process_time() - began
        game = game.after(_CALLS[action] if game.is_bidding else Card.parse(COLVER_CARDS[action]))
        for agent in agents:
            agent.observe(theirs, action)
        theirs.step(action)
    return game.score[our_team] - game.score[1 - our_team]


def against_colvers_team(deals: int = 300) -> None:
    seconds = [0.0, 0.0]
    pairs = [sum(_against_ismcts(n, team, seconds) for team in (0, 1)) / 2 for n in range(deals)]
    times = " ms against ".join(f"{1000 * total / (2 * deals):.0f}" for total in seconds)
    line("expert+learned against improved with ismcts", f"{mean_of(pairs)}, {times} ms a deal")


def beside_folk(deals: int = 50_000) -> None:
    for opponents in ("folk+learned", "points+learned", "expert+learned"):
        result = belote_sim.compare(
            "expert+learned with folk+learned",
            "folk+learned",
            against=opponents,
            rules="contree",
            deals=deals,
            seed=SEED,
            top=0,
        )
        line(f"expert with folk, over two folk, against {opponents}", margin(result.margin))


def what_its_calls_hold(deals: int = 50_000) -> None:
    """For the manual's table: openings, and first raises of an opening that nobody overcalled."""
    team = "expert+learned"
    found = belote_sim.decisions(team, team, role="bidder", rules="contree", deals=deals, seed=SEED)
    batch, (suit, rung) = found.batch, np.divmod(found.choice - 3, 10)
    by_suit = batch.hand.reshape(-1, 4, 8)
    trumps = by_suit[np.arange(len(batch)), suit]
    side_aces = by_suit[:, :, 7].sum(axis=1) - trumps[:, 7]
    bids, (their_suit, their_rung) = found.choice > 2, np.divmod(batch.standing - 3, 10)
    answers = (batch.first_bid_of(batch.partner) == batch.standing) & (batch.standing > 0)
    raises = bids & answers & (suit == their_suit) & (batch.first_bid_of(batch.seat) == 0)
    kinds = {
        f"opens {80 + 10 * at}": bids & (batch.standing == 0) & (rung == at) for at in range(6)
    }
    kinds |= {f"raises by {10 * by}": raises & (rung - their_rung == by) for by in (1, 2, 3)}
    for kind, chosen in kinds.items():
        if chosen.any():
            line(
                f"{kind}, {chosen.sum() / deals:.1%} of deals",
                f"{trumps[chosen].sum(axis=1).mean():.1f} trumps, "
                f"jack {trumps[chosen, 4].mean():.0%}, "
                f"nine {trumps[chosen, 2].mean():.0%}, {side_aces[chosen].mean():.1f} side aces",
            )
    for kind, chosen in (("double", found.choice == 1), ("redouble", found.choice == 2)):
        line(f"deals with a {kind}", f"{chosen.sum() / deals:.2%}")
    line("deals with a capot bid", f"{(bids & (rung == 9)).sum() / deals:.2%}")


def speed(deals: int = 200_000) -> None:
    def play(rules: str) -> object:
        team = "expert+learned"
        return belote_sim.simulate(team, team, rules=rules, deals=deals, seed=SEED, workers=1)

    _, seconds, ratio = in_turn(lambda: play("classic"), lambda: play("contree"), rounds=5)
    line(
        "expert+learned in Contrée",
        f"{deals / seconds:,.0f} a second, {ratio:.2f}× its face-up rate",
    )


def best_reply(stages: int = 8) -> None:
    """A copy of `expert` is trained on against it, and then measured with the cards played."""
    recipe = Recipe(seed=SEED, deals=300_000, stages=stages, rate=0.0005)
    model = Model.trained(np.array(bidders.contree_expert.definition.arrays["weights"], np.int32))
    with tempfile.TemporaryDirectory() as folder:
        outcomes, *strong = outcomes_in(Path(folder), recipe)
    for stage in range(1, stages + 1):
        train_stage(model, outcomes, strong, recipe, stage, rival=bidders.contree_expert)
    reply = recipe.learner(model), players.learned
    result = belote_sim.compare(reply, "expert+learned", rules="contree", deals="200k", seed=SEED)
    line("a best reply to expert", margin(result.margin))


def main() -> None:
    against_colvers_bidders()
    against_colvers_team()
    beside_folk()
    what_its_calls_hold()
    speed()
    best_reply()
