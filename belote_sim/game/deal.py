"""A deal's state, and the steps that advance it from the shuffle to the score.

The steps are branch-free (see `native.words`): `replay` runs them on one deal, and the engine
compiles them for a block of deals. They trust their caller to pass legal moves. They assign to
fields and never change a word in place, since a word may be a shared array.
"""

from dataclasses import dataclass, field
from typing import Any

from belote_sim.game import bits, chance, declarations, pack, scoring, tricks
from belote_sim.game.rules import PackedRules
from belote_sim.native.words import one_of_four, where

BIDDING, PLAYING, OVER = range(3)
NOBODY = 4
TURNS = 8  # of speaking: two rounds of four


def may_take(suit: int, face_up: int, first_round: bool) -> bool:
    """The face-up suit may be named in the first round, and the others in the second."""
    return (suit != 0) & ((suit & face_up != 0) == first_round)


def belote_holder(owners: list[int], trumps: int) -> int:
    """The seat that was dealt the king and queen of trumps, or `NOBODY`."""
    holder, pair = NOBODY, bits.belote_cards(trumps)
    for seat in range(4):
        holder = where((pack.cards_at(owners, seat) & pair == pair) & (pair != 0), seat, holder)
    return holder


def words(count: int) -> Any:
    """A field of several words."""
    return field(default_factory=lambda: [0] * count)


