import random

import pytest

import belote_sim
from belote_sim import Card, Game, InputError, PlayView, StrategyError, player
from belote_sim.commands.running import checked_study
from belote_sim.notation import cards as notation
from reference import referee
from reference.first_lead import margin_after
from reference.predictions import FIRST_LEAD, NamedTable, prediction_errors
from tests.support import shipped, within
from tests.support.games import ALL_CONTRACTS, heard, played_at, taken, view_at
from tests.support.positions import KNOWN, LEAD, as_remembered, position_in


def test_a_suggestion_knows_that_the_taker_has_a_hand_worth_taking():
    ours, theirs = (
        belote_sim.suggest(**LEAD, taker=taker, worlds=2000, seed=1, no_levels=True).cards[0]
        for taker in "SE"
    )
    assert 25 < ours.margin.low < ours.margin.high < 80
    assert -90 < theirs.margin.low < theirs.margin.high < -35
    assert min(ours.made_rate.low, theirs.made_rate.low) > 0.7
    blind = belote_sim.suggest(**LEAD, taker="S", method="open", worlds=40, seed=1).cards[0]
    assert blind.margin.high < 0
    assert blind.made_rate.value < 0.5


@pytest.mark.slow
@pytest.mark.parametrize("taker", "SE")
def test_a_first_lead_is_worth_what_it_is_on_deals_that_were_really_bid_so(taker):
    best = belote_sim.suggest(**LEAD, taker=taker, seed=1, no_levels=True).cards[0]
    real = margin_after(best.card, taker, deals=1200, seed=1)
    assert real.low - 2 < best.margin.value < real.high + 2


@pytest.mark.slow
@pytest.mark.parametrize("team", ["expert+learned", "points+heuristic"])
def test_the_margin_predicted_at_the_first_lead_is_the_one_that_happens_at_the_named_table(team):
    table = NamedTable(team, seed=1)
    for role in ("partner", "defence"):
        assert abs(prediction_errors(table, FIRST_LEAD, role, 25).value) < 3


SURE_CAPOT = {"hand": "JH 9H AH TH KH AS TS AD", "dealer": "W", "taker": "N", "trumps": "H"}
QUICK = {"worlds": 500, "seed": 1, "no_levels": True}


@pytest.mark.parametrize("others", ["expert+learned", "folk+greedy"])
def test_every_trump_of_a_sure_capot_is_worth_252_and_loses_nothing(others):
    result = belote_sim.suggest(
        **SURE_CAPOT, face_up="TH", partner=others, opponents=others, **QUICK
    )
    trumps, aces = result.cards[:5], result.cards[5:]
    figures = {(c.card[1], c.margin.value, c.loss.high, c.capot_rate.value, c.sure) for c in trumps}
    assert figures == {("H", 252, 0, 1, True)}
    assert all(card.loss.low > 0 and not card.sure for card in aces)
    assert {card.cause.kind for card in aces} == {"misses_capot"}
    assert "Your capot" in str(result)
    assert "Their capot" not in str(result)


def test_equal_cards_have_the_same_figures_and_one_line():
    result = belote_sim.suggest(**LEAD, taker="S", **QUICK)
    by_card = {card.card: card for card in result.cards}
    assert by_card["7H"] == by_card["8H"] | {"card": "7H", "same_as": ["8H"]}
    assert [card.card for card in result.cards if card.same_as] == ["7H", "8H"]
    assert "7♥ 8♥" in str(result)


def test_the_trick_is_shown_in_the_order_played_and_the_ten_is_saved_on_partners_ace():
    position = {"hand": "TS 7S 8H 7H KD 8D 9C 7C", "dealer": "N", "taker": "W", "trumps": "H"}
    result = belote_sim.suggest(**position, face_up="TH", play="8S AS 9S", **QUICK)
    assert [[*each.values()] for each in result.trick_in_order] == [
        ["E", "8S"],
        ["S", "AS"],
        ["W", "9S"],
    ]
    assert "E 8♠, S A♠, W 9♠" in str(result)
    assert "Partner, South, is winning." in str(result)
    ten, seven = result.cards
    assert (ten.cause.kind, seven.cause.kind, seven.cause.card) == (
        "saves_card",
        "loses_card",
        "TS",
    )
    assert seven.reason.startswith("gives them 10♠ on ")
    assert (seven.cause.rate, seven.cause.other_rate) == (ten.cause.other_rate, ten.cause.rate)


