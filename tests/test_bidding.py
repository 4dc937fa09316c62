from itertools import permutations

import numpy as np
import pytest

import belote_sim
from belote_sim import PASS, BidView, Card, Cards, InputError, bidder, bidders
from belote_sim.engine.deals import Deals
from belote_sim.engine.table import LineUp, Table
from belote_sim.game import bits, pack
from belote_sim.notation import cards as notation
from belote_sim.notation.rules import parse_rules
from belote_sim.plugins import fitted
from belote_sim.plugins.catalogue import Catalogue
from belote_sim.studies.shared.advice.takes import COUNTED
from reference.dealing import records
from tests.support import shipped

CLUB = "points+heuristic"
AT_THE_CLUB = {"partner": CLUB, "opponents": CLUB, "no_levels": True}


def test_imposed_cards_leave_the_others_uniform():
    from scipy import stats

    hand, face_up = sum(notation.parse_cards("JH 9H AS 7D 8C")), notation.parse_card("7S")
    team = Catalogue().team("never")
    deals = Deals.numbered(0, np.arange(100_000)).with_cards(2, hand, face_up)
    planes = Table(1, [team]).play_out(parse_rules("classic"), LineUp.of(team, team), deals).pack
    assert set(pack.cards_at(planes, 2)) == {hand}
    assert set(pack.cards_at(planes, pack.FACE_UP)) == {face_up}
    for place in (0, 3, 5, 15):
        seen = [
            (pack.cards_at(planes, place) & c != 0).sum()
            for c in bits.CARDS
            if not c & (hand | face_up)
        ]
        assert stats.chisquare(seen).pvalue > 1e-4


def passing_at(turn):
    """The default bidder, but for one turn: there it passes, or with `take`, takes."""
    points = shipped("bidder", "points")

    @bidder
    def told(view, take: bool = False):
        if view.passes == turn:
            return view.face_up.suit if take else PASS
        return points(view)

    return told


@pytest.mark.slow
def test_advice_pooled_over_a_class_of_hands_agrees_with_filtering_ordinary_deals():
    told, run = passing_at(2), {"deals": "600k", "seed": 1, "keep_deals": True}
    taking, passing = (
        belote_sim.simulate(told.using(take=t), **run).kept_deals for t in (True, False)
    )
    chosen = (taking.dealer == "E") & (taking.position == 3) & (taking["round"] == 1)
    chosen = (
        chosen & (taking.bid_trumps == 3) & (taking.bid_nine == 1) & (taking.bid_jack == 0)
    ).fillna(False)
    hands = taking[chosen].head(250)
    options = [
        belote_sim.advise(
            row.five_n, row.face_up, 3, 1, deals=100, seed=row.deal, workers=1, **AT_THE_CLUB
        ).options
        for row in hands.itertuples()
    ]
    pooled = {
        "pass": ([o[0].margin.value for o in options], passing.margin[chosen]),
        "take": ([o[1].margin.value for o in options], taking.margin[chosen]),
        "made": ([o[1].made_rate.value for o in options], taking.made[chosen]),
    }
    for name, (advised, filtered) in pooled.items():
        error = np.hypot(np.std(advised) / np.sqrt(len(advised)), filtered.sem())
        assert abs(np.mean(advised) - filtered.mean()) < 3.5 * error, name


@pytest.mark.parametrize("hand", ["JH 9H AS 7D 8C", "JH JD 7C 8C AS"])
def test_advice_does_not_depend_on_which_suit_is_which(hand):
    def advice(suits):
        rename = str.maketrans("SHDC", suits)
        result = belote_sim.advise(
            hand.translate(rename), "7S".translate(rename), 2, 2, deals=300, seed=1, no_levels=True
        )
        back = str.maketrans(suits, "SHDC")
        return {option.bid.translate(back): {**option, "bid": None} for option in result.options}

    first, *others = (advice("".join(suits)) for suits in permutations("SHDC"))
    assert set(first) == {"pass", "H", "D", "C"}
    assert all(other == first for other in others)


def test_a_take_that_loses_is_right_if_passing_loses_more():
    result = belote_sim.advise("7H 8S 7D 8C 9C", "JH", seed=1, **AT_THE_CLUB)
    passing, taking = result.options
    assert passing.margin.high < taking.margin.low < 0
    assert taking.gain.value == pytest.approx(taking.margin.value - passing.margin.value)
    assert taking.gain.high - taking.gain.value <= 1
    assert (result.best, result.too_close) == ("H", False)
    assert "Take ♥" in result.finding


