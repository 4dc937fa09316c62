from belote_sim.game import bits
from belote_sim.game.equals import equal_to, wins_the_rest
from belote_sim.views.words import word_of
from belote_sim.views.worlds import sample_world, solve_world
from tests.support.games import taken, view_at

HEARTS = bits.SUIT_CARDS[1]


def test_cards_are_equal_if_they_are_worth_the_same_and_no_rival_lies_between():
    for trumps in (HEARTS, bits.SUIT_CARDS[0]):
        suit = [card for card in bits.CARDS if card & HEARTS]
        for card in suit:
            for rival in (0, *(each for each in suit if each != card)):
                equal = sum(
                    other
                    for other in suit
                    if bits.points(other, trumps) == bits.points(card, trumps)
                    and other != rival
                    and not rival & (bits.above(card, trumps) ^ bits.above(other, trumps))
                )
                assert equal_to(card, rival, trumps) & ~rival == equal


def test_a_hand_that_is_said_to_win_the_rest_does_so_however_the_cards_lie():
    claims = 0
    for record in taken("classic", 150):
        for view in (view_at(record, turn) for turn in (12, 16, 20, 24)):
            if wins_the_rest(*map(word_of, (view.hand, view.unseen, view.trumps))):
                claims += 1
                for end in (solve_world(sample_world(view, salt)) for salt in range(5)):
                    assert min(map(end.their_points, view.legal)) == view.their_points
    assert claims > 20
