"""A richer reply to `expert` than `best-reply` can give: boosted trees that see every card.

They learn what the linear model of `expert` misses, on the takes that it finds close. On fresh
deals, each bid that they would change is then played out both ways.
It needs the `benchmarks` extra.
"""

import numpy as np
from numpy.typing import NDArray
from sklearn.ensemble import HistGradientBoostingRegressor

from belote_sim.engine.deals import Deals
from belote_sim.engine.table import Table
from belote_sim.game import bits, chance
from belote_sim.game.face_up import TURNS
from belote_sim.native.words import as_one
from belote_sim.notation.rules import parse_rules
from belote_sim.plugins import fitted
from belote_sim.plugins.catalogue import Catalogue
from belote_sim.plugins.loading import bundled, load_plugin
from belote_sim.studies.shared.advice.takes import Played, Takes, play_takes
from belote_sim.studies.shared.duels.mirrored import Duel
from benchmarks.bidders import REFERENCE, SEED
from benchmarks.measuring import line, mean_of

CLOSE = 15  # points of expected gain, either way
CHUNK, CHUNKS_TO_LEARN, CHUNKS_TO_MEASURE = 100_000, 30, 10

(MODEL,) = load_plugin(bundled("strategies") / "_expert_model.py").strategies
TABLES = np.reshape(MODEL.definition.arrays["tables"], (TURNS, -1, fitted.HOLDINGS))


def linear_gain(takes: Takes) -> NDArray[np.float64]:
    tables, trumps = TABLES[takes.turn], takes.holding()
    sides = tables[1 + fitted.holdings()["kind"][trumps], takes.sides].sum(axis=0)
    face_up = tables[-1, takes.face_up_rank]
    return np.asarray((tables[0, trumps] + sides + face_up) / fitted.UNIT)


def is_close(takes: Takes) -> NDArray[np.bool_]:
    return np.abs(linear_gain(takes)) <= CLOSE


def features(takes: Takes) -> NDArray[np.float32]:
    """Every card and length, with the side suits in order of strength, and the refused suit."""
    suits = [takes.holding(), *np.sort(takes.sides, axis=0)]
    suits.append(bits.pattern(as_one(takes.five) & bits.suit_of(as_one(takes.face_up))))
    columns = [fact[suit] for suit in suits for fact in fitted.holdings().values()]
    turn = np.full(len(takes.index), takes.turn)
    columns += [turn, turn & 3, takes.face_up_rank, linear_gain(takes)]
    return np.column_stack(columns).astype(np.float32)


def play(table: Table, duel: Duel, series: int, chunk: int) -> list[Played]:
    numbers = np.arange(chunk * CHUNK, (chunk + 1) * CHUNK, dtype=np.int64)
    return play_takes(table, duel, Deals.numbered(series, numbers), is_close)


def gain_by_deal(trees: HistGradientBoostingRegressor, played: list[Played]) -> NDArray[np.float64]:
    """Of bidding by the trees, where `expert` passed or made a close take."""
    total = np.zeros(CHUNK)
    for turn in played:
        takes = turn.takes
        expected, best = linear_gain(takes) + trees.predict(features(takes)), np.zeros(CHUNK)
        np.maximum.at(best, takes.index, expected)
        took = takes.bid == takes.suit
        was_close = np.isin(takes.index, takes.index[took]) | ~np.isin(takes.bid, range(4))
        change = (expected == best[takes.index]).astype(int) - took
        np.add.at(total, takes.index, was_close * change * turn.gain)
    return total


def main() -> None:
    team = Catalogue().team(REFERENCE)
    table, duel = Table(SEED, [team]), Duel(team, team, parse_rules("classic"))
    lessons = [
        turn
        for chunk in range(CHUNKS_TO_LEARN)
        for turn in play(table, duel, chance.TRAINING, chunk)
    ]
    missed = np.concatenate([turn.gain - linear_gain(turn.takes) for turn in lessons])
    trees = HistGradientBoostingRegressor(min_samples_leaf=4000, random_state=SEED)
    trees.fit(np.concatenate([features(turn.takes) for turn in lessons]), missed)
    gains = [
        gain_by_deal(trees, play(table, duel, chance.FRESH, chunk))
        for chunk in range(CHUNKS_TO_MEASURE)
    ]
    line(f"boosted trees, from {len(missed):,} takes", mean_of(np.concatenate(gains)))
