from belote_sim.game import bits, starts
from belote_sim.game.contract import NO_CONTRACT, Contract
from belote_sim.game.denominations import DENOMINATIONS
from belote_sim.game.face_up import FACE_UP, PASSED_CODE, code_of
from belote_sim.notation.rules import parse_rules


def fresh():
    return starts.shuffled(parse_rules("classic").packed, 1, 0, 3)  # W deals


def test_a_take_comes_back_from_its_code():
    takes = [(passes, bits.suit_of(fresh().face_up)) for passes in range(4)]
    takes += [(passes, named) for passes in range(4, 8) for named in DENOMINATIONS]
    codes = [code_of(*take) for take in (*takes, (8, 0))]
    assert codes == sorted(set(codes)) and codes[-1] == PASSED_CODE == 32
    for code, (passes, suit) in zip(codes, takes, strict=False):
        FACE_UP.skip_to(deal := fresh(), code)
        assert deal.contract == Contract(passes % 4, suit)
        assert FACE_UP.calls(deal) == [0] * passes + [suit]


def test_a_deal_is_passed_for_want_of_a_taker_and_not_of_trumps():
    deal = fresh()
    for _ in range(8):
        FACE_UP.advance(deal, 0)
    assert deal.contract == NO_CONTRACT and not deal.contract.is_taken
    assert Contract(taker=0, denomination=0).is_taken
