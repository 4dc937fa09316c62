"""Fits what no trump and all trump do to the gain of a face-up take.

`expert` plays itself under `contracts=all`. At each step, takes and the pass are played out on the
same cards, the closest decisions most often, and the items of `network.take_values` are fitted
again. Earlier steps keep a fading weight, which damps the swings.

Everything is seeded. The folder holds the state after each step, so the same command goes on.
"""

from dataclasses import dataclass
from functools import cache
from itertools import combinations
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.linalg import block_diag
from scipy.sparse import csr_array

from belote_sim import ALL_TRUMP, NO_TRUMP, SUITS, Cards, Strategy, bidders, players
from belote_sim.engine.contracts import Auctions, results_of
from belote_sim.engine.deals import Deals, Indices
from belote_sim.engine.keys import margins
from belote_sim.engine.table import Table
from belote_sim.game import bits, chance, pack
from belote_sim.game.face_up import TURNS, take_code
from belote_sim.network import take_values
from belote_sim.network.take_values import ITEMS, SHAPE
from belote_sim.notation.rules import parse_rules
from belote_sim.plugins import fitted
from belote_sim.plugins.teams import Partners
from belote_sim.studies.hands.model import experts_weights

Ints = NDArray[np.int64]
Floats = NDArray[np.float64]

_RULES = parse_rules("classic:contracts=all")
_DEALS_AT_ONCE = 1 << 16
_CLOSE = 25  # a take that seems to gain or lose so many points is played out half as often
_HOPELESS = -60
_SHARE_OF_ROUND_1 = 0.25  # it comes on most deals, and has little to learn
_FADING = 0.7
_DOUBT = 40  # a weight is held to 0 as if by so many takes that showed no effect of it


@dataclass(frozen=True)
class Recipe:
    seed: int = 2029
    steps: int = 6
    deals: int = 4_000_000  # of the last step; each one before has half as many as the next
    player: Strategy = players.learned


class Takes(NamedTuple):
    """Of one denomination at one turn, an item a take."""

    turn: int
    kind: int
    deal: Indices
    named: Ints  # its index
    items: NDArray[np.intp]  # by take and fact
    under_suits: Floats  # the gain that `expert` expects there, and 0 if it is no suit


@cache
def _features() -> Floats:
    """By item. A holding is told by its cards, their pairs and its length, which is steadier than a
    weight for each. All share a constant, and the counts a weight for each number of tops."""
    has = fitted.holdings()
    cards = [has[name] for name in has if name not in ("length", "kind")]
    longer = [has["length"] >= least for least in (2, 3, 4)]
    of_holdings = [
        *cards,
        *longer,
        *(one * other for one, other in combinations(cards[2:], 2)),
        *(card * long for card in cards[2:] for long in longer),
    ]
    tops = np.eye(2 * take_values.COUNTS).repeat(take_values.COUNTS, axis=0)
    counts = np.hstack([np.eye(len(tops)), 3 * tops])
    return block_diag(np.transpose(of_holdings), counts, np.hstack([np.eye(8), np.full((8, 1), 9)]))


def _legal_takes(auctions: Auctions, turn: int, share: float) -> list[Takes]:
    (deal,) = np.nonzero(auctions.reaching(turn))
    deal = deal[: int(len(deal) * share)]
    face_up = auctions.cards_at(pack.FACE_UP, deal)
    cards, rank = Cards(auctions.cards_at(turn & 3, deal) | face_up, 0), bits.rank_index(face_up)
    holdings, rows = np.array([cards.pattern(suit) for suit in SUITS]), np.arange(len(deal))
    counts = take_values.aces_and_tens(cards), take_values.jacks_and_nines(cards)
    items, takes = np.column_stack([*holdings, *counts, take_values.FACE_UP + rank]), []
    for step in (0,) if turn < 4 else (1, 2, 3):
        suit = (bits.suit_index(bits.suit_of(face_up)) + step) & 3
        trumps, *sides = (holdings[(suit + later) & 3, rows] for later in range(4))
        gain = fitted.features(trumps, sides, rank) @ experts_weights()[turn].astype(np.float32)
        takes.append(Takes(turn, 0, deal, np.asarray(suit), items, gain / fitted.UNIT))
    for kind, named in enumerate(() if turn < 4 else (NO_TRUMP, ALL_TRUMP), start=1):
        takes.append(
            Takes(turn, kind, deal, np.full_like(deal, named.index), items, np.zeros(len(deal)))
        )
    return takes


