"""What the studies that play whole matches have in common."""

from belote_sim.commands.options import Found
from belote_sim.commands.study import Study
from belote_sim.game.auctions import AUCTIONS


class StudyOfMatches(Study[Found]):
    """It takes the rules that only a match can follow, which any other study refuses."""

    auctions = tuple(AUCTIONS.values())
    plays_matches = True
