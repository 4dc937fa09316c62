from itertools import permutations

import numpy as np
import pytest

import belote_sim
from belote_sim import PASS, InputError, bidder
from belote_sim.engine.deals import Deals
from belote_sim.engine.table import LineUp, Table
from belote_sim.game import bits, pack
from belote_sim.notation import cards as notation
from belote_sim.notation.rules import parse_rules
from belote_sim.plugins.catalogue import Catalogue
from tests.support import shipped
from tests.support.studies import CLUB, REFERENCE, passing_at

QUICK = {"deals": 300, "seed": 1, "no_levels": True}
HAND = "JH 9H AS 7D 8C", "7S"
AT_THE_CLUB = {"partner": CLUB, "opponents": CLUB, "no_levels": True}


def test_advice_fills_a_role_from_the_reference_team_and_other_commands_do_not():
    advice = belote_sim.advise(*HAND, opponents="folk", **QUICK)
    assert (advice.partner.team, advice.opponents.team) == (REFERENCE, "folk+learned")
    study = belote_sim.hands("greedy", against=CLUB, repeat_with="folk", **QUICK)
    teams = study.team, study.against, study.repeats[0].team
    assert [each.team for each in teams] == ["expert+greedy", CLUB, "folk+learned"]
    assert belote_sim.hands(**QUICK).team.team == REFERENCE
    assert belote_sim.simulate("folk", deals=1).a.team == "folk+heuristic"


def test_a_face_up_jack_with_one_ace_is_a_take_at_a_good_table_and_a_pass_at_the_club():
    result = belote_sim.advise("AS 8S 8D 7D 7C", "JH", deals="20k", seed=1)
    levels = {level.team: level for level in result.levels}
    assert (result.best, result.too_close, result.holds) == ("H", False, False)
    assert levels[REFERENCE].options == result.options
    assert levels[CLUB].best == "pass"
    assert levels[CLUB].options[1].gain.high < -5
    assert f"Among club players ({CLUB}), pass is better by" in result.finding
    assert "± is the luck of the sample, not doubt about how people play." in str(result)


def test_advice_that_no_level_disputes_says_that_it_holds():
    result = belote_sim.advise("JH 9H AH AS 8C", "7H", deals=2000, seed=1)
    assert result.holds
    assert "holds at every level of play that we tried" in result.finding
    alone = belote_sim.advise("JH 9H AH AS 8C", "7H", deals=2000, seed=1, no_levels=True)
    assert alone.options == result.options
    assert not {"levels", "holds"} & set(alone.to_json())


def test_me_sits_north_and_partner_south():
    def options(**teams):
        return belote_sim.advise(*HAND, **teams, **QUICK).options

    unlike = options(me="folk+greedy", partner=CLUB)
    assert unlike == options(partner=f"folk+greedy with {CLUB}") != options(partner=CLUB)
    assert options(me=CLUB, partner=CLUB) == options(partner=CLUB)


def test_cards_left_to_chance_are_uniform_among_the_others():
    from scipy import stats

    seen = []

    @bidder(compile=False)
    def watching(view):
        if view.seat == 0 and view.round == 1:
            seen.append([card.index for card in view.hand])
        return PASS

    teams = {"me": (watching, "greedy"), "partner": "never+greedy", "opponents": "never+greedy"}
    result = belote_sim.advise("JH ? 9H ??", "7S", **teams, **QUICK | {"deals": 2000}, workers=1)
    seen = seen[-result.deals :]  # the first are from the check of the bidder
    counts = np.bincount(np.ravel(seen), minlength=32)
    assert result.hand == "JH 9H ? ? ?"
    assert [(counts == count).sum() for count in (len(seen), 0)] == [2, 1]
    assert stats.chisquare(counts[(counts > 0) & (counts < len(seen))]).pvalue > 1e-4


def test_a_turn_that_good_bidders_never_reach_is_still_answered_and_says_how():
    result = belote_sim.advise("AS 8S 8D 7D 7C", "JH", 4, **QUICK)
    assert result.deals >= 300
    assert result.reached_rate.high < 0.01
    assert f"they want {result.wariness} more points" in " ".join(str(result).split())
    assert belote_sim.advise(*HAND, 4, **QUICK).wariness == 0


