"""Our players against colver's agents, by trick points, on mirrored deals with the contract fixed.

`python -m benchmarks.agents` takes half an hour. With `rule`, it plays only the quick opponent.
"""

import sys
import time
from collections.abc import Sequence

import colver
import numpy as np

from belote_sim import Card, PlayView, player
from belote_sim.engine.deals import Deals
from belote_sim.engine.table import LineUp, Table
from belote_sim.fields import JsonObject
from belote_sim.game import chance, starts
from belote_sim.game.face_up import code_of
from belote_sim.game.scoring import DEAL_POINTS
from belote_sim.notation import cards as notation
from belote_sim.notation.records import parse_record
from belote_sim.notation.replay import replay
from belote_sim.notation.rules import parse_rules
from belote_sim.plugins.catalogue import Catalogue
from belote_sim.plugins.teams import Partners
from belote_sim.stats.estimate import margin
from belote_sim.stats.samples import Sample
from benchmarks.measuring import line, machine
from reference.dealing import records
from reference.peers import COLVER_CARDS, COLVER_RULES, colver_deal

SEED = 77
AGENTS = {
    "rule": '[bid]\nstrategy = "heuristic"\n[play]\nmethod = "rule"\n',
    "isdd": '[bid]\nstrategy = "heuristic"\n[play]\nmethod = "isdd"\ntime_ms = 0\n'
    'determinizations = 20\n[worlds]\nsource = "uniform"\n',
}


class OneCard:
    """Asks a compiled player for one card: the engine plays on, and the rest is thrown away."""

    def __init__(self, name: str) -> None:
        ours = Catalogue().team(name).players.first

        def at_one_turn(view: PlayView, turn: int = 0) -> Card:
            return ours(view) if len(view.played) == turn else view.legal.lowest()

        self.player, self.table = player(at_one_turn), Table(SEED, [])
        self.table.vectorises(self.player)  # which compiles it, before any time is counted

    def __call__(self, start: Deals, turn: int, legal: int) -> int:
        line_up = LineUp(players=(Partners.both(self.player.using(turn=turn)),) * 2)
        end = self.table.play_out(parse_rules(COLVER_RULES), line_up, start)
        return int(np.ravel(end.cards_of_trick(turn // 4) & legal)[0])


def play(record: JsonObject, ours: OneCard, agent: str, our_team: int, seconds: list[float]) -> int:
    """Our trick points less colver's. The thinking time of each side is added to `seconds`."""
    game = colver_deal(record)
    deal = replay(parse_record(record | {"play": ""}, parse_rules(COLVER_RULES))).deal
    starts.give_streams(deal, SEED, record["deal"])
    number = np.array([record["deal"]])
    start = Deals.numbered(chance.MAIN, number).with_contracts([code_of(deal.passes, deal.trumps)])
    seats = [seat for seat in range(4) if seat & 1 != our_team]
    theirs = {seat: colver.Agent(AGENTS[agent], seat, 4 * record["deal"] + seat) for seat in seats}
    for other in theirs.values():
        other.init_deal(game)
    for turn in range(32):
        began = time.process_time()
        if deal.turn in theirs:
            action = theirs[deal.turn].action(game)
        else:
            action = COLVER_CARDS.index(notation.write_card(ours(start, turn, deal.legal)))
        seconds[int(deal.turn in theirs)] += time.process_time() - began
        assert game.current_player() == deal.turn and action in game.legal_actions()
        for other in theirs.values():
            other.observe(game, action)
        game.step(action)
        card = notation.parse_card(COLVER_CARDS[action])
        start = Deals.in_play(chance.MAIN, number, deal).with_next_cards([card])
        deal.advance_by_card(card)
    return deal.points[our_team] - deal.points[1 - our_team]


def summed_up(sums: list[int], seconds: list[float]) -> str:
    halved = Sample.of(sums, np.ones(len(sums), int), DEAL_POINTS, per=2).estimate()
    times = " s against ".join(f"{total / (2 * len(sums)):.2g}" for total in seconds)
    return f"{margin(halved)} over {len(sums)} pairs, {times} s a deal"


def meet(name: str, agent: str, pairs: int) -> None:
    ours = OneCard(name)
    dealt = records("points", "points", rules=COLVER_RULES, deals=2 * pairs, seed=SEED)
    sums, seconds = [], [0.0, 0.0]
    for record in [record for record in dealt if record["play"]][:pairs]:
        sums.append(sum(play(record, ours, agent, team, seconds) for team in (0, 1)))
        if agent == "isdd" and len(sums) % 20 == 0 and len(sums) < pairs:
            print(f"  (so far: {summed_up(sums, seconds)})", file=sys.stderr)
    line(f"{name} against {agent}", summed_up(sums, seconds))


def main(which: Sequence[str] = ("rule", "isdd")) -> None:
    if "rule" in which:
        for name in ("heuristic", "learned"):
            meet(name, "rule", 1000)
    if "isdd" in which:
        meet("search:worlds=1024,trick_points=true", "isdd", 100)
        meet("learned", "isdd", 60)


if __name__ == "__main__":
    print(machine())
    main(sys.argv[1:] or ("rule", "isdd"))
