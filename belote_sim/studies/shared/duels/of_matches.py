"""What the studies that play whole matches have in common."""

from belote_sim.commands.options import Found
from belote_sim.commands.study import Study


class StudyOfMatches(Study[Found]):
    """It takes the rules that only a match can follow, which any other study refuses."""

    plays_matches = True
