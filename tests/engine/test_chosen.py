"""Chosen deals are uniform among those that fit, and depend on their seed and number alone."""

import json
import shlex
import threading
from collections import Counter
from itertools import combinations
from math import comb

import numpy as np
import pandas as pd
import pytest
from bs4 import BeautifulSoup
from click.testing import CliRunner
from matplotlib.figure import Figure
from scipy.stats import chi2_contingency, chisquare

import belote_sim
from belote_sim import HEARTS, Card, Cards, InputError, StrategyError, bidder
from belote_sim.commands.cli import belote_sim as command_line
from belote_sim.engine.chosen.choice import parse_choice
from belote_sim.engine.chosen.sieve import Sieve
from belote_sim.engine.table import Stopped, Table
from belote_sim.game import bits, chance, pack
from belote_sim.game.face_up import FACE_UP
from belote_sim.notation.rules import parse_rules
from reference.cluster import local_cluster
from tests.support import timeless, within, write

LONG_TRUMPS = "len(north.of(face_up.suit)) >= 3 and not north.jacks"
CHOICE = {"hold": "S=AH 7C", "dealer": "E", "given": LONG_TRUMPS}
CHEAP = {"partner": "points+heuristic", "opponents": "points+heuristic", "no_levels": True}
SURE = 1e-4  # the seeds are fixed, so this is the chance that a right answer was ever refused


def choice(hold=None, face_up=None, dealer=None, given=None):
    return parse_choice(parse_rules("classic"), hold, face_up, dealer, given)


def kept(deals, seed=1, **options):
    return belote_sim.simulate(deals=deals, seed=seed, keep_deals=True, **options).kept_deals


def has_long_trumps(row):
    """`LONG_TRUMPS`, from the text of a kept deal."""
    return row.five_n.count(row.face_up[1]) >= 3 and "J" not in row.five_n


def typed(*words, status=0):
    done = CliRunner().invoke(command_line, list(map(str, words)))
    assert done.exit_code == status, done.exception
    return done.stdout


@pytest.fixture
def no_figures(monkeypatch):
    monkeypatch.setattr("belote_sim.commands.reports.report_files", lambda document: {})


def test_placed_cards_are_where_they_were_put_and_nothing_is_rejected():
    holds = ["N=JH 9H", "w=AS", "Nord=7♣", "S=7S 8S 9S TS JS"]
    result = belote_sim.simulate(deals=400, hold=holds, face_up="10♥", keep_deals=True, seed=1)
    deals = result.kept_deals
    assert all({"JH", "9H", "7C"} <= set(five.split()) for five in deals.five_n)
    assert deals.five_w.str.contains("AS").all() and set(deals.face_up) == {"TH"}
    assert set(deals.five_s) == {"TS JS 9S 8S 7S"}
    assert list(deals.dealer[:5]) == [*"NESWN"]
    assert (result.deals, result.fit_rate) == (400, {"value": 1, "low": 1, "high": 1})
    assert result.chosen.hold == {"N": "JH 9H 7C", "S": "TS JS 9S 8S 7S", "W": "AS"}


def test_seats_keep_their_names_at_a_counterclockwise_table():
    options = {"hold": {"E": "JH"}, "dealer": "W", "given": "len(west.aces) == 2"}
    deals = kept(100, rules="classic:direction=counterclockwise", **options)
    assert deals.five_e.str.contains("JH").all() and set(deals.dealer) == {"W"}
    assert set(deals.five_w.str.count("A")) == {2}


def test_every_other_card_goes_to_every_free_place_equally_often():
    chosen, count = choice(["N=JH 9H 7S", "E=AC"], "8D"), 200_000
    packs, tries = Sieve(chosen).sift(5, chance.MAIN, np.arange(count), 3)
    assert set(tries) == {1}
    planes = list(packs.astype(np.int64))
    places = [pack.cards_at(planes, place) for place in range(16) if place != pack.FACE_UP]
    room = np.array([2, 4, 5, 5, *[1] * 11])
    for card in set(bits.CARDS) - {c for c in bits.CARDS if c & sum(chosen.held) + chosen.face_up}:
        seen = [np.count_nonzero(cards & card) for cards in places]
        assert chisquare(seen, count * room / 27).pvalue > SURE
    pairs = Counter((places[0] & ~chosen.held[0]).tolist())
    assert len(pairs) == comb(27, 2) and chisquare(list(pairs.values())).pvalue > SURE


