import numpy as np
import pytest

from belote_sim.engine.deals import Deals
from belote_sim.engine.table import LineUp, Table
from belote_sim.game import bits, chance, pack
from belote_sim.game.contree import CONTREE
from belote_sim.notation.bidding import auction_position
from belote_sim.notation.rules import parse_rules
from belote_sim.plugins.catalogue import Catalogue
from belote_sim.studies.shared.advice import fitting_hands
from belote_sim.studies.shared.duels.mirrored import Duel

RULES, HAND = parse_rules("contree"), "JS 9S 7H AS TH 8C AD KD"


def holders_of_fitting(table, duel, deal, deals):
    """Of the deals whose auction starts as `deal`'s, whether each other seat has each card."""
    end = table.play_out(RULES, LineUp.of(duel.a, duel.b), deals)
    then, fits = auction_position(RULES, HAND, ""), True
    then.dealer, then.turn = deal.dealer, deal.forehand
    for call in CONTREE.calls(deal):
        fits = fits & (CONTREE.call_made(then, end) == call)
        CONTREE.take(then, call)
    hands = np.array([end.first_cards(seat)[fits] for seat in (1, 2, 3)])
    return hands[:, None] & np.array(bits.CARDS)[:, None] != 0


def dealt_at_random(deal, count):
    unseen = np.array([card for card in bits.CARDS if not card & deal.first_cards(0)])
    shuffled = np.random.default_rng(3).permuted(np.tile(unseen, (count, 1)), axis=1)
    by_seat = [np.full(count, deal.first_cards(0)), *shuffled.reshape(count, 3, 8).sum(axis=2).T]
    planes = pack.planes_of([by_seat[(deal.forehand + at) & 3] for at in range(4)], 4)
    deals = Deals.numbered(chance.MAIN, np.arange(count))
    return deals.dealt_by(deal.dealer).with_packs(planes)


@pytest.mark.parametrize("bids", ["pass pass", "80H pass", "80H pass 90H"])
def test_the_deals_are_those_that_rejection_keeps_and_as_likely(bids):
    team = Catalogue().under(CONTREE).team("folk+random")
    table, duel = Table(1, [team]), Duel(team, team, RULES)
    deal = auction_position(RULES, HAND, bids)
    listener = fitting_hands.Listener(deal, duel)
    every = fitting_hands.every_hand(listener.unseen)
    assert len(set(every.tolist())) == 735_471
    flags = {
        seat: listener.fit(table, seat, every, np.arange(len(every))) for seat in listener.listed
    }
    pools = {seat: np.packbits(each, bitorder="little").tobytes() for seat, each in flags.items()}
    deals = fitting_hands.FittingDeals(listener, pools).among(table, np.arange(1_000_000))

    drawn = holders_of_fitting(table, duel, deal, deals)
    assert drawn.shape[2] == len(deals) > 500
    kept = holders_of_fitting(table, duel, deal, dealt_at_random(deal, 400_000))
    assert kept.shape[2] > 300
    error = 0.5 * np.sqrt(1 / kept.shape[2] + 1 / drawn.shape[2])
    assert np.abs(drawn.mean(axis=2) - kept.mean(axis=2)).max() < 4 * error
