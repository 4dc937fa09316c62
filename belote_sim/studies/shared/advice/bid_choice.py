"""Plays every legal bid out on the same deals of the other cards, and ranks the bids."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from belote_sim.engine.contracts import PASS_INDEX, Auctions, results_of
from belote_sim.engine.deals import Deals, Indices, Numbers
from belote_sim.engine.table import Table
from belote_sim.game import bits, chance, denominations, scoring
from belote_sim.game.face_up import TURNS, may_take, take_code
from belote_sim.native.words import as_one, nth_bit
from belote_sim.notation.bidding import TurnToSpeak
from belote_sim.notation.cards import write_suit
from belote_sim.notation.rules import Rules
from belote_sim.notation.spelling import MAX_COUNT
from belote_sim.plugins.catalogue import shipped
from belote_sim.plugins.definition import Strategy
from belote_sim.plugins.teams import Partners
from belote_sim.runs.job import Chunk, Tally
from belote_sim.runs.session import Session, Stage
from belote_sim.stats.convergence import POINTS
from belote_sim.stats.estimate import Estimate
from belote_sim.stats.samples import rate
from belote_sim.studies.shared.advice.ranking import PASS, Ranking, deals_in, tally_of_choices
from belote_sim.studies.shared.duels.mirrored import Duel

FIRST_CARDS = 5
_PATIENCE = 100_000  # deals dealt before a turn is given up as too rare
_GOOD_PART = 1 / 3
_UNKNOWN_CARDS_DRAW = 1 << 16  # far past the draws that a shuffle uses


# `expert` all but never passes some turns, such as a face-up jack at three seats running. If people
# did, they were warier: by the first of these margins, in points, that lets the turn come enough.
_WARINESS = (0, 5, 10, 20, 40, 80)
_TRIAL_DEALS, _ENOUGH_PASSED = 20_000, 200


def _warier(duel: Duel, points: int) -> tuple[Partners, ...]:
    """Both sides' bidders, with each `expert` needing so much more to take."""

    def wary(bidder: Strategy) -> Strategy:
        if not _is_expert(bidder):
            return bidder
        return bidder.using(boldness=int(str(bidder.params["boldness"])) - points)

    return tuple(Partners(*map(wary, team.bidders)) for team in (duel.a, duel.b))


def _is_expert(bidder: Strategy) -> bool:
    return bidder.definition is shipped("bidder", "expert").definition


@dataclass
class BidsJob:
    """The seat sits N. Its choices are to pass, and then to take each of `suits`, which are indices
    of denominations. If its hand has fewer than five cards, the others are left to chance. In
    round 1 a last choice is only for comparison: to pass, and to pass again in round 2.
    """

    duel: Duel
    turn: TurnToSpeak
    suits: list[int]
    score: tuple[int, int] | None
    earlier_bidders: tuple[Partners, ...]  # who made the passes so far
    chunk_limit: int = 1 << 16

    def fitting(self, auctions: Auctions) -> Indices:
        """The seat's own pass in round 1 is given, whatever its bidder would have said."""
        return np.flatnonzero(auctions.reaching(self.turn.passes, unless=self.turn.passes - 4))

    def dealt(self, table: Table, numbers: Numbers) -> Deals:
        """If the study chooses its deals, its choice has the seat's cards and the dealer."""
        score, (five, face_up, passes) = self.score or (0, 0), self.turn
        if table.source.choice:
            return table.deals(chance.MAIN, numbers).at_score(*score)
        deals = Deals.numbered(chance.MAIN, numbers).dealt_by(self.turn.dealer).at_score(*score)
        if five.bit_count() == FIRST_CARDS:
            return deals.with_cards(passes & 3, five, face_up)
        known = np.broadcast_arrays(passes & 3, self._filled(table.seed, numbers), face_up)
        return deals.with_cards(*map(as_one, known))

    def _filled(self, seed: int, numbers: Numbers) -> int:
        """The hand on each deal, with a uniform draw for each card that is left to chance."""
        five, face_up, _ = self.turn
        words = chance.split(seed), chance.MAIN, chance.split(as_one(numbers)), _UNKNOWN_CARDS_DRAW
        stream = chance.shuffle_draws(*words)[0]
        for held in range(five.bit_count(), FIRST_CARDS):
            place = chance.below(chance.stream_draw(stream, held), len(bits.CARDS) - 1 - held)
            five = five | nth_bit(bits.PACK & ~(five | face_up), place)
        return five

    def play(self, table: Table, numbers: Numbers) -> Chunk:
        (us, them, rules), passes = self.duel, self.turn.passes
        dealt, bidders = self.dealt(table, numbers), (us.bidders, them.bidders)
        auctions = Auctions(table, rules, self.earlier_bidders, dealt)
        fitting = self.fitting(auctions)
        deals = dealt.only(fitting)
        if bidders != self.earlier_bidders:
            auctions, fitting = Auctions(table, rules, bidders, deals), np.arange(len(deals))
        takes = [np.full(len(deals), take_code(passes, suit), np.uint32) for suit in self.suits]
        contracts = [auctions.after_passing(passes, fitting), *takes]
        own_later = _own_later_takes(auctions, passes, fitting)
        if self.turn.round == 1:
            after_both = auctions.after_passing(passes + 4, fitting)
            contracts.append(np.where(own_later == PASS_INDEX, contracts[0], after_both))
        results = results_of(table, rules, (us.players, them.players), deals, contracts)
        tally = tally_of_choices(table, self.duel, self.score, deals, results)
        tally["dealt"] = np.array([len(numbers)])
        named = len(denominations.by_index_under(rules.packed))
        return Chunk(tally | {"later": np.bincount(own_later, minlength=named)})


