"""What both environments do with an action and with a seed."""

import secrets

from belote_sim.environments.observations import ACTIONS, FIRST_BID, MOVES
from belote_sim.errors import InputError
from belote_sim.game.deal import Deal, Phase
from belote_sim.notation.replay import make_bid, play_card, seat_to_move
from belote_sim.notation.spelling import parse_seed, parse_whole

NOT_BEGUN = "Call reset first: it deals the cards."


def act(deal: Deal, action: object) -> None:
    """Advance the deal by an action, or say why it is illegal."""
    index = parse_whole(action, "An action", 0, ACTIONS - 1)
    is_bidding = deal.phase == Phase.BIDDING
    if is_bidding != (index >= FIRST_BID):
        wanted = f"play a card, with an action from 0 to {FIRST_BID - 1}"
        if is_bidding:
            wanted = f"bid, with an action from {FIRST_BID} to {ACTIONS - 1}"
        raise InputError(f"{seat_to_move(deal)} is to {wanted}, not {index}.")
    make_move = make_bid if is_bidding else play_card
    make_move(deal, int(MOVES[index]))


def seed_to_start(given: object) -> int:
    return secrets.randbelow(10**9) if given is None else parse_seed(given)
