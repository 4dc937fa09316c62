"""The ladder of bidders, and attacks on `expert`, on a seed that no tuning used."""

import numpy as np
from numpy.typing import NDArray

import belote_sim
from belote_sim.engine.deals import Deals
from belote_sim.engine.table import Table
from belote_sim.game import bits, chance
from belote_sim.native.words import as_one
from belote_sim.notation.rules import parse_rules
from belote_sim.plugins.catalogue import Catalogue
from belote_sim.stats.estimate import margin
from belote_sim.studies.shared.advice.takes import Takes, play_takes
from belote_sim.studies.shared.duels.mirrored import Duel
from benchmarks.measuring import line, mean_of

SEED = 424242
REFERENCE = "expert+learned"
LADDER = [
    (REFERENCE, "tuned+learned", "1M"),
    (REFERENCE, "points+learned", "500k"),
    ("table+learned", REFERENCE, "500k"),
    ("table+learned", "points+learned", "500k"),
    ("tuned+heuristic", "points+heuristic", "2M"),
]
MATCHES = "200k"
BARE_JACK_DEALS = 100_000


def ladder() -> None:
    for a, b, deals in LADDER:
        result = belote_sim.compare(a, b, deals=deals, seed=SEED, top=0)
        line(f"{a} against {b}, {deals}", margin(result.margin))


def linear_reply() -> None:
    reply = belote_sim.best_reply(REFERENCE, deals="1M", seed=SEED)
    line(f"a new best reply against {REFERENCE}", margin(reply.margin))


def match_score() -> None:
    blind = "expert:watch_score=false+learned"
    result = belote_sim.match(REFERENCE, blind, matches=MATCHES, seed=SEED)
    line(f"{REFERENCE} wins against {blind}", str(result.a.win_rate))


def _takes_a_bare_jack(takes: Takes) -> NDArray[np.bool_]:
    is_bare = takes.five & bits.suit_of(as_one(takes.face_up)) == 0
    is_jack = takes.face_up & bits.JACKS != 0
    return np.asarray(is_bare & is_jack & (takes.bid == takes.suit) & (takes.turn < 4))


def bare_jack() -> None:
    """The same takes of a face-up jack with no other trump, with each player in all seats."""
    deals = Deals.numbered(chance.FRESH, np.arange(BARE_JACK_DEALS, dtype=np.int64))
    for player in ("learned", "search"):
        team = Catalogue().team(f"expert+{player}")
        duel = Duel(team, team, parse_rules("classic"))
        played = play_takes(Table(SEED, [team]), duel, deals, _takes_a_bare_jack)
        gains = np.concatenate([turn.gain for turn in played])
        line(f"a bare jack over passing, with {player}", f"{mean_of(gains)}, {len(gains)} takes")


def main() -> None:
    ladder()
    linear_reply()
    match_score()
    bare_jack()
