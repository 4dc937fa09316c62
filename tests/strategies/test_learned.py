import random
import zlib

import pytest

import belote_sim
from belote_sim import Game, bidders, network, players
from reference.dealing import records
from reference.sure_blunders import checked_learned
from tests.support import ROOT
from tests.support.studies import margin
from training.lessons import learner_with
from training.no_suit_bidders import no_suit_bids, no_suit_takes

OLD = f"old={ROOT / 'tests/released/0.2.0/old_network/learned.py'}"


@pytest.mark.parametrize(
    ("rules", "checksum_in_its_release"),
    [("classic", 3682859975), ("casual", 3117922605), ("ffb:declarations=true", 2833424468)],
)
def test_a_network_of_format_1_plays_every_card_as_in_its_release(rules, checksum_in_its_release):
    team = "points+old.learned"
    cards = belote_sim.decisions(team, team, deals=2000, seed=25, rules=rules, load=OLD).choice
    assert zlib.crc32(cards.astype("u1").tobytes()) == checksum_in_its_release


@pytest.mark.parametrize("rules", ["classic", "contree"])
def test_learned_plays_a_suit_alike_whether_or_not_other_contracts_are_allowed(rules):
    team = "always+learned"
    alone, among_all = (
        records(team, team, deals=200, rules=r) for r in (rules, f"{rules}:contracts=all")
    )
    assert [each["play"] for each in alone] == [each["play"] for each in among_all]


def test_a_hand_of_masters_makes_its_capot_whatever_the_others_hold_and_play():
    sure = "JH 9H AH 10H KH AS 10S AD"
    rest = [rank + suit for suit in "SHDC" for rank in ["7", "8", "9", "10", *"JQKA"]]
    rest = [card for card in rest if card not in sure.split()]
    for seed in range(40):
        random.Random(seed).shuffle(rest)
        hands = {"N": "JH 9H AH KH AS", "E": rest[:5], "S": rest[5:10], "W": rest[10:15]}
        dealt = {
            "dealer": "W",
            "hands": hands,
            "face_up": "10H",
            "stock": ["10S", "AD", *rest[15:]],
        }
        game = Game.from_record(dealt | {"bids": ["H"]}, seed=seed)
        while not game.is_over:
            game = game.after((players.random if game.to_move else players.learned)(game.view()))
        assert game.score[0] == 252


@pytest.mark.slow
def test_learned_makes_a_sure_blunder_on_under_one_mirrored_deal_in_a_hundred():
    result = belote_sim.compare(checked_learned, "learned", deals=5000, seed=9, top=0)
    assert 0 < result.differing_deals < 50


@pytest.mark.slow
def test_learned_and_search_beat_the_network_of_release_0_2_0():
    assert margin("learned", "old.learned", deals="200k", load=OLD).low > 0.5
    assert margin("search:worlds=64", "old.learned", deals=1500, load=OLD).low > 2


@pytest.mark.slow
def test_in_contree_learned_beats_its_face_up_networks():
    weights = network.without_contree(network.load_weights(ROOT / "strategies/learned.npz"))
    face_up = bidders.contree_expert, learner_with(weights).using(careful=True)
    assert margin("expert+learned", face_up, rules="contree", deals="30k").low > 3


@pytest.mark.slow
@pytest.mark.parametrize("left_out", ["no_trump", "all_trump"])
@pytest.mark.parametrize(
    ("rules", "bidder"), [("classic", no_suit_takes), ("contree", no_suit_bids)]
)
def test_with_no_suit_learned_beats_heuristic_by_eight_points(rules, bidder, left_out):
    bids = bidder.using(**{left_out: False})
    teams = (bids, players.learned), (bids, players.heuristic)
    assert margin(*teams, rules=f"{rules}:contracts=all", deals="20k").low > 8
