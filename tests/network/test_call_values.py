import numpy as np
import pytest

from belote_sim import ALL_TRUMP, NO_TRUMP, SUITS, AuctionView, Bid, Game, InputError, bidders
from belote_sim.native.values import words_of
from belote_sim.network import CALL_UNIT, NOT_MADE, load_call_weights, value_calls
from belote_sim.network.call_layout import OUTPUT_POINTS, SHIFT, SIZE
from tests.support.contree import records
from training.contree.model import Model, Seen

WEIGHTS = bidders.contree_expert.definition.arrays["weights"]
ALL = "contree:contracts=all"


def views(rules):
    for record in records("expert", "points", rules=rules, deals=25):
        for turn in range(len(record["bids"])):
            yield Game.from_record(record | {"bids": record["bids"][:turn], "play": ""}).view()


def values_of(view):
    count = 63 if view.rules.has_all_contracts else 43
    value_calls(view, WEIGHTS, values := np.zeros(count, np.int32))
    return values


@pytest.mark.parametrize("rules", ["contree", "coinche:doubled=bid", ALL])
def test_the_vector_code_values_calls_as_plain_matrices_do(rules):
    asked = list(views(rules))
    seen = Seen.of(AuctionView(*np.array([words_of(view) for view in asked]).T), rules == ALL)
    weights = WEIGHTS[SIZE:] if rules == ALL else WEIGHTS[:SIZE]
    plain = Model(weights.astype(np.float32) / (1 << SHIFT), None, None).values(seen)
    found = np.array([values_of(view) for view in asked])
    assert ((found != NOT_MADE) == seen.allowed).all()
    assert np.abs(found / CALL_UNIT - plain)[seen.allowed].max() < OUTPUT_POINTS / 25


def test_only_legal_calls_that_show_their_suit_have_a_value():
    for view in views("contree"):
        values = values_of(view)
        for suit in SUITS:
            cards = view.hand.of(suit)
            shows = len(cards) >= 3 or len(cards.jacks | cards.nines) == 2
            shows = shows or bool(cards and view.levels_bid(view.partner, suit))
            for bid in (Bid(80, suit), Bid(120, suit), Bid.capot(suit)):
                assert (values[bid.index] != NOT_MADE) == (shows and view.may_call(bid))


@pytest.mark.parametrize(
    ("bids", "rules", "named"),
    [
        ("", ALL, [NO_TRUMP]),
        ("80AT pass", ALL, [NO_TRUMP, ALL_TRUMP]),
        ("80AT", ALL, [NO_TRUMP]),
        ("80NT double", ALL, []),
        ("", "contree", []),
    ],
)
def test_two_aces_may_name_no_trump_and_one_nine_may_only_raise_all_trump(bids, rules, named):
    view = AuctionView.of("AS AH 9D 8D 7D 8C 7C 7S", bids, rules=rules)
    value_calls(view, WEIGHTS, values := np.zeros(63, np.int32))
    valued = [each for each in (NO_TRUMP, ALL_TRUMP) if values[Bid(90, each).index] != NOT_MADE]
    assert valued == named


def test_weights_of_another_kind_are_refused(tmp_path):
    np.savez(tmp_path / "other.npz", call_format=1, weights=WEIGHTS)
    with pytest.raises(InputError, match="network of calls of format 2"):
        load_call_weights(tmp_path / "other.npz")
    with pytest.raises(ValueError, match="wrong size"):
        value_calls(next(views("contree")), WEIGHTS[:-1], np.zeros(43, np.int32))
