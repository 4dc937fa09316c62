from belote_sim.game import bits
from belote_sim.game.contract import PASSED_CODE, Contract


def test_a_contract_comes_back_from_its_code():
    contracts = [Contract(passes, suit) for passes in range(8) for suit in bits.SUIT_CARDS]
    contracts.append(Contract(8, 0))
    assert [contract.code for contract in contracts] == list(range(PASSED_CODE + 1))
    assert [Contract.from_code(contract.code) for contract in contracts] == contracts