def test_a_lead_into_a_known_void_is_said_to_be_ruffed():
    position = {"hand": "TS JH 9H AH AD TD", "dealer": "W", "taker": "N", "trumps": "H"}
    result = belote_sim.suggest(**position, face_up="JH", play="KS 7H 8S 9S JC QC 9C AC", **QUICK)
    (ten,) = (card for card in result.cards if card.card == "TS")
    assert (ten.cause.kind, ten.cause.seat, ten.cause.other_rate) == ("is_ruffed", "E", 0)
    assert ten.reason == f"East ruffs it on {round(10 * ten.cause.rate)} deals in 10"


def test_a_take_that_the_named_team_would_never_make_gets_an_answer_that_says_so():
    result = belote_sim.suggest(**LEAD, taker="E", opponents="never+greedy", **QUICK)
    assert (result.fits_teams, result.never_chosen) == (
        False,
        [{"seat": "E", "card": None, "bid": "H"}],
    )
    assert "East took ♥, which the team named for that seat would never do." in str(result)
    assert belote_sim.suggest(**LEAD, taker="E", **QUICK).fits_teams


def test_the_named_teams_play_on_and_a_level_changes_only_the_others():
    run = LEAD | {"taker": "S", "seed": 1}
    usual = belote_sim.suggest(**run, worlds=2000)
    weak = belote_sim.suggest(**run | QUICK, partner="folk+greedy", opponents="folk+greedy")
    assert [level.name for level in usual.levels] == ["beginners", "club players", "strong players"]
    assert usual.levels[0].options == weak.cards
    assert usual.levels[2].options == usual.cards
    assert usual.holds == (not any(level.disputes for level in usual.levels))
    assert "levels" not in weak.to_json()
    beaten = belote_sim.suggest(**run | QUICK, opponents="expert+random")
    assert beaten.cards[0].margin.low > usual.cards[0].margin.high


def test_at_a_score_cards_are_ranked_by_the_match_for_either_side():
    for dealer, taker in ("WN", "NE"):
        position = SURE_CAPOT | {"dealer": dealer, "taker": taker, "face_up": "TH"}
        result = belote_sim.suggest(**position, score="260-480", **QUICK)
        assert (result.cards[0].match_win.value, result.score) == (1, "260-480")
        assert (
            0 < result.cards[-1].loss.value == pytest.approx(1 - result.cards[-1].match_win.value)
        )
    assert "in a match to 501" in str(result)


def test_the_answer_does_not_depend_on_the_workers():
    one, two = (belote_sim.suggest(**KNOWN, **QUICK | {"worlds": 2600}, workers=n) for n in (1, 2))
    assert one == two


def test_options_that_could_have_no_effect_and_teams_with_memory_are_refused():
    @player
    class Remembering:
        def play(self, view):
            return view.legal.lowest()

    with pytest.raises(InputError, match="have no effect"):
        belote_sim.suggest(**KNOWN, method="open", opponents="folk")
    with pytest.raises(InputError, match="which has memory"):
        belote_sim.suggest(**KNOWN, partner=Remembering)


def test_a_named_player_that_fails_is_named():
    wild = player(name="wild", compile=False)(lambda view: view.hand.highest())
    with pytest.raises(StrategyError, match="The player wild played"):
        belote_sim.suggest(**KNOWN, opponents=wild, **QUICK, workers=1)


@pytest.mark.parametrize("method", ["real", "open"])
def test_the_last_card_has_the_margin_and_the_outcome_of_the_deal(method):
    for record in taken("classic:belote_counts=false", 12):
        game = Game.from_record(record)
        result = belote_sim.suggest(
            **position_in(record, 31), method=method, worlds=2, seed=1, no_levels=True
        )
        ours, theirs = game.score if result.seat in "NS" else game.score[::-1]
        assert result.cards[0].margin.value == ours - theirs
        assert result.cards[0].made_rate.value == (game.outcome == "made")


def test_the_intervals_of_a_late_position_cover_although_worlds_repeat():
    position = position_in(taken("classic", 3)[0], 12)
    truth = belote_sim.suggest(**position, worlds="5k", seed=0, no_levels=True).cards[0]
    runs = [
        belote_sim.suggest(**position, worlds=250, seed=seed, no_levels=True).cards
        for seed in range(1, 21)
    ]
    same = [card for cards in runs for card in cards if card.card == truth.card]
    assert sum(within(card.margin, truth.margin.value) for card in same) >= 16


