"""Plain Python that compiles, and means the same when it does.

Each case gives a number from a view. They are compiled together, as one player that draws its card
with that number for a salt, so that any other number soon gives another card.
"""

import builtins
import copy
import pickle
import runpy
from dataclasses import dataclass

import numpy as np
import pytest

import belote_sim
from belote_sim import (
    CLUBS,
    DIAMONDS,
    HEARTS,
    NO_CARD,
    PASS,
    SPADES,
    SUITS,
    Card,
    Cards,
    Game,
    StrategyError,
    bidder,
    player,
)
from reference.dealing import records
from tests.support import write

BY_RANK = [3, 1, 4, 1.5, 9, 2, 6, 5]
BY_TRUMP_AND_RANK = [[0, 0, 0, 10, 2, 3, 4, 11], [0, 0, 14, 10, 20, 3, 4, 11]]
BY_SEAT_AND_CARD = [[seat * index % 11 for index in range(32)] for seat in range(4)]
BY_SUIT = {SPADES: 2, HEARTS: 7, DIAMONDS: 1, CLUBS: 8}
BY_PAIR = {(0, True): 3, (4, False): 9}
STYLE = {"bold": True, "limit": 4.5, "name": "mine"}
BY_ROLE = {"attack": 5, "defence": 6}
HONOURS = {4, 5, 6}
JACK_OF_HEARTS = Card.parse("JH")
FAVOURITES = [JACK_OF_HEARTS, Card.parse("AS")]
RED_ACES = "AH AD"
NARROW = np.array([3, 2, 1, -1], np.int8)
CASES = []


@dataclass
class Taste:
    greed: int = 3


TASTE = Taste()


def case(function):
    CASES.append(function)
    return function


@case
def is_on_cards_and_suits(view):
    low = view.legal.lowest()
    same = (view.led is NO_CARD) + 2 * (view.best is view.led) + 4 * (view.led.suit is PASS)
    return same + 8 * (low.suit is view.trump_suit) + 16 * (low is not view.legal.highest())


def is_the_jack(card):
    return card is JACK_OF_HEARTS


@case
def is_on_a_card_that_knows_no_trumps(view):
    return sum(is_the_jack(card) + (card is Card.parse("AS")) for card in view.hand)


@case
def what_is_made_with_no_card(view):
    return (Cards.parse("JH 9H JS 9S JD JC") - view.led).points


@case
def a_card_or_none(view):
    best = length = None
    for card in view.legal:
        if card.points and (best is None or card.beats(best)):
            best, length = card, len(view.hand.of(card.suit)) - 1
    top = view.legal.highest()
    tests = (bool(best), not best, best == top, top != best, best is top, best == None)  # noqa: E711
    bits = sum(test << at for at, test in enumerate(tests))
    return bits + 64 * (length == 1) + (128 if length else 0) + 256 * (best or top).index