def test_the_hands_that_fit_are_equally_likely_and_as_common_as_counting_says():
    chosen = choice("N=JH 9H", "7H", given=["len(north.of(HEARTS)) >= 3", "len(north.aces) == 1"])
    rest = [card for card in Cards(bits.PACK, 0) if card not in Cards.parse("JH 9H 7H")]
    fitting = [
        three
        for three in combinations(rest, 3)
        if any(card.suit == HEARTS for card in three) and sum(card.is_ace for card in three) == 1
    ]
    packs, tries = Sieve(chosen).sift(2, chance.MAIN, np.arange(40_000), 3)
    hands = Counter(pack.cards_at(list(packs.astype(np.int64)), 0).tolist())
    assert len(hands) == len(fitting) and chisquare(list(hands.values())).pvalue > SURE
    assert len(tries) / tries.sum() == pytest.approx(len(fitting) / comb(29, 3), rel=0.02)


def test_the_fit_rate_is_that_of_an_exact_count():
    def ways(trumps):  # of so many others in the suit, with 28 or 27 cards that are no jacks
        return sum(comb(trumps, n) * comb(21, 5 - n) for n in (3, 4, 5))

    exact = (ways(7) + 7 * ways(6)) / 8 / comb(31, 5)
    result = belote_sim.simulate(deals=20_000, given=LONG_TRUMPS, seed=3)
    assert within(result.fit_rate, exact) and result.fit_rate.high < 1.03 * exact


def test_chosen_deals_are_like_those_that_a_plain_filter_leaves():
    ordinary = kept(60_000)
    filtered = ordinary[[has_long_trumps(row) for row in ordinary.itertuples()]]
    same_seed = kept(3000, given=LONG_TRUMPS)
    assert all(map(has_long_trumps, same_seed.itertuples()))
    early = filtered[filtered.deal < 3000]
    pd.testing.assert_frame_equal(same_seed.loc[early.index], early)
    chosen = kept(6000, seed=2, given=LONG_TRUMPS)
    for column in ("face_up", "taker", "outcome", "taker_trumps", "dealer"):
        counts = pd.concat([each[column].value_counts() for each in (chosen, filtered)], axis=1)
        assert chi2_contingency(counts[counts.min(axis=1) >= 5].dropna()).pvalue > SURE, column
    assert abs(chosen.margin.mean() - filtered.margin.mean()) < 4 * filtered.margin.sem()


def test_a_deal_is_its_first_try_that_fits_however_the_numbers_are_cut():
    sieve, numbers = Sieve(choice(given=LONG_TRUMPS)), np.arange(300) + (1 << 40)
    whole = sieve.sift(7, chance.FRESH, numbers, numbers & 3)
    for index, number in enumerate(numbers.tolist()):
        alone = sieve.sift(7, chance.FRESH, np.array([number]), number & 3)
        assert (alone.packs[:, 0] == whole.packs[:, index]).all()
        assert alone.tries[0] == whole.tries[index]

    def tried(number, earlier):
        words = chance.split(7), chance.FRESH, chance.split(number)
        return pack.shuffled(
            FACE_UP.places, lambda draw: chance.shuffle_draws(*words, 8 * earlier + draw)
        )

    def fits(number, planes):
        north, face_up = (pack.cards_at(planes, place) for place in ((-number - 1) & 3, 4))
        return (north & bits.suit_of(face_up)).bit_count() >= 3 and not north & bits.JACKS

    for index, number in enumerate(numbers[:12].tolist()):
        tries = [tried(number, earlier) for earlier in range(whole.tries[index])]
        assert [fits(number, planes) for planes in tries] == [False] * (len(tries) - 1) + [True]
        assert tries[-1] == whole.packs[:, index].tolist()


STUDIES = {
    "simulate": {"by": "taker"},
    "compare": {"a": "points+heuristic", "b": "points+greedy", "extended": True},
    "sweep": {"team": "points", "vary": "threshold=40,60"},
    "hands": {"team": "points+heuristic", "no_levels": True},
}


@pytest.mark.parametrize("command", STUDIES)
def test_workers_chunks_and_resuming_change_nothing(command, tmp_path, monkeypatch, no_figures):
    def run(**options):
        return getattr(belote_sim, command)(**STUDIES[command], **CHOICE, seed=4, **options)

    whole = run(deals=900, workers=1)
    assert 0 < whole.fit_rate.low < whole.fit_rate.high < 0.1
    run(deals=333, workers=2, out=tmp_path)
    monkeypatch.setattr("belote_sim.runs.chunks._FIRST_CHUNK", 37)
    assert run(deals=900, workers=3, out=tmp_path) == whole == belote_sim.load(tmp_path)


@pytest.mark.slow
def test_a_cluster_deals_the_same_chosen_deals(tmp_path):
    options = CHOICE | {"given": [LONG_TRUMPS, lambda deal: len(deal.east.aces) < 2]}
    options |= {"deals": 2000, "seed": 1, "by": "round"}
    with local_cluster(tmp_path, workers=1) as cluster:
        afar = belote_sim.simulate(**options, scheduler=cluster.address)
    assert afar == belote_sim.simulate(**options)


