"""What an agent may do, and what the environments do with an action and with a seed.

An action is a card's index, or `FIRST_BID` plus the index of a call.
"""

import secrets

import numpy as np

from belote_sim.engine.protocols import BIDDERS
from belote_sim.environments.observations import BitField, Bits, flags, is_to_move, joined
from belote_sim.environments.variants import Variant
from belote_sim.errors import InputError
from belote_sim.game import bits
from belote_sim.game.deal import Deal, Phase
from belote_sim.native.words import where
from belote_sim.notation.replay import make_bid, play_card, seat_to_move
from belote_sim.notation.spelling import parse_seed, parse_whole
from belote_sim.plugins.definition import Role
from belote_sim.views.batch import Batch

NOT_BEGUN = "Call reset first: it deals the cards."
FIRST_BID = len(bits.CARDS)
FIRST_ACTION: dict[Role, int] = {"player": 0, "bidder": FIRST_BID}


def moves_of(variant: Variant) -> tuple[int, ...]:
    """The word of each action."""
    return (*bits.CARDS, *BIDDERS[variant.auction.name].by_index(variant.rules))


def mask_words(variant: Variant, deal: Deal, seat: int) -> list[int]:
    """A bit for each action that the seat may take now. Branch-free."""
    cards = where(is_to_move(deal, seat, Phase.PLAYING), bits.in_public_order(deal.legal), 0)
    speaks = is_to_move(deal, seat, Phase.BIDDING)
    allowed = (variant.auction.is_legal(deal, call) for call in moves_of(variant)[FIRST_BID:])
    return joined([BitField(cards, FIRST_BID), *flags(speaks & each for each in allowed)])


def masks_of(variant: Variant, role: Role, batch: Batch) -> Bits:
    """The same for each decision of a batch, as bits."""
    masks, first = np.zeros((len(batch), len(moves_of(variant))), np.int8), FIRST_ACTION[role]
    masks[:, first : first + batch.legal.shape[1]] = batch.legal
    return masks


def act(deal: Deal, action: object) -> None:
    """Advance the deal by an action, or say why it is illegal."""
    moves = moves_of(Variant.of(deal.rules))
    index = parse_whole(action, "An action", 0, len(moves) - 1)
    is_bidding = deal.phase == Phase.BIDDING
    if is_bidding != (index >= FIRST_BID):
        wanted = f"play a card, with an action from 0 to {FIRST_BID - 1}"
        if is_bidding:
            wanted = f"bid, with an action from {FIRST_BID} to {len(moves) - 1}"
        raise InputError(f"{seat_to_move(deal)} is to {wanted}, not {index}.")
    make_move = make_bid if is_bidding else play_card
    make_move(deal, moves[index])


def seed_to_start(given: object) -> int:
    return secrets.randbelow(10**9) if given is None else parse_seed(given)