@case
def min_and_max_with_keys(view):
    bonus = 1

    def worth(card):
        return card.points + bonus * card.suit.index

    bonus = view.trick_number  # a key sees the latest value
    cheapest = min(view.winning or view.legal, key=lambda card: (card.is_trump, -worth(card)))
    first_of_equals = max(view.hand, key=lambda card: card.points // 5)
    return cheapest.index + 32 * max(cheapest, first_of_equals, key=worth).index


@case
def the_best_of_nothing(view):
    ace = max((card for card in view.hand if card.is_ace), key=lambda c: c.index, default=NO_CARD)
    ten = next((card for card in view.hand if card.is_ten), None)
    return ace.index + 40 * min((c.points for c in view.trick), default=50) + (ten is None)


@case
def any_all_and_sum(view):
    card = view.led
    shadowed = any(card.is_trump for card in view.hand.beating(card))
    nested = all(any(rival.beats(c) for rival in view.unseen) for c in view.legal)
    total = sum((c.points for suit in SUITS for c in view.hand.of(suit) if suit != card.suit), 3)
    return shadowed + 2 * nested + 4 * any([view.trick, view.we_took]) + 8 * total


@case
def any_stops_at_the_first(view):
    size, tries = view.trick_size, 0
    while any(tries + card.rank < 6 for card in view.hand):
        tries += 1
    return tries + 8 * any(n == size or 1 // (size - n + 1) > 1 for n in range(9))


@case
def sorting_keeps_equals_in_order(view):
    cards = sorted(view.hand, key=lambda card: card.points // 4, reverse=view.we_took)
    return sum(at * card.index for at, card in enumerate(reversed(cards)))


@case
def lists_that_nothing_changes(view):
    card, steps = view.legal.highest(), [2, 3, 5, 7]
    found = 2 * BY_RANK[card.rank] + BY_TRUMP_AND_RANK[card.is_trump][card.rank]
    found += BY_SEAT_AND_CARD[view.seat][card.index] + steps[view.seat - 1] + len(BY_RANK)
    return int(found) + 100 * (card in FAVOURITES) + 200 * (card.rank in HONOURS)


@case
def a_list_that_changes_stays_a_list(view):
    counts = [0, 0, 0, 0]
    for card in view.hand:
        counts[card.suit.index] += 1
    return counts[view.seat]


@case
def dicts_that_nothing_changes(view):
    card = view.legal.highest()
    found = BY_SUIT[card.suit] + BY_PAIR.get((card.rank, card.is_trump), 0) + TASTE.greed
    found += sum(worth * len(view.hand.of(suit)) for suit, worth in BY_SUIT.items())
    found += {0: 1, 7: 2}.get(card.rank, 5) + BY_ROLE["attack" if view.we_took else "defence"]
    return found + 100 * (STYLE["bold"] and card.points > STYLE["limit"])


@case
def cards_parsed_from_constants(view):
    red = view.hand & belote_sim.Cards.parse(RED_ACES)
    return len(red) + 4 * (Card.parse("10♠") in view.unseen)


@case
def items_of_a_narrow_array_as_arguments(view):
    number = NARROW[view.seat]
    known = view.may_hold(number) | view.played_in(number) | view.played_by(number)
    return known.points + view.random(NARROW[0], number) + view.pick(known, number).index


def can_attack(view, *, bold=True):
    return bold and view.winning and view.we_took


@case
def and_or_across_kinds(view):
    attack, calm = view.winning and view.we_took, False
    if view.seat:
        calm = view.led or view.hand.aces or view.our_tricks
    return (1 if attack else 0) + 2 * (not calm) + (4 if can_attack(view) else 0)


@case
def a_variable_that_a_loop_always_sets(view):
    for card in view.legal:
        last = card
    if (led := view.led) and led.beats(last):
        return 40
    if view.seat > 3:
        print(f"never {last}", end="")
    if last not in view.hand:
        raise ValueError(f"{last} is not mine")
    return last.index


@pytest.fixture(scope="module")
def both_forms(tmp_path_factory):
    calls = [f"{each.__name__}(view) if case == {at} else" for at, each in enumerate(CASES)]
    source = f"cases = lambda view, case=0: view.pick(view.legal, {' '.join(calls)} 0)"
    file = write(tmp_path_factory.mktemp("cases") / "cases.py", source)
    function = runpy.run_path(str(file), {each.__name__: each for each in CASES})["cases"]
    return [player(name="cases", compile=form)(function) for form in (True, False)]


@pytest.mark.parametrize("at", range(len(CASES)), ids=[each.__name__ for each in CASES])
def test_both_forms_play_alike(both_forms, at):
    compiled, plain = (records(form.using(case=at), deals=24, workers=1) for form in both_forms)
    assert compiled == plain
    assert compiled != records(both_forms[0].using(case=-1), deals=24, workers=1)


def test_python_has_each_card_and_suit_only_once():
    game = Game.deal(seed=1)
    view = game.after(game.legal[0]).view()
    card = view.hand.highest()
    assert view.led is NO_CARD and view.led.suit is PASS and view.hand.of(PASS).lowest() is NO_CARD
    assert card is list(view.hand)[-1] and card.suit is SUITS[card.suit.index]
    assert copy.deepcopy(card) is card and pickle.loads(pickle.dumps(HEARTS)) is HEARTS


def test_a_card_is_itself_whether_or_not_it_knows_the_trumps():
    ask = player(compile=False)(lambda view: [card for card in view.hand if is_the_jack(card)])
    contract = {"dealer": "W", "taker": "E", "trumps": "H"}
    view = belote_sim.PlayView.of(hand="JH QS 9S KD TD 9D 7C 8C", **contract)
    assert ask(view) == [JACK_OF_HEARTS]


@pytest.mark.parametrize("other", [Cards.parse("JH"), 1, 1.0])
def test_a_suit_is_not_compared_with_a_set_or_a_number(other):
    for compare in (lambda: other == HEARTS, lambda: HEARTS != other):  # noqa: SIM300
        with pytest.raises(TypeError, match=r"view\.trump_suit"):
            compare()
    assert HEARTS not in (None, JACK_OF_HEARTS, "H")


def test_a_list_that_changes_between_runs_is_read_again():
    lengths = [9, 9]

    @bidder
    def counted(view):
        is_long = len(view.hand.of(view.face_up.suit)) >= lengths[view.round - 1]
        return view.face_up.suit if is_long else PASS

    def take_rate():
        return belote_sim.simulate(counted, "never", deals=20, seed=1).a.take_rate.value

    assert take_rate() == 0
    lengths[0] = 0
    assert take_rate() == 1


@player
def failing(view, case: int = 0):
    if case == 0:
        if view.is_leading:
            is_bold = True
        return view.legal.highest() if is_bold else view.legal.lowest()
    if case == 1:
        return max(view.winning, key=lambda card: card.points)
    if case == 3:
        builtins.print(view.seat)
    print("thinking of", view.legal, flush=True)
    return view.legal.lowest()


@pytest.mark.parametrize(
    ("case", "message"),
    [
        (0, "UnboundLocalError.*'is_bold'"),
        (1, "ValueError: max"),
        (2, r"(?s)came to a `print`.*print\(\"thinking of.*compile=False"),
        (3, r"(?s)came to a `print`.*builtins.print"),
    ],
)
def test_compiled_code_stops_where_python_would_raise_or_print(case, message, capsys):
    with pytest.raises(StrategyError, match=message):
        belote_sim.simulate(failing.using(case=case), deals=50, seed=1)
    assert not capsys.readouterr().out