def test_a_saved_run_does_not_go_on_under_other_conditions(tmp_path, no_figures):
    def with_aces(count):
        return lambda deal: len(deal.north.aces) == count

    belote_sim.simulate(deals=50, given=with_aces(1), out=tmp_path)
    for other in ({"given": with_aces(2)}, {"given": with_aces(1), "dealer": "N"}, {}):
        with pytest.raises(InputError, match="--overwrite"):
            belote_sim.simulate(deals=100, out=tmp_path, **other)
    assert belote_sim.simulate(deals=100, given=with_aces(1), out=tmp_path).deals == 100


def test_an_ordinary_run_says_nothing_of_chosen_deals():
    result = belote_sim.simulate(deals=100, seed=1)
    assert (result.chosen, result.fit_rate, result.groups) == (None, None, [])
    assert not {"chosen", "fit_rate", "groups", "by"} & set(result.to_json())
    assert set(result._run.manifest["arguments"]) == {"teams", "rules", "deals"}


def test_a_function_chooses_the_deals_of_its_expression_whether_or_not_it_compiles(caplog):
    def compiled(deal):
        return len(deal.north.of(deal.face_up.suit)) >= 3 and not deal.north.jacks

    def in_python(deal):
        suits = Counter(card.suit for card in deal.north)
        return suits[deal.face_up.suit] >= 3 and "J" not in repr(deal.north)

    expected = belote_sim.simulate(deals=60, seed=1, given=LONG_TRUMPS)
    for function in (compiled, in_python):
        result = belote_sim.simulate(deals=60, seed=1, given=function)
        assert (result.margin, result.fit_rate) == (expected.margin, expected.fit_rate)
        assert result.chosen.given == [f"<function {function.__name__}>"]
        assert ("runs as Python" in caplog.text) == (function is in_python)


@pytest.mark.parametrize(
    ("function", "cause"),
    [
        (lambda deal: 1 // len(deal.north.aces) > 1, "ZeroDivisionError"),
        (lambda deal: deal.nord, "no attribute 'nord'"),
    ],
)
def test_a_function_that_fails_is_shown_with_its_deal(function, cause):
    with pytest.raises(InputError, match=rf"(?s)failed on N \{{.*face up.*{cause}"):
        belote_sim.simulate(deals=10, given=function)


@pytest.mark.slow
def test_a_condition_that_nothing_fits_is_refused_before_anything_is_written(tmp_path):
    with pytest.raises(InputError, match=r"No deal fits: none of 67,108,864 .*N holds J♥"):
        belote_sim.simulate(hold="N=JH", given=LONG_TRUMPS, out=tmp_path / "run")
    assert not (tmp_path / "run").exists()


def test_a_long_search_heeds_a_stop():
    table = Table(1, (), choice("N=JH", given=LONG_TRUMPS))
    threading.Timer(0.05, table.stop).start()
    with pytest.raises(Stopped):
        table.deals(chance.MAIN, np.arange(1000))


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"hold": "JH 9H"}, "SEAT=CARDS"),
        ({"hold": "N="}, "SEAT=CARDS"),
        ({"hold": "N=JH S=9H"}, "once for each seat"),
        ({"hold": "X=JH"}, "not a seat"),
        ({"hold": "N=JX"}, "what N holds"),
        ({"hold": ["N=JH", "S=JH"]}, "J♥ is there twice"),
        ({"hold": "N=JH", "face_up": "JH"}, "J♥ is there twice"),
        ({"hold": ["N=7H 8H 9H", "N=7S 8S 9S"]}, "N cannot hold 6"),
        ({"face_up": "JH 9H"}, "must have 1"),
        ({"dealer": 5}, "not a seat"),
        ({"given": 5}, "an expression or a function"),
        ({"given": ["north"] * 21}, "limit is 20"),
        ({"dealer": "N", "rules": "classic:shuffle=cut"}, "always shuffled"),
    ],
)
def test_a_wrong_choice_is_refused_with_its_cause(options, cause):
    with pytest.raises(InputError, match=cause):
        belote_sim.compare("points", "points", deals=10, **options)


def test_in_a_comparison_the_cards_stay_in_their_seats_and_each_team_plays_them():
    teams = "points+heuristic", "points+greedy"
    result = belote_sim.compare(*teams, deals=500, seed=1, keep_deals=True, **CHOICE)
    home, away = (
        belote_sim.simulate(*pair, deals=500, seed=1, **CHOICE) for pair in (teams, teams[::-1])
    )
    assert result.margin.value == pytest.approx((home.margin.value - away.margin.value) / 2)
    assert result.fit_rate == home.fit_rate
    assert sum(part.value for part in result.sources.values()) == pytest.approx(result.margin.value)
    assert result.kept_deals.five_s.str.contains("AH").all()
    top = result.differences.iloc[0]
    row = result.kept_deals.query(f"deal == {top.deal} and swapped == 0").iloc[0]
    assert top.margin_as_ns == row.margin and "AH" in json.loads(top.record_as_ew)["hands"]["S"]
    field = belote_sim.tournament(*teams, deals=500, seed=1, **CHOICE)
    assert field.pairs[0].margin == result.margin and field.ratings[0].elo.value > 0


