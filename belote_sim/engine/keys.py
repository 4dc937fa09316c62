"""What happened on a deal, packed into words that can be counted."""

from typing import Any

from belote_sim.game import bits, scoring
from belote_sim.game.deal import Deal
from belote_sim.native.words import count_bits, where


class Key:
    """Named bit fields in one word."""

    def __init__(self, **widths: int) -> None:
        self._fields = {}
        shift = 0
        for name, width in widths.items():
            self._fields[name] = (shift, (1 << width) - 1)
            shift += width
        assert shift <= 32

    def pack(self, **values: int) -> int:
        return sum(values[name] << shift for name, (shift, _) in self._fields.items())

    def field(self, keys: Any, name: str) -> Any:
        shift, mask = self._fields[name]
        return keys >> shift & mask

    def mask(self, *names: str) -> int:
        """The bits of these fields."""
        return sum(self._fields[name][1] << self._fields[name][0] for name in names)

    def unpack(self, keys: Any) -> dict[str, Any]:
        return {name: self.field(keys, name) for name in self._fields}


# Teams are 0 for N-S and 1 for E-W. Fields that a passed deal lacks are 0.
SCORE = Key(ns=10, ew=10, outcome=2, dealing_team=1, taking_team=1, passes=4, suit=2)
PLAY = Key(
    taker_points=8, outcome=2, taking_team=1, capot=2, belote=2, held=9, declaring=2, declared=6
)
TAKE = Key(passes=4, outcome=2, taking_team=1, face_up=3, trumps_held=4)


def score_key(deal: Deal) -> int:
    ns, ew = deal.score
    return SCORE.pack(
        ns=ns,
        ew=ew,
        outcome=deal.outcome,
        dealing_team=deal.dealer & 1,
        taking_team=deal.taker & 1,
        passes=deal.passes,
        suit=bits.suit_index(deal.trumps) & 3,
    )


def margins(score_keys: Any) -> Any:
    """The score of N-S less that of E-W, for an array of keys."""
    return SCORE.field(score_keys, "ns").astype("int32") - SCORE.field(score_keys, "ew").astype(
        "int32"
    )


def swapped(score_keys: Any) -> Any:
    """The same results with the teams' names exchanged."""
    fields = SCORE.unpack(score_keys)
    played = fields["outcome"] != scoring.PASSED
    exchanged = {"ns": fields["ew"], "ew": fields["ns"], "dealing_team": fields["dealing_team"] ^ 1}
    return SCORE.pack(**fields | exchanged | {"taking_team": fields["taking_team"] ^ played})


def play_key(deal: Deal) -> int:
    """`capot`, `belote` and `declaring` are 0 for nobody, or 1 + the team; `declared` is tens."""
    capot = where(deal.ns_tricks == scoring.TRICKS, 1, where(deal.ns_tricks == 0, 2, 0))
    key = PLAY.pack(
        taker_points=deal.taker_first(deal.points)[0],
        outcome=deal.outcome,
        taking_team=deal.taker & 1,
        capot=capot,
        belote=where(deal.belote_team < 2, deal.belote_team + 1, 0),
        held=deal.held,
        declaring=where(deal.declared[0], 1, where(deal.declared[1], 2, 0)),
        declared=(deal.declared[0] + deal.declared[1]) // 10,
    )
    return where(deal.trumps, key, 0)


def take_key(deal: Deal) -> int:
    return TAKE.pack(
        passes=deal.passes,
        outcome=deal.outcome,
        taking_team=deal.taker & 1,
        face_up=bits.rank_index(deal.face_up),
        trumps_held=count_bits(deal.dealt_to(deal.taker) & deal.trumps),
    )