def test_with_a_match_score_bids_are_ranked_by_the_chance_of_the_match():
    arguments = {"hand": "JH 8H AS 7D 8C", "face_up": "7H", "deals": "20k", "seed": 1}
    arguments |= AT_THE_CLUB
    assert belote_sim.advise(**arguments).best == "H"
    ahead = belote_sim.advise(**arguments | {"opponents": "always+heuristic"}, score="495-340")
    assert ahead.best == "pass"  # any trick wins it in defence, while a failed take scores nothing
    assert ahead.options[0].match_win.low > ahead.options[1].match_win.high > 0.5


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"hand": "JH 9H"}, "must have 5"),
        ({"hand": "JH 9H ? ? ? ?"}, "has 6 cards"),
        ({"hand": "JH 9H AS 7D ?C"}, "is not a card"),
        ({"face_up": "JH"}, "there twice"),
        ({"position": 5}, "position must be from 1 to 4"),
        ({"score": "600-100"}, "is over"),
        ({"score": "lots"}, "OURS-THEIRS"),
        ({"position": 2, "opponents": "always"}, "never passed"),
    ],
)
def test_a_wrong_question_is_named(change, message):
    with pytest.raises(InputError, match=message):
        belote_sim.advise(**{"hand": "JH 9H AS 7D 8C", "face_up": "7S"} | change)


def test_the_hand_studys_rows_are_the_deals_that_each_choice_leads_to():
    run = {"deals": 6000, "seed": 1, "keep_deals": True}
    study = belote_sim.hands(CLUB, no_levels=True, **run)
    rows, plain = study.kept_deals, belote_sim.simulate(**run).kept_deals.set_index("deal")
    actual = rows.margin_taking.where(rows.bidder_took, rows.margin_passing)
    clear = (rows["round"] == 1) | ~rows.bidder_took  # of two equal suits, either may be named
    assert list(actual[clear]) == list(plain.margin[rows.deal[clear]])
    assert list(rows.bidder_took) == list(
        rows["count"] >= shipped("bidder", "points").params["threshold"]
    )
    assert set(study.count_values) == set(COUNTED)

    told = passing_at(1)
    second = rows.query("round == 1 and position == 2")
    for take, column in ((True, "margin_taking"), (False, "margin_passing")):
        forced = belote_sim.simulate(told.using(take=take), **run).kept_deals
        assert list(second[column]) == list(forced.margin[second.deal])
    keys = ["round", "position", "jack", "nine", "trumps", "side_aces"]
    assert list(study.by_holdings.gain) == pytest.approx(list(rows.groupby(keys).gain.mean()))


def test_the_break_even_counts_lie_about_the_best_threshold():
    study = belote_sim.hands(
        CLUB, deals="300k", repeat_with=["ffb", "points+greedy"], no_levels=True, seed=1
    )
    assert all(34 < turn["count"].low < turn["count"].high < 52 for turn in study.break_even)
    assert "With ffb, the break-even counts move by" in str(study)


@pytest.mark.parametrize("form", ["model", "card", "face-up"])
def test_a_best_reply_gains_and_loads_as_the_bidder_that_was_measured(tmp_path, form):
    file = tmp_path / "mine.py"
    reply = belote_sim.best_reply(
        "folk", form=form, name="mine", save=file, deals="60k", steps=4, seed=1
    )
    loaded = belote_sim.compare("mine", "folk", load=file, deals="60k", seed=2).margin
    assert reply.margin.low > 1
    assert abs(loaded.value - reply.margin.value) < 1


def test_a_fitted_bidder_takes_where_its_features_say():
    weights = np.random.default_rng(1).integers(-50, 50, (8, fitted.feature_count()))
    model = belote_sim.fitted_bidder("model", 1, [" ".join(map(str, row)) for row in weights])

    @bidder(compile=False)
    def plain(view):
        cards, gains = view.hand | view.face_up, {PASS: 0}
        for suit in filter(view.may_take, belote_sim.SUITS):
            sides = [[cards.pattern(other)] for other in belote_sim.SUITS if other != suit]
            row = fitted.features([cards.pattern(suit)], np.array(sides), [view.face_up.rank])[0]
            gains[suit] = row @ weights[view.passes]
        return max(gains, key=gains.get)

    assert records(model, "never", deals=400) == records(plain, "never", deals=400, workers=1)
    assert Cards.parse("7H TH AH").pattern(Card.parse("7H").suit) == 1 + 64 + 128


def test_the_index_card_takes_a_lone_face_up_jack_as_expert_does():
    """`make bidders` drops the correction that the heading of table.py describes."""
    view = BidView.of(hand="8S 7S 8D 7D 7C", face_up="JH", position=1, round=1)
    assert bidders.table(view) == bidders.expert(view) == view.face_up.suit


@pytest.mark.slow
def test_the_learned_bidders_rank_as_the_manual_says():
    def margin(a, b):
        return belote_sim.compare(a, b, deals="400k", seed=9).margin

    assert margin("tuned", "points").low > 0.8
    assert margin("table", "tuned").low > -1.1
    assert margin("table+learned", "expert+learned").low > -1
    assert margin("table+learned", "points+learned").low > 1
