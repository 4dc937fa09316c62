"""How `tune` spends its deals."""

from dataclasses import dataclass

from belote_sim.errors import InputError
from belote_sim.studies.shared.duels.contracts import MOST_DEALS

FINALISTS = 8
_PER_CENT_FOR_THE_FINAL = 15
_PER_CENT_TO_CONFIRM = 10


@dataclass(frozen=True)
class Budget:
    """The deals of each round of the search, of the final, and of the confirmation; and
    those that are followed for the tables of contracts, if the rules have any.

    The candidates of a stage share its deals equally.
    """

    population: int
    rounds: list[int]
    final: int
    confirmation: int
    contracts: int


def budget_for(deals: int, parameters: int, has_contracts: bool = False) -> Budget:
    """Later rounds get more, since their candidates are closer and so harder to tell apart."""
    population = 8 + 4 * parameters  # larger than CMA-ES's usual one, to average out the luck
    candidates = population + 1  # with the centre of the search
    if deals < (least := 10 * candidates):
        raise InputError(f"deals is the whole budget, and this search needs at least {least}.")
    final = deals * _PER_CENT_FOR_THE_FINAL // 100
    confirmation = deals * _PER_CENT_TO_CONFIRM // 100
    search = deals - final - confirmation
    # With few deals, fewer rounds leave each candidate enough of them.
    count = max(n for n in range(1, 23 + 8 * parameters) if n**3 * candidates <= search)
    shares = [(10 * number + count) ** 2 for number in range(count)]
    spare = search - count * candidates
    rounds = [candidates + spare * share // sum(shares) for share in shares]
    contracts = min(confirmation // 4, MOST_DEALS) if has_contracts else 0
    return Budget(population, rounds, final, confirmation - contracts, contracts)