def _sampled(takes: Takes, table: Floats, lottery: np.random.Generator) -> Takes:
    expected = takes.under_suits + table[takes.turn, takes.kind][takes.items].sum(axis=1)
    is_drawn = lottery.random(len(expected)) * (1 + (expected / _CLOSE) ** 2) < 1
    (kept,) = np.nonzero(is_drawn & (expected > _HOPELESS))
    turn, kind, deal, named, items, under_suits = takes
    return Takes(turn, kind, deal[kept], named[kept], items[kept], under_suits[kept])


def _sums(table: Floats, recipe: Recipe, step: int) -> Floats:
    """By turn and kind, the products of each item with every item, and then with the gain."""
    lottery, sums = np.random.default_rng([recipe.seed, step]), np.zeros((*SHAPE, ITEMS + 1))
    engine, seated = Table(int(lottery.integers(2**32)), []), (Partners.both(recipe.player),) * 2
    bidder, count = Partners.both(learner(table)), recipe.deals >> recipe.steps - step
    for numbers in np.array_split(np.arange(count), -(-count // _DEALS_AT_ONCE)):
        deals = Deals.numbered(chance.TRAINING, numbers)
        auctions = Auctions(engine, _RULES, (bidder, bidder), deals)
        tried = [
            _sampled(takes, table, lottery)
            for turn in range(TURNS)
            for takes in _legal_takes(auctions, turn, _SHARE_OF_ROUND_1 if turn < 4 else 1)
        ]
        codes = [take_code(each.turn, each.named) for each in tried]
        codes += [auctions.after_passing(each.turn, each.deal) for each in tried]
        keys = results_of(engine, _RULES, seated, deals, codes, [each.deal for each in tried] * 2)
        for takes, taking, passing in zip(tried, keys, keys[len(tried) :], strict=False):
            for_ns = margins(taking) - margins(passing)
            gain = np.where(auctions.teams[takes.turn, takes.deal], -for_ns, for_ns)
            sums[takes.turn, takes.kind] += _products(takes.items, gain - takes.under_suits)
    return sums


def _products(items: NDArray[np.intp], gain: Floats) -> Floats:
    starts = np.arange(0, items.size + 1, items.shape[1])
    picking = csr_array((np.ones(items.size), items.ravel(), starts), shape=(len(items), ITEMS))
    return np.column_stack([(picking.T @ picking).toarray(), picking.T @ gain])


def _fitted(sums: Floats) -> Floats:
    """Ridge regression, in points."""
    features = _features()
    products = features.T @ sums[..., :-1] @ features + _DOUBT * np.eye(features.shape[1])
    return (features @ np.linalg.solve(products, features.T @ sums[..., -1:]))[..., 0]


def packed(table: Floats) -> NDArray[np.int32]:
    return np.rint(table * fitted.UNIT).astype(np.int32).ravel()


def learner(table: Floats) -> Strategy:
    return bidders.expert.using(no_suit_items=packed(table))


def train(folder: Path, recipe: Recipe) -> None:
    """Leave `expert_no_suit.npz` in the folder, for `strategies/`."""
    folder.mkdir(parents=True, exist_ok=True)
    sums = np.zeros((*SHAPE, ITEMS + 1))
    for step in range(1, recipe.steps + 1):
        if not (file := folder / f"takes-{step}.npy").exists():
            new = _sums(_fitted(sums), recipe, step)
            np.save(folder / "draft.npy", new + _FADING * sums)
            (folder / "draft.npy").replace(file)
            print(f"step {step} of {recipe.steps}", flush=True)
        sums = np.load(file)
    np.savez_compressed(folder / "expert_no_suit.npz", items=packed(_fitted(sums)))
