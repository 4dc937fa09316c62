"""A situation as a player would say it."""

from belote_sim.studies.explain.situations import Situation
from belote_sim.studies.shared.presentation.wording import POSITIONS

_SIDES = {"taking": "for the takers", "defending": "in defence"}
_TRICK_IS = {"nobody": "", "partner": ", partner winning", "opponents": ", opponents winning"}
_BID_IS = {"nobody": "", "partner": " over partner's bid", "opponents": " over the opponents' bid"}


def in_words(situation: Situation) -> str:
    """With its trick or its turn, if it has one."""
    move, winning = situation["move"], str(situation["winning"])
    if situation["phase"] == "play":
        when = f", at trick {situation['trick']}" if "trick" in situation else ""
        return f"{move} {_SIDES[str(situation['side'])]}{_TRICK_IS[winning]}{when}"
    if "round" not in situation:
        return f"{move}{_BID_IS[winning]}"
    when = "in round 1" if situation["round"] == 1 else "after round 1"
    return f"{move}{_BID_IS[winning]}, as {POSITIONS[int(situation['position']) - 1]} {when}"
