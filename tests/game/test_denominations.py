import json
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import belote_sim
from belote_sim import ALL_TRUMP, NO_TRUMP, Batch, Bid, Game, InputError, player
from belote_sim.game import bits, denominations
from belote_sim.notation.cards import write_suit
from reference import contree, referee
from reference.dealing import records
from tests.support import RECORD, ROOT
from tests.support.games import replayed_as_expected

CASES = [json.loads(line) for line in (ROOT / "tests/data/no_suit_cases.jsonl").open()]
VARIANTS = [
    "classic:contracts=all",
    "ffb:contracts=all,declarations=true,rise_over_partner=false,tied_belote=held",
    "contree:contracts=all",
    "coinche:contracts=all",
]
NAMES = dict(zip(bits.CARDS, referee.PACK, strict=True))
words = st.integers(0, bits.PACK)
named = st.sampled_from(denominations.DENOMINATIONS)


def names(cards):
    return {name for card, name in NAMES.items() if card & cards}


def test_every_case_of_no_trump_and_all_trump_replays_as_expected():
    assert len(CASES) > 150
    for case in CASES:
        found = replayed_as_expected(case)
        if found["outcome"] != "unfinished":
            assert referee.judge(case["record"]).items() >= found.items()


@given(words, named)
def test_cards_are_worth_what_the_referee_counts(cards, trumps):
    plainly = sum(referee.worth(card, write_suit(trumps)) for card in names(cards))
    assert denominations.points(cards, trumps) == plainly
    assert denominations.points(bits.PACK, trumps) == 152


@given(words, named)
def test_cards_rank_as_the_referee_ranks_them(rivals, trumps):
    def beats(card, other):
        return card != other and referee.winning_card([other, card], write_suit(trumps)) == card

    below = {c for c in referee.PACK for r in names(rivals) if r[1] == c[1] and beats(r, c)}
    assert names(denominations.outranked_by(rivals, trumps)) == below
    best = bits.CARDS[rivals % 32]
    above = {card for card in referee.PACK if beats(card, NAMES[best])}
    assert names(denominations.beating(best, trumps)) == above


@pytest.mark.parametrize("rules", VARIANTS)
def test_the_referee_accepts_every_move_and_score_of_the_engine(rules):
    played = records("random", "random+greedy", rules=rules, deals=2500)
    played = [record for record in played if record["play"]]
    played = [record for record in played if referee.contract(record)[1] in ("NT", "AT")][:300]
    assert len(played) > 30
    verdicts = [referee.judge(record) for record in played]
    assert [record["score"] for record in played] == [verdict["score"] for verdict in verdicts]
    assert belote_sim.replay(played) == verdicts


def test_contree_allows_the_calls_that_the_referee_allows():
    draws = random.Random(1)
    for number in range(40):
        game = Game.deal(1, number, "contree:contracts=all")
        while game.is_bidding:
            view = game.view()
            legal = [str(call) if call else "pass" for call in game.legal]
            assert sorted(legal) == sorted(contree.legal_calls(view.calls, contree.NAMED))
            (flags,) = Batch.of([view]).legal
            assert sorted(flags.nonzero()[0]) == sorted(Bid.parse(call).index for call in legal)
            game = game.after(draws.choice(game.legal[:7] + game.legal[-1:] * 5))


@pytest.mark.parametrize("trumps", [NO_TRUMP, ALL_TRUMP], ids=str)
def test_a_seat_may_hold_just_what_its_play_and_its_silence_allow(trumps):
    draws, announced = random.Random(2), set()
    for number in range(40):
        game = Game.deal(2, number, "contree:contracts=all").after(Bid(80, trumps))
        while not game.is_over:
            if not game.is_bidding:
                view, world = game.view(), game.open_view()
                for seat in range(4):
                    assert not world.hand_of(seat) - view.may_hold(seat)
                    dealt = world.hand_of(seat) | view.played_by(seat)
                    for card in view.played_by(seat).kings & view.trumps:
                        queen = view.trumps.queens.of(card.suit)
                        assert (card in view.announced) == bool(dealt & queen)
                        assert view.may_hold(seat) & queen == world.hand_of(seat) & queen
                announced.add(len(view.announced.kings))
            game = game.after(game.legal[-1] if game.is_bidding else draws.choice(game.legal))
    assert max(announced) == 0 if trumps == NO_TRUMP else max(announced) >= 2


@pytest.mark.parametrize(
    ("written", "meant"),
    [("SA", "NT"), ("sans atout", "NT"), ("Sans-Atout", "NT"), ("no trumps", "NT"), ("TA", "AT")],
)
def test_they_are_read_as_people_write_them(written, meant):
    bids = f"p p p p {written}"
    game = Game.from_record(RECORD | {"rules": VARIANTS[0], "bids": bids, "play": ""})
    assert game.record()["bids"][-1] == meant
    assert str(Bid.parse(f"cent à {written}")) == f"100{meant}"
    assert str(Bid.parse(f"capot {written}")) == f"capot{meant}"


def test_they_are_refused_in_round_1_and_without_the_rule():
    with pytest.raises(InputError, match="in round 1 only the face-up suit"):
        belote_sim.replay(RECORD | {"rules": VARIANTS[0], "bids": "NT", "play": ""})
    with pytest.raises(InputError, match="need the rule contracts=all"):
        belote_sim.replay(RECORD | {"bids": "p p p p AT", "play": ""})
    with pytest.raises(InputError, match="need the rule contracts=all"):
        Game.deal(1, 0, "contree").after(Bid(80, NO_TRUMP))


def test_a_player_that_was_written_for_suits_is_refused_with_what_to_add():
    def lowest(view):
        return view.legal.lowest()

    asked = {"rules": VARIANTS[0], "deals": 300, "seed": 1}
    with pytest.raises(InputError, match=r'lowest was written for suits.*add contracts="all"'):
        belote_sim.simulate(("random", player(compile=False)(lowest)), "random", **asked)
    marked = player(compile=False, contracts="all")(lowest)
    assert belote_sim.simulate(("random", marked), "random", **asked).deals == 300