def test_the_chance_in_a_match_never_comes_from_ordinary_deals():
    def compared(rules):
        return belote_sim.compare("points", "points+greedy", deals=500, rules=rules, **CHOICE)

    assert compared("classic:tie=held").match_win_method == "computed"
    assert compared("classic:length=8").match_win_method == "none"


def test_a_number_from_a_chosen_run_gives_the_same_deal_again(tmp_path):
    belote_sim.simulate(deals=9, seed=6, records=tmp_path / "deals.jsonl", **CHOICE)
    last = json.loads((tmp_path / "deals.jsonl").read_text().splitlines()[-1])
    assert belote_sim.deal(last["deal"], seed=6, **CHOICE).record == last


def test_a_fault_names_the_command_that_gives_its_chosen_deal():
    @bidder(compile=False)
    def fussy(view):
        raise ValueError

    with pytest.raises(StrategyError, match="chosen deal 0") as fault:
        belote_sim.simulate(fussy, fussy, deals=1, seed=1, workers=1, **CHOICE)
    *_, command, _, record = str(fault.value).splitlines()
    words = shlex.split(command)
    again = json.loads(typed("deal", 0, *words[words.index("--seed") :], "--json"))
    assert again["hands"] == json.loads(record)["hands"]


def test_advice_heeds_a_condition_on_a_named_suit():
    def gains(suit):
        given = f"len(south.of({suit})) >= 4"
        result = belote_sim.advise(
            "7S 7D 7H 8H 9H", "7C", 1, 2, deals=300, seed=1, given=given, **CHEAP
        )
        assert within(result.fit_rate, (comb(7, 4) * 19 + comb(7, 5)) / comb(26, 5))
        assert result.chosen.given == [given] and result.chosen.dealer == "W"
        return {option.bid: option.margin.value for option in result.options}

    spades, diamonds = gains("SPADES"), gains("DIAMONDS")
    assert spades["S"] > spades["D"] + 30 and diamonds["D"] > diamonds["S"] + 30


@pytest.mark.slow
def test_every_form_of_a_result_names_its_conditions_and_its_command_repeats_it(tmp_path):
    words = ["--hold", "S=AH 7C", "--face-up", "7H", "--dealer", "E", "--given", LONG_TRUMPS]
    printed = typed("simulate", *words, "--deals", 300, "--by", "taker,round", "--out", tmp_path)
    result = belote_sim.load(tmp_path)
    html, markdown = ((tmp_path / name).read_text("utf-8") for name in ("report.html", "report.md"))
    pages = BeautifulSoup(html, "html.parser").text, markdown
    titles = [result.plot(name).get_suptitle() for name in result.plots]
    titles.append(result.plot(ax=Figure().add_subplot()).axes[0].get_title())
    for text in (printed, result.finding, *pages, *titles):
        assert "S holds A♥ 7♣; 7♥ is face up; E deals; given len" in " ".join(text.split())
    chosen = {"hold": {"S": "AH 7C"}, "face_up": "7H", "dealer": "E", "given": [LONG_TRUMPS]}
    assert result.to_json()["chosen"] == chosen
    again = shlex.split(result._document.sections[0].command)[1:]
    assert timeless(typed(*again, "--json")) == timeless(result)


def test_an_experiment_chooses_deals_and_its_shared_position_is_for_advice_alone(tmp_path):
    top = 'seed = 1\ndeals = 200\nface_up = "7H"\n'
    simulate = f'[[part]]\ncommand = "simulate"\nhold = "N=AH"\ngiven = ["{LONG_TRUMPS}"]\n'
    advise = '[[part]]\ncommand = "advise"\nhand = "JH 9H AS 7D 8C"\n'
    advise += "".join(f"{key} = {json.dumps(value)}\n" for key, value in CHEAP.items())
    alone = belote_sim.run(write(tmp_path / "one.toml", top + simulate))
    options = {"hold": "N=AH", "face_up": "7H", "given": LONG_TRUMPS}
    assert alone == belote_sim.simulate(deals=200, seed=1, **options)
    simulated, advised = belote_sim.run(write(tmp_path / "two.toml", top + simulate + advise)).parts
    assert (simulated.chosen.face_up, Card.parse(advised.face_up)) == (None, Card.parse("7H"))