@pytest.mark.slow
def test_at_a_score_the_gain_is_that_in_the_chance_of_the_match():
    def study(score, **options):
        return belote_sim.hands(score=score, deals="10k", seed=1, no_levels=True, **options)

    ahead, behind = study("470-300", keep_deals=True), study("300-470")
    assert set(ahead.kept_deals.gain) == {-100, 0, 100}
    wins_at_once = ahead.kept_deals[ahead.kept_deals.made & (ahead.kept_deals.margin_taking > 0)]
    assert (wins_at_once.gain >= 0).all()
    assert ahead.index_card != behind.index_card
    assert "opponents who watch the score too" in " ".join(str(ahead).split())
    assert not belote_sim.hands(CLUB, score="470-300", **QUICK).against_watches_score


def test_at_a_score_the_opponents_see_it_from_their_side():
    scores = []

    @bidder(compile=False)
    def watching(view):
        if view.seat == 1:
            scores.append((view.our_score, view.their_score))
        return shipped("bidder", "points")(view)

    options = QUICK | {"deals": 4, "workers": 1}
    study = belote_sim.hands(CLUB, against=(watching, "greedy"), score="470-300", **options)
    assert (next(filter(any, scores)), study.against_watches_score) == ((300, 470), True)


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


@pytest.mark.slow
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


def test_advice_on_several_hands_is_counted(run):
    top = 'command = "advise"\nface_up = "7H"\nno_levels = true\noverview = true\ndeals = 2000\n'
    table = 'partner = "points+heuristic"\nopponents = "points+heuristic"\n'
    hands = ("JH 9H AH AS AD", "JH 9H TH AS AC", "7S 8S 7D 8D 7C")
    result = run(top + table + "".join(f'[[part]]\nhand = "{hand}"\n' for hand in hands))
    assert result.finding.startswith("Of these 3 hands, take on 2 and pass on 1.\n")
    assert "At other levels" not in str(result)


def test_a_level_changes_the_others_and_not_the_asker():
    question = {"hand": "JH 8H AS 7D 8C", "face_up": "7H", "deals": 1000, "seed": 1}
    weak = {"partner": "folk+greedy", "opponents": "folk+greedy", "no_levels": True}
    strong_among_weak = belote_sim.advise(**question, me="expert+learned", **weak)
    assert belote_sim.advise(**question).levels[0].options == strong_among_weak.options
    assert belote_sim.advise(**question, **weak).options != strong_among_weak.options


def test_a_pass_for_the_sake_of_round_2_names_the_suit():
    run = {"deals": 4000, "seed": 1, "no_levels": True}
    waiting = belote_sim.advise("JC 9C AC 8H 7H", "KH", **run)
    assert (waiting.best, waiting.round_two.suit) == ("pass", "C")
    assert "take ♣ then" in waiting.finding
    assert belote_sim.advise("7S 8S 7D 8C 7C", "KH", **run).round_two is None


def test_the_target_is_shown_with_a_score_and_a_score_past_it_is_refused():
    question = {"hand": "JH 8H AS 7D 8C", "face_up": "7H", "deals": 100, "no_levels": True}
    result = belote_sim.advise(**question, score="700-800", rules="classic:target=1000")
    assert (result.target, "in a match to 1,000" in str(result)) == (1000, True)
    with pytest.raises(belote_sim.InputError, match="classic:target=1000"):
        belote_sim.advise(**question, score="700-800")


@pytest.mark.parametrize(
    ("hand", "best", "contract", "sure"),
    [
        ("AS TS AH AD AC", "NT", "no trump", "A♠ 10♠"),
        ("JS 9S JH JD JC", "AT", "all trump", "J♠ 9♠"),
    ],
)
def test_four_aces_name_no_trump_and_four_jacks_all_trump(hand, best, contract, sure):
    asked = {"round": 2, "rules": "classic:contracts=all", "deals": 2000, "seed": 1}
    result = belote_sim.advise(hand, "7C", **asked, **AT_THE_CLUB)
    assert [option.bid for option in result.options] == ["pass", "S", "H", "D", "NT", "AT"]
    assert result.best == best and result.finding.startswith(f"Take {contract}: it is better")
    assert f"At {contract}, your sure tricks once you have the lead are: {sure}" in result.finding


def test_in_contree_partners_no_trump_is_read_and_raised_and_all_trump_is_tried():
    asked = {"rules": "contree:contracts=all", "deals": 500, "seed": 1}
    result = belote_sim.advise("AS TS AH TH JD 9D JC 7C", bids="80NT pass", **asked, **AT_THE_CLUB)
    options = {option.bid: option for option in result.options}
    assert options["90NT"].made_rate.value > 0.8 and any(bid.endswith("AT") for bid in options)
    assert sum(bid.endswith("NT") for bid in options) >= 3 and "Bid 90 NT" in str(result)