def test_a_suggestion_shows_what_any_kind_of_player_would_play():
    def choice(strategy, **position):
        return belote_sim.suggest(
            **KNOWN | position, player=strategy, **QUICK | {"worlds": 1}
        ).choice

    @player(batch=True)
    def last(batch):
        return 31 - batch.legal[:, ::-1].argmax(axis=1)

    @player
    class Counting:
        def __init__(self):
            self.turns = 0

        def play(self, view):
            self.turns += 1
            return view.legal.highest() if self.turns == 2 else view.legal.lowest()

    view = PlayView.of(**KNOWN)
    for name in ("greedy", "heuristic", "learned"):
        assert Card.parse(choice(name)) == shipped("player", name)(view)
    assert Card.parse(choice(last)).index == max(card.index for card in view.legal)
    assert (choice(Counting), choice(Counting, play="AS 7S 9S JS KS")) == ("7S", "TS")
    with pytest.raises(StrategyError, match="the legal cards are"):
        choice(player(name="wild", compile=False)(lambda view: view.hand.highest()))
    with pytest.raises(InputError, match="not a player"):
        choice("expert")


def test_a_player_that_sees_all_cards_is_asked_in_likely_worlds():
    @player(sees_all_cards=True, compile=False)
    def seer(view):
        return view.legal.highest() if len(view.hand_of(view.partner)) == 8 else view.legal.lowest()

    result = belote_sim.suggest(**KNOWN, player=seer, worlds=50, seed=1, no_levels=True)
    assert result.choice == "TS"
    assert "seer would play 10♠" in str(result)


@pytest.mark.parametrize("rules", ["classic", "ffb:declarations=true"])
def test_a_suggestion_from_one_seats_knowledge_has_the_view_that_the_engine_gives(rules):
    from belote_sim.native.values import words_of
    from belote_sim.studies.suggest import Suggest
    from belote_sim.views.playing import play_view

    chance = random.Random(1)
    for record in taken(rules, 60):
        cards = chance.randrange(32)
        _, hands, *_ = turn = list(referee.turns(record))[cards]
        belote, shown = heard(record, cards)
        known = as_remembered(record)[0] | {
            "hand": " ".join(hands[turn[0]]),
            "play": " ".join(record["play"].split()[:cards]),
            "belote": belote[0] if belote else None,
            "declared": [f"{s}={','.join(c)}" for s, c in (shown[1] if shown else {}).items() if c],
        }
        deal = checked_study(Suggest(**known)).deal
        assert words_of(play_view(deal, deal.trick_size != 0)) == words_of(view_at(record, cards))


@pytest.mark.parametrize(("method", "worlds"), [("open", 300), ("real", 2000)])
def test_a_suggestion_ranks_the_legal_cards(method, worlds):
    result = belote_sim.suggest(**KNOWN, method=method, worlds=worlds, seed=1, no_levels=True)
    assert {option.card for option in result.cards[:2]} == {"7S", "8S"}
    assert result.cards[2].loss.value > 0
    assert notation.show_card(notation.parse_card(result.best)) in result.finding


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"hand": "TS 7S"}, "E's turn, with 8 cards left"),
        ({"play": "TS"}, "N played or showed it"),
        ({"face_up": "JH"}, "The taker, N, gets the face-up card"),
        ({"belote": "S"}, "cannot have announced"),
        ({"play": "AS 7S 7D KS QS 8S 9S JS 7C"}, "S held 9♠, and must follow suit"),
        (
            {
                "play": "AS 7S 7D 8D AC 9H 7C 8C",
                "hand": "TS 8S JH AH TH AD",
                "taker": "S",
                "face_up": "KS",
            },
            "No deal fits",
        ),
    ],
)
def test_an_impossible_position_names_the_cause(change, message):
    with pytest.raises(InputError, match=message):
        belote_sim.suggest(**KNOWN | change)


@pytest.mark.parametrize(("named", "equal"), [("NT", ["7S", "8S", "9S"]), ("AT", ["7S", "8S"])])
def test_a_nine_equals_the_small_cards_at_no_trump_only(named, equal):
    position = {"hand": "7S 8S 9S AH JH 7D TC 7C", "dealer": "W", "taker": "E", "trumps": named}
    result = belote_sim.suggest(**position, rules=ALL_CONTRACTS, method="open", worlds=2, seed=1)
    (seven,) = (each for each in result.cards if each.card == "7S")
    assert sorted(["7S", *seven.same_as]) == equal
    assert "Trumps" not in str(result)


@pytest.mark.slow
@pytest.mark.parametrize("named", ["NT", "AT"])
def test_without_a_suit_no_reason_is_a_ruff(named):
    kinds = set()
    for number, record in enumerate(played_at(named)[:8]):
        position = position_in(record, 4 + number) | {"face_up": None}
        result = belote_sim.suggest(**position, worlds=300, seed=1, no_levels=True)
        kinds |= {each.cause.kind for each in result.cards if each.cause}
    assert kinds and not any("ruff" in kind for kind in kinds)