def _own_later_takes(auctions: Auctions, turn: int, chosen: Indices) -> Indices:
    """The suit that the seat takes in round 2, if it passes at this turn and the others do too."""
    suits = np.full(len(chosen), PASS_INDEX)
    if (later := turn + 4) < TURNS:
        comes = (auctions.suits[turn + 1 : later, chosen] == PASS_INDEX).all(axis=0)
        suits[comes] = auctions.suits[later, chosen[comes]]
    return suits


@dataclass
class _TrialJob:
    """Counts the deals on which the turn comes, for each of several sets of earlier bidders."""

    job: BidsJob
    earlier_bidders: list[tuple[Partners, ...]]
    chunk_limit: int = _TRIAL_DEALS

    def play(self, table: Table, numbers: Numbers) -> Chunk:
        dealt, rules = self.job.dealt(table, numbers), self.job.duel.rules
        polls = (Auctions(table, rules, bidders, dealt) for bidders in self.earlier_bidders)
        return Chunk({"reached": np.array([len(self.job.fitting(each)) for each in polls])})


def _needed_wariness(session: Session, stage: Stage, job: BidsJob) -> tuple[int, Estimate | None]:
    """How much warier the earlier seats must have been, and if at all, how rare the turn is."""
    has_an_expert = any(_is_expert(bidder) for side in job.earlier_bidders for bidder in side)
    if not (job.turn.passes and has_an_expert):
        return 0, None
    trial = _TrialJob(job, [_warier(job.duel, points) for points in _WARINESS])
    tally = session.play(Stage(f"trial {stage.key}", "trial deals"), trial, _TRIAL_DEALS)
    reached = tally["reached"].tolist()
    enough = min(_ENOUGH_PASSED, max(reached) // 2)
    points = next(each for each, count in zip(_WARINESS, reached, strict=True) if count >= enough)
    if not points:
        return 0, None
    return points, rate(reached[0], _TRIAL_DEALS)


def _legal_takes(turn: TurnToSpeak, rules: Rules) -> list[int]:
    every, is_first = denominations.DENOMINATIONS, turn.round == 1
    return [named for named in every if may_take(rules.packed, named, turn.face_up, is_first)]


def _as_it_is(turn: TurnToSpeak, takes: list[int]) -> tuple[TurnToSpeak, dict[str, int]]:
    """In place of `_canonical`, for deals with a condition, which may tell the suits apart."""
    return turn, {write_suit(named): denominations.index_of(named) for named in takes}


def _shape(turn: TurnToSpeak, suit: int) -> tuple[int, int]:
    return bits.pattern(turn.face_up & suit), bits.pattern(turn.five & suit)


def _canonical_order(turn: TurnToSpeak) -> list[int]:
    return sorted(bits.SUIT_CARDS, key=partial(_shape, turn), reverse=True)


def _canonical(turn: TurnToSpeak, takes: list[int]) -> tuple[TurnToSpeak, dict[str, int]]:
    """The turn with its suits in a canonical order, so that their names cannot matter, and the
    suit there that stands for each legal take. Suits that are held alike share one."""
    ordered, shape = _canonical_order(turn), partial(_shape, turn)
    shapes = list(map(shape, ordered))

    def renamed(cards: int) -> int:
        held = [divmod(index, 8) for index, card in enumerate(bits.CARDS) if card & cards]
        new_suit = [ordered.index(suit) for suit in bits.SUIT_CARDS]
        return sum(bits.CARDS[8 * new_suit[suit] + rank] for suit, rank in held)

    def index_of(named: int) -> int:
        return shapes.index(shape(named)) if named in ordered else denominations.index_of(named)

    stands_for = {write_suit(named): index_of(named) for named in takes}
    return turn._replace(five=renamed(turn.five), face_up=renamed(turn.face_up)), stands_for


class BidRanking(Ranking):
    """Of every legal bid of the face-up auction."""

    def __init__(
        self, tally: Tally, choices: dict[str, int], suits: Sequence[int], at_score: bool
    ) -> None:
        """`suits` are those that the tally's four stand for."""
        super().__init__(tally, choices, at_score, scoring.DEAL_POINTS)
        later = zip((*suits, *denominations.BY_INDEX[4:]), tally["later"].tolist(), strict=False)
        self._later = {write_suit(named): count for named, count in later if named}
        self.dealt = int(tally["dealt"][0])
        self.wariness, self.reached_rate = 0, rate(self.deals, self.dealt)

    def suit_for_round_two(self) -> tuple[str, Estimate] | None:
        """If passing is best, and owes a good part of its lead to the seat's own take in round 2:
        its commonest suit there, and how often it gets to take it."""
        suit = max(self._later, key=self._later.__getitem__)
        if self.ranked[0] != PASS or not self._later[suit]:
            return None
        first = self._measure(PASS)
        passing, taking, passing_twice = (self._paired.of(first + at).total for at in range(3))
        if passing - passing_twice <= _GOOD_PART * (passing - taking):
            return None
        return suit, rate(self._later[suit], self.deals)


@dataclass(frozen=True)
class BidQuestion:
    """Which bid is best at this turn, on at least `deals` deals that fit the passes so far?

    It makes do with fewer if under one in `rarest` fits, or after `most_dealt`.
    """

    turn: TurnToSpeak
    deals: int
    score: tuple[int, int] | None
    rarest: int
    most_dealt: int = MAX_COUNT

    def ask(self, session: Session, stage: Stage, duel: Duel) -> BidRanking:
        takes = _legal_takes(self.turn, duel.rules)
        if session.table.source.choice:
            (turn, stands_for), order = _as_it_is(self.turn, takes), list(bits.SUIT_CARDS)
        else:
            (turn, stands_for), order = _canonical(self.turn, takes), _canonical_order(self.turn)
        suits = sorted(set(stands_for.values()))
        choices = {PASS: 0} | {bid: 1 + suits.index(suit) for bid, suit in stands_for.items()}

        def progress(tally: Tally) -> tuple[int, int]:
            return min(deals_in(tally), self.deals), self.deals

        def enough(tally: Tally) -> bool:
            fitting, dealt = deals_in(tally), int(tally["dealt"][0])
            is_too_rare = dealt > fitting * self.rarest or dealt >= self.most_dealt
            return fitting >= self.deals or (dealt >= _PATIENCE and is_too_rare)

        job = BidsJob(duel, turn, suits, self.score, (duel.a.bidders, duel.b.bidders))
        wariness, reached_rate = _needed_wariness(session, stage, job)
        job.earlier_bidders = _warier(duel, wariness)
        tally = session.play(stage, job, MAX_COUNT, POINTS.tolist(), enough, progress)
        ranking = BidRanking(tally, choices, order, self.score is not None)
        if reached_rate:
            ranking.wariness, ranking.reached_rate = wariness, reached_rate
        return ranking
