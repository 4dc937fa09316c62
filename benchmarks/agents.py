"""Our players against colver's agents, by trick points, on mirrored deals with the contract fixed.

`python -m benchmarks.agents` takes half an hour. With `rule`, it plays only the quick opponent.
"""

import sys
import time
from collections.abc import Sequence

import colver
import numpy as np

from belote_sim import Strategy
from belote_sim.fields import JsonObject
from belote_sim.game import starts
from belote_sim.game.scoring import DEAL_POINTS
from belote_sim.notation import cards as notation
from belote_sim.notation.records import parse_record
from belote_sim.notation.replay import replay
from belote_sim.notation.rules import parse_rules
from belote_sim.stats.estimate import margin
from belote_sim.stats.samples import Sample
from belote_sim.strategy.catalogue import Catalogue
from belote_sim.views.playing import play_view
from belote_sim.views.words import word_of
from benchmarks.measuring import line, machine
from reference.dealing import records
from reference.peers import COLVER_CARDS, COLVER_RULES, colver_deal

SEED = 77
AGENTS = {
    "rule": '[bid]\nstrategy = "heuristic"\n[play]\nmethod = "rule"\n',
    "isdd": '[bid]\nstrategy = "heuristic"\n[play]\nmethod = "isdd"\ntime_ms = 0\n'
    'determinizations = 20\n[worlds]\nsource = "uniform"\n',
}


def play(
    record: JsonObject, ours: Strategy, agent: str, our_team: int, seconds: list[float]
) -> int:
    """Our trick points less colver's. The thinking time of each side is added to `seconds`."""
    game = colver_deal(record)
    deal = replay(parse_record(record | {"play": ""}, parse_rules(COLVER_RULES))).deal
    starts.give_streams(deal, SEED, record["deal"])
    seats = [seat for seat in range(4) if seat & 1 != our_team]
    theirs = {seat: colver.Agent(AGENTS[agent], seat, 4 * record["deal"] + seat) for seat in seats}
    for other in theirs.values():
        other.init_deal(game)
    for _ in range(32):
        began = time.process_time()
        if deal.turn in theirs:
            action = theirs[deal.turn].action(game)
        else:
            card = ours(play_view(deal))
            action = COLVER_CARDS.index(notation.write_card(word_of(card)))
        seconds[int(deal.turn in theirs)] += time.process_time() - began
        assert game.current_player() == deal.turn and action in game.legal_actions()
        for other in theirs.values():
            other.observe(game, action)
        game.step(action)
        deal.advance_by_card(notation.parse_card(COLVER_CARDS[action]))
    return deal.points[our_team] - deal.points[1 - our_team]


def summed_up(sums: list[int], seconds: list[float]) -> str:
    halved = Sample.of(sums, np.ones(len(sums), int), DEAL_POINTS, per=2).estimate()
    times = " s against ".join(f"{total / (2 * len(sums)):.2g}" for total in seconds)
    return f"{margin(halved)} over {len(sums)} pairs, {times} s a deal"


def meet(player: str, agent: str, pairs: int) -> None:
    ours = Catalogue().team(player).players.first
    dealt = records("points", "points", rules=COLVER_RULES, deals=2 * pairs, seed=SEED)
    sums, seconds = [], [0.0, 0.0]
    for record in [record for record in dealt if record["play"]][:pairs]:
        sums.append(sum(play(record, ours, agent, team, seconds) for team in (0, 1)))
        if agent == "isdd" and len(sums) % 20 == 0 and len(sums) < pairs:
            print(f"  (so far: {summed_up(sums, seconds)})", file=sys.stderr)
    line(f"{player} against {agent}", summed_up(sums, seconds))


def main(which: Sequence[str] = ("rule", "isdd")) -> None:
    if "rule" in which:
        for player in ("heuristic", "learned"):
            meet(player, "rule", 3000)
    if "isdd" in which:
        meet("search:trick_points=true", "isdd", 200)
        meet("learned", "isdd", 200)


if __name__ == "__main__":
    print(machine())
    main(sys.argv[1:] or ("rule", "isdd"))
