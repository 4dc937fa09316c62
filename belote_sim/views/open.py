"""A *world*: what a seat knows, and one way that all the cards lie. It can be played on."""

from __future__ import annotations

from dataclasses import dataclass, replace

from belote_sim.game import bits, chance, declarations, pack, scoring, starts, tricks
from belote_sim.game.deal import Deal, Phase, belotes_in
from belote_sim.native.conditions import require
from belote_sim.native.values import traced, words_of
from belote_sim.native.words import where
from belote_sim.views.cards import Card, Cards
from belote_sim.views.playing import PlayView, play_view
from belote_sim.views.seats import as_word, ours_first

_SEEN_WORDS = len(PlayView.__match_args__)


@dataclass(slots=True, eq=False, repr=False)
class OpenView(PlayView):
    """A sampled world, or the true one for a player that declares `sees_all_cards=True`.

    It is the view of the seat to play, with every hand. It never changes: `after` gives a new one.
    """

    _dealt_0: int
    _dealt_1: int
    _belotes: int
    _declared_cards: int
    _declared_by_ns: int
    _declared_by_ew: int
    _stream: int  # from which the seats draw in the rest of this world

    def hand_of(self, seat: int) -> Cards:
        dealt = pack.cards_at([self._dealt_0, self._dealt_1], as_word(seat))
        return self._cards(dealt & ~self._played)

    def after(self, card: Card) -> OpenView:
        """The world once the seat to play has played this card, which must be legal."""
        require(card._cards & self._legal != 0, "A world can only go on by one of its legal cards.")
        deal = deal_in(self)
        deal.advance_by_card(card._cards)
        return _world_of(deal, play_view(deal), self._stream)

    def seen(self) -> PlayView:
        """Only what the seat to play knows of this world."""
        return PlayView(*words_of(self)[:_SEEN_WORDS])

    @property
    def is_over(self) -> bool:
        return self._tricks_done == scoring.TRICKS

    def score_of(self, seat: int) -> int:
        """What a seat's team scores for the deal; 0 until it is over."""
        return self._of_team(as_word(seat), self._scored().score)

    def points_of(self, seat: int) -> int:
        """Its team's trick points, with the last trick and any capot; 0 until it is over."""
        return self._of_team(as_word(seat), self._scored().points)

    def _scored(self) -> Deal:
        deal = deal_in(self)
        deal.settle()
        return deal

    def _of_team(self, seat: int, pair: list[int]) -> int:
        return where(self.is_over, ours_first(seat & 1, pair)[0], 0)


def _world_of(deal: Deal, view: PlayView, stream: int) -> OpenView:
    hidden = [*deal.owners, deal.belotes, deal.declared_cards, *deal.declared, stream]
    return OpenView(*words_of(view), *hidden)


def open_view(deal: Deal, following: bool | None = None) -> OpenView:
    """The true world of the seat to play. `following` is as for `play_view`."""
    view = play_view(deal, following)
    return _world_of(deal, view, view._draw)


def world_with(view: PlayView, hands: list[int], stream: int) -> OpenView:
    """The world in which N, E, S and W, as a view knows them, now hold these cards."""
    low, high = pack.planes_of(hands, 2)
    owners = [low | view._owners_0, high | view._owners_1]
    found = declarations.declared([pack.cards_at(owners, seat) for seat in range(4)], view._trumps)
    counts = view.rules.declarations
    hidden = [
        *owners,
        belotes_in(owners, view._trumps),
        where(counts, found.cards, 0),
        *(where(counts & (found.team == team), found.points, 0) for team in (0, 1)),
        stream,
    ]
    return OpenView(*words_of(view)[:_SEEN_WORDS], *hidden)


@traced
def at_first_lead(world: OpenView) -> OpenView:
    """The same world before any card was played."""
    now = deal_in(world)
    hands = [now.dealt_to(seat) for seat in range(4)]
    deal = starts.at_first_lead(now, hands)
    return _world_of(deal, play_view(deal), world._stream)


@traced
def seen_with(world: OpenView, dealt: int) -> PlayView:
    """What the seat to play would know, had it been dealt these eight cards in place of its own."""
    hand = dealt & ~world._played
    legal = tricks.legal_cards(hand, deal_in(world).duties())
    return replace(world.seen(), _hand=hand, _legal=legal)


def deal_in(world: OpenView) -> Deal:
    """The state of which a world is the view, but for the order of the pack."""
    is_ew = world._seat & 1
    gathered = world._played & ~world._trick
    return Deal(
        packed_rules=[world._settings, world._target],
        dealer=world._dealer,
        match_score=list(ours_first(is_ew, [world._our_score, world._their_score])),
        match_held=world._held,
        face_up=world._face_up,
        streams=[chance.stream_draw(world._stream, seat) for seat in range(4)],
        phase=Phase.PLAYING,
        turn=world._seat,
        passes=world._passes,
        trumps=world._trumps,
        taker=world._taker,
        level=world._level,
        doubling=world._doubling,
        ladder=list(world._ladder),
        owners=[world._dealt_0, world._dealt_1],
        belotes=world._belotes,
        declared=[world._declared_by_ns, world._declared_by_ew],
        declared_cards=world._declared_cards,
        shown=world._shown,
        played=world._played,
        tricks_done=world._tricks_done,
        trick_numbers=[world._trick_numbers_0, world._trick_numbers_1, world._trick_numbers_2],
        leads=world._leads,
        ruled_out=[world._ruled_out_0, world._ruled_out_1, world._ruled_out_2, world._ruled_out_3],
        ns_cards=where(is_ew, gathered & ~world._our_cards, world._our_cards),
        ns_tricks=where(is_ew, world.their_tricks, world._our_tricks),
        trick=world._trick,
        trick_size=world._trick_size,
        led=bits.suit_of(world._trick & world._leads),
        best=world._best,
        winner=where(world._following, world._winner, world._seat),
        beating=world._beating,
        legal=world._legal,
    )
