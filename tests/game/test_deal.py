from dataclasses import replace

import pytest

import belote_sim
from reference import referee
from reference.dealing import records
from reference.peers import COLVER_CARDS, COLVER_RULES, colver_deal
from tests.support import VARIANTS


@pytest.mark.parametrize("rules", VARIANTS)
@pytest.mark.parametrize(
    "teams",
    [
        ("random", "random"),
        pytest.param(("points+heuristic", "folk+random"), marks=pytest.mark.slow),
    ],
)
def test_the_referee_accepts_every_move_and_score_of_the_engine(rules, teams):
    played = records(*teams, rules=rules, deals=1200)
    verdicts = [referee.judge(record) for record in played]
    assert [record["score"] for record in played] == [verdict["score"] for verdict in verdicts]
    assert belote_sim.replay(played) == verdicts
    assert {"made", "failed"} <= {verdict["outcome"] for verdict in verdicts}
    assert teams[0] == "random" or not all(record["play"] for record in played)


def test_colver_allows_the_same_cards_and_counts_the_same_points():
    for record in records("always+random", "always+random", rules=COLVER_RULES, deals=400):
        game = colver_deal(record)
        for seat, _, _, allowed, card in referee.turns(record):
            assert referee.SEATS[game.current_player()] == seat
            assert sorted(COLVER_CARDS[c] for c in game.legal_actions()) == sorted(allowed)
            game.step(COLVER_CARDS.index(card))
        assert list(game.get_points()) == list(referee.judge(record)["points"].values())


@pytest.mark.slow
def test_belote_cli_scores_the_same():
    from belote import deck, game, scoring

    suits = dict(zip("SHDC", deck.CARD_SUITS, strict=True))
    order = [game.Seat.SOUTH]
    while len(order) < 4:
        order.append(order[-1].next_seat())
    seats = dict(zip("SWNE", order, strict=True))

    def cards(text):
        return tuple(
            deck.Card(suits[c[1]], deck.Rank(c[0].replace("T", "10"))) for c in text.split()
        )

    outcomes = set()
    for record in records("random", "points+random", rules="ffb:belote_counts=false", deals=1500):
        if record["bids"][-1] == "pass":
            continue
        hands = {seats[seat].value: cards(hand) for seat, hand in record["hands"].items()}
        state = game.GameState(
            hands=tuple(hands[index] for index in range(4)),
            dealer=seats[record["dealer"]],
            turn=seats[referee.after(record["dealer"])],
            phase=game.Phase.BIDDING,
            up_card=cards(record["face_up"])[0],
            remaining_cards=cards(record["stock"]),
        )
        for bid in record["bids"]:
            state = game.place_bid(state, suits.get(bid))
        for card in cards(record["play"]):
            state = game.play_card(state, card)
        theirs = scoring.score_round(replace(state, declarations=(), initial_hands=((),) * 4))
        takers = referee.TEAM[referee.contract(record)[0]]
        ours = record["score"][takers], record["score"][referee.OTHER[takers]]
        assert (theirs.taker_total, theirs.defender_total) == ours
        outcomes.add(referee.judge(record)["outcome"])
    assert outcomes == {"made", "failed", "held"}
