"""Take or pass: both are played out on the same cards, whatever the bidder would have said."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from belote_sim.engine.contracts import Auctions, Keys, results_of
from belote_sim.engine.deals import Deals, Indices, Numbers
from belote_sim.engine.keys import SCORE, margins
from belote_sim.engine.table import Table
from belote_sim.errors import InputError
from belote_sim.game import bits, denominations, pack
from belote_sim.game.face_up import TURNS, take_code
from belote_sim.game.scoring import MADE
from belote_sim.native.words import as_one
from belote_sim.plugins.fitted import features, holdings
from belote_sim.plugins.teams import Team
from belote_sim.studies.shared.duels.mirrored import Duel

Choice = Indices | NDArray[np.bool_]

# What a player counts at the table. `trump` is any trump not named before it.
_TOP_TRUMPS = ("jack", "nine", "ace", "ten")
COUNTED = (*_TOP_TRUMPS, "trump", "side_ace", "side_ten", "belote")


def round_of(turn: int) -> int:
    return turn // 4 + 1


def position_of(turn: int) -> int:
    """From 1 for the forehand."""
    return turn % 4 + 1


@dataclass
class Takes:
    """Possible takes at one turn by the team that sits N-S: arrays with an item a take."""

    turn: int
    index: Indices  # of the deal
    seat: Numbers
    five: Numbers
    face_up: Numbers
    suit: Numbers  # its index; what is counted below means nothing for no trump and all trump
    bid: Numbers  # what the team's bidder said

    def only(self, chosen: Choice) -> "Takes":
        arrays = (self.index, self.seat, self.five, self.face_up, self.suit, self.bid)
        return Takes(self.turn, *(array[chosen] for array in arrays))

    def holding(self, step: int = 0) -> Numbers:
        """The pattern, with the face-up card, of the trumps or of a suit some steps after them."""
        suit = np.array(bits.SUIT_CARDS)[(self.suit + step) & 3]
        return np.asarray(bits.pattern(as_one((self.five | self.face_up) & suit)))

    @property
    def sides(self) -> Numbers:
        return np.array([self.holding(step) for step in (1, 2, 3)])

    @property
    def face_up_rank(self) -> Numbers:
        return np.asarray(bits.rank_index(as_one(self.face_up)))

    def face_up_tops(self) -> dict[str, NDArray[np.bool_]]:
        """Whether the face-up card is the jack of trumps, and whether it is the nine."""
        is_trump, ranks = round_of(self.turn) == 1, {"jack": bits.JACKS, "nine": bits.NINES}
        return {name: is_trump & (self.face_up & rank != 0) for name, rank in ranks.items()}

    def features(self) -> NDArray[np.int8]:
        """Those of a `fitted_bidder`."""
        return features(self.holding(), self.sides, self.face_up_rank)

    def expected_by(self, weights: Numbers) -> NDArray[np.number]:
        """The gains that such a bidder expects, in its units."""
        return self.features() @ weights[self.turn].astype(np.float32)

    def counted(self) -> dict[str, Numbers]:
        """How many the hand has of each thing in `COUNTED`."""
        has, trumps, sides = holdings(), self.holding(), self.sides
        tops = {name: has[name][trumps] for name in _TOP_TRUMPS}
        return tops | {
            "trump": has["length"][trumps] - sum(tops.values()),
            "side_ace": has["ace"][sides].sum(axis=0),
            "side_ten": has["ten"][sides].sum(axis=0),
            "belote": (has["king"] * has["queen"])[trumps],
        }


@dataclass
class Played:
    """The score keys after each take, and after passing instead."""

    takes: Takes
    after_taking: Keys
    after_passing: Keys

    @property
    def taking(self) -> NDArray[np.int32]:
        """The team's margin."""
        return margins(self.after_taking)

    @property
    def passing(self) -> NDArray[np.int32]:
        return margins(self.after_passing)

    @property
    def made(self) -> NDArray[np.bool_]:
        return SCORE.field(self.after_taking, "outcome") == MADE

    @property
    def gain(self) -> NDArray[np.int32]:
        return self.taking - self.passing


def refuse_memory(command: str, *teams: Team) -> None:
    for bidder in (bidder for team in teams for bidder in team.bidders):
        if bidder.definition.has_memory:
            raise InputError(
                f"{command} imposes bids, which a bidder with memory such as {bidder.name} "
                "would not know of. Use a bidder that is a function."
            )


def _legal_takes(auctions: Auctions, dealers: Numbers, turn: int) -> Takes:
    """Those that N-S may choose at this turn: of the face-up suit in round 1, and of each other
    in round 2."""
    deals = np.flatnonzero(auctions.reaching(turn) & (auctions.teams[turn] == 0) & auctions.is_free)
    steps = [0] if round_of(turn) == 1 else [1, 2, 3]
    index = deals.repeat(len(steps))
    face_up = auctions.cards_at(pack.FACE_UP, index)
    suit = (bits.suit_index(bits.suit_of(face_up)) + np.tile(steps, len(deals))) & 3
    five = auctions.cards_at(turn & 3, index)
    seat = (dealers[index] + 1 + turn) & 3
    return Takes(turn, index, seat, five, face_up, suit, auctions.suits[turn, index])


def _with_others(takes: Takes, named: list[int]) -> Takes:
    """Those of round 2, and after them one a deal for each index of `named`."""
    each = np.arange(len(takes.index))
    more = takes.only(np.r_[each, each[::3].repeat(len(named))])
    more.suit[len(each) :] = np.tile(named, len(each) // 3)
    return more


def play_takes(
    table: Table,
    duel: Duel,
    deals: Deals,
    select: Callable[[Takes], Choice],
    also: Sequence[int] = (),
) -> list[Played]:
    """For each turn, the legal takes that `select` picks, on the deals whose auction gets there.
    It is offered the suits, and in round 2 `also` these denominations."""
    others = list(map(denominations.index_of, also))
    auctions = Auctions(table, duel.rules, (duel.a.bidders, duel.b.bidders), deals)
    chosen, contracts, indices = [], [], []
    for turn in range(TURNS):
        legal = _legal_takes(auctions, deals.dealers.astype(np.int64), turn)
        if others and round_of(turn) == 2:
            legal = _with_others(legal, others)
        takes = legal.only(select(legal))
        chosen.append(takes)
        # One array a suit, since a deal may be in an array of contracts only once.
        for suit in (*range(4), *others):
            index = takes.index[takes.suit == suit]
            contracts.append(np.full(len(index), take_code(turn, suit), np.uint32))
            indices.append(index)
        contracts.append(auctions.after_passing(turn, takes.index))
        indices.append(takes.index)

    players = (duel.a.players, duel.b.players)
    results = iter(results_of(table, duel.rules, players, deals, contracts, indices))
    played = []
    for takes in chosen:
        keys = np.zeros(len(takes.index), np.uint32)
        for suit in (*range(4), *others):
            keys[takes.suit == suit] = next(results)
        played.append(Played(takes, keys, next(results)))
    return played
