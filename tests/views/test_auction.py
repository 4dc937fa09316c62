import random
from dataclasses import replace

import numpy as np
import pytest

import belote_sim
from belote_sim import DOUBLE, HEARTS, PASS, REDOUBLE, SUITS, AuctionView, Bid, Game, bidder
from belote_sim.engine.table import Table
from belote_sim.native.values import words_of
from tests.support.contree import RECORD, records


@bidder(auction="contree")
def opener(view, length: int = 4):
    """Open 80 on a long suit with its jack, and double with the jack and nine of theirs."""
    theirs = view.hand.of(view.standing.suit)
    if view.may_call(DOUBLE) and theirs.jacks and theirs.nines:
        return DOUBLE
    for suit in SUITS:
        cards = view.hand.of(suit)
        if cards.jacks and len(cards) >= length and view.may_call(Bid(80, suit)):
            return Bid(80, suit)
    return PASS


@bidder(auction="contree")
class Opener:
    def bid(self, view):
        return opener(view)


@bidder(auction="contree", batch=True)
def openers(batch):
    by_suit, rows = batch.hand.reshape(-1, 4, 8), np.arange(len(batch))
    theirs = by_suit[rows, (batch.standing - 3) // 10]
    opens = by_suit[:, :, 4] & (by_suit.sum(axis=2) >= 4) & batch.legal[:, 3::10]
    calls = np.where(opens.any(axis=1), 3 + 10 * opens.argmax(axis=1), 0)
    return np.where(batch.may_call(DOUBLE) & theirs[:, 4] & theirs[:, 2], DOUBLE.index, calls)


def in_python(strategy):
    return replace(strategy, definition=replace(strategy.definition, compiled=False))


def test_a_bidder_vectorises_and_bids_alike_in_all_four_forms():
    assert Table(1, []).vectorises(opener)
    compiled = records(opener, "always", deals=400)
    assert {"double", "80H"} <= {call for record in compiled for call in record["bids"]}
    for form in (in_python(opener), Opener, openers):
        assert records(form, "always", deals=400) == compiled


def test_compiled_code_makes_and_compares_bids_as_python_does():
    @bidder(auction="contree")
    def bold(view):
        call, partners = PASS, view.last_bid_of(view.partner)
        if partners == Bid.parse("80♥") and view.first_bid_of(view.seat) == PASS:
            call = Bid.capot(HEARTS)
        elif view.is_doubled:
            call = REDOUBLE
        elif view.round == 1:
            call = Bid(level=max(view.level + 10, 80), suit=view.hand.highest().suit)
        return call if PASS != call and view.may_call(call) else PASS  # noqa: SIM300

    played = records(bold, "folk")
    assert {"capotH", "redouble"} <= {call for record in played for call in record["bids"]}
    assert records(in_python(bold), "folk") == played


def test_a_view_tells_the_auction_so_far():
    view = AuctionView.of(RECORD["hands"]["N"], "80H 90S 100H pass 110H double")
    assert (view.seat, view.position, view.round, view.passes) == (0, 3, 2, 0)
    assert (str(view.standing), view.holder, view.is_doubled) == ("110H", view.partner, True)
    assert [str(view.first_bid_of(seat)) for seat in range(4)] == ["100H", "pass", "80H", "90S"]
    assert view.last_bid_of(view.partner) == Bid(110, HEARTS) and not view.last_bid_of(view.left)
    assert view.levels_bid(view.partner, HEARTS) == 0b1001
    assert view.may_call(REDOUBLE) and view.may_call(PASS) and not view.may_call(Bid(120, HEARTS))


def test_redealing_the_hidden_cards_changes_no_view():
    draws = random.Random(1)
    for record in records(deals=40):
        for turn in range(len(record["bids"]) + bool(record["play"])):
            game = Game.from_record(cut := record | {"bids": record["bids"][:turn], "play": ""})
            own = game.seat_names[game.to_move]
            others = [seat for seat in "NESW" if seat != own]
            hidden = " ".join(record["hands"][seat] for seat in others).split()
            draws.shuffle(hidden)
            hands = record["hands"] | {s: " ".join(hidden[i::3]) for i, s in enumerate(others)}
            assert words_of(Game.from_record(cut | {"hands": hands}).view()) == words_of(
                game.view()
            )


def test_an_illegal_call_of_a_bidder_is_told_with_its_rule_and_its_deal():
    @bidder(auction="contree")
    def stubborn(view):
        return Bid(80, HEARTS)

    with pytest.raises(belote_sim.StrategyError, match=r"above the standing(.|\n)*after 80H"):
        records(stubborn, stubborn)


def test_a_bidder_of_the_other_auction_is_refused_with_those_that_fit():
    with pytest.raises(belote_sim.InputError, match=r"tuned is for the face-up game.*folk, never"):
        belote_sim.compare("tuned", "folk", rules="contree")
    with pytest.raises(belote_sim.InputError, match=r"opener is for Contrée.*table, tuned"):
        belote_sim.compare(opener, "folk")


def test_decisions_are_the_calls_of_the_records():
    found = belote_sim.decisions("points", "folk", role="bidder", rules="contree", deals=50, seed=1)
    calls = [call for record in records(deals=50) for call in record["bids"]]
    assert found.choice.tolist() == [Bid.parse(call).index for call in calls]
    assert found.batch.legal[np.arange(len(calls)), found.choice].all()
    assert found.batch.calls[3] == calls[:3]
