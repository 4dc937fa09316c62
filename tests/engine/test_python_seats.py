import numpy as np
import pytest

import belote_sim
from belote_sim import PASS, Game, InputError, PlayView, StrategyError, bidder, player
from reference import referee
from reference.dealing import records
from tests.support.cards import cards


class Diary:
    """Every choice depends on everything that this instance has been shown."""

    def __init__(self, boldness: int = 4):
        self.boldness, self.seen = boldness, 0

    def note(self, view):
        self.seen = (31 * self.seen + view.hand.points + view.seat + view.passes) % 9973

    def bid(self, view):
        self.note(view)
        return view.face_up.suit if view.round == 1 and self.seen % 9 < self.boldness else PASS

    def play(self, view):
        self.note(view)
        return list(view.legal)[self.seen % len(view.legal)]


def one_deal_at_a_time(number, boldness):
    game, bots = Game.deal(seed=1, number=number), [Diary(b) for b in boldness * 2]
    while not game.is_over:
        bot = bots[game.to_move]
        game = game.after(bot.bid(game.view()) if game.is_bidding else bot.play(game.view()))
    return game.record(), game.score[0] - game.score[1]


@pytest.mark.parametrize(("boldness", "workers"), [([4, 4], 1), ([2, 5], 2)])
def test_a_bot_with_memory_plays_as_in_a_plain_loop(boldness, workers):
    bot = bidder(player(Diary))
    played = records(*(bot.using(boldness=b) for b in boldness), deals=300, workers=workers)
    for number, record in enumerate(played):
        assert one_deal_at_a_time(number, boldness)[0].items() <= record.items()


def test_a_bot_with_memory_gets_no_short_cut():
    bot = bidder(player(Diary))
    swept = belote_sim.sweep((bot, bot), vary="boldness=4,2", deals=100, seed=1, workers=1)
    assert swept.points[0].margin.value == 0
    compared = belote_sim.compare(bot.using(boldness=2), bot, deals=100, seed=1, workers=1)
    plain = [
        one_deal_at_a_time(n, [2, 4])[1] - one_deal_at_a_time(n, [4, 2])[1] for n in range(100)
    ]
    assert compared.margin.value == pytest.approx(sum(plain) / 200)
    assert swept.points[1].margin == compared.margin
    with pytest.raises(InputError, match="with memory"):
        belote_sim.hands(bot)


def lowest_index(view):
    best = view.legal.lowest()
    for card in view.winning if view.winning and not view.partner_is_winning else view.legal:
        if card.index < best.index or (
            view.winning and not view.partner_is_winning and best not in view.winning
        ):
            best = card
    return best


def two_trumps(view):
    suit = view.face_up.suit
    return suit if view.round == 1 and len(view.hand.of(suit)) >= 2 else PASS


def test_one_policy_plays_the_same_cards_in_all_four_forms():
    class Both:
        def bid(self, view):
            return two_trumps(view)

        def play(self, view):
            return lowest_index(view)

    def bids(batch):
        suit = batch.face_up // 8
        length = batch.hand.reshape(-1, 4, 8).sum(axis=2)[np.arange(len(batch)), suit]
        return np.where((batch.round == 1) & (length >= 2), suit, 4)

    def plays(batch):
        goes_for_it = batch.winning.any(axis=1) & ~batch.partner_is_winning
        return np.where(goes_for_it[:, None], batch.winning, batch.legal).argmax(axis=1)

    forms = [
        (bidder(two_trumps), player(lowest_index)),
        (bidder(compile=False)(two_trumps), player(compile=False)(lowest_index)),
        bidder(player(Both)),
        (bidder(batch=True)(bids), player(batch=True)(plays)),
    ]
    first, *others = (records(form, "random", deals=300, workers=1) for form in forms)
    assert all(other == first for other in others)


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        (lambda batch: batch.legal, r"returned bool of shape \(\d+, 32\), not integers"),
        (lambda batch: batch.legal.argmax(1) / 1, "returned float64"),
        (lambda batch: None, "returned None"),
        (lambda batch: np.full(len(batch), -1), "returned -1, not an index from 0 to 31"),
        (lambda batch: (~batch.hand).argmax(1), "Legal: "),
        (lambda batch: batch.hands, "A batch has no 'hands'"),
    ],
)
def test_a_wrong_batch_is_named(answer, message):
    with pytest.raises(StrategyError, match=message):
        belote_sim.simulate(player(name="net", batch=True)(answer), deals=50, seed=1, workers=1)


def test_a_python_strategy_is_called_on_its_real_turns_and_no_others(monkeypatch):
    monkeypatch.setattr("belote_sim.commands.running.check_repeats", lambda *_: None)
    seen = []

    @player(compile=False)
    def spy(view):
        assert isinstance(view, PlayView)
        seen.append((referee.SEATS[view.seat], view.hand, view.trick))
        return view.legal.lowest()

    played = records(spy, "random", deals=150, workers=1)
    real = [
        (seat, cards(hands[seat]), cards(trick))
        for record in played
        if record["play"]
        for seat, hands, trick, _, _ in referee.turns(record)
        if seat in "NS"
    ]
    assert sorted(map(repr, map(_plain, seen))) == sorted(map(repr, map(_plain, real)))


def _plain(turn):
    return turn[0], turn[1].with_trumps(PASS), turn[2].with_trumps(PASS)
