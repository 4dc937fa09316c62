"""Bots that several test files play."""

import numpy as np

from belote_sim.engine.deals import Deals
from belote_sim.engine.table import LineUp, Table
from belote_sim.game import chance
from belote_sim.notation.rules import parse_rules
from belote_sim.plugins.catalogue import Catalogue
from tests.support import write


def played(team, deals, rules="classic"):
    """Every card of some deals against the default team, with this one on each side."""
    ours, theirs = Catalogue().team(team), Catalogue().team("points")
    line_ups = [LineUp.of(ours, theirs), LineUp.of(theirs, ours)]
    numbered = Deals.numbered(chance.MAIN, np.arange(deals))
    wanted = ["score_key", "trick_numbers", "leads"]
    return Table(1, []).play(parse_rules(rules), line_ups, numbered, wanted)


BOT = """
    from pathlib import Path
    from belote_sim import player
    import taste

    def load(weights):
        with Path(__file__).with_name("loads.log").open("a") as log:
            log.write("x")
        return int(weights.read_text())

    @player(setup=load)
    def bot(view, model, weights=Path(__file__).with_name("weights.txt")):
        return view.legal.highest() if taste.HIGH != model else view.legal.lowest()
"""


def version(folder, high=0, weights=0):
    write(folder / "taste.py", f"HIGH = {high}")
    write(folder / "weights.txt", str(weights))
    return write(folder / "bot.py", BOT)