@dataclass
class Deal:
    """Seats are 0 to 3 for N E S W, so a seat's team is `seat & 1`. Pairs are N-S, then E-W."""

    packed_rules: list[int] = words(2)
    dealer: int = 0
    match_score: list[int] = words(2)
    match_held: int = 0
    pack: list[int] = words(4)
    face_up: int = 0
    streams: list[int] = words(4)

    phase: int = BIDDING
    turn: int = 0  # the seat to speak or play
    passes: int = 0
    trumps: int = 0
    taker: int = NOBODY
    owners: list[int] = words(2)  # bit planes of the seat that was dealt each card
    belote: int = NOBODY  # who was dealt it, announced or not
    declared: list[int] = words(2)  # the points of the scoring team's declarations
    declared_cards: int = 0
    shown: int = 0  # those cards, once the first trick is complete

    played: int = 0
    tricks_done: int = 0
    trick_numbers: list[int] = words(3)  # bit planes, for the cards of finished tricks
    leads: int = 0
    ruled_out: list[int] = words(4)  # the cards that each seat's play shows it to lack
    ns_cards: int = 0
    ns_tricks: int = 0

    trick: int = 0
    trick_size: int = 0
    led: int = 0  # the suit
    best: int = 0
    winner: int = 0
    beating: int = 0
    legal: int = 0

    outcome: int = scoring.PASSED
    points: list[int] = words(2)
    score: list[int] = words(2)
    held: int = 0

    @property
    def rules(self) -> PackedRules:
        return PackedRules(*self.packed_rules)

    @property
    def forehand(self) -> int:
        return (self.dealer + 1) & 3

    def dealt_to(self, seat: int) -> int:
        """The eight cards of a seat."""
        return pack.cards_at(self.owners, seat)

    def hand(self, seat: int) -> int:
        return self.dealt_to(seat) & ~self.played

    def duties(self) -> list[tricks.Duty]:
        """What binds the seat to play. Nothing binds a leader."""
        partner_wins = (self.winner ^ self.turn) & 1 == 0
        return tricks.duties(
            self.rules, self.trumps, self.led, self.best, self.beating, partner_wins
        )

    def shuffle(self, seed: list[int], series: int, number: list[int]) -> None:
        self.pack = pack.shuffled(lambda draw: chance.shuffle_draws(seed, series, number, draw))
        self.streams = chance.seat_streams(seed, series, number)

    def open_bidding(self) -> None:
        self.face_up = pack.cards_at(self.pack, pack.FACE_UP)
        self.phase, self.turn, self.passes = BIDDING, self.forehand, 0
        self.trumps, self.taker = 0, NOBODY

    def may_bid(self, suit: int) -> bool:
        """Whether the seat to speak may name `suit`; 0 is a pass."""
        return (suit == 0) | may_take(suit, self.face_up, self.passes < 4)

    def bid(self, suit: int) -> None:
        self.trumps = suit
        self.taker = where(suit, self.turn, NOBODY)
        self.passes = self.passes + where(suit, 0, 1)
        self.turn = (self.turn + 1) & 3
        self.phase = where(suit, PLAYING, where(self.passes == TURNS, OVER, BIDDING))

    def deal_the_stock(self) -> None:
        by_position = pack.full_hands(self.pack, self.passes & 3)
        hands = [one_of_four((seat - self.forehand) & 3, by_position) for seat in range(4)]
        self.owners = pack.planes_of(hands, 2)

    def open_play(self) -> None:
        self.belote = belote_holder(self.owners, self.trumps)
        self.played = self.tricks_done = self.leads = self.ns_cards = self.ns_tricks = 0
        self.trick_numbers, self.ruled_out = [0] * 3, [0] * 4
        self.winner = self.forehand
        self._open_trick()

    def declare(self) -> None:
        """After `open_play`. Without declarations this and the next step may be left out."""
        found = declarations.declared([self.dealt_to(seat) for seat in range(4)], self.trumps)
        counts = self.rules.declarations & (self.trumps != 0)
        self.declared = [where(counts & (found.team == team), found.points, 0) for team in (0, 1)]
        self.declared_cards, self.shown = where(counts, found.cards, 0), 0

    def show_declarations(self) -> None:
        """After the first trick."""
        self.shown = self.declared_cards
        self.ruled_out = [
            cards | self.shown & ~self.dealt_to(seat) for seat, cards in enumerate(self.ruled_out)
        ]

    def _open_trick(self) -> None:
        self.turn = self.winner
        self.trick = self.trick_size = self.led = self.best = 0
        self.beating = bits.PACK
        self.legal = self.hand(self.turn)

    def play(self, card: int) -> None:
        lacking = tricks.ruled_out_by(card, self.duties())
        self.ruled_out = [
            cards | where(self.turn == seat, lacking, 0)
            for seat, cards in enumerate(self.ruled_out)
        ]
        self.leads = self.leads | where(self.led, 0, card)
        self.led = where(self.led, self.led, bits.suit_of(card))
        self.winner = where(card & self.beating, self.turn, self.winner)
        self.best = where(card & self.beating, card, self.best)
        self.beating = bits.beating(self.best, self.trumps)
        self.played, self.trick = self.played | card, self.trick | card
        self.trick_size = self.trick_size + 1
        self.turn = (self.turn + 1) & 3
        self.legal = tricks.legal_cards(self.hand(self.turn), self.duties())

    def finish_trick(self) -> None:
        self.ns_cards = self.ns_cards | where(self.winner & 1, 0, self.trick)
        self.ns_tricks = self.ns_tricks + where(self.winner & 1, 0, 1)
        self.trick_numbers = [
            plane | where(self.tricks_done >> bit & 1, self.trick, 0)
            for bit, plane in enumerate(self.trick_numbers)
        ]
        self.tricks_done = self.tricks_done + 1
        self.phase = where(self.tricks_done == scoring.TRICKS, OVER, self.phase)
        self._open_trick()

    def advance(self, card: int) -> None:
        """For a single deal: play a card, and finish the trick if it is the fourth."""
        self.play(card)
        if self.trick_size == 4:
            self.finish_trick()
            if self.tricks_done == 1:
                self.show_declarations()

    def settle(self) -> None:
        """Score a deal that is over, passed or played."""
        ns = bits.points(self.ns_cards, self.trumps) + where(self.winner & 1, 0, scoring.LAST_TRICK)
        points = [
            scoring.with_capot(ns, self.ns_tricks),
            scoring.with_capot(scoring.DEAL_POINTS - ns, scoring.TRICKS - self.ns_tricks),
        ]
        belotes = [where(self.belote_team == team, scoring.BELOTE, 0) for team in (0, 1)]
        score = scoring.score_contract(
            self.rules,
            *self.taker_first(points),
            *self.taker_first(belotes),
            *self.taker_first(self.declared),
        )
        self.outcome = where(self.trumps, score.outcome, scoring.PASSED)
        self.held = where(self.trumps, score.held, 0)
        self.points = [where(self.trumps, won, 0) for won in points]
        self.score = [
            where(self.trumps, won, 0) for won in self.taker_first([score.taker, score.defence])
        ]

    @property
    def belote_team(self) -> int:
        """0 or 1, or `NOBODY`."""
        return self.belote & ~2

    def taker_first(self, pair: list[int]) -> tuple[int, int]:
        """A pair for N-S and E-W as one for the taker and the defence, or the reverse."""
        ew_took = self.taker & 1
        return where(ew_took, pair[1], pair[0]), where(ew_took, pair[0], pair[1])

    def cards_of_trick(self, number: int) -> int:
        """The cards of a finished trick, counting from 0."""
        return pack.cards_at(self.trick_numbers, number) & self.played & ~self.trick
