from collections import defaultdict

import pytest

import belote_sim
from belote_sim import PASS, SUITS, Bid, Game, InputError, bidders, players

TEAM, DEALS = "folk+heuristic", 70
TRUMP_POINTS = dict(zip("J9ATKQ87", (20, 14, 11, 10, 4, 3, 0, 0), strict=True))


def hands(team=TEAM, **options):
    return belote_sim.hands(team, rules="contree", seed=5, **{"no_levels": True} | options)


def margin_after(game, call):
    game = game.after(call)
    while not game.is_over:
        game = game.after(
            (bidders.contree_folk if game.is_bidding else players.heuristic)(game.view())
        )
    return game.score[0] - game.score[1]


def ranks(hand, suit):
    return [str(card).replace("10", "T")[0] for card in hand.of(suit)]


def cell_of(hand, suit):
    held = ranks(hand, suit)
    jack, nine = "J" in held, "9" in held
    return jack, nine, min(len(held) - jack - nine, 4), len(hand.aces) - ("A" in held)


def plain_gains():
    """For each cell and bid, its gains over passing."""
    openings, raises = defaultdict(list), defaultdict(list)
    for number in range(DEALS):
        game, made = Game.deal(5, number, "contree"), []
        while game.is_bidding:
            hand, tried = game.view().hand, []
            if not any(made):
                suit = max(SUITS, key=lambda s: sum(10 + TRUMP_POINTS[r] for r in ranks(hand, s)))
                cell = len(made) + 1, *cell_of(hand, suit)
                tried = [(openings, (*cell, n), Bid(n, suit)) for n in range(80, 140, 10)]
            elif sum(map(bool, made)) == 1 and len(made) > 1 and made[-2] and made[-2].level <= 110:
                level, suit = made[-2].level, made[-2].suit
                cell = cell_of(hand, suit)
                tried = [(raises, (*cell, n), Bid(level + n, suit)) for n in range(10, 60, 10)]
            if tried and game.to_move % 2 == 0:
                passing = margin_after(game, PASS)
                for gains, key, bid in tried:
                    gains[key].append(margin_after(game, bid) - passing)
            made.append(bidders.contree_folk(game.view()))
            game = game.after(made[-1])
    return openings, raises


def test_each_gain_is_that_of_the_deals_played_one_by_one():
    result, facts = hands(deals=DEALS), ["jack", "nine", "other_trumps", "side_aces"]
    tables = (result.openings.set_index(["position", *facts]), result.raises.set_index(facts))
    for table, plain in zip(tables, plain_gains(), strict=True):
        assert {key[:-1] for key in plain} == set(table.index)
        assert len(table) > 10
        for (*cell, bid), gains in plain.items():
            row = table.loc[tuple(map(int, cell))]
            assert row.hands == len(gains)
            assert row[f"gain_{bid}"] == pytest.approx(sum(gains) / len(gains))


def test_the_chart_opens_strong_hands_higher_and_partner_adds_for_the_jack_and_aces(tmp_path):
    result = hands(deals="60k", no_levels=True, out=tmp_path / "run")
    first = result.openings.query("position == 1 and side_aces == 1")
    chart = first.set_index(["jack", "nine", "other_trumps"]).opening
    assert chart[0, 0, 3] == 0
    assert chart[1, 1, 2] >= chart[1, 0, 2] >= 80
    assert result.raise_rule.jack >= 10
    assert result.raise_rule.gain.low > 0
    assert "Partner adds" in result.finding
    assert result.plots == [
        f"openings_{name}" for name in ("forehand", "second", "third", "dealer")
    ]
    assert "face" not in (tmp_path / "run/report.md").read_text("utf-8").lower()
    assert belote_sim.load(tmp_path / "run") == result


def test_among_calls_too_close_to_part_the_chart_has_the_teams_own():
    chart = hands(deals=3000).openings.query("position == 1 and lowest == 0 and hands >= 5")
    convention = chart.query("jack == 1 and nine == 1 and other_trumps >= 2 and highest >= 120")
    assert len(convention) and (convention.opening >= 100).all()
    weak = chart.query("jack == 0 and nine == 0 and highest > 0")
    assert len(weak) and (weak.opening == 0).all()


def test_the_levels_and_the_workers_change_no_gain():
    alone, checked = hands(deals=3000, workers=1), hands(deals=3000, no_levels=False, workers=2)
    assert checked.holds is not None
    assert checked.openings.drop(columns=["holds", "disputed_by"]).equals(alone.openings)


@pytest.mark.parametrize(
    "option", [{"score": "0-500"}, {"repeat_with": "coinche"}, {"keep_deals": True}]
)
def test_an_option_of_the_face_up_game_is_refused_with_what_to_use(option):
    with pytest.raises(InputError, match=r"In Contrée, hands takes no --[a-z-]+\. \w"):
        hands(**option)
