"""What one first lead is worth, by a plain filter over real deals: no beliefs, and no engine."""

import random
from collections.abc import Iterator
from itertools import islice

from belote_sim import PASS, BidView, Card, Game
from belote_sim.bidders import expert
from belote_sim.fields import JsonObject
from belote_sim.players import learned
from belote_sim.stats.estimate import Estimate
from reference.predictions import mean_of
from reference.referee import PACK, SEATS

HAND, FACE_UP = "AS 7S KD 8D TC 9C 7H 8H", "QH"
"""North's, with West dealing. Another seat takes the face-up suit in round 1."""


def _takes(five: list[str], position: int) -> bool:
    view = BidView.of(hand=" ".join(five), face_up=FACE_UP, position=position, round=1)
    return expert(view) != PASS


def _deals_taken_by(taker: str, chance: random.Random) -> Iterator[JsonObject]:
    known, passes = [*HAND.split(), FACE_UP], SEATS.index(taker)
    others = [card for card in PACK if card not in known]
    while True:
        own, rest = chance.sample(HAND.split(), 8), chance.sample(others, len(others))
        fives = [own[:5], rest[:5], rest[5:10], rest[10:15]]
        bids = [_takes(five, position) for position, five in enumerate(fives[: passes + 1], 1)]
        if bids == [False] * passes + [True]:
            yield {
                "dealer": "W",
                "hands": dict(zip(SEATS, fives, strict=True)),
                "face_up": FACE_UP,
                "stock": own[5:] + rest[15:],
                "bids": ["pass"] * passes + [FACE_UP[1]],
            }


def margin_after(lead: str, taker: str, deals: int, seed: int) -> Estimate:
    """For N-S, over deals on which the reference team bids so, and plays on."""
    margins = []
    for record in islice(_deals_taken_by(taker, random.Random(seed)), deals):
        game = Game.from_record(record).after(Card.parse(lead))
        while not game.is_over:
            game = game.after(learned(game.play_view()))
        margins.append(game.score[0] - game.score[1])
    return mean_of(margins)
